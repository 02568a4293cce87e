"""Keeping a student's code away from the answers and the teacher's files, with Linux's Landlock."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import shogicount  # Once confined, Python may read this package, but not search the project's folder for it.

COURSE = Path(__file__).resolve().parents[1]
HELPER = Path(shogicount.__file__).resolve().parent
SYSTEM = (  # what Python's libraries load and consult
    *("/usr", "/bin", "/lib", "/lib64", "/proc", "/sys"),
    *("/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types"),
    *("/etc/debian_version", "/etc/os-release"),  # for pip
)
DEVICES = ("/dev/null", "/dev/zero", "/dev/urandom", "/dev/shm")  # The last holds the locks of a Pool.


def can_confine() -> bool:
    if sys.platform == "linux":
        import landlock

        # The library raises ValueError if it fails to explain an OSError, on a kernel with a name like "6.1+".
        with suppress(OSError, ValueError):
            return bool(landlock.landlock_abi_version() > 0)
    return False


def _all_but(private: list[Path], path: Path) -> Iterator[Path]:
    """The path; or, if something private lies inside it, the largest parts that hold nothing private."""
    if not any(folder.is_relative_to(path) for folder in private):
        yield path
    elif path not in private:
        for part in path.iterdir():
            yield from () if part.is_symlink() else _all_but(private, part)


def _libraries() -> set[str]:
    """Where Python and its libraries lie. An installer may have filled a folder with links to its cache."""
    descriptions = (path for folder in sys.path for path in Path(folder).glob("*.dist-info/METADATA"))
    linked = {str(path.resolve().parents[1]) for path in descriptions}
    compiled = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return {sys.prefix, sys.base_prefix, *sys.path, *linked, *compiled}


def confine(scratch: Path) -> None:
    """From now on, this process and its children read only Python and the helper, and write only to scratch."""
    from landlock import FSAccess, Ruleset

    # A clone of the project has the answers in its history and its tests too.
    clones = [folder for folder in (COURSE.parent, HELPER.parent) if (folder / "pyproject.toml").exists()]
    reading = FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE
    rights = dict.fromkeys([*SYSTEM, *_libraries(), str(HELPER)], reading)
    rights |= dict.fromkeys([*DEVICES, str(scratch)], FSAccess.all())
    rules = Ruleset()
    for place, allowed in rights.items():
        for path in _all_but([COURSE, *clones], Path(place).resolve()):
            with suppress(FileNotFoundError, PermissionError):
                rules.allow(path, rules=allowed if path.is_dir() else allowed & FSAccess.all_file())
    rules.apply()
