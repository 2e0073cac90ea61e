"""Pack an assignment as a Gradescope autograder, and be that autograder.

Inside the zip, `run_autograder` runs this module.
"""

from __future__ import annotations

import json
import os
import shutil
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..assignment import Assignment, read_assignment, secret_seed
from ..grader import Grader, Result
from ..intake.archives import is_litter
from ..intake.submissions import Intake
from ..judging.findings import paragraphs, safe, skipped_lines, task_feedback

MEGABYTES = 600  # of the container's 768
# The container has half a processor for 10 minutes, and a task may be tried in several ways.
SECONDS = 60  # for all the tasks' cases
VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
REVIEW = "NEEDS REVIEW: this needs a person, so the score is not final. Tell the staff."
UNFINISHED = {"score": 0, "output": f"The grader did not finish. {REVIEW}"}

SETUP = """\
#!/usr/bin/env bash
# Runs once, when Gradescope builds the image. Add any other package that students may use.
set -e
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3 python3-venv
python=python3
# Students write for Python 3.12 or later, and Ubuntu 22.04 has 3.10. The deadsnakes archive
# drops an Ubuntu release when its support ends, and then the system's Python must do.
if grep -q 'Ubuntu 2[02].04' /etc/os-release && apt-get install -y software-properties-common &&
    add-apt-repository -y ppa:deadsnakes/ppa && apt-get install -y python3.12-venv; then
    python=python3.12
fi
$python -m venv /opt/grader
/opt/grader/bin/pip install numpy pandas scipy matplotlib
"""

RUN = """\
#!/usr/bin/env bash
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
mkdir -p "$root/results"
# Students' code runs as another user, who must not see the solution or the seed.
chmod go-rwx "$root/source" "$root/results" "$0"
# This stands if the grader is killed.
echo '{unfinished}' > "$root/results/results.json"
export PATH=/opt/grader/bin:$PATH PYTHONUTF8=1
cd "$root/source" && timeout 560 python3 -m {module} "$root"
exit 0
"""


def pack(path: Path, out: Path, seed: int | None = None, visibility: str = "visible") -> list[str]:
    """Zip the two scripts, the assignment with all it needs, and this package. Return a report."""
    assignment, package = read_assignment(path), Path(__file__).parents[2]
    assignment.check_is_teachers()
    if seed is None:
        seed = assignment.sections[0].seed or secret_seed()
    folder = Path(os.path.abspath(path.parent))
    files = {"assignment/assignment.ini": path}
    files |= {f"memlearn_ref/{f.relative_to(package).as_posix()}": f for f in package.rglob("*.py")}
    for supplied in assignment.files:
        if not supplied.is_relative_to(folder):
            raise ValueError(f"to be packed, {supplied} must be in the assignment's folder")
        for file in filter(Path.is_file, [supplied, *supplied.rglob("*")]):
            files[f"assignment/{file.relative_to(folder).as_posix()}"] = file
    if solution := assignment.solution:
        for file in filter(Path.is_file, [solution, *solution.rglob("*")]):
            if not any(map(is_litter, file.relative_to(solution).parts)):
                files[f"solution/{file.relative_to(solution.parent).as_posix()}"] = file
    if out.exists():
        raise ValueError(f"{out} exists already; remove it, or choose another --out")
    contents = {name: file.read_bytes() for name, file in sorted(files.items())}
    contents["settings.json"] = json.dumps([seed, visibility]).encode()
    script = RUN.format(unfinished=json.dumps(UNFINISHED), module=__name__)
    scripts = {"setup.sh": SETUP.encode(), "run_autograder": script.encode()}
    with zipfile.ZipFile(out, "x") as archive:
        for name, content in {**scripts, **contents}.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts even when packed on Windows
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    parts = [f"[{name}] is left to Gradescope's manual grading." for name in assignment.by_hand]
    return [f"Wrote {out}, with the seed {seed} and the visibility {visibility}.", *parts]


def within_limits(assignment: Assignment) -> Assignment:
    """The assignment, with no more time or memory than the container has."""
    share = min(1, SECONDS / sum(section.seconds for section in assignment.sections))
    sections = tuple(replace(s, seconds=s.seconds * share) for s in assignment.sections)
    return replace(assignment, sections=sections, megabytes=min(assignment.megabytes, MEGABYTES))


def report(result: Result) -> dict[str, Any]:
    """The content of results.json. It has no empty score, so a review is a 0 that says so."""
    tests = [
        {
            "name": v.section.name + (" (needs review)" if v.score is None else ""),
            "score": v.score or 0,
            "max_score": v.section.points,
            "status": "passed" if v.passed else "failed",
            "output": paragraphs(REVIEW if v.score is None else "", task_feedback(v)),
            "output_format": "text",
        }
        for v in result.verdicts
    ]
    is_open = any(verdict.score is None for verdict in result.verdicts)
    notes = safe(*result.submission.notes), skipped_lines(result.skipped)
    return {
        "score": round(sum(verdict.score or 0 for verdict in result.verdicts), 2),
        "output": paragraphs(REVIEW if is_open else "", *notes),
        "output_format": "text",
        "extra_data": {"status": "review" if is_open else "graded"},
        "tests": tests,
    }


def run(root: Path) -> None:
    seed, visibility = json.loads((root / "source" / "settings.json").read_bytes())
    assignment = read_assignment(root / "source" / "assignment" / "assignment.ini", seed)
    if solution := assignment.solution:
        assignment = replace(assignment, solution=root / "source" / "solution" / solution.name)
    with TemporaryDirectory() as workspace:
        class_of_one = Path(workspace, "class")
        shutil.copytree(root / "submission", class_of_one / "submission", symlinks=True)
        [submission] = Intake().collect([class_of_one], Path(workspace))
        for folder in (Path(workspace), submission.folder.parent):
            folder.chmod(0o711)  # so that the submission's process can stop being root
        result = Grader(within_limits(assignment)).grade(submission)
    draft = root / "results" / "draft.json"
    draft.write_text(json.dumps({**report(result), "visibility": visibility}), encoding="utf-8")
    draft.replace(root / "results" / "results.json")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
