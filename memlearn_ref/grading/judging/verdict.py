"""What the judge says of one call."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..calling.evaluation import Failure
from .section import Section


class Tally(NamedTuple):
    skill: str
    right: int
    asked: int

    @property
    def passed(self) -> bool:
        return self.right == self.asked


@dataclass(frozen=True)
class Verdict:
    """With no score, a person must look, and the diagnosis says why."""

    section: Section
    score: float | None
    diagnosis: str = ""  # what the code does
    remedy: str = ""  # what was wanted, and where to look
    counterexample: str = ""
    working: str = ""  # the reference's table for the counterexample
    call: str = ""
    arrays: str = ""
    tallies: Sequence[Tally] = ()
    advice: Sequence[str] = ()
    failure: Failure | None = None  # the gravest way in which a call gave no answer
    is_known_mistake: bool = False
    never_answers: bool = False

    # From the search for a call.
    is_found: bool = False  # whether the grader worked the call out
    candidates: Sequence[str] = ()  # calls among which the teacher can choose
    evidence: Sequence[str] = ()  # what else the teacher needs in order to decide

    @property
    def share(self) -> float:
        return sum(tally.passed for tally in self.tallies) / max(len(self.tallies), 1)
