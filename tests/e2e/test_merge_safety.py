"""--delete-inputs loses no run and counts none twice, whatever else is going on."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from counted_runs import (
    BOLT,
    NEW_PIDS,
    NO_PROCESS,
    LlvmRuns,
    adding,
    claimed_in,
    codes,
    files_in,
    fill,
    need_namespaces,
    once,
)
from faults import KILL, RENAMES, Step, run_until, steps_of, traced
from harness import COMMAND, need, run
from pgo_programs import write


@pytest.fixture(scope="module")
def llvm(tmp_path_factory):
    return LlvmRuns(tmp_path_factory.mktemp("llvm"))


@pytest.fixture(params=["pgo", "bolt"])
def runs(request):
    return BOLT if request.param == "bolt" else request.getfixturevalue("llvm")


@contextlib.contextmanager
def running(*words, **options):
    """A program that has printed its first line, and goes on once the block ends."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    options["env"] = os.environ | options.get("env", {})
    with subprocess.Popen(words, **pipes, **options) as child:
        assert child.stdout.readline()
        yield child
        child.communicate()
    assert child.returncode == 0


def meddling(runs, folder, script):
    """Arguments that have `script` run once, after the merge has read its inputs."""
    tool = "merge-fdata" if runs is BOLT else "llvm-profdata"
    text = f"""#!/bin/sh
        case "$*" in
          *--version) ;;
          *) (cd {folder} && mkdir done 2>/dev/null && {script}) ;;
        esac
        exec {need(f"{tool}-22")} "$@"
    """
    return [*runs.words[:2], f"--{tool}={write(folder / 'tool', text, executable=True)}"]


class Trial:
    """Random merges of one folder into three outputs, each of which adds to its own."""

    def __init__(self, runs, folder, seed):
        self.runs, self.folder, self.random = runs, folder, random.Random(seed)
        self.raw = folder / "raw"
        # The second output lies among the inputs of the third.
        self.outputs = ["first", "shards/second", "third"]
        for name in ("raw/a", "raw/b", "shards"):
            (folder / name).mkdir(parents=True)
        self.total = self.kills = 0

    def training(self):
        number, self.total = self.total, self.total + 1
        is_shared = self.runs is not BOLT and self.random.random() < 0.5
        name = "%m" if is_shared else f"p.{NO_PROCESS + number}"
        path = self.raw / self.random.choice("ab") / f"{name}{self.runs.suffix}"
        return lambda: self.runs.record(number, path)

    def merge(self):
        output = self.random.choice(self.outputs)
        inputs = self.random.choice([["raw"], ["raw/a"], ["raw/b", "raw/a"], ["--prefix=raw/b/p."]])
        if output == "third":
            inputs = [*inputs, "shards"]
        words = [*adding(self.runs, output, *inputs), "--skip-bad"]
        if self.random.random() < 0.15:
            words += ["--fold-above=1", "--", "sleep", "0.3"]
        call = self.random.choice(["rename", "rename", "unlink", "unlink", "fsync", "rmdir", None])
        kill = ["-e", f"inject=/^{call}:{KILL}:when={self.random.randint(1, 6)}"] if call else []

        def go():
            result = traced(
                words, call or "sync", *kill, log="/dev/null", cwd=self.folder, status=None
            )
            self.kills += result.returncode == -signal.SIGKILL
            excuses = (
                "no profiles",
                "no such file",
                "another training",
                "is empty",
                "No such file",
            )
            assert result.returncode <= 0 or any(each in result.stderr for each in excuses), result

        return go

    def count_in_plain_sight(self):
        return self.runs.count(*files_in(self.folder))

    def check(self):
        """A run is in plain sight once, or set aside once, or both if a merge was killed."""
        seen, aside = self.count_in_plain_sight(), self.runs.count(*claimed_in(self.folder))
        assert (seen | aside) == once(range(self.total))
        sums = [path for path in files_in(self.folder) if path.suffix in ("", ".folded")]
        assert (seen & aside) <= self.runs.count(*sums)

    def settle(self):
        """Any merge that reads the folders clears up, and then the plain sum is exact."""
        run(COMMAND, *self.runs.words, "raw", "shards", "-o-", cwd=self.folder, status=None)
        assert claimed_in(self.folder) == []
        assert self.count_in_plain_sight() == once(range(self.total))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PERFKIT_MERGE_SEEDS", "2"))))
