"""Copy the built notebooks into a reader's own folder: python -m tools.lab"""

import hashlib
import json
import shutil
from pathlib import Path

from tools.notebooks import PORTABLE, ROOT


def update(source: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date, but for the notebooks that the reader has changed; name those."""
    record = folder / ".copied.json"
    copied = json.loads(record.read_text("utf-8")) if record.exists() else {}
    kept = []
    for notebook in sorted(source.rglob("*.ipynb")):
        name = notebook.relative_to(source).as_posix()
        own = folder / name
        last_copied = copied.get(name)
        latest = _digest(notebook)
        if not own.exists() or _digest(own) in (last_copied, latest):
            own.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notebook, own)
            copied[name] = latest
        elif latest != last_copied:
            kept.append(name)
    record.write_text(json.dumps(copied), "utf-8")
    return kept


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


if __name__ == "__main__":
    for name in update(PORTABLE, ROOT / "lab"):
        print(f"Kept your lab/{name}. The book has a newer one: rename yours to get it.")
