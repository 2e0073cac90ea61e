"""For a second try, the solution's functions take the place of some of the student's."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..messages import Running, Setup
from .loader import Loader


def borrow(setup: Setup, announce: Callable[[Running], None]) -> Callable[[str, Any], Any]:
    """Load the lent code. Return a function that gives what to use for a student's definition."""
    supplied = {name: Path(name).read_bytes() for name in setup.supplied if name.endswith(".py")}
    files = {name: text.encode() for name, text in setup.lent.items()} | supplied
    with TemporaryDirectory(dir=setup.folder) as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        course = Loader(Path(folder), replace(setup, stopped={}), announce).space()
    if setup.reference:  # the solution has imported it, and the student may not
        Path(setup.reference).unlink()
        for name in [name for name in sys.modules if name.startswith("memlearn_ref")]:
            del sys.modules[name]

    def in_place_of(name: str, own: Any) -> Any:
        theirs = course.get(name)
        if isinstance(own, type) and isinstance(theirs, type):
            members = vars(theirs) if vars(theirs).keys() & setup.helpers else {}
            for member in (member for member in members if not member.startswith("__")):
                setattr(own, member, members[member])
        return theirs if theirs and name in setup.helpers else own

    return in_place_of