def test_racing_repeated_and_killed_merges_hold_each_run_once(perfkit, runs, tmp_path, seed):
    trial = Trial(runs, tmp_path, seed)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(14):
            for _ in range(4):
                trial.training()()
            jobs = [trial.merge() for _ in range(trial.random.randint(1, 3))]
            jobs += [trial.training() for _ in range(8)]
            trial.random.shuffle(jobs)
            list(pool.map(lambda job: job(), jobs))
            trial.check()
            if trial.random.random() < 0.3:
                trial.settle()
    assert trial.kills > 0
    perfkit(*adding(runs, "first", "."))
    assert files_in(tmp_path) == [tmp_path / "first"]
    assert runs.count(tmp_path / "first") == once(range(trial.total))


def test_a_plain_sum_right_after_a_kill_at_each_step(perfkit, tmp_path):
    """Exact, but that from the output's arrival to their deletion the files set aside are in it."""
    here, words = tmp_path / "here", adding(BOLT, "all", "raw")

    def reset():
        shutil.rmtree(here, ignore_errors=True)
        fill(BOLT, here / "raw", range(3))
        BOLT.record(3, here / "all")

    reset()
    has_arrived = False
    for step in steps_of(words, f"{RENAMES}|mkdir|symlink|fsync", tmp_path / "log", cwd=here):
        reset()
        run_until(step, KILL, words, tmp_path / "log", cwd=here)
        has_arrived = BOLT.count(here / "all") == once(range(4))
        aside = [] if has_arrived else claimed_in(here)
        assert BOLT.count(*files_in(here), *aside) == once(range(4)), step.text
        # Another output gets what the first does not hold, and no more.
        BOLT.record(4, here / "raw/late")
        perfkit(*adding(BOLT, "other", "raw"), cwd=here)
        assert BOLT.count(here / "all", here / "other") == once(range(5)), step.text
    assert has_arrived


def test_merges_to_one_output_take_turns(perfkit, runs, tmp_path):
    for number in range(6):
        fill(runs, tmp_path / f"raw{number}", [2 * number, 2 * number + 1])
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: perfkit(*adding(runs, "all", f"raw{number}")), range(6)))
    assert files_in(tmp_path) == [tmp_path / "all"]
    assert runs.count(tmp_path / "all") == once(range(12))


def test_two_trainings_do_not_mix_nor_replace_each_other(perfkit, tmp_path):
    fill(BOLT, tmp_path / "a", [0])
    fill(BOLT, tmp_path / "b", [1])
    merge = [*BOLT.words, "--delete-inputs", "-o"]
    second = f"! {COMMAND} {' '.join(merge)} x a -- true && {COMMAND} {' '.join(merge)} all b"
    error = perfkit(*merge, "all", "a", "--", "sh", "-c", second, status=1).stderr
    assert "another training is writing" in error
    assert "another merge wrote this file meanwhile" in error
    assert BOLT.count(*files_in(tmp_path)) == once([0, 1])


def test_a_file_that_another_merge_takes_meanwhile_counts_there(perfkit, runs, tmp_path):
    fill(runs, tmp_path / "raw/a", [0, 1])
    fill(runs, tmp_path / "raw/b", [2])
    for path in files_in(tmp_path / "raw"):
        os.utime(path, (1000, 1000))  # A merge claims a file that is brand new before it reads it.
    other = f"{COMMAND} {' '.join(adding(runs, 'other', 'raw/a'))}"
    perfkit(*meddling(runs, tmp_path, other), "raw", "-o", "out", "--delete-inputs")
    assert runs.count(tmp_path / "other") == once([0, 1])
    assert runs.count(tmp_path / "out") == once([2])


def test_a_shared_file_that_is_updated_during_the_merge(perfkit, llvm, tmp_path):
    llvm.record(0, tmp_path / "raw/%m.profraw")
    os.utime(files_in(tmp_path)[0], (1000, 1000))
    update = f"LLVM_PROFILE_FILE=raw/%m.profraw {llvm.program} 1"
    perfkit(*meddling(llvm, tmp_path, update), "raw", "-o", "out", "--delete-inputs")
    assert llvm.count(tmp_path / "out", *files_in(tmp_path / "raw")) == once([0, 1])


