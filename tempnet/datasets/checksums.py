"""Whether some bytes hold a dataset, plain or packed in any way."""

import gzip
import hashlib
import io
import zipfile

from tempnet.datasets.registry import Dataset
from tempnet.reading.files import DAMAGE, GZIP_START


def text_with_checksum(data: bytes, dataset: Dataset) -> bytes | None:
    """The unpacked text that has the dataset's checksum, if these bytes hold it."""
    try:
        texts = _unpacked(data)
    except (ValueError, *DAMAGE):
        return None
    for text in texts:
        if hashlib.sha256(text).hexdigest() == dataset.sha256:
            return text
    return None


def _unpacked(data: bytes) -> list[bytes]:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [archive.read(member) for member in archive.namelist()]
    if data.startswith(GZIP_START):
        return [gzip.decompress(data)]
    return [data]
