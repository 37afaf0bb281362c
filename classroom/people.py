"""Whose a file is, from the name that Canvas, Moodle or a person gave it."""

import re
from dataclasses import dataclass

# Canvas (lib/content_zipper.rb) joins the name in lower case, LATE, the user's id, the upload's
# number and the file's own name. Anonymous grading drops the name and disguises the id.
_CANVAS = re.compile(
    r"""
    (?: (?P<late_anon>LATE_)? anon_(?P<anon>[A-Za-z0-9]{5})
      | (?P<name>[^\sA-Z.-]*?) (?P<late>_LATE)? _(?P<id>[1-9]\d*) )
    _ (?: (?P<upload>[1-9]\d*) (?:_.*)? | (?:text|link) (?:\.html)? )
    """,
    re.VERBOSE,
)
# A group's name may end in a number, and a file's own name may start with one. So of three
# numbers in a row, the first is a group's if it is below 100 and the smallest of them.
_CANVAS_GROUP = re.compile(
    r"(?P<name>[^\s\dA-Z.-]+_(?P<number>\d\d?))_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)(?:_.*)?"
)
# Moodle (mod/assign/classes/downloader.php) names a folder, or starts a file's name, with the
# full name, the participant's number and the kind of submission.
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z].*")


@dataclass(frozen=True)
class Person:
    """A student. Without a platform, the name is all that is known."""

    name: str
    id: str = ""
    platform: str = ""

    @property
    def key(self) -> str:
        """What marks are filed under: the id where there is one, since names repeat and change."""
        return f"{self.platform}/{self.id}" if self.id else self.name

    @property
    def label(self) -> str:
        """Names the student in messages and in files."""
        return f"{self.name}_{self.id}" if self.id else self.name

    @property
    def full_name(self) -> str:
        """Names the student in their letter."""
        return f"{self.name} (id {self.id})" if self.id else self.name


@dataclass(frozen=True)
class Origin:
    """What a file's name says. A later upload has a higher number."""

    person: Person
    upload: int = 0
    late: bool = False


def exported(name: str) -> Origin | None:
    """Read the name of a file or folder in a platform's export; None for any other name.

    >>> exported("onestudent_LATE_501_9044_work-1.ipynb")
    Origin(person=Person(name='onestudent', id='501', platform='canvas'), upload=9044, late=True)
    """
    if match := _MOODLE.fullmatch(name):
        return Origin(Person(match["name"], match["id"], "moodle"))
    group = _CANVAS_GROUP.fullmatch(name)
    if group and int(group["number"]) < min(int(group["id"]), int(group["upload"])):
        return Origin(Person(group["name"], group["id"], "canvas"), int(group["upload"]))
    if match := _CANVAS.fullmatch(name):
        person = Person(match["name"] or "anon", match["id"] or match["anon"], "canvas")
        is_late = bool(match["late"] or match["late_anon"])
        return Origin(person, int(match["upload"] or 0), is_late)
    return None
