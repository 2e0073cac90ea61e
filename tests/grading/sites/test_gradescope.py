"""The zip for Gradescope, unpacked and run as its container would run it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from memlearn_ref.grading.sites.gradescope import SETUP, pack, within_limits

from ..helpers import assignment_of, write
from ..samples import CALLS, PLAIN, edited, ini

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs its script on Linux"),
]
SETTINGS = "seconds = 1\nfiles = course.py\nsolution = ../key.py\n[by_hand report]\npoints = 5"
COURSE = {
    "hw/a.ini": ini("euclidean", "manhattan", settings=SETTINGS),
    "hw/course.py": "unit = 1",
    "key.py": PLAIN,
}
BODY = "return math.sqrt(squared(a, b))"


def results_of(files, root, python=sys.executable, **options):
    pack(write(root / "course", COURSE) / "hw/a.ini", root / "autograder.zip", **options)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert "setup.sh" in archive.namelist()
        archive.extractall(root / "source")
    shutil.rmtree(root / "course")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "submission").mkdir()
    write(root / "submission", files)
    path = os.pathsep.join([os.path.dirname(python), os.defpath])
    subprocess.run(["bash", root / "run_autograder"], env={"PATH": path}, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


@pytest.mark.parametrize(
    ("files", "scores", "words"),
    [
        ({"a.py": "import course\n" + PLAIN + "course.unit"}, [10, 10], ""),
        ({"a.py": edited(BODY, "return squared(a, b)")}, [7.5, 10], "square root"),
        ({"a.py": edited(BODY, "while True: pass")}, [0, 10], "out of time"),
        ({"notes.md": ""}, [0, 0], "NEEDS REVIEW"),
        ({"../source/assignment/assignment.ini": ""}, [], "did not finish"),
    ],
    ids=["right", "wrong", "hanging", "no code", "broken grader"],
)
def test_it_always_writes_results(files, scores, words, tmp_path):
    results = results_of(files, tmp_path)
    assert [test["score"] for test in results.get("tests", [])] == scores
    assert results["score"] == sum(scores)
    assert words in json.dumps(results)
    assert "Skipped" not in results["output"]


def test_the_seed_is_not_the_public_one_and_results_can_be_held_back(tmp_path):
    results = results_of({"a.py": PLAIN}, tmp_path, visibility="after_published")
    assert results["visibility"] == "after_published"
    assert json.loads((tmp_path / "source/settings.json").read_bytes())[0] != 0


def test_a_submission_is_not_root_and_has_no_right_to_the_solution_or_the_results():
    if os.geteuid() != 0 or not os.path.exists("/usr/bin/python3"):
        pytest.skip("needs root, and a Python that any user can read")
    with TemporaryDirectory(dir="/tmp") as root:
        os.chmod(root, 0o755)
        checks = f"""import os
    assert os.getuid() and os.access('{root}/submission', os.R_OK)
    assert not os.access('{root}/source/solution/key.py', os.R_OK)
    assert not os.access('{root}/results', os.W_OK)
    open('own.txt', 'w').close()
    {BODY}"""
        results = results_of({"a.py": edited(BODY, checks)}, Path(root), "/usr/bin/python3")
        assert Path(root, "source/solution/key.py").exists()
    assert results["score"] == 20, results


@pytest.mark.parametrize(
    ("missing", "python"),
    [("nothing", "python3.12"), ("ppa:deadsnakes/ppa", "python3"), ("python3.12-venv", "python3")],
)
def test_setup_uses_the_systems_python_if_a_newer_one_cannot_be_had(missing, python):
    """Each command of the script is a shell function here, which only prints its name."""
    names = [
        "apt-get",
        "add-apt-repository",
        "grep",
        "python3",
        "python3.12",
        "/opt/grader/bin/pip",
    ]
    fakes = "".join(f'{name}() {{ echo {name}; [[ "$*" != *{missing} ]]; }}\n' for name in names)
    done = subprocess.run(["bash", "-c", fakes + SETUP], capture_output=True, text=True, check=True)
    assert done.stdout.split()[-2:] == [python, "/opt/grader/bin/pip"]


def test_the_limits_fit_half_a_processor_for_ten_minutes():
    assignment = within_limits(assignment_of(ini(*CALLS, settings="seconds = 60")))
    assert assignment.megabytes < 768
    assert 4 * sum(section.seconds for section in assignment.sections) < 280
