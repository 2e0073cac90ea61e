"""Choose the call for each of a submission's tasks, or say why a person must."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from . import hints
from .assignment import Section
from .calls import Call
from .definitions import Inventory
from .exam import Exam
from .finding import Finder, Fit, Trial
from .guesses import Guesser
from .intake.submissions import Submission
from .marking import Mark, Sitting, best_sitting
from .runner import Runner

MAX_RIVALS = 6  # calls with an equal claim, beyond which a person must choose
PYTHON_2_ERRORS = r"(Type|Attribute|Name|Index|Import)Error"  # how its idioms fail in Python 3


@dataclass
class Work:
    """One loaded submission."""

    submission: Submission
    runner: Runner
    inventory: Inventory
    exam: Callable[[Section, Call], Exam]

    @property
    def styles(self) -> list[str]:
        arrays, banned = self.runner.assignment.arrays, self.runner.assignment.banned
        allowed = [style for style in self.inventory.array_styles() if style not in banned]
        return allowed if arrays == "auto" else [arrays]

    def marks(self) -> list[Mark]:
        marks = {section: self.mark(section) for section in self.runner.assignment.sections}
        # One call cannot be the answer to two tasks. It stays with the one that it suits better.
        scored = [mark for mark in marks.values() if mark.score is not None]
        for better, worse in combinations(sorted(scored, key=suitability, reverse=True), 2):
            is_stricter = worse.share == 1 and rules(worse.section) != rules(better.section)
            if worse.is_found and worse.call == better.call and not is_stricter:
                marks[worse.section] = self.nothing_fits(worse.section, [])
        return list(marks.values())

    def mark(self, section: Section) -> Mark:
        for name in names_of(self.submission):
            if override := section.overrides.get(name):
                return self.settle(section, [override])
            if name in section.overrides:
                return Mark(section, 0, "not attempted")
        call = section.call
        if call is None or not self.can_make(call):
            return self.find(section)
        mark = self.settle(section, self.versions(call))
        if mark.only_raises:
            named = [d for d in self.inventory.definitions if d.name in call.needs]
            other = replace(self, inventory=replace(self.inventory, definitions=named)).find(
                section
            )
            if other.score:
                reason = "the assignment's call fails, but another call to the same code works"
                return self.undecided(section, reason, [other.call], mark.diagnosis)
        return mark

    def can_make(self, call: Call) -> bool:
        """Whether the call's names are there, and are not just the course's own."""
        needs = call.needs
        return not needs or (
            needs <= self.inventory.names and bool(needs & self.inventory.own_names)
        )

    def versions(self, call: Call) -> list[Call]:
        """The call once for each file that defines its names, if several do."""
        used = [d for d in self.inventory.definitions if d.name in call.needs]
        if len(used) == len({definition.name for definition in used}):
            return [call]
        choices = dict.fromkeys((definition.file for definition in used), "")
        for d in used:
            choices[d.file] += f"{d.name} = submitted({d.file!r}).{d.name}; "
        return [Call(choice + call.text, call.task) for choice in choices.values()]

    def settle(self, section: Section, calls: Sequence[Call]) -> Mark:
        """The mark, provided that it does not depend on which of the calls was meant."""
        texts = [call.text for call in calls[:MAX_RIVALS]]
        if len(calls) > MAX_RIVALS:
            return self.undecided(section, f"{len(calls)} definitions fit", texts)
        sittings = [self.sit(section, call) for call in calls]
        if len({sitting.share for sitting in sittings}) > 1:
            scores = ", ".join(f"{sitting.share * section.points:.3g}" for sitting in sittings)
            reason = "several definitions fit, and they earn different marks"
            return self.undecided(section, reason, texts, f"In this order, they earn {scores}.")
        mark = sittings[0].mark()
        error = sittings[0].failure("error")
        if self.inventory.is_python_2 and error and re.match(PYTHON_2_ERRORS, error.text):
            return replace(mark, score=None, diagnosis=f"this is Python 2: {mark.diagnosis}")
        return mark

    def sit(self, section: Section, call: Call) -> Sitting:
        return best_sitting(self.runner, self.exam(section, call), call, self.styles)

    def find(self, section: Section) -> Mark:
        if any(self.lost_names(section)):  # its helpers must not stand in for it
            return self.nothing_fits(section, [])
        guesser = Guesser(section, self.inventory)
        finder = Finder(self.runner, guesser, self.styles, partial(self.exam, section))
        trials = finder.find()
        if not trials:
            return self.nothing_fits(section, finder.trials)
        if doubt := finder.doubt(trials[0]):
            return self.undecided(section, doubt, [trials[0].call.text])
        mark = self.settle(section, [trial.call for trial in trials])
        is_unsure = trials[0].guess.has_fillers or trials[0].guess.plan.is_chain
        # Two functions joined by chance can give a known wrong answer, but not some right ones too.
        is_vouched = mark.is_known_mistake and (mark.share > 0 or not trials[0].guess.plan.is_chain)
        if is_unsure and mark.tallies and mark.share < 1 and not is_vouched:
            reason = "the best call that was found rests on a guess, and gives wrong answers"
            return self.undecided(section, reason, [mark.call], mark.details)
        return replace(mark, is_found=bool(mark.call))

    def lost_names(self, section: Section) -> Iterator[str]:
        """For each name in the assignment's call that loading failed to define, the reason."""
        for name in sorted(section.call.needs - self.inventory.names) if section.call else ():
            if skip := self.inventory.causes.get(name):
                yield f"{name} is undefined, because {skip.place} was skipped ({skip.reason})"

    def undecided(self, section: Section, why: str, calls: Sequence[str], more: str = "") -> Mark:
        which = "one of these lines" if calls[1:] else "this line"
        lines = [f"call for {self.submission.student} = {call}" for call in calls]
        lines = [line.replace("\n", "\n    ") for line in lines]
        ask = f"To decide, the teacher can add {which} under [{section.name}]:"
        return Mark(section, None, why, "\n".join([ask, *lines, more]).strip())

    def nothing_fits(self, section: Section, trials: Sequence[Trial]) -> Mark:
        """A review that gives the likeliest cause, and lists what there is to call."""

        def is_likely(trial: Trial) -> bool:
            return trial.guess.is_clear and hints.is_named_for(section, trial.guess.plan.name)

        trials = [t for t in trials if not t.guess.plan.is_chain]
        trials = [t for t in trials if t.fit == Fit.LACKS or is_likely(t)]
        causes = list(self.lost_names(section))
        causes += [t.failure.text for t in trials if t.failure and t.fit == Fit.LACKS]
        for place, text, reason in self.inventory.skipped:
            if not text or text.startswith(("def ", "class ")):
                causes.append(f"{place} was skipped ({reason})")
        found = [f"{d}, in {d.file}" for d in self.inventory.definitions[:40]]
        lines = ["The definitions that were found:", *found] if found else ["Nothing is defined."]
        lines += [f"Tried {t.call.text}: {t.failure.text}" for t in trials[:3] if t.failure]
        line = f"call for {self.submission.student} = ..."
        lines += ["", f"The teacher can add `{line}` under [{section.name}], with a call or none."]
        reason = ": ".join(["no function fits this task", *causes[:1]])
        return Mark(section, None, reason, "\n".join(lines))


def suitability(mark: Mark) -> tuple[bool, ...]:
    fits_label = hints.fits_label(mark.section, mark.call)
    return not mark.is_found, mark.share == 1, mark.is_known_mistake, fits_label


def rules(section: Section) -> object:
    return section.choices, section.required


def names_of(submission: Submission) -> tuple[str, str]:
    """What an assignment may call a student: their name, or the site's id."""
    return " ".join(submission.student.lower().split()), submission.site_id
