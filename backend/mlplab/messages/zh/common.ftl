about = { $place }：{ $message }
sentences = { $first }{ $then }
lines =
    { $first }
    { $then }
disk-error = 服务器无法写入磁盘：{ $cause }。如果磁盘已满，请腾出空间后重试。已保存的内容不会丢失。
