"""The commands share their test rows among the cores, and that changes nothing but the time."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from memlearn_ref.cli import experiment
from memlearn_ref.cli.cores import count_cores, run_shares

from ..support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # pytest has threads


@pytest.mark.parametrize(
    "words",
    [
        "evaluate wine --details",
        "evaluate nile --folds loo --weighting box",
        "evaluate iris --search graph --metric manhattan --folds 75 --k 3",
        "predict nile --query 1900 --model local-linear --folds 4",
    ],
)
def test_the_output_is_the_same_on_any_number_of_cores(words, run, monkeypatch):
    started, start = [], multiprocessing.Process.start
    monkeypatch.setattr(multiprocessing.Process, "start", lambda p: started.append(1) or start(p))
    monkeypatch.setattr(experiment, "count_cores", lambda: 3)
    alone = run(*words.split(), "--json")
    assert not started  # these tables are small
    monkeypatch.setattr(experiment, "PAIRS_FOR_A_CORE", 1)
    assert run(*words.split(), "--json") == alone and started


def test_it_works_where_a_process_starts_afresh_as_on_windows_and_macos(run, tmp_path):
    script = tmp_path / "spawning.py"
    script.write_text(
        "import multiprocessing, sys\n"
        "from memlearn_ref.cli import experiment, main\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    experiment.PAIRS_FOR_A_CORE, experiment.count_cores = 1, lambda: 2\n"
        "    main(sys.argv[1:])\n"
    )
    words = ["evaluate", "wine", "--metric", "mahalanobis"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, script, *words], capture_output=True, env=environment)
    assert (done.stdout.decode().split(), done.stderr) == (run(*words).split(), b"")


def own_pid(share):
    if share == "die" and multiprocessing.parent_process():
        os._exit(1)
    if share == "raise":
        raise ValueError("a bad share")
    yield os.getpid()


def test_a_failed_workers_share_is_done_again_by_the_parent():
    first, second, third = run_shares(own_pid, ["a", "b", "die"], iter)
    assert first == third == os.getpid() != second
    with pytest.raises(ValueError, match="a bad share"):
        run_shares(own_pid, ["a", "raise"], iter)
    assert not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform != "linux" or count_cores() < 2, reason="needs /proc and 2 cores")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_stopping_the_command_stops_its_workers(how):
    command = [sys.executable, "-m", "memlearn_ref", "evaluate", "digits", "--folds", "loo"]
    command += ["--metric", "minkowski:3"]  # which takes minutes

    def prepare():
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background ignores Ctrl-C

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": prepare}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **options) as parent:
        assert b"will take about" in parent.stderr.readline()
        assert Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text()
        if how == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        _, said = parent.communicate(timeout=60)  # a live worker would keep the pipes open
    assert (parent.returncode, said) == (
        (-9, b"") if how == "kill" else (130, b"memlearn: stopped\n")
    )
