"""Real recordings against what measureme computes from them, and damaged ones."""

import csv
import io
import json
import lzma

import pytest
from harness import CORPUS

PROFILES = sorted(path.name.split(".")[0] for path in CORPUS.glob("selfprofile/*.mm_profdata.xz"))


def self_times(summary):
    return {row["label"]: row["self_time"]["nanos"] for row in summary["query_data"]}


def codes(summary):
    return [diagnostic["code"] for diagnostic in summary["diagnostics"]]


@pytest.fixture
def odd(corpus):
    return corpus / "selfprofile/odd"


@pytest.mark.parametrize("file", [*PROFILES, "bin-opt.mm_profdata.sz"])
def test_summary_equals_measuremes(perfkit, corpus, file):
    name = file.split(".")[0]
    folder = corpus / "selfprofile"
    expected = json.loads(lzma.decompress((folder / f"{name}.summary.json.xz").read_bytes()))
    ours = perfkit.json("summarize", folder / (file if "." in file else f"{name}.mm_profdata.xz"))
    ours["query_data"].sort(key=lambda row: row["label"])
    ours["metadata"] = {"cmd": ours["metadata"]["cmd"]}
    assert {key: ours[key] for key in expected} == expected
    assert codes(ours) == (["unknown_labels"] if name in ("compile-error", "ice") else [])


@pytest.mark.parametrize("name", ["args", "llvm-functions", "v8-args"])
@pytest.mark.parametrize("by", ["item", "module", "crate", "thread"])
def test_every_grouping_has_the_same_sum(perfkit, corpus, name, by):
    def total(summary):
        return sum(
            row["self_time"]["secs"] * 10**9 + row["self_time"]["nanos"]
            for row in summary["query_data"]
        )

    folder = corpus / "selfprofile"
    grouped = perfkit.json("summarize", folder / f"{name}.mm_profdata.xz", "--by", by)
    assert total(grouped) == total(perfkit.json("summarize", folder / f"{name}.summary.json.xz"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("empty", ["empty"]),
        ("header-only", ["no event stream"]),
        ("no-events-stream", ["no event stream"]),
        ("version-7", ["version 7", "8 and 9"]),
        ("version-10", ["version 10", "8 and 9"]),
        ("cut-off", ["offset 351", "--recover"]),
        ("garbage-page", ["offset 351", "--recover"]),
        ("killed", ["stopped before it wrote any names", "--recover"]),
    ],
)
def test_odd_files_that_fail(perfkit, odd, name, words):
    result = perfkit("summarize", odd / name, status=1)
    assert [word for word in [f"{name}.mm_profdata", *words] if word not in result.stderr] == []
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("name", "times", "diagnostics"),
    [
        ("cut-off", {"inner": 30, "outer": 70}, ["damaged_file"]),
        ("garbage-page", {"inner": 30, "outer": 70}, ["damaged_file"]),
        ("unknown-ids", {"<unknown>": 70, "outer": 30}, ["unknown_labels"]),
        ("overlap", {"a": 30, "b": 55, "outer": 15}, ["overlapping_intervals"]),
        ("reversed-interval", {"outer": 100}, ["reversed_intervals"]),
        ("string-cycle", {"<invalid>": 100}, ["invalid_labels"]),
        ("tiny-pages", {"inner": 30, "outer": 70}, []),
        ("instructions", {"inner": 30, "outer": 70}, []),
        ("awkward-labels", {"<[u8; 4] as Foo>::f": 20, "a\tb\nc": 30, "=cmd()": 50}, []),
    ],
)
def test_odd_files_that_read(perfkit, odd, name, times, diagnostics):
    flags = ["--recover"] if "damaged_file" in diagnostics else []
    summary = perfkit.json("summarize", odd / name, *flags)
    assert self_times(summary) == times
    assert codes(summary) == diagnostics


def test_killed_compiler_recovers_as_unknown(perfkit, odd):
    summary = perfkit.json("summarize", odd / "killed", "--recover")
    assert list(self_times(summary)) == ["<unknown>"]
    assert (summary["metadata"], summary["unit"]) == (None, "ns")


def test_instructions_are_never_shown_as_time(perfkit, odd):
    counted = odd / "instructions"
    for words in (["summarize"], ["diff", counted], ["aggregate", counted], ["events"]):
        text = perfkit(*words, counted).stdout
        assert "instructions" in text
        assert " ns" not in text
    assert "instructions" in perfkit("diff", odd / "tiny-pages", counted, status=1).stderr


def test_awkward_labels_stay_text_in_csv(perfkit, odd):
    text = perfkit("summarize", odd / "awkward-labels", "--format", "csv").stdout
    labels = [row["label"] for row in csv.DictReader(io.StringIO(text))]
    assert labels == ["'=cmd()", "a\tb\nc", "<[u8; 4] as Foo>::f"]
