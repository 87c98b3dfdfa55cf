about = { $place }: { $message }
sentences = { $first } { $then }
lines =
    { $first }
    { $then }
disk-error = The server could not write to its disk: { $cause }. If the disk is full, make room and try again. Nothing that was stored is lost.
