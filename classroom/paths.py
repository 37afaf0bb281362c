"""Where the book keeps its assignments."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "notebooks" / "assignments"
SOURCES = RELEASED / "source"
#: Beside the sources: the one number that every hidden test draws its inputs from.
SEED_FILE = "seed.txt"
