"""A student's marks, item by item."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from classroom.people import Origin, Person, exported
from classroom.sheets import replace_file


@dataclass
class Item:
    """One test or question."""

    name: str
    out_of: float
    written: bool
    auto: float | None = None
    #: Why the mark was lost, as the run put it, and as the student is told.
    cause: str = ""
    note: str = ""
    #: A written answer: its text, its pictures' file names, and its cells with their outputs.
    answer: str = ""
    images: list[str] = field(default_factory=list)
    cells: list[dict[str, Any]] = field(default_factory=list)
    #: The outputs of the experiment that the question asks about.
    experiment: list[dict[str, Any]] = field(default_factory=list)
    #: A digest of what else a manual mark would rest on, such as the code that a test ran.
    basis: str = ""
    manual: float | None = None
    comment: str = ""
    #: The work has changed since a person marked it, and nobody has looked again.
    unconfirmed: bool = False

    @property
    def mark(self) -> float | None:
        """The mark that counts, or None while it is pending."""
        if self.unconfirmed:
            return None
        return self.auto if self.manual is None else self.manual


@dataclass
class Result:
    """One student's marks, and whatever an instructor should look at."""

    student: Person
    #: The notebook that was graded, or "" if there was none.
    file: str
    items: list[Item]
    #: What the student is told as well, and what concerns the instructor alone.
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    late: bool = False
    #: The name of the Canvas upload that feedback is attached to.
    reply_to: str = ""
    #: The `Assignment.marking_scheme` that gave the automatic marks.
    marking_scheme: str = ""

    def save(self, path: Path) -> None:
        replace_file(path, json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path) -> Result:
        fields = json.loads(path.read_text(encoding="utf-8"))
        fields.pop("absent", None)  # written by version 0.2
        fields["student"] = Person(**fields["student"])
        fields["items"] = [Item(**item) for item in fields["items"]]
        return cls(**fields)

    @property
    def origin(self) -> Origin | None:
        """What the platform wrote in the name of the file that was graded."""
        if self.student.platform:
            for part in Path(self.file).parts:
                if origin := exported(part):
                    return origin
        return None

    @property
    def upload(self) -> int:
        return self.origin.upload if self.origin else 0

    @property
    def flags(self) -> list[str]:
        return self.problems + self.notices

    @property
    def out_of(self) -> float:
        return sum(item.out_of for item in self.items)

    @property
    def pending(self) -> float:
        """The points that still wait for a person."""
        return sum(item.out_of for item in self.items if item.mark is None)

    @property
    def total(self) -> float | None:
        return _sum_marks(self.items)

    def subtotal(self, *, written: bool) -> float | None:
        return _sum_marks([item for item in self.items if item.written == written])


def score_text(mark: float | None, out_of: float) -> str:
    """A mark as a reader sees it, such as 7/10."""
    return f"pending (out of {out_of:g})" if mark is None else f"{mark:g}/{out_of:g}"


def _sum_marks(items: list[Item]) -> float | None:
    marks = [item.mark for item in items if item.mark is not None]
    return sum(marks) if len(marks) == len(items) else None
