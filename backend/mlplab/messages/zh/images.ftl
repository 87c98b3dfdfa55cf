image-files-missing = 缺少 { $data } 的文件。
how-to-supply-images = 请把 { $archives }（或解压后的文件）放入 { $folder }；或启动 mlplab 时用 --data-dir 指向已有这些文件的 torchvision 目录；或运行 `mlplab download --mirror URL`。