@pytest.mark.parametrize("prefix", [[], NEW_PIDS], ids=["here", "in a container"])
@pytest.mark.parametrize("pattern", ["%c%m", "p.%p"])
def test_the_file_of_a_running_program_is_left_alone(perfkit, tmp_path, pattern, prefix):
    if prefix:
        need_namespaces()
    runs = LlvmRuns(tmp_path, *["-fprofile-continuous"] * ("%c" in pattern))
    runs.record(0, tmp_path / "raw/done%c.profraw" if "%c" in pattern else tmp_path / "raw/done")
    env = {"LLVM_PROFILE_FILE": f"{tmp_path}/raw/{pattern}.profraw"}
    with running(*prefix, runs.program, "1", "wait", env=env):
        result = perfkit.json(*adding(runs, "all", "raw"))
        assert (codes(result), result["deleted_count"]) == (["input_in_use"], 1)
        assert "not in use" in perfkit(*adding(runs, "other", "raw"), status=1).stderr
    perfkit(*adding(runs, "all", "raw"))
    assert runs.count(tmp_path / "all") == once([0, 1])


@pytest.mark.parametrize(
    "mount",
    ["-t tmpfs none", "-t overlay none -o lowerdir=lower,upperdir=upper,workdir=work"],
    ids=["tmpfs", "overlay"],
)
def test_mapped_files_where_the_file_system_tells_less(tmp_path, mount):
    need_namespaces()
    for name in ("raw", "lower", "upper", "work"):
        (tmp_path / name).mkdir()
    runs = LlvmRuns(tmp_path, "-fprofile-continuous")
    train = f"LLVM_PROFILE_FILE=raw/%c%m.profraw {runs.program}"
    meddled = " ".join(meddling(runs, tmp_path, f"{train} 1"))
    merge = " ".join([str(COMMAND), *adding(runs, "all", "raw")])
    script = f"""
        mount {mount} raw || exit 77
        {train} 0; touch -d @1000 raw/*
        {COMMAND} {meddled} raw -o all --delete-inputs
        mkfifo go
        {train} 2 wait <go | (exec 3>go; read begun; {merge})
        {merge}
    """
    result = run(*NEW_PIDS, "--mount-proc", "sh", "-ec", script, cwd=tmp_path, status=None)
    if result.returncode == 77:
        pytest.skip("this machine allows no such mount")
    assert "open for writing" in result.stderr
    assert runs.count(tmp_path / "all") == once(range(3))


def test_a_file_goes_back_beside_the_one_that_took_its_name(perfkit, tmp_path):
    words = adding(BOLT, "all", "raw")
    BOLT.record(0, tmp_path / "raw/p.fdata")
    for number in (1, 2):
        stop = Step("fsync", 1, "the receipt")
        run_until(stop, KILL, words, tmp_path / "log", cwd=tmp_path)
        BOLT.record(number, tmp_path / "raw/p.fdata")
    perfkit(*BOLT.words, "raw", "-o", "all")
    assert sorted(os.listdir(tmp_path / "raw")) == ["p.fdata", "p~1.fdata", "p~2.fdata"]
    assert BOLT.count(tmp_path / "all") == once(range(3))


# Under the id of no process outside its namespace, it writes a whole profile, and later adds to it.
CONTAINED = """
import os, sys
for number in range(2):
    file = open(f"raw/p.{sys.argv[1] or os.getpid()}.fdata", "a")
    print(f"1 main 0 1 run{number} 0 0 1", file=file, flush=True)
    if not sys.argv[1]:
        file.close()
    if number == 0:
        print(flush=True)
        sys.stdin.read()
"""


