"""Choose the call for each of a submission's tasks, or say why a person must."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from ..calling.definitions import Inventory
from ..calling.evaluation import Arrays, Kind
from ..judging.calls import Call, Subject
from ..judging.judge import judge
from ..judging.section import Section
from ..judging.verdict import Verdict
from . import hints
from .guesses import Guesser
from .search import Fit, Search, Trial

MAX_RIVALS = 6  # calls with an equal claim, beyond which a person must choose
PYTHON_2_ERRORS = ("TypeError", "AttributeError", "NameError", "IndexError", "ImportError")


@dataclass
class CallChooser:
    """One student's loaded code, and the kinds of array to try it with."""

    subject: Subject
    inventory: Inventory
    styles: Sequence[Arrays]
    aliases: Sequence[str] = ()  # what a `call for` line may call the student

    def verdicts(self, sections: Sequence[Section]) -> list[Verdict]:
        verdicts = {section: self.verdict(section) for section in sections}
        # One call cannot be the answer to two tasks. It stays with the one that it suits better.
        scored = [verdict for verdict in verdicts.values() if verdict.score is not None]
        for better, worse in combinations(sorted(scored, key=suitability, reverse=True), 2):
            rules = [(v.section.choices, v.section.required) for v in (better, worse)]
            is_stricter = worse.share == 1 and rules[0] != rules[1]
            if worse.is_found and worse.call == better.call and not is_stricter:
                verdicts[worse.section] = self.nothing_fits(worse.section, [])
        return list(verdicts.values())

    def verdict(self, section: Section) -> Verdict:
        for call in (section.overrides[a] for a in self.aliases if a in section.overrides):
            return self.settle(section, [call]) if call else Verdict(section, 0, "not attempted")
        call = section.call
        if call is None or not self.can_make(call):
            return self.find(section)
        verdict = self.settle(section, self.versions(call))
        if verdict.never_answers and verdict.failure and verdict.failure.kind is Kind.ERROR:
            named = tuple(d for d in self.inventory.definitions if d.name in call.needs)
            only_named = replace(self, inventory=replace(self.inventory, definitions=named))
            if (other := only_named.find(section)).score:
                reason = "the assignment's call fails, but another call to the same code works"
                return undecided(section, reason, [other.call], verdict.diagnosis)
        return verdict

    def can_make(self, call: Call) -> bool:
        """Whether the call's names are there, and are not just the course's own."""
        is_own = not call.needs or not call.needs.isdisjoint(self.inventory.own_names)
        return is_own and call.needs <= self.inventory.names

    def versions(self, call: Call) -> list[Call]:
        """The call once for each file that defines its names, if several do."""
        used = [d for d in self.inventory.definitions if d.name in call.needs]
        if len(used) == len({definition.name for definition in used}):
            return [call]
        choices = dict.fromkeys((definition.file for definition in used), "")
        for d in used:
            choices[d.file] += f"{d.name} = submitted({d.file!r}).{d.name}; "
        return [Call(choice + call.text, call.task) for choice in choices.values()]

    def settle(self, section: Section, calls: Sequence[Call]) -> Verdict:
        """The verdict, provided that the mark does not depend on which of the calls was meant."""
        texts = [call.text for call in calls[:MAX_RIVALS]]
        if len(calls) > MAX_RIVALS:
            return undecided(section, f"{len(calls)} definitions fit", texts)
        verdicts = [judge(self.subject, section, c, self.styles) for c in calls]
        if len({verdict.share for verdict in verdicts}) > 1:
            scores = ", ".join(f"{verdict.share * section.points:.3g}" for verdict in verdicts)
            reason = "several definitions fit, and they earn different marks"
            return undecided(section, reason, texts, f"In this order, they earn {scores}.")
        verdict, failure = verdicts[0], verdicts[0].failure
        if self.inventory.is_python_2 and failure and failure.exception in PYTHON_2_ERRORS:
            return replace(verdict, score=None, diagnosis=f"this is Python 2: {verdict.diagnosis}")
        return verdict

    def find(self, section: Section) -> Verdict:
        if any(self.lost_names(section)):  # its helpers must not stand in for it
            return self.nothing_fits(section, [])
        search = Search(self.subject, Guesser(section, self.inventory), self.styles)
        trials = search.find()
        if not trials:
            return self.nothing_fits(section, search.trials)
        if doubt := search.doubt(trials[0]):
            return undecided(section, doubt, [trials[0].call.text])
        verdict, guess = self.settle(section, [trial.call for trial in trials]), trials[0].guess
        # Two functions joined by chance can give a known wrong answer, but not some right ones too.
        is_vouched = verdict.is_known_mistake and (verdict.share > 0 or not guess.plan.is_chain)
        is_unsure = (guess.has_fillers or guess.plan.is_chain) and not is_vouched
        if is_unsure and verdict.tallies and verdict.share < 1:
            reason = "the best call that was found rests on a guess, and gives wrong answers"
            return undecided(section, reason, [verdict.call], verdict.counterexample)
        return replace(verdict, is_found=bool(verdict.call))

    def lost_names(self, section: Section) -> Iterator[str]:
        """For each name in the assignment's call that loading failed to define, the reason."""
        for name in sorted(section.call.needs - self.inventory.names) if section.call else ():
            if skip := self.inventory.causes.get(name):
                yield f"{name} is undefined, because {skip.place} was skipped ({skip.reason})"

    def nothing_fits(self, section: Section, trials: Iterable[Trial]) -> Verdict:
        """A review that gives the likeliest cause, and lists what there is to call."""
        single = [trial for trial in trials if not trial.guess.plan.is_chain]
        lacking = [trial for trial in single if trial.fit == Fit.LACKS]
        likely = [t for t in single if t.guess.is_clear and t.guess.plan.is_named_for(section)]
        causes = [*self.lost_names(section), *(t.failure.text for t in lacking if t.failure)]
        lost = [skip for skip in self.inventory.skipped if skip.defines or not skip.text]
        causes += [f"{skip.place} was skipped ({skip.reason})" for skip in lost]
        evidence = [f"Defined: {d}, in {d.file}" for d in self.inventory.definitions[:40]]
        tried = (lacking or likely)[:3]
        evidence += [f"Tried {t.call.text}: {t.failure.text}" for t in tried if t.failure]
        reason = ": ".join(["no function fits this task", *causes[:1]])
        remedy = f"The grader needs a function that takes {', '.join(section.task.inputs)}."
        return Verdict(section, None, reason, remedy, evidence=evidence)


def undecided(section: Section, reason: str, calls: Sequence[str], *evidence: str) -> Verdict:
    return Verdict(section, None, reason, candidates=calls, evidence=evidence)


def suitability(verdict: Verdict) -> tuple[bool, ...]:
    fits_label = hints.fits_label(verdict.section, verdict.call)
    return not verdict.is_found, verdict.share == 1, verdict.is_known_mistake, fits_label
