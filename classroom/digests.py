"""Short stand-ins for long values. Grading folders store them, so they must never change."""

import hashlib


def digest(*parts: object) -> str:
    """Twelve characters that stand for these values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def checksum(text: str) -> str:
    """Stands for a cell's text, however it is spaced."""
    return digest(*text.split())
