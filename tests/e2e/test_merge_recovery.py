"""What a merge makes of the files and the output that an earlier one left."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from counted_runs import (
    BOLT,
    NEW_PIDS,
    adding,
    claimed_in,
    codes,
    files_in,
    fill,
    need_namespaces,
    once,
)
from faults import KILL, RENAMES, Step, run_until, steps_of
from harness import COMMAND, need, run
from pgo_programs import write

WHILE_CLAIMING = Step("rename", 3, "the third claim")
BEFORE_REPLACING = Step("fsync", 1, "the new output")
WHILE_DELETING = Step("unlink", 2, "the second deletion")


def replacing(output, *inputs):
    return [*BOLT.words, *inputs, "-o", output, "--delete-inputs"]


def training(number, path):
    return ["--", "sh", "-c", f"echo 1 main 0 1 run{number} 0 0 1 >>{path}"]


def expand(folder, pattern):
    """As a shell does."""
    found = [path.relative_to(folder) for path in files_in(folder) if path.match(pattern)]
    return found or [pattern]


@pytest.fixture
def kill(tmp_path):
    return lambda step, words: run_until(step, KILL, words, tmp_path / "log", cwd=tmp_path)


@pytest.fixture
def each_kill(tmp_path, perfkit):
    """Yields a folder with four runs, after a kill at each step of a command."""
    perfkit.folder = here = tmp_path / "here"

    def reset(homes):
        shutil.rmtree(here, ignore_errors=True)
        for number in range(4):
            fill(BOLT, here / homes[number % len(homes)], [number])

    def sweep(words, homes=("raw",)):
        reset(homes)
        for step in steps_of(words(here), f"{RENAMES}|fsync", tmp_path / "log", cwd=here):
            reset(homes)
            run_until(step, KILL, words(here), tmp_path / "log", cwd=here)
            yield here

    return sweep


@pytest.mark.parametrize("homes", [["."], ["raw"], ["raw/a", "raw/b", "raw/c"]], ids=" ".join)
def test_files_that_a_pattern_missed_join_the_inputs(perfkit, each_kill, homes):
    pattern = "raw/*/*.fdata" if len(homes) > 1 else os.path.normpath(f"{homes[0]}/*.fdata")

    def words(folder):
        return replacing("all", *expand(folder, pattern))

    for here in each_kill(words, homes):
        perfkit(*words(here))
        assert BOLT.count(here / "all") == once(range(4))
        assert (files_in(here), claimed_in(here)) == ([here / "all"], [])


@pytest.mark.parametrize("name", ["p.fdata", "--prefix=p.fdata"])
def test_a_file_that_comes_back_under_a_new_name_joins_them(perfkit, kill, tmp_path, name):
    BOLT.record(0, tmp_path / "p.fdata")
    kill(BEFORE_REPLACING, replacing("all", name))
    perfkit(*replacing("all", name), *training(1, "p.fdata"))
    assert BOLT.count(tmp_path / "all") == once([0, 1])


def test_files_that_come_back_from_another_output_are_told_of(perfkit, kill, tmp_path):
    fill(BOLT, tmp_path / "raw", range(4))
    kill(WHILE_CLAIMING, replacing("all", "raw"))
    result = perfkit(*replacing("other", *expand(tmp_path, "raw/*")))
    assert "moved back 2 files" in result.stderr
    assert BOLT.count(tmp_path / "other", *files_in(tmp_path / "raw")) == once(range(4))


def test_an_output_that_was_moved_after_a_kill_counts_once(perfkit, each_kill):
    for here in each_kill(lambda _: replacing("first", "raw")):
        if (here / "first").exists():
            (here / "first").rename(here / "kept")
        BOLT.record(4, here / "raw/late")
        perfkit(*replacing("second", "raw"))
        assert BOLT.count(*files_in(here)) == once(range(5))


def test_an_output_that_was_changed_after_a_kill_is_left_to_the_user(perfkit, kill, tmp_path):
    fill(BOLT, tmp_path / "raw", range(4))
    kill(WHILE_DELETING, adding(BOLT, "all", "raw"))
    BOLT.record(4, tmp_path / "all")
    assert "moved or changed" in perfkit(*replacing("other", "raw"), status=1).stderr
    BOLT.record(5, tmp_path / "raw/late")
    assert "moved or changed" in perfkit(*adding(BOLT, "all", "raw"), status=1).stderr
    assert codes(perfkit.json(*BOLT.words, "raw", "-o", "other")) == ["input_in_use"]
    shutil.rmtree(claimed_in(tmp_path)[0].parent)
    perfkit(*adding(BOLT, "all", "raw"))
    assert BOLT.count(tmp_path / "all") == once(range(6))


def test_a_copy_of_a_claim_folder_is_left_alone(perfkit, kill, tmp_path):
    fill(BOLT, tmp_path / "raw", range(4))
    kill(WHILE_DELETING, adding(BOLT, "all", "raw"))
    shutil.copytree(tmp_path / "raw", tmp_path / "copy", symlinks=True)
    assert "only if you discard its output" in perfkit(*adding(BOLT, "all", "copy")).stderr
    assert BOLT.count(tmp_path / "all") == once(range(4))


def test_only_the_training_that_was_done_is_skipped(perfkit, kill, tmp_path):
    fill(BOLT, tmp_path / "raw", range(4))
    words = replacing("all", "raw")
    kill(WHILE_DELETING, [*words, *training(4, "raw/new")])
    perfkit(*words, "--", "false", status=1)
    assert "training was not repeated" in perfkit(*words, *training(4, "raw/new")).stderr
    assert BOLT.count(tmp_path / "all") == once(range(5))


@pytest.mark.parametrize("is_settled", [False, True])
def test_other_training_adds_to_a_stopped_merge(perfkit, kill, tmp_path, is_settled):
    fill(BOLT, tmp_path / "raw", range(4))
    kill(WHILE_DELETING, replacing("all", "raw"))
    if is_settled:
        perfkit(*BOLT.words, "all", "raw", "-o", "snapshot")
    perfkit(*replacing("all", "raw"), *training(4, "raw/new"))
    assert BOLT.count(tmp_path / "all") == once(range(5))


def test_a_merge_that_waited_does_not_replace_what_it_waited_for(tmp_path):
    fill(BOLT, tmp_path / "a", range(4))
    fill(BOLT, tmp_path / "b", [4])

    def start(name, call, *flags):
        log = write(tmp_path / f"{name}.log", "")
        strace = [need("strace"), "-o", log, "-e", f"trace=/^{call}", *flags]
        child = subprocess.Popen(
            [*strace, COMMAND, *replacing("all", name)],
            cwd=tmp_path,
            env=os.environ | {"LSAN_OPTIONS": "detect_leaks=0"},
            start_new_session=True,
        )
        return child, log

    def wait_until(child, has_come):
        while child.poll() is None and not has_come():
            time.sleep(0.01)

    first, first_log = start("a", "unlink", "-e", "inject=/^unlink:signal=STOP:when=2")
    wait_until(first, lambda: "stopped by SIGSTOP" in first_log.read_text())
    # More pauses than one try at the lock makes.
    second, second_log = start("b", "clock_nanosleep")
    wait_until(second, lambda: second_log.read_text().count("nanosleep") > 8)
    os.killpg(first.pid, signal.SIGCONT)
    assert (first.wait(), second.wait()) == (0, 1)
    assert BOLT.count(tmp_path / "all", *files_in(tmp_path / "b")) == once(range(5))


def test_an_absent_output_that_is_the_only_input_is_a_prefix(perfkit, tmp_path):
    for process in (11, 12):
        (tmp_path / f"prof.fdata.{process}.fdata").write_text("1 main 0 1 main 4 0 1\n")
    perfkit("bolt", "merge", "prof.fdata", "-o", "prof.fdata", "--delete-inputs")
    assert (tmp_path / "prof.fdata").read_text() == "1 main 0 1 main 4 0 2\n"


def test_an_absent_output_is_no_prefix(perfkit, tmp_path):
    BOLT.record(0, tmp_path / "all.bak")
    fill(BOLT, tmp_path / "raw", [1])
    perfkit(*adding(BOLT, "all", "raw"))
    assert BOLT.count(tmp_path / "all") == once([1])
    assert (tmp_path / "all.bak").exists()


def test_a_file_that_cannot_be_deleted_stops_no_training_until_it_changes(tmp_path):
    need_namespaces()
    BOLT.record(0, tmp_path / "all")
    BOLT.record(1, tmp_path / "fixed/shared")

    def merge(status):
        script = 'mount --bind -o ro fixed fixed && "$@"'
        words = [COMMAND, *adding(BOLT, "all", "fixed", "raw"), *training(2, "raw/new")]
        return run(
            *NEW_PIDS, "--mount", "sh", "-c", script, "sh", *words, cwd=tmp_path, status=status
        )

    merge(0)
    merge(0)
    BOLT.record(3, tmp_path / "fixed/shared")
    assert "would count twice" in merge(1).stderr
    assert BOLT.count(tmp_path / "all") == {0: 1, 1: 1, 2: 2}
