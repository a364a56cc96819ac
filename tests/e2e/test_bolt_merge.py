"""`perfkit bolt merge`, against merge-fdata 22."""

import os
import random
from pathlib import Path

import pytest
from harness import need, run
from pgo_programs import build_c, write

BRANCH = "1 main 10 1 f/1 0 1 5\n"


def reference(*inputs):
    return sorted(run(need("merge-fdata-22"), *inputs).stdout.splitlines())


def test_real_profiles_merge_as_with_merge_fdata(perfkit, tmp_path):
    app, bolt = build_c(tmp_path, "-Wl,--emit-relocs"), Path(need("llvm-bolt-22")).resolve()
    flags = [
        "-instrument",
        f"--instrumentation-file={tmp_path}/raw/p",
        "--instrumentation-file-append-pid",
    ]
    run(bolt, app, *flags, "-o", tmp_path / "instrumented")
    (tmp_path / "raw").mkdir()
    for count in (1, 100, 1001, 6):
        run(tmp_path / "instrumented", count)
    expected = reference(tmp_path / "raw")

    alone = perfkit.json("bolt", "merge", "raw", "-o", "alone", "--no-native")
    assert alone["tool"].endswith("merge-fdata")
    assert sorted((tmp_path / "alone").read_text().splitlines()) == expected
    result = perfkit.json("bolt", "merge", "raw/p.", "-o", "out", "--delete-inputs")
    assert (result["file_count"], result["deleted_count"], result["tool"]) == (4, 4, None)
    assert (tmp_path / "out").read_text().splitlines() == expected
    used = run(bolt, app, "-data", tmp_path / "out", "-o", tmp_path / "bolted").stdout
    assert "have non-empty execution profile" in used
    assert "BOLT-INFO: 0 out of" not in used


@pytest.mark.parametrize("header", ["", "boltedcollection\n", "no_lbr cycles:u\n"])
def test_random_profiles_merge_as_with_merge_fdata(perfkit, tmp_path, header):
    rng = random.Random(6)

    def place(kind):
        name = rng.choice(["main", "f/1", r"a\ b", r"c\\", "_ZN3foo3barEv", "f"])
        return f"{kind} {name} {rng.randrange(40):x}"

    samples = "no_lbr" in header
    keys = [place(1) if samples else f"{place(1)} {place(rng.choice([0, 1]))}" for _ in range(300)]
    memory = [] if samples else [f"{place(4)} {place(3)}" for _ in range(20)]
    for index in range(12):
        chosen = [key for key in keys if rng.random() < 0.7]
        if index % 4 == 3:
            rng.shuffle(chosen)
        lines = [f"{key}{'' if samples else f' {rng.randrange(3)}'}" for key in chosen] + memory[
            index:
        ]
        text = "".join(f"{line} {rng.randrange(10**12)}\n" for line in lines)
        write(tmp_path / f"raw/{index}", header + text)

    merged = perfkit("bolt", "merge", "raw", "-o", "-").stdout.splitlines()
    if header:
        assert merged.pop(0) == header.strip()  # merge-fdata drops the event's name.
    assert merged == [line for line in reference(tmp_path / "raw") if line[0].isdigit()]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        (BRANCH + "1 main 10 1 f/1 0 0 12", "cut off"),
        (BRANCH + "1 main 10 1 f/1 0\n", "line 2"),
        (BRANCH + "1 main 10 1 f/1 0 0 99999999999999999999\n", "line 2"),
        ("some notes\n", "not a BOLT profile"),
        ("no_lbr\n1 main 10 4\n", "plain samples"),
        ("boltedcollection\n" + BRANCH, "BOLT has optimized"),
    ],
)
def test_a_bad_file_fails_the_merge_unless_skipped(perfkit, tmp_path, text, complaint):
    for name, content in {"a-bad": text, "b": BRANCH, "c": BRANCH}.items():
        write(tmp_path / "raw" / name, content)
    error = perfkit("bolt", "merge", "raw", "-o", "out", "--delete-inputs", status=1).stderr
    assert "raw/a-bad" in error
    assert complaint in error
    assert not (tmp_path / "out").exists()

    result = perfkit("bolt", "merge", "raw", "-o", "out", "--delete-inputs", "--skip-bad")
    assert "warning: skipped raw/a-bad" in result.stderr
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 2 10\n"
    assert os.listdir(tmp_path / "raw") == ["a-bad"]


def test_line_ends_marks_and_blank_lines_do_not_matter(perfkit, tmp_path):
    (tmp_path / "a").write_bytes(b"\xef\xbb\xbfboltedcollection\r\n\r\n1 main 10 1 f/1 0 1 5\r\n")
    assert perfkit("bolt", "merge", "a", "-o", "-").stdout == "boltedcollection\n" + BRANCH


def test_no_counts_is_an_error(perfkit, tmp_path):
    write(tmp_path / "a", "1 main 10 1 f/1 0 0 0\n")
    assert "no counts" in perfkit("bolt", "merge", "a", "-o", "out", status=1).stderr


