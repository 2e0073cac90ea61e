"""`import`, as a submission sees it.

Its own files never get onto `sys.path`. So they can import each other, and yet a student's
`code.py` or `random.py` hides nothing from the libraries.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

PREFIX = "submitted_"  # of its modules' names
PYTHONS_IMPORT = __import__


class Importer:
    """A replacement for `__import__`, which notes the libraries that were `tried`."""

    def __init__(self, root: Path, files: Sequence[Path], load: Callable[[Path], ModuleType]):
        self.root, self.files, self.load = root, files, load
        self.tried: set[str] = set()

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if not str((globals or {}).get("__name__")).startswith(PREFIX):
            return PYTHONS_IMPORT(name, globals, locals, fromlist, level)
        asker = Path(globals["__file__"])
        parts = name.split(".") if name else []
        folders = [folder for folder in asker.parents if folder.is_relative_to(self.root)]
        for folder in folders[max(level - 1, 0) :]:
            if self.find(folder.joinpath(*parts)) not in (None, asker):
                return self.module(folder.joinpath(*(parts if fromlist else parts[:1])))
        self.tried.update(parts[:1])
        try:
            return PYTHONS_IMPORT(name, {}, {}, fromlist)
        except ModuleNotFoundError:
            # The student's folders may have been laid out otherwise, or added to sys.path.
            for path in self.files:
                if path.stem == parts[-1] and path != asker and (fromlist or len(parts) == 1):
                    return self.load(path)
            raise

    def find(self, stem: Path) -> Path | None:
        """The file or folder that a module's name stands for, in Python's order of preference."""
        for path in (stem / "__init__.py", Path(f"{stem}.py")):
            if path in self.files:
                return path
        return stem if any(stem in path.parents for path in self.files) else None

    def module(self, stem: Path) -> ModuleType:
        return self.load(self.find(stem) or stem)

    def member(self, path: Path, name: str) -> Any:
        """For a name that a module lacks: a submodule, or that of the library it is named after."""
        path = path.parent if path.name == "__init__.py" else path
        if not name.startswith("__"):
            if self.find(path / name):
                return self.module(path / name)
            with suppress(ImportError, AttributeError):
                return getattr(import_module(path.stem), name)
        raise AttributeError(f"{path.name} does not define the name '{name}'")