@pytest.mark.parametrize("keeps_it_open", [False, True])
def test_folding_leaves_a_containers_file_alone(perfkit, tmp_path, keeps_it_open):
    need_namespaces()
    fill(BOLT, tmp_path / "raw", [2, 3])
    taken = {int(name) for name in os.listdir("/proc") if name.isdigit()}
    free = next(id for id in range(300, 30000) if id not in taken)
    choose = f'echo {free - 1} >/proc/sys/kernel/ns_last_pid || exit 0; "$@"; exit'
    writer = [sys.executable, "-c", CONTAINED, str(NO_PROCESS) if keeps_it_open else ""]
    # The training command fails on purpose, once it has seen a fold.
    watch = "until [ -e raw/*.folded ]; do sleep 0.02; done; sleep 0.3; ls raw; exit 1"
    with running(*NEW_PIDS, "sh", "-c", choose, "sh", *writer, cwd=tmp_path):
        words = [*adding(BOLT, "all", "raw"), "--fold-above=1", "--", "sh", "-c", watch]
        listing = perfkit(*words, status=1).stderr
        assert f"p.{NO_PROCESS if keeps_it_open else free}.fdata" in listing
    perfkit(*adding(BOLT, "all", "raw"))
    assert BOLT.count(tmp_path / "all") == once(range(4))


def test_an_output_among_the_inputs_is_added_to_or_refused(perfkit, runs, tmp_path):
    words = [*runs.words, "raw", "-o", "raw/all", "--delete-inputs"]
    fill(runs, tmp_path / "raw", range(3))
    perfkit(*words)
    fill(runs, tmp_path / "raw", [3])
    assert "name it as an input" in perfkit(*words, status=1).stderr
    assert "name it as an input" in perfkit(*words, "--", "touch", "trained", status=1).stderr
    perfkit(*words, "raw/all")
    assert files_in(tmp_path) == [tmp_path / "raw/all"]
    assert runs.count(tmp_path / "raw/all") == once(range(4))


def test_an_output_that_is_added_to_is_never_skipped(perfkit, tmp_path):
    BOLT.record(0, tmp_path / "all")
    for name in "ab":
        write(tmp_path / "raw" / name, "no_lbr\n1 main 10 7\n")
    assert len(perfkit.json(*adding(BOLT, "all", "raw"), "--skip-bad")["skipped"]) == 2
    assert BOLT.count(tmp_path / "all") == once([0])


def test_links(perfkit, tmp_path):
    for number, name in enumerate(["raw/own", "far/file", "linked/file", "all", "far/twin"]):
        BOLT.record(number, tmp_path / name)
    links = {"a": "own", "b": "../far/file", "c": "b", "d": "../linked", "e": "../linked", "f": "."}
    for name, target in (links | {"g": "../all", "h": "d/file"}).items():
        (tmp_path / "raw" / name).symlink_to(target)
    os.link(tmp_path / "far/twin", tmp_path / "raw/twin")
    for inputs, deleted_count in ((["raw/a", "raw"], 4), (["raw"], 0)):
        assert perfkit.json(*adding(BOLT, "all", *inputs))["deleted_count"] == deleted_count
        assert BOLT.count(tmp_path / "all") == once(range(5))
    assert sorted(os.listdir(tmp_path / "raw")) == ["d", "e", "f", "g"]
    assert os.listdir(tmp_path / "linked") == []
    assert BOLT.count(*files_in(tmp_path / "far")) == once([1, 4])


def test_a_link_that_leads_nowhere_is_a_bad_file(perfkit, tmp_path):
    fill(BOLT, tmp_path / "raw", [0])
    (tmp_path / "raw/lost").symlink_to("absent")
    assert "raw/lost" in perfkit(*adding(BOLT, "all", "raw"), status=1).stderr
    assert perfkit.json(*adding(BOLT, "all", "raw"), "--skip-bad")["skipped"] == ["raw/lost"]
    assert os.listdir(tmp_path / "raw") == ["lost"]


def test_a_file_that_cannot_be_deleted_is_added_once(perfkit, tmp_path):
    need_namespaces()
    BOLT.record(0, tmp_path / "all")
    fill(BOLT, tmp_path / "raw", [1])
    merge = " ".join([str(COMMAND), *adding(BOLT, "all", "raw")])
    script = f"mount --bind -o ro raw raw && {merge} && {merge}"
    result = run(*NEW_PIDS, "--mount", "sh", "-c", script, cwd=tmp_path)
    assert result.stderr.count("cannot delete") == 2
    assert BOLT.count(tmp_path / "all") == once([0, 1])


