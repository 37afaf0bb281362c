"""Pieces of messages."""


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 row', '2,000 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, width: int = 60) -> str:
    """Text cut to fit a message, without the characters that would command a terminal."""
    if len(text) > width:
        text = text[: width - 1] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in text)
