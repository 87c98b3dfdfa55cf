image-files-missing = The files of { $data } are missing.
how-to-supply-images = Put { $archives } (or the same files unpacked) in { $folder }, or start mlplab with --data-dir set to a torchvision folder that has them, or run `mlplab download --mirror URL`.
