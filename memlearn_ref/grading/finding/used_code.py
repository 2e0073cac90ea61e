"""The code that a call uses, and what it shows that no test of answers can."""

import builtins
import re
from collections.abc import Iterator

from ..calling.definitions import Definition, Inventory


class UsedCode:
    """The definitions that a call starts from, and those that they use in turn."""

    def __init__(self, inventory: Inventory, call: str) -> None:
        self.inventory, self.call = inventory, call
        self.words = set(re.findall(r"\w+", call))
        named = [d for d in inventory.definitions if d.name in self.words]
        chosen = [d for d in named if f"submitted({d.file!r})" in call]
        self.definitions = chosen or named
        for user in self.definitions:  # the list grows as we go
            self.definitions += [d for d in self.helpers(user) if d not in self.definitions]
        self.parts = [part for d in self.definitions for part in (d, *d.methods)]

    def helpers(self, user: Definition) -> Iterator[Definition]:
        uses = {name for part in (user, *user.methods) for name in part.uses}
        found = [d for d in self.inventory.definitions if d.name in uses]
        local = {d.name for d in found if d.file == user.file}
        return (d for d in found if d.file == user.file or d.name not in local)

    def doubt(self) -> str:
        """Why wrong answers may come from the way in which the code was loaded."""
        inventory, given = self.inventory, re.findall(r"(\w+) *=", self.call)
        for name in sorted({n for part in self.parts for n in (part.name, *part.reads)} - {*given}):
            skip = inventory.causes.get(name)
            if skip and name in inventory.variables & inventory.names:
                return f"{skip.place} would have set {name}, but was skipped ({skip.reason})"
            if place := inventory.changes.get(name):
                return f"{place} changes {name} after the code that uses it"
        return ""

    def stub(self) -> str:
        """A function in the call that uses none of its parameters, and nothing else."""
        for part in self.parts:
            is_idle = part.ignores and len(part.ignores) == len(part.parameters)
            if part.name in self.words and is_idle and part.uses <= vars(builtins).keys():
                return f"your {part.name} is not written yet"
        return ""

    def stray_global(self) -> str:
        """A common bug that no test of answers can name: a global in place of a parameter."""
        for part in self.parts:
            ignored = [
                p.name for p in part.parameters if p.name in part.ignores and not p.has_default
            ]
            if ignored and (used := ", ".join(sorted(part.reads & self.inventory.variables))):
                return f"{part.name} uses the global {used}, and ignores its parameter {ignored[0]}"
        return ""
