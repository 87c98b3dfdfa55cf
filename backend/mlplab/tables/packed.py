"""The one file inside a .gz, .bz2, .xz or .zip."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from io import BufferedIOBase, BytesIO
from typing import IO

from mlplab.errors import BadInputError
from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.reading import show_all

DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
"""What unpacking raises for a file that is cut short or has a password."""

_NO_TABLE = re.compile(r"(^|/)(\.|__MACOSX|readme|licen[cs]e)|(/|\.(md|pdf|names))$", re.IGNORECASE)
_CHUNK_BYTES = 1 << 24


def unpacked(content: bytes) -> bytes:
    """Any other file comes back as it is, and so does a workbook."""
    file = BytesIO(content)
    if content.startswith(b"\x1f\x8b"):
        return _read(gzip.GzipFile(fileobj=file))
    if re.match(rb"BZh\d1AY&SY", content):
        return _read(bz2.BZ2File(file))
    if content.startswith(b"\xfd7zXZ"):
        return _read(lzma.LZMAFile(file))
    if not content.startswith(b"PK\x03\x04"):
        return content
    archive = zipfile.ZipFile(file)
    if {"[Content_Types].xml", "xl/workbook.xml", "mimetype"} & set(archive.namelist()):
        return content
    names = [name for name in archive.namelist() if not _NO_TABLE.search(name)]
    if len(names) != 1:
        raise BadInputError(Message("not-one-file-packed", files=show_all(archive.namelist())))
    return _read(archive.open(names[0]))


def _read(file: IO[bytes] | BufferedIOBase) -> bytes:
    whole = BytesIO()
    with file:
        while chunk := file.read(_CHUNK_BYTES):
            if whole.tell() + len(chunk) > limits.UNPACKED_BYTES:
                most = limits.UNPACKED_BYTES >> 20
                raise BadInputError(Message("unpacks-too-large", megabytes=most))
            whole.write(chunk)
    return whole.getvalue()
