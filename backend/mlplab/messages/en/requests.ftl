token-needed = This mlplab needs its token. Open the link that it printed when it started (with Docker: docker compose logs), or ask whoever started it. Programs send the owner's token in the header `Authorization: Bearer TOKEN`.
host-not-allowed = The Host { $host } is not allowed. See --allow-host.
origin-not-allowed = Requests from the Origin { $origin } are not allowed.
body-too-large = The body is larger than { $megabytes } MB. Send less at a time.
file-not-sent = file: is missing. With curl, send -F file=@NAME.
no-such-units = This network has no such units in layer { $layer }. A layer that is switched off has none.
