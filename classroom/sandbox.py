"""Confine a command with bubblewrap, so that it sees Python and one scratch folder."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tempnet
from classroom.paths import ROOT

_TEMPNET = Path(tempnet.__file__).resolve().parent
#: Programs and libraries. The rest of /usr stays out, since a course may be kept in /usr/src.
_SYSTEM = [
    *["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"],
    *["/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts"],
    *["/etc/localtime", "/usr/share/zoneinfo"],
]
_ADVICE = """\
Submissions run inside bubblewrap, which needs Linux. To get it:
  Linux:    sudo apt install bubblewrap (or dnf, or pacman)
  Windows:  grade in WSL 2, and install it there
  macOS:    grade in a Linux virtual machine or container, and install it there
The instructor's guide has the details. With --no-sandbox, students' code runs as you, with your
files and your network."""


def confined(command: list[str], scratch: Path) -> list[str]:
    """The command with no network, none of our environment, and no folder to keep but `scratch`."""
    # bubblewrap's own process is visible from inside, so it too starts with no environment.
    words = ["env", "-i", shutil.which("bwrap") or "bwrap"]
    words += ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    # An environment's Python is a chain of links, which may pass through the home folder.
    interpreter = os.path.realpath(sys.executable)
    words += ["--ro-bind", interpreter, interpreter]
    if interpreter != sys.executable:
        words += ["--symlink", interpreter, sys.executable]
    for path in _readable():
        words += ["--ro-bind-try", str(path), str(path)]
    words += ["--bind", str(scratch), str(scratch), "--chdir", str(scratch), "--remount-ro", "/"]
    for name, value in _environment(scratch).items():
        words += ["--setenv", name, value]
    return [*words, "--", *command]


def check_sandbox(private: list[Path]) -> None:
    """Stop unless Python starts in the sandbox, and the `private` folders lie outside it."""
    if sys.platform != "linux" or not shutil.which("bwrap"):
        raise ValueError(f"nothing was run, since there is no sandbox here.\n{_ADVICE}")
    for folder in private:
        for path in _readable():
            if folder.resolve().is_relative_to(path.resolve()):
                raise ValueError(f"submissions could read {folder}: move it out of {path}")
    with TemporaryDirectory() as scratch:
        command = confined([sys.executable, "-c", "import tempnet, zmq"], Path(scratch).resolve())
        trial = subprocess.run(command, capture_output=True, text=True)
    if trial.returncode:
        cause = trial.stderr.strip()
        raise ValueError(f"nothing was run, since the sandbox did not start: {cause}\n{_ADVICE}")


def _readable() -> list[Path]:
    """What the sandbox may read: never a whole clone or prefix, which can hold anything."""
    paths = {Path(name) for name in _SYSTEM}
    paths |= {_TEMPNET, ROOT / "classroom"}
    for prefix in (sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)):
        paths |= {Path(prefix, part) for part in ("lib", "lib64", "pyvenv.cfg")}
    if site.ENABLE_USER_SITE:
        paths.add(Path(site.getusersitepackages()))
    # A folder is mounted after what lies inside it, as nothing can be added to it afterwards.
    return sorted(paths, reverse=True)


def _environment(scratch: Path) -> dict[str, str]:
    return {
        "HOME": str(scratch),
        "USER": "student",
        "LANG": "C.UTF-8",
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
        "PYTHONPATH": str(_TEMPNET.parent),
        "PYTHONUSERBASE": site.getuserbase(),
    }
