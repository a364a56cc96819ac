"""`perfkit pgo merge`, against llvm-profdata."""

import hashlib
import lzma
import os
import shutil
import struct
import sys
from pathlib import Path

import pytest
from harness import COMMAND, need, run
from pgo_programs import CPP_MAIN, RUST_MAIN, build_c, contents, record, write, write_c_project

COUNTS = [100, 1001, 37, 5000]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return build_c(tmp_path_factory.mktemp("app"), "-fprofile-generate")


@pytest.fixture
def raw(app, tmp_path):
    return record(app, tmp_path / "raw", COUNTS)


def assert_folds_alike(perfkit, folder, llvm=22):
    result = perfkit.json("pgo", "merge", folder, "-o", "out.profdata")
    assert result["folded_count"] == result["file_count"] == len(list(folder.iterdir()))
    merged = contents(perfkit.folder / "out.profdata", llvm=llvm)
    assert merged == contents(folder, llvm=llvm)
    assert any(isinstance(line, list) and len(line) > 1 for line in merged), "no value sites"


@pytest.mark.parametrize("llvm", [14, 19, 22])
def test_folding_c_with_a_shared_library(perfkit, tmp_path, llvm):
    main, library = write_c_project(tmp_path)
    clang = [need(f"clang-{llvm}"), "-O2", "-fprofile-generate"]
    run(*clang, "-shared", "-fPIC", library, "-o", tmp_path / "libshared.so")
    run(*clang, main, tmp_path / "libshared.so", "-o", tmp_path / "app")
    record(tmp_path / "app", tmp_path / "raw", COUNTS)
    # Without %m, the program's and the library's profiles share one file.
    record(tmp_path / "app", tmp_path / "raw", COUNTS, pattern="both-%p.profraw")
    assert_folds_alike(perfkit, tmp_path / "raw", llvm)


@pytest.mark.parametrize(
    ("llvm", "flag"),
    [(14, "-fprofile-generate"), (22, "-fprofile-generate"), (22, "-fcs-profile-generate")],
)
def test_folding_cpp(perfkit, tmp_path, llvm, flag):
    source = write(tmp_path / "main.cc", CPP_MAIN)
    run(need(f"clang++-{llvm}"), "-O2", flag, source, "-o", tmp_path / "app")
    record(tmp_path / "app", tmp_path / "raw", COUNTS)
    if "cs" in flag:
        perfkit("pgo", "merge", "raw", "-o", "out.profdata")
        assert contents(tmp_path / "out.profdata") == contents(tmp_path / "raw")
    else:
        assert_folds_alike(perfkit, tmp_path / "raw", llvm)


def test_folding_rust(perfkit, tmp_path):
    source = write(tmp_path / "main.rs", RUST_MAIN)
    run(need("rustc"), "-O", "-Cprofile-generate", source, "-o", tmp_path / "app")
    record(tmp_path / "app", tmp_path / "raw", COUNTS)
    assert_folds_alike(perfkit, tmp_path / "raw")


@pytest.mark.parametrize(
    "flags",
    [
        ["-fprofile-generate", "-mllvm", "-enable-vtable-value-profiling"],
        ["-fprofile-generate", "-mllvm", "-pgo-block-coverage"],
    ],
)
def test_what_the_fold_does_not_understand_goes_to_llvm(perfkit, tmp_path, flags):
    run(
        need("clang++-22"),
        "-O2",
        *flags,
        write(tmp_path / "a.cc", CPP_MAIN),
        "-o",
        tmp_path / "app",
    )
    files = record(tmp_path / "app", tmp_path / "raw", COUNTS)
    merge = ["pgo", "merge", "raw", "-o", "out.profdata", "--llvm-profdata", "llvm-profdata-22"]
    assert perfkit.json(*merge)["folded_count"] == 0
    assert contents(tmp_path / "out.profdata") == contents(tmp_path / "raw")

    # Only llvm-profdata can tell that this is cut, and its complaint is traced to the file.
    files[1].write_bytes(files[1].read_bytes()[:200])
    assert files[1].name in perfkit(*merge, status=1).stderr
    assert perfkit.json(*merge, "--skip-bad")["skipped"] == [f"raw/{files[1].name}"]
    assert contents(tmp_path / "out.profdata") == contents(files[0], *files[2:])


