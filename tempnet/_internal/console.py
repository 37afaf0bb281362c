"""Text that `print` can write, whatever the encoding of standard output."""

import sys

#: Plain forms of the typographic signs that our own tables use.
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "…": "..."})


def printable(text: str) -> str:
    """The text, with any character that standard output lacks made plain or spelled out."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAIN_SIGNS)
    return text.encode(encoding, "backslashreplace").decode(encoding)
