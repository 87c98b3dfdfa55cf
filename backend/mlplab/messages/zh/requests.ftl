token-needed = 这个 mlplab 需要令牌。请打开它启动时打印的链接（Docker 下用 docker compose logs 查看），或询问启动它的人。程序应在请求头 `Authorization: Bearer TOKEN` 中发送所有者的令牌。
host-not-allowed = 不允许使用主机名 { $host }。参见 --allow-host。
origin-not-allowed = 不允许来自 { $origin } 的请求。
body-too-large = 请求体超过了 { $megabytes } MB。请每次少发送一些。
file-not-sent = file：缺失。使用 curl 时，请加上 -F file=@NAME。
no-such-units = 这个网络的第 { $layer } 层没有这些神经元。已关闭的层没有神经元。
