"""List a download from Canvas or Moodle, or a folder made by hand."""

import filecmp
import os
import time
from collections import defaultdict
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from classroom.people import Origin, exported


def unpack(path: Path, folder: Path) -> None:
    """Extract a zip file, with the dates that it gives its files."""
    try:
        with ZipFile(path, metadata_encoding="utf-8") as archive:
            for member in archive.infolist():
                saved = time.mktime((*member.date_time, 0, 0, -1))
                extracted = archive.extract(member, folder)
                os.utime(extracted, (saved, saved))
    except (BadZipFile, UnicodeDecodeError, RuntimeError) as error:
        raise ValueError(f"{path} cannot be read as a zip file: give a folder instead") from error


def origins_in(folder: Path) -> dict[Path, Origin | None]:
    """Each entry of the folder, with what a platform wrote in its name."""
    origins: dict[Path, Origin | None] = {}
    for entry in _visible(folder, "*"):
        origin = exported(entry.name)
        if entry.is_dir() and origin is None:
            origins |= _export_inside(entry) or {entry: None}
        elif entry.is_dir() and origin and origin.person.platform == "canvas":
            origins[entry] = None  # Canvas makes no folders
        else:
            origins[entry] = origin
    for entry in _lookalikes(origins):
        origins[entry] = None
    return origins


def files_in(entry: Path) -> list[Path]:
    """The file itself, or every file under a folder."""
    if not entry.is_dir():
        return [entry]
    return [path for path in _visible(entry, "**/*") if not path.is_dir()]


def _export_inside(folder: Path) -> dict[Path, Origin | None]:
    """The folder's entries, if they are a whole export. Unpacking often adds such a folder."""
    origins = {path: exported(path.name) for path in _visible(folder, "*")}
    people = {origin.person.key for origin in origins.values() if origin}
    return origins if all(origins.values()) and len(people) > 1 else {}


def _lookalikes(origins: dict[Path, Origin | None]) -> list[Path]:
    """Canvas numbers each upload once, so ann_2027_1_x and bob_2027_1_x are not its names."""
    by_upload = defaultdict(list)
    for entry, origin in origins.items():
        if origin and origin.upload:
            by_upload[origin.person.key, origin.upload].append(entry)
    lookalikes = []
    for entries in by_upload.values():
        names = {entry.name.partition("_")[0] for entry in entries}
        are_copies = all(filecmp.cmp(entries[0], other, shallow=False) for other in entries[1:])
        if len(names) > 1 or not are_copies:
            lookalikes += entries
    return lookalikes


def _visible(folder: Path, pattern: str) -> list[Path]:
    """What the folder holds, less the litter of Jupyter, Python and the Finder."""
    paths = []
    for path in folder.glob(pattern):
        parts = path.relative_to(folder).parts
        if not any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in parts):
            paths.append(path)
    return sorted(paths)