def test_the_result_and_llvm_alone(perfkit, raw, tmp_path):
    result = perfkit.json("pgo", "merge", "raw", raw[0], "-o", "out.profdata", "--no-native")
    assert (result["file_count"], result["folded_count"]) == (4, 0)
    assert result["raw_bytes"] == sum(file.stat().st_size for file in raw)
    assert result["merged_bytes"] == (tmp_path / "out.profdata").stat().st_size
    assert contents(tmp_path / "out.profdata") == contents(*raw)


def test_shards_merge_again_from_anywhere(perfkit, raw, tmp_path):
    shard = perfkit("pgo", "merge", *raw[:2], "-o", "-", text=False).stdout
    (tmp_path / "shard.xz").write_bytes(lzma.compress(shard))
    perfkit(
        "pgo", "merge", "shard.xz", raw[2], "-", "-o", "all", input=raw[3].read_bytes(), text=False
    )
    assert contents(tmp_path / "all") == contents(*raw)


def test_the_output_counts_only_when_named(perfkit, raw, tmp_path):
    expected = contents(*raw)
    for _ in range(2):
        assert perfkit.json("pgo", "merge", "raw", "-o", "raw/out")["file_count"] == 4
    perfkit("pgo", "merge", *raw[:2], "-o", "sum", "--delete-inputs")
    perfkit("pgo", "merge", "sum", *raw[2:], "-o", "sum", "--delete-inputs")
    assert contents(tmp_path / "sum") == expected == contents(tmp_path / "raw/out")
    assert os.listdir(tmp_path / "raw") == ["out"]


@pytest.mark.parametrize("native", [[], ["--no-native"]])
def test_odd_paths_and_literal_prefixes(perfkit, raw, tmp_path, native):
    expected = contents(*raw[:3])
    folder = tmp_path / os.fsdecode(b"-a b,%p\n\xff")
    folder.mkdir()
    for file, name in zip(raw, ["p[1]*,1 ", "p[1]*#2", "p[1]*\n3", "p1-other"], strict=True):
        file.rename(folder / name)
    words = [f"--prefix={folder.name}/p[1]*", "-o", "o ut,%", "--delete-inputs", *native]
    perfkit("pgo", "merge", *words, env={"TMPDIR": folder.parent})
    assert contents((tmp_path / "o ut,%").rename(tmp_path / "out")) == expected
    assert os.listdir(folder) == ["p1-other"]
    assert perfkit.json("pgo", "merge", folder / "p1", "-o", "out")["file_count"] == 1
    assert "no such file" in perfkit("pgo", "merge", "absent", "-o", "out", status=1).stderr


def test_25000_files(perfkit, raw, tmp_path):
    (tmp_path / "many").mkdir()
    for index in range(25_000):
        os.link(raw[0], tmp_path / "many" / f"{index:0>90}.profraw")
    assert perfkit.json("pgo", "merge", "many", "-o", "out")["file_count"] == 25_000
    assert contents(tmp_path / "out") == contents(f"--weighted-input=25000,{raw[0]}")
    shutil.rmtree(tmp_path / "many")


def damaged(kind, sound, folder):
    if kind in ("front-end", "raw version 8"):
        flag, llvm = (
            ("-fprofile-instr-generate", 22) if kind == "front-end" else ("-fprofile-generate", 14)
        )
        return record(build_c(folder, flag, llvm=llvm), folder / "other", [5])[0].read_bytes()
    if kind == "indexed and cut":
        run(need("llvm-profdata-19"), "merge", sound, "-o", folder / "indexed")
        return (folder / "indexed").read_bytes()[:-40]
    whole = sound.read_bytes()
    return {"empty": b"", "not an LLVM profile": b"some notes\n", "cut": whole[:-8]}[kind]


@pytest.mark.parametrize(
    "kind", ["empty", "not an LLVM profile", "cut", "indexed and cut", "front-end", "raw version 8"]
)
def test_a_bad_file_fails_the_merge_unless_skipped(perfkit, raw, tmp_path, kind):
    expected = contents(*raw)
    (tmp_path / "raw/0-bad").write_bytes(damaged(kind, raw[0], tmp_path))
    write(tmp_path / "out", "older")
    merge = ["pgo", "merge", "raw", "-o", "out", "--delete-inputs"]
    error = perfkit(*merge, status=1).stderr
    assert "1 of 5 files" in error
    assert "raw/0-bad" in error
    assert kind.removeprefix("indexed and ") in error
    assert (tmp_path / "out").read_text() == "older"
    assert len(os.listdir(tmp_path / "raw")) == 5

    result = perfkit.json(*merge, "--skip-bad")
    assert (result["skipped"], result["deleted_count"]) == (["raw/0-bad"], 4)
    assert [each["code"] for each in result["diagnostics"]] == ["skipped_file"]
    assert contents(tmp_path / "out") == expected
    assert os.listdir(tmp_path / "raw") == ["0-bad"]


