"""The corpus's traces and logs against the answers that come with them."""

import json
import lzma
from collections import Counter
from pathlib import Path

import pytest

each_clang = pytest.mark.parametrize("clang", ["clang14", "clang19", "clang22"])


def unpacked(path):
    return lzma.decompress(Path(f"{path}.xz").read_bytes()).decode()


def answers(folder):
    return json.loads(unpacked(folder / "expected.json"))


def microseconds(time):
    return (time["secs"] * 10**9 + time["nanos"]) / 1000


@pytest.mark.parametrize("clang", ["clang14", "clang19", "clang22", "odd"])
@pytest.mark.parametrize("by", ["header", "template"])
def test_headers_and_templates(perfkit, corpus, clang, by):
    folder = corpus / "clang" / clang
    summary = perfkit.json("summarize", folder, "--by", by)
    rows = {row["label"]: row for row in summary["query_data"] if row["label"][0] != "<"}
    expected = answers(folder)[f"{by}s"]
    assert not summary["diagnostics"]
    assert rows.keys() == expected.keys()
    for label, row in rows.items():
        assert row["invocation_count"] == expected[label]["count"], label
        assert microseconds(row["time"]) == expected[label]["inclusive_us"], label
    # The answers cut a child that ends a microsecond late, where perfkit moves it.
    errors = [microseconds(rows[name]["self_time"]) - expected[name]["self_us"] for name in rows]
    assert sum(map(abs, errors)) <= sum(row["count"] for row in expected.values())


@each_clang
def test_files_and_functions(perfkit, corpus, clang):
    folder = corpus / "clang" / clang
    expected, functions = answers(folder), Counter()
    for name, times in expected["files"].items():
        summary = perfkit.json("summarize", folder / f"{name}.xz")
        sections = {each["name"]: each["value"] / 1000 for each in summary["sections"]}
        assert microseconds(summary["total_time"]) == times["total_us"]
        assert sections.get("Frontend", 0) == times["frontend_us"]
        assert sections.get("Backend", 0) == times["backend_us"]
        for event in perfkit.json("events", folder / f"{name}.xz"):
            if event["label"] == "OptFunction":
                functions[event["arguments"]] += event["duration"] // 1000
    assert functions == {name: row["inclusive_us"] for name, row in expected["functions"].items()}


@each_clang
def test_every_grouping_adds_up_and_names_are_readable(perfkit, corpus, clang):
    folder = corpus / "clang" / clang
    total = sum(times["total_us"] for times in answers(folder)["files"].values())
    for by in ["label", "item", "module", "generic", "header", "template", "file", "thread"]:
        rows = perfkit.json("summarize", folder, "--by", by)["query_data"]
        assert sum(microseconds(row["self_time"]) for row in rows) == pytest.approx(
            total, abs=1e-4
        ), by
        assert not [row for row in rows if row["label"].startswith("_Z")]


def folder_with(log, source, tmp_path):
    (tmp_path / "CMakeFiles").mkdir(exist_ok=True)
    for name in ["build.ninja", "CMakeFiles/rules.ninja"]:
        (tmp_path / name).write_text(unpacked(source / name))
    (tmp_path / ".ninja_log").write_text(log)
    return tmp_path


def edges_of(explanation):
    return {
        (step["name"], step["start"] // 10**6, (step["start"] + step["wall_time"]) // 10**6)
        for step in explanation["steps"]
    }


@each_clang
def test_the_log_splits_into_its_builds(perfkit, corpus, clang, tmp_path):
    folder = corpus / "clang" / clang
    expected, lines = answers(folder), unpacked(folder / "ninja_log").splitlines(keepends=True)
    cuts = map(int, (folder / "ninja_log.cuts").read_text().split())
    for cut, build in zip(cuts, expected["builds"], strict=True):
        explanation = perfkit.json("explain", folder_with("".join(lines[:cut]), folder, tmp_path))
        edges = {(each["outputs"][0], each["start_ms"], each["end_ms"]) for each in build["edges"]}
        assert edges_of(explanation) == edges
        if build is expected["builds"][0]:
            path = expected["first_build_critical_path"]
            assert explanation["critical_path_time"] == path["ms"] * 10**6
            found = [name.replace("rates.h", "rates.c") for name in explanation["critical_path"]]
            assert found == [name.replace("rates.h", "rates.c") for name in path["outputs"]]
    rewritten = folder_with(unpacked(folder / "ninja_log.regenerated"), folder, tmp_path)
    assert edges_of(perfkit.json("explain", rewritten)) == edges
