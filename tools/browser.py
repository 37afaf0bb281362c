"""Chromium for the PDF and the tests, with no host but this machine in its reach."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ["chromium", "chromium-browser", "chrome", "google-chrome"]
#: Without one on the PATH, Playwright takes the one from `playwright install chromium`.
CHROMIUM = next((shutil.which(name) for name in NAMES if shutil.which(name)), None)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND,EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