def test_no_counts_is_an_error(perfkit, raw, tmp_path):
    (tmp_path / "none").mkdir()
    assert "no profiles" in perfkit("pgo", "merge", "none", "-o", "out", status=1).stderr
    data = bytearray(raw[0].read_bytes())
    ids, records, padding, counters = struct.unpack_from("<4Q", data, 16)
    start = 128 + ids + 64 * records + padding
    data[start : start + 8 * counters] = bytes(8 * counters)
    (tmp_path / "none/zeros").write_bytes(data)
    assert "no counts" in perfkit("pgo", "merge", "none", "-o", "out", status=1).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("llvm", [14, 19, 22])
def test_counts_that_llvm_leaves_out_of_its_summary(perfkit, tmp_path, llvm):
    merge = ["pgo", "merge", "in", "-o", "out", f"--llvm-profdata={need(f'llvm-profdata-{llvm}')}"]
    idle = "".join(f"idle{each // 2}\n{2**60 + each}\n2\n0\n0\n\n" for each in range(200))
    write(tmp_path / "in", idle)
    assert "no counts" in perfkit(*merge, status=1).stderr
    write(tmp_path / "in", f"{idle}idle7\n{2**60 + 999}\n2\n0\n1\n")
    perfkit(*merge)
    assert contents(tmp_path / "out") == contents(tmp_path / "in")


def test_text_profiles(perfkit, raw, tmp_path):
    run(need("llvm-profdata-22"), "merge", "--text", *raw[:2], "-o", tmp_path / "text")
    perfkit("pgo", "merge", "text", *raw[2:], "-o", "out")
    assert contents(tmp_path / "out") == contents(tmp_path / "text", *raw[2:])
    perfkit("pgo", "merge", "text", "-o", "again", "--tool-argument=--text")
    assert contents(tmp_path / "again") == contents(tmp_path / "text")

    write(tmp_path / "cut", ":ir\nwork\n42\n1\n10")
    write(tmp_path / "short", ":ir\nwork\n42\n2\n10\n")
    write(tmp_path / "front-end", "work\n42\n1\n10\n")
    words = ["text", "cut", "short", "front-end", "-o", "out", "--skip-bad"]
    assert perfkit.json("pgo", "merge", *words)["skipped"] == ["cut", "short", "front-end"]


@pytest.mark.parametrize("native", [[], ["--no-native"]])
def test_counters_that_start_at_an_odd_byte_as_on_windows(perfkit, tmp_path, native):
    name = b"work"
    names = bytes([len(name), 0]) + name + bytes(2)
    header = struct.pack("<11Q", 0xFF6C70726F667281, 8, 0, 1, 0, 2, 0, 6, 0xFFFFFFB1, 0, 1)
    function = hashlib.md5(name).digest()[:8] + struct.pack("<4QIHH", 42, 0xFFFFFFB8, 0, 0, 1, 0, 0)
    counters = bytes(7) + struct.pack("<Q", 300) + bytes(1)
    for file in "ab":
        (tmp_path / file).write_bytes(header + function + counters + names)
    perfkit("pgo", "merge", "a", "b", "-o", "out", *native)
    assert contents(tmp_path / "out", llvm=14) == contents(tmp_path / "a", tmp_path / "b", llvm=14)
    assert "600" in contents(tmp_path / "out", llvm=14)


def test_inputs_stay_when_the_output_cannot_be_written(perfkit, raw):
    perfkit("pgo", "merge", "raw", "-o", "absent/out", "--delete-inputs", status=1)
    perfkit("pgo", "merge", "raw", "-o", "/dev/null", "--delete-inputs", status=2)
    merge = f"{COMMAND} pgo merge raw -o /dev/stdout --delete-inputs >>log"
    run("sh", "-c", merge, cwd=perfkit.folder, status=2)
    perfkit("pgo", "merge", "raw", "-o", "-", "--delete-inputs", status=2)
    assert all(file.exists() for file in raw)