def test_counts_that_the_tool_leaves_out_are_not_deleted(perfkit, llvm, tmp_path):
    write(tmp_path / "raw/a", ":ir\nwork\n42\n1\n5\n")
    write(tmp_path / "raw/b", ":ir\nwork\n42\n2\n5\n6\n")
    assert "without --delete-inputs" in perfkit(*adding(llvm, "all", "raw"), status=1).stderr
    assert sorted(os.listdir(tmp_path / "raw")) == ["a", "b"]
    assert codes(perfkit.json(*llvm.words, "raw", "-o", "all")) == ["merger_warning"]


@pytest.mark.parametrize("version", [14, 19, 22])
def test_indexed_profiles_that_were_joined_are_not_deleted(perfkit, llvm, tmp_path, version):
    text, one = write(tmp_path / "text", ":ir\nwork\n42\n1\n5\n"), tmp_path / "one"
    run(need(f"llvm-profdata-{version}"), "merge", text, "-o", one)
    (tmp_path / "two").write_bytes(one.read_bytes() * 2)
    assert "a second profile" in perfkit(*adding(llvm, "all", "two"), status=1).stderr
    assert (tmp_path / "two").exists()


def test_a_killed_merges_files_wait_while_its_output_cannot_be_found(perfkit, tmp_path):
    fill(BOLT, tmp_path / "raw", [0, 1])
    (tmp_path / "out").mkdir()
    words = adding(BOLT, "out/all", "raw")
    run_until(Step("unlink", 1, "the first deletion"), KILL, words, tmp_path / "log", cwd=tmp_path)
    (tmp_path / "out").rename(tmp_path / "moved")
    fill(BOLT, tmp_path / "raw", [2])
    assert codes(perfkit.json(*adding(BOLT, "other", "raw"))) == ["input_in_use"]
    perfkit(*adding(BOLT, "moved/all", "raw"))
    assert BOLT.count(tmp_path / "moved/all", tmp_path / "other") == once(range(3))
    assert os.listdir(tmp_path / "raw") == []


def fingerprint(data):
    value = 0xCBF29CE484222325
    for byte in data.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def test_a_receipt_of_the_first_release_resumes(perfkit, tmp_path):
    """It names files by their inodes, so it cannot be stored with that release's other files."""
    for number in (0, 1):
        BOLT.record(number, tmp_path / "all")
        BOLT.record(number + 1, tmp_path / f"raw/{number + 1}")
    facts = (tmp_path / "raw/1").stat()
    seconds, nanoseconds = divmod(facts.st_mtime_ns, 10**9)
    mark = fingerprint(f"1 {facts.st_ino} {facts.st_size} {seconds}.{nanoseconds}")
    line = f"{fingerprint((tmp_path / 'all').read_text())} {mark}\n"
    write(tmp_path / f".perfkit-tmp-receipt-{fingerprint('all')}", line)
    result = perfkit.json(*BOLT.words, "raw", "-o", "all", "--delete-inputs")
    assert codes(result) == ["resumed_merge"]
    assert BOLT.count(tmp_path / "all") == once(range(3))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["all", "raw"]


@pytest.mark.parametrize("flags", [[], ["--delete-inputs"]], ids=["keeping", "deleting"])
def test_a_lack_of_descriptors_skips_no_file(runs, tmp_path, flags):
    fill(runs, tmp_path / "raw", range(40))
    words = [*runs.words, "raw", "-o", "all", "--skip-bad", "-j8", *flags]
    for limit in range(4, 60):
        result = run(
            "sh",
            "-c",
            f'ulimit -n {limit}; exec "$@"',
            "sh",
            COMMAND,
            *words,
            cwd=tmp_path,
            status=None,
        )
        assert "skip" not in result.stderr
        if result.returncode == 0:
            break
    assert limit > 4
    assert runs.count(tmp_path / "all") == once(range(40))


def test_a_missing_temporary_folder_skips_no_file(perfkit, tmp_path):
    fill(BOLT, tmp_path / "raw", [0])
    lines = "".join(f"1 main {each:x} 1 run1 0 0 1\n" for each in range(1000)) * 3000
    run(need("zstd"), "-1", "-o", tmp_path / "raw/large.zst", input=lines)
    words = [*BOLT.words, "raw", "-o", "all", "--skip-bad", "--limit=expansion_ratio=1000000"]
    assert "absent" in perfkit(*words, env={"TMPDIR": tmp_path / "absent"}, status=1).stderr
