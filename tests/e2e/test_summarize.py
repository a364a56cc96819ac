"""summarize, diff, aggregate and events, as a shell user meets them."""

import fcntl
import gzip
import json
import lzma
import os
import pty
import resource
import struct
import subprocess
import termios

import pytest
from harness import COMMAND, SOURCE, need, run

RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"


@pytest.fixture(scope="module")
def recording():
    return lzma.decompress(RECORDING.read_bytes())


@pytest.fixture
def profile(tmp_path, recording):
    path = tmp_path / "demo.mm_profdata"
    path.write_bytes(recording)
    return path


def saved(path, **self_times):
    """A result as measureme's `summarize --json` saves it."""
    rows = [
        {"label": label, "self_time": {"secs": 0, "nanos": ns}} for label, ns in self_times.items()
    ]
    total = {"secs": 0, "nanos": sum(self_times.values())}
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"query_data": rows, "artifact_sizes": [], "total_time": total}))
    return path


def test_input_is_known_by_its_bytes(perfkit, profile, recording, tmp_path):
    expected = perfkit.json("summarize", profile)
    assert expected["event_count"] == 46_896
    (tmp_path / "gzipped").write_bytes(gzip.compress(recording, compresslevel=1))
    run(need("zstd"), "-q", profile, "-o", tmp_path / "looks.json")
    (tmp_path / "saved").write_text(json.dumps(expected))
    for name in ("demo", RECORDING, "gzipped", "looks.json", "saved"):
        assert perfkit.json("summarize", name) == expected
    assert perfkit.json("summarize", "-", input=recording, text=False) == expected


@pytest.mark.parametrize("name", [b"a b%20,*?.x", b"-dash", b"[a,b]", b"caf\xe9"])
def test_odd_paths(perfkit, profile, name):
    os.rename(profile, os.fsencode(profile.parent) + b"/" + name)
    assert "typeck" in perfkit("summarize", "--", name).stdout
    assert "Thread time" in perfkit("diff", "--", name, name).stdout


def test_text_has_top_rows_and_one_remainder(perfkit, profile):
    count = len(perfkit.json("summarize", profile)["query_data"])
    table, facts, _ = perfkit("summarize", profile).stdout.split("\n\n")
    assert len(table.splitlines()) == 28
    assert table.splitlines()[-2].startswith(f"({count - 25} others)")
    assert table.splitlines()[-1].startswith("<waiting>")
    names = [line.split(":")[0] for line in facts.splitlines()]
    assert names[:3] == ["Wall time", "CPU time", "Thread time"]
    assert len(perfkit("summarize", profile, "--format", "CSV").stdout.splitlines()) == count + 1


def test_top_and_percent_above(perfkit, tmp_path):
    path = saved(tmp_path / "s.json", a=60, b=30, c=10)
    for flags, labels in ((["--top", "1"], ["a"]), (["-p", "30%"], ["a", "b"])):
        summary = perfkit.json("summarize", path, *flags)
        assert [row["label"] for row in summary["query_data"]] == labels
    assert summary["remainder"]["self_time"]["nanos"] == 10


def test_table_fits_a_terminal(profile):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 60, 0, 0))
    run_in_terminal = [COMMAND, "summarize", profile, "--by", "item", "--top", "5"]
    subprocess.run(run_in_terminal, stdout=theirs, env={"NO_COLOR": "1"}, check=True)
    table = os.read(ours, 65536).decode().split("\r\n\r\n")[0].splitlines()
    os.close(ours)
    os.close(theirs)
    assert table[3].startswith("inventory::prices::quote")
    assert max(map(len, table)) <= 60


@pytest.mark.parametrize(
    "flags",
    [
        ["--top", "-1"],
        ["--top", "x"],
        ["-p", "101"],
        ["--by", "file"],
        ["--limit", "x=1"],
        ["--no"],
    ],
)
def test_wrong_calls(perfkit, profile, flags):
    assert flags[0].strip("-") in perfkit("summarize", profile, *flags, status=2).stderr


def test_a_view_does_not_replace_its_input(perfkit, profile, recording):
    assert "would be lost" in perfkit("render", "folded", "demo", "-o", profile, status=2).stderr
    assert profile.read_bytes() == recording


def test_missing_input_is_named(perfkit):
    assert "absent: cannot open" in perfkit("summarize", "absent", status=1).stderr


def test_closed_pipe_ends_quietly(profile):
    script = 'set -o pipefail; "$0" events "$1" | head -n 1'
    result = run("bash", "-c", script, COMMAND, profile)
    assert result.stdout.split()[:4] == ["Index", "Thread", "Kind", "Label"]
    assert result.stderr == ""


def test_events_of_one_thread(perfkit, profile):
    rows = perfkit.json("summarize", profile, "--by", "thread")["query_data"]
    thread = int(rows[-1]["label"].split()[1])
    events = perfkit.json("events", profile, "-t", thread, "--nesting")
    assert {event["thread"] for event in events} == {thread}
    assert sum(event["self_time"] or 0 for event in events) == rows[-1]["self_time"]["nanos"]


def test_diff_marks_rows_and_gates(perfkit, tmp_path):
    base = saved(tmp_path / "base.json", kept=50, gone=50)
    change = saved(tmp_path / "change.json", kept=40, fresh=70)
    rows = [
        line.split()
        for line in perfkit("diff", base, change, "--fail-above", "10").stdout.splitlines()
    ]
    assert rows[1:3] == [
        ["fresh", "+70", "ns", "new", "70", "ns"],
        ["gone", "-50", "ns", "-100.00%", "vanished", "50", "ns"],
    ]
    tripped = perfkit("diff", base, change, "--fail-above", "9.5", "-e", "fre", "--json", status=3)
    assert [row["label"] for row in json.loads(tripped.stdout)["query_data"]] == ["gone", "kept"]
    assert "gate tripped" in tripped.stderr


def test_repeated_runs(perfkit, tmp_path):
    for run_number, noise in enumerate((0, 30, 10)):
        saved(tmp_path / f"base/run{run_number}.json", noisy=100 + noise, real=10)
        saved(tmp_path / f"change/run{run_number}.json", noisy=120 + noise, real=20)
    aggregate = perfkit.json("aggregate", "base")
    assert (aggregate["run_count"], aggregate["noisiest"]) == (3, ["noisy"])
    assert aggregate["query_data"][0]["self_time"]["median"]["nanos"] == 110
    assert aggregate == perfkit.json("aggregate", *sorted((tmp_path / "base").iterdir()))

    diff = perfkit.json("diff", "base", "change", "--fail-above", "1")
    assert {row["label"]: row["within_noise"] for row in diff["query_data"]} == {
        "noisy": True,
        "real": False,
    }
    more = perfkit.json("diff", "base/run0.json", "change", "--base-run", "base/run1.json")
    assert (more["base_runs"], more["change_runs"]) == (2, 3)


def test_runs_from_urls_are_opened_one_at_a_time(perfkit):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))

    urls = [(SOURCE / "tests/releases/0.1.0/summary.json").as_uri()] * 40
    assert perfkit.json("aggregate", *urls, preexec_fn=few_descriptors)["run_count"] == 40
