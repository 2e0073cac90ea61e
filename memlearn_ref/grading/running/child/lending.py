"""For a second try, the solution's functions take the place of some of the student's."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from inspect import getattr_static
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..messages import Running, Setup
from .loader import Loader


def borrow(setup: Setup, announce: Callable[[Running], None]) -> dict[str, Any]:
    """Load the code that the solution lends, and return its names."""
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
    return course


def stand_in(course: dict[str, Any], helpers: Sequence[str], name: str, definition: Any) -> Any:
    """What to use for a student's definition. A class stays, but gets the lent methods."""
    if name not in course:
        return definition
    if isinstance(definition, type) and any(each.startswith(f"{name}.") for each in helpers):
        for member in (each for each in dir(course[name]) if not each.startswith("__")):
            setattr(definition, member, getattr_static(course[name], member))
    return course[name] if name in helpers else definition
