"""A results folder belongs to one assignment, and remembers its seed."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..assignment import Assignment, secret_seed
from ..intake.submissions import source_of
from .files import RECORDS, replace_files, written_in
from .migration import title_and_seed

OWNER = Path(RECORDS, ".assignment.json")


class Owner(NamedTuple):
    title: str
    paths: list[str]  # of its file: in full, and from the folder, for the two may move together
    seed: int | None  # with which the class is graded
    files_seed: int  # the one that its file gave

    def save(self, out: Path) -> None:
        replace_files({out / OWNER: json.dumps(self._asdict()).encode()})


def claim(out: Path, path: Path, assignment: Assignment, seed: int | None, is_same: bool) -> Owner:
    """The folder's owner from now on, or an error if the folder may be another assignment's.

    `seed` and `is_same` are what the command says.
    """
    paths, files_seed = [source_of(path)], assignment.sections[0].seed
    with suppress(ValueError):  # on Windows, they may be on different drives
        paths.append(os.path.relpath(paths[0], source_of(out)))
    now = Owner(assignment.title, paths, files_seed or secret_seed(), files_seed)
    then = _remembered(out, now)
    if not is_same and (then.title != now.title or not set(then.paths) & set(now.paths)):
        whose = f'"{then.title}" ({then.paths[0]})' if then.title else "an unknown assignment"
        raise ValueError(
            f'{out} holds the results of {whose}. Give "{now.title}" ({path}) an --out of its own '
            "or, if it is the same assignment with a new title or place, add --same-assignment"
        )
    if seed is None:  # a new seed in the file counts, but never the public one
        seed = then.seed if files_seed in (0, then.files_seed) else files_seed
    if seed is None:
        raise ValueError(f"{out} does not say which seed it was graded with; give --seed")
    return now._replace(seed=seed)


def _remembered(out: Path, now: Owner) -> Owner:
    if (out / OWNER).exists():
        try:
            return Owner(**json.loads((out / OWNER).read_bytes()))
        except (ValueError, TypeError):
            raise ValueError(f"{out / OWNER} cannot be read; delete it") from None
    if written_in(out) or any((out / RECORDS).glob("[!.]*.json")):
        title, seed = title_and_seed(out)
        return now._replace(title=title, paths=[now.paths[0]], seed=seed)
    return now
