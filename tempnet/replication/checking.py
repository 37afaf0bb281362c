"""Whether the chapters check their own conclusions."""

import os

#: True while the book is being tested. A reader who changes a parameter meets no check.
CHECKING = bool(os.environ.get("TEMPNET_CHECKING"))