def test_folding_while_training_runs(perfkit, tmp_path):
    script = f"""
        for i in 1 2 3 4 5; do sh -c 'printf "{BRANCH}" > raw/p.$$.fdata'; done
        for i in $(seq 2000); do [ $(ls raw | wc -l) = 1 ] && exit; sleep 0.05; done
        exit 1"""
    words = ["raw", "-o", "out", "--fold-above", "1", "--delete-inputs"]
    assert perfkit.json("bolt", "merge", *words, "--", "sh", "-c", script)["file_count"] == 5
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 5 25\n"


def test_a_link_beside_its_target_counts_once(perfkit, tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/latest.fdata").symlink_to(write(tmp_path / "raw/p.1.fdata", BRANCH))
    assert perfkit("bolt", "merge", "raw", "-o", "-").stdout == BRANCH


def train(perfkit, *words, runs=5):
    """Merges while a command writes BRANCH to raw/p.PID.fdata, for ids that no process has."""
    script = f"for i in $(seq {runs}); do printf '{BRANCH}' >raw/p.999999$i.fdata; done; sleep 1.5"
    perfkit("bolt", "merge", *words, "--delete-inputs", "--fold-above", 1, "--", "sh", "-c", script)


def test_stale_files_do_not_outvote_folded_training(perfkit, tmp_path):
    for name in "ab":
        write(tmp_path / f"raw/{name}.fdata", "no_lbr\n1 main 10 7\n")
    train(perfkit, "raw", "-o", "out", "--skip-bad")
    assert (tmp_path / "out").read_text() == "1 main 10 1 f/1 0 5 25\n"


@pytest.mark.parametrize(
    ("inputs", "counts"), [(["raw/p."], "2 10"), (["raw", "raw/all-20261225.fdata"], "3 15")]
)
def test_training_counts_an_earlier_output_only_if_it_is_named(perfkit, tmp_path, inputs, counts):
    output = write(tmp_path / "raw/all-20261225.fdata", BRANCH)
    train(perfkit, *inputs, "-o", output, runs=2)
    assert output.read_text() == f"1 main 10 1 f/1 0 {counts}\n"


def test_yaml_profiles_go_to_merge_fdata(perfkit, tmp_path):
    app, bolt = build_c(tmp_path, "-Wl,--emit-relocs"), Path(need("llvm-bolt-22")).resolve()
    run(bolt, app, "-instrument", f"--instrumentation-file={tmp_path}/p", "-o", tmp_path / "traced")
    (tmp_path / "raw").mkdir()
    for count in (10, 101):
        run(tmp_path / "traced", count)
        run(bolt, app, "-data", tmp_path / "p", "-w", tmp_path / f"raw/{count}", "-o", "/dev/null")
    merge = ["bolt", "merge", "raw", "-o", "out"]
    assert perfkit.json(*merge)["diagnostics"] == []
    assert sorted((tmp_path / "out").read_text().splitlines()) == reference(tmp_path / "raw")
    used = run(bolt, app, "-data", tmp_path / "out", "-o", "/dev/null").stdout
    assert "BOLT-INFO: 0 out of" not in used

    old_tool = ["--merge-fdata", need("merge-fdata-19")]
    assert "damages the header" in perfkit(*merge, *old_tool, status=1).stderr
    write(tmp_path / "raw/cut", (tmp_path / "raw/10").read_text().removesuffix("...\n"))
    write(tmp_path / "raw/other", BRANCH)
    assert perfkit.json(*merge, "--skip-bad")["skipped"] == ["raw/cut", "raw/other"]


YAML = """---
header:
  profile-version: 1
  binary-name: {}
  profile-flags: [ lbr ]
functions:
  - {{ name: main, fid: 1, hash: 0x1, exec: 5, nblocks: 0 }}
...
"""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [(YAML.format("other"), "from a binary for"), (YAML.format("app") * 2, "a second profile")],
    ids=["another binary", "joined"],
)
def test_yaml_that_may_not_be_merged_whole_is_kept(perfkit, tmp_path, text, complaint):
    write(tmp_path / "raw/a", YAML.format("app"))
    write(tmp_path / "raw/b", text)
    error = perfkit("bolt", "merge", "raw", "-o", "out", "--delete-inputs", status=1).stderr
    assert complaint in error
    assert sorted(os.listdir(tmp_path / "raw")) == ["a", "b"]


def test_blank_lines_and_trailing_spaces_change_nothing(perfkit, tmp_path):
    write(tmp_path / "in", "\nboltedcollection\n\nno_lbr\n  \n1 main 10 5  \n1 main 10 2\n")
    merged = perfkit("bolt", "merge", "in", "-o", "-").stdout
    assert merged == "boltedcollection\nno_lbr\n1 main 10 7\n"
    (tmp_path / "in").write_text(BRANCH, encoding="utf-16")
    assert "UTF-16" in perfkit("bolt", "merge", "in", "-o", "-", status=1).stderr
