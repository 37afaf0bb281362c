"""From a path or an open file to its bytes, unpacked, and from those to text."""

import gzip
import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import IO, NamedTuple

type File = str | os.PathLike[str] | IO[bytes]

GZIP_START = b"\x1f\x8b"
# zipfile raises RuntimeError where damage makes a member look encrypted.
DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile)


class UnreadableFileError(ValueError, OSError):
    """A file is absent, closed to us or a damaged archive."""


class Contents(NamedTuple):
    """What a file holds."""

    data: bytes
    #: The ending that gives the format, in lower case, such as ".csv".
    suffix: str

    def text(self, encoding: str) -> str:
        """The data as text, with plain line ends and no byte-order mark."""
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), encoding).read()
        except LookupError:
            raise ValueError(f"unknown encoding {encoding!r}") from None
        except UnicodeError as error:
            line = self.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise ValueError(
                f"line {line} is not {encoding} text: save the file as UTF-8, or name its "
                "encoding, such as encoding='cp1252' or encoding='utf-16'"
            ) from None
        return text.removeprefix("\ufeff")


def read_contents(file: File) -> Contents:
    """The contents of a plain, gzip or zip file."""
    try:
        return _unpacked(file)
    except DAMAGE as error:
        reason = getattr(error, "strerror", None) or error
        raise UnreadableFileError(f"cannot read {file}: {reason}") from None


def _unpacked(file: File) -> Contents:
    if isinstance(file, str | os.PathLike):
        name = str(file)
        data = Path(file).expanduser().read_bytes()
    elif isinstance(file, io.BufferedIOBase):
        name = ""
        data = file.read()
    else:
        raise ValueError(f"expected a file's path or a DataFrame, not a {type(file).__name__}")
    if data.startswith(GZIP_START):
        data = gzip.decompress(data)
    elif name.lower().endswith(".zip") and data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            tables = [member for member in archive.namelist() if _may_be_a_table(member)]
            if len(tables) != 1:
                raise ValueError(f"{file} must hold one table, not {tables}: unpack it first")
            name = tables[0]
            data = archive.read(name)
    return Contents(data, Path(name.lower().removesuffix(".gz")).suffix)


def _may_be_a_table(member: str) -> bool:
    """Whether a zip's member is neither a folder, nor hidden, nor a readme."""
    return not member.endswith("/") and not Path(member).name.lower().startswith((".", "readme"))
