"""Killed, out of room or cut off: nothing is lost, no part passes for whole, a rerun succeeds."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import json
import os
import re
import shutil
import signal
import subprocess
import tarfile

import pytest
from faults import FULL_DISK, KILL, RENAMES, WRITES, Relay, Step, run_until, steps_of
from harness import COMMAND, need
from minio_server import bucket, environment_for, minio  # noqa: F401
from pgo_programs import build_c, record, write
from store_support import ID, KEY, MIB, inflated, profile  # noqa: F401

OTHER_ID = [*ID[:-1], "4"]
SECOND_UNLINK = Step("unlink", 2, "the second deletion")

# The "builds" only copy, which keeps a hundred runs quick.
RECIPE = """
work = "work"
llvm_profdata = "llvm-profdata-22"
build = "cp {input.sources}/app {program}"
optimized_build = "cat {profile} > {out}/used; cp {input.sources}/app {program}"
program = "{out}/app"
check = "cmp {profile} {out}/used"
train = [{ run = "{program} 5 >/dev/null" }, { run = "{program} 70 >/dev/null" }]
benchmark = "true"
repeat = 1
input = { name = "sources", store = ".", key = "sources.tar" }
publish = { store = "out", program = "app", baseline = "", optimized = "times" }
variables.version = "1"
"""


@pytest.fixture(scope="module")
def samples(tmp_path_factory, profile):
    """A folder with an input for each command, and an older output."""
    folder = tmp_path_factory.mktemp("samples")
    shutil.copy(profile, folder / "profile")
    app = build_c(tmp_path_factory.mktemp("app"), "-fprofile-generate")
    for name, count in zip("abc", (5, 70, 900), strict=True):
        record(app, folder / "raw", [count], f"{name}.profraw")
        write(folder / "fdata" / name, f"1 main 10 1 f/1 0 1 {count}\n")
    write(folder / "sum.fdata", "1 main 10 1 f/1 0 1 1000\n")
    write(folder / "old", "old")
    write(folder / "app.toml", RECIPE)
    with tarfile.open(folder / "sources.tar", "w") as archive:
        archive.add(app, "app")
    subprocess.run([COMMAND, "store", "put", "s", profile, *ID], cwd=folder, check=True)
    inflated(profile, folder / "larger", 1)
    return folder


@pytest.fixture
def sweep(perfkit, samples, tmp_path):
    """Stops a command at each of its steps in turn, and then runs it again.

    Each entry that `observe` gives must be as before the command or as after it. It gives None for
    an output that is refused as unfinished.
    """
    perfkit.folder = folder = tmp_path / "here"
    log = tmp_path / "log"
    # Temporary files lie among the inputs, where they could do the most harm.
    env = {"TMPDIR": folder / "raw"}

    def reset(start):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(start, folder)

    def call(words, fault, calls, observe, start=samples):
        reset(start)
        before = observe(folder)
        steps = steps_of(words, calls, log, cwd=folder, env=env)
        after = observe(folder)
        assert steps
        assert before != after
        for step in steps:
            reset(start)
            stopped = run_until(step, fault, words, log, cwd=folder, env=env)
            if (now := observe(folder)) is not None:
                for name in before | after | now:
                    assert now.get(name) in (before.get(name), after.get(name)), (name, step.text)
            if fault == FULL_DISK:
                assert stopped.returncode == 1, step.text
                assert "No space left on device" in stopped.stderr, step.text
                assert list(folder.rglob(".perfkit-tmp-??????")) == [], step.text
            perfkit(*words, env=env)
            assert observe(folder) == after, step.text

    return call


def files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ".perfkit-tmp-" not in str(path)
    }


FAULTS = pytest.mark.parametrize(
    ("fault", "calls"),
    [(KILL, f"{RENAMES}|write|fsync"), (FULL_DISK, f"{WRITES}|rename")],
    ids=["killed", "full"],
)


@FAULTS
@pytest.mark.parametrize(
    "words",
    [
        *(["render", view, "profile", "-o", "old"] for view in ("trace", "perfetto", "report")),
        ["render", "folded", "profile", "-o", "new.gz"],
        ["render", "flamegraph", "profile", "-o", "new"],
        ["store", "put", "s", "larger", *ID, "--compress"],
        ["store", "put", "new/store", "profile", *OTHER_ID],
        ["store", "get", "s", *ID, "-o", "old"],
        ["pgo", "merge", "raw", "-o", "old", "--delete-inputs", "--llvm-profdata=llvm-profdata-22"],
        ["bolt", "merge", "fdata", "-o", "old", "--delete-inputs"],
        ["bolt", "merge", "fdata/a", "fdata/b", "--prefix=fdata/c", "-o", "new", "--delete-inputs"],
        ["bolt", "merge", "sum.fdata", "fdata", "-o", "sum.fdata", "--delete-inputs"],
    ],
    ids=lambda words: " ".join(words[:5]),
)
def test_a_write_or_a_merge(sweep, words, fault, calls):
    sweep(words, fault, calls, files)


def test_a_merge_that_was_stopped_while_deleting(perfkit, samples, tmp_path):
    shutil.copytree(samples / "fdata", tmp_path / "fdata")
    words = ["bolt", "merge", "fdata", "-", "-o", "out", "--delete-inputs"]
    piped = {"input": "1 main 10 1 f/1 0 1 10000\n"}
    for late in (None, "d"):
        if late:
            write(tmp_path / "fdata" / late, "1 main 10 1 f/1 0 1 2000\n")
        run_until(SECOND_UNLINK, KILL, words, tmp_path / "log", cwd=tmp_path, **piped)
    assert "finish it with --delete-inputs" in perfkit(*words[:-1], status=1, **piped).stderr
    assert "was merged in their place" in perfkit(*words, **piped).stderr
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 5 12975\n"
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["fdata", "log", "out"]


def stop_while_deleting(samples, folder, *words):
    shutil.copytree(samples / "fdata", folder / "fdata", dirs_exist_ok=True)
    words = ["bolt", "merge", "-o", "out", "--delete-inputs", *words]
    run_until(SECOND_UNLINK, KILL, words, folder / "log", cwd=folder)
    return words


def test_a_resumed_merge_never_skips_its_own_output(perfkit, samples, tmp_path):
    for name in "yz":
        write(tmp_path / "fdata" / name, "boltedcollection\n1 main 10 1 f/1 0 1 1\n")
    perfkit(*stop_while_deleting(samples, tmp_path, "fdata", "--skip-bad"))
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 3 975\n"
    assert sorted(os.listdir(tmp_path / "fdata")) == ["y", "z"]


def test_a_resumed_merge_takes_no_deleted_name_for_a_prefix(perfkit, samples, tmp_path):
    write(tmp_path / "fdata/a7", "1 main 10 1 f/1 0 1 1\n")
    perfkit(*stop_while_deleting(samples, tmp_path, "fdata/a", "fdata/b", "fdata/c"))
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 3 975\n"
    assert os.listdir(tmp_path / "fdata") == ["a7"]


def test_training_runs_again_once_the_stopped_merges_files_are_gone(perfkit, samples, tmp_path):
    words = stop_while_deleting(samples, tmp_path, "fdata")
    shutil.rmtree(tmp_path / "fdata")
    perfkit(*words, "--", "cp", samples / "sum.fdata", "fdata")
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 4 1975\n"


@pytest.mark.parametrize(
    "words",
    [
        ["events", "profile"],
        ["summarize", "profile", "--json"],
        ["render", "trace", "profile", "-o", "-"],
        ["store", "get", "s", *ID, "-o", "-"],
        ["store", "summary", "s", *ID],
        ["bolt", "merge", "fdata", "-o", "-"],
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_no_room_for_standard_output(samples, words):
    with open("/dev/full", "w") as full:
        result = subprocess.run([COMMAND, *words], cwd=samples, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, b"No space left on device" in result.stderr) == (1, True)


def published(folder):
    found = {path.name: path.read_bytes() for path in (folder / "out").glob("app*")}
    for path in (folder / "out/times").glob("[!.]*"):
        found[path.name, "times"] = re.sub(r"[\d.]+", "N", path.read_text())
    return found


@pytest.mark.parametrize(
    ("fault", "calls"), [(KILL, "rename"), (FULL_DISK, "link")], ids=["killed", "full"]
)
def test_every_stage_of_a_pipeline(sweep, fault, calls):
    sweep(["pgo", "run", "app.toml"], fault, calls, published)


def test_publishing_half_of_the_benchmarks_says_so(perfkit, samples, tmp_path):
    shutil.copy(samples / "sources.tar", tmp_path)
    both = '[{ run = "true" }, { run = "kill -9 $PPID" }]'
    write(tmp_path / "app.toml", RECIPE.replace('benchmark = "true"', f"benchmark = {both}"))
    perfkit("pgo", "run", "app.toml", status=-signal.SIGKILL)
    assert "no benchmark files for 1 benchmark" in perfkit("pgo", "publish", "app.toml").stderr


def test_a_run_under_valgrind(sweep, perfkit, tmp_path):
    need("valgrind")
    words = ["valgrind", "run", "-o", "run", "--no-cache-sim", "--", "true"]
    start = tmp_path / "start"
    (start / "raw").mkdir(parents=True)
    perfkit(*words, "earlier", cwd=start)

    def report(folder):
        result = perfkit("valgrind", "report", "run", "--json", status=None)
        return {"command": json.loads(result.stdout)["run"]["command"]} if result.stdout else None

    sweep(words, KILL, RENAMES, report, start)


@pytest.mark.parametrize("is_killed", [True, False], ids=["killed", "dropped"])
@pytest.mark.parametrize(
    ("words", "budget"),
    [
        (["put", "large"], MIB),
        (["put", "large", "--part-size=5MiB"], 5.5 * MIB),
        (["get", "-oold"], MIB),
    ],
    ids=["single", "multipart", "download"],
)
def test_a_transfer(perfkit, bucket, profile, tmp_path, words, budget, is_killed):
    large = inflated(profile, tmp_path / "large", 6)
    old = write(tmp_path / "old", "old")
    perfkit(
        "store", "put", bucket.url, large if words[0] == "get" else profile, *ID, env=bucket.env
    )
    stored = bucket.read(KEY)
    words = ["store", words[0], bucket.url, *words[1:], *ID]
    with Relay(bucket.endpoint, int(budget)) as relay:
        env = os.environ | environment_for(relay.url) | {"AWS_MAX_ATTEMPTS": "1"}
        with subprocess.Popen([COMMAND, *words], cwd=tmp_path, env=env) as child:
            if is_killed:
                relay.on_cut = child.kill
    assert child.returncode == (-signal.SIGKILL if is_killed else 1)
    assert (bucket.keys(), bucket.read(KEY), old.read_text()) == ([KEY], stored, "old")
    perfkit(*words, env=bucket.env)
    if words[1] == "put":
        perfkit("store", "get", bucket.url, *ID, "-o", old, env=bucket.env)
    assert old.read_bytes() == large.read_bytes()