def test_a_failed_delete_is_a_diagnostic(perfkit, raw, tmp_path):
    # Root may delete any file, so a wrapper puts a folder in the place of one.
    wrapper = f"""#!/bin/sh
        [ "$2" = --version ] || {{ rm {raw[0]}; mkdir {raw[0]}; }}
        exec llvm-profdata-22 "$@"
    """
    write(tmp_path / "wrapper", wrapper, executable=True)
    result = perfkit.json(
        "pgo", "merge", "raw", "-o", "out", "--delete-inputs", "--llvm-profdata", "./wrapper"
    )
    assert result["deleted_count"] == 3
    assert [each["code"] for each in result["diagnostics"]] == ["delete_failed"]


def test_the_merger_suits_the_profiles_and_the_compiler(perfkit, raw, tmp_path):
    def picked(*words):
        return Path(perfkit.json("pgo", "merge", "-o", "out", *words)["tool"]).resolve()

    for llvm in (19, 22):
        merger = Path(need(f"llvm-profdata-{llvm}")).resolve()
        assert picked("raw", "--compiler", f"clang-{llvm}") == merger
        build_c(tmp_path, f"-fprofile-use={tmp_path / 'out'}", llvm=llvm)
    assert picked("raw") == Path(need("llvm-profdata-19")).resolve()

    merge = ["pgo", "merge", "raw", "-o", "out"]
    assert "too new for" in perfkit(*merge, "--compiler", need("clang-14"), status=1).stderr
    error = perfkit(*merge, "--llvm-profdata", "llvm-profdata-14", status=1).stderr
    assert "cannot read raw profiles of version 10" in error
    assert "apt install llvm-19" in perfkit(*merge, env={"PATH": tmp_path}, status=1).stderr


# Leaves a whole file of a process that is alive and a cut one of a dead one. Then it trains, and
# after each round waits until the folder has shrunk again.
TRAINER = """
import os, pathlib, shutil, subprocess, sys, time
raw, kept = pathlib.Path("raw"), pathlib.Path("kept")
kept.mkdir()
def train(count):
    env = {"LLVM_PROFILE_FILE": "kept/x_%p.profraw"}
    child = subprocess.Popen([sys.argv[1], str(count)], env=env)
    child.wait()
    return kept / f"x_{child.pid}.profraw"
alive = pathlib.Path(shutil.copy(train(7), raw / f"x_{os.getpid()}.profraw"))
whole = train(8)
(raw / whole.name).write_bytes(whole.read_bytes()[:-8])
for round in range(3):
    for count in range(4):
        shutil.copy(train(100 * round + count), raw)
    deadline = time.monotonic() + 120
    while len(os.listdir(raw)) > 3:
        assert time.monotonic() < deadline, os.listdir(raw)
        time.sleep(0.02)
assert alive.exists() and (raw / whole.name).exists()
shutil.copy(whole, raw)
"""


def test_folding_while_training_runs(perfkit, app, tmp_path):
    words = ["raw", "-o", "out", "--fold-above", "1", "--delete-inputs"]
    result = perfkit.json("pgo", "merge", *words, "--", sys.executable, "-c", TRAINER, app)
    kept = list((tmp_path / "kept").iterdir())
    assert result["file_count"] == len(kept) == 14
    assert result["raw_bytes"] == sum(file.stat().st_size for file in kept)
    assert contents(tmp_path / "out") == contents(*kept)
    assert os.listdir(tmp_path / "raw") == []
    perfkit("pgo", "merge", "raw", "-o", "out", "--", "true", status=2)


@pytest.mark.parametrize("sum_was_written", [False, True])
def test_an_interrupted_fold_counts_each_run_once(perfkit, raw, tmp_path, sum_was_written):
    expected = contents(*raw)
    batch = tmp_path / "raw/perfkit-batch-1"
    batch.mkdir()
    if sum_was_written:
        batch.with_suffix(".folded").write_bytes(raw[0].read_bytes() + raw[1].read_bytes())
    for file in raw[:2]:
        file.rename(batch / file.name)
    perfkit("pgo", "merge", "raw", "-o", "out", "--delete-inputs")
    assert contents(tmp_path / "out") == expected
    assert os.listdir(tmp_path / "raw") == []
