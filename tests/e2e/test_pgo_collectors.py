"""The ways to a profile beside clang's usual one: GCC, a second round, BOLT alone and samples."""

import os
import re

import pytest
from harness import TOOLS, need, run
from pgo_programs import RUST_MAIN, build_c, contents, record, write, write_c_project
from pgo_recipes import BUILD, c_recipe, titles

GCC = {"preset": "gcc", "compiler": "gcc"}
SERVICE = """
volatile long sum;
__attribute__((noinline)) void serve(long i) { if (i % 7) sum += i; else sum ^= i; }
int main(int count, char** words) {
  for (long i = 0; count == 1 || i < 9; ++i) serve(i);
}
"""


def arcs(path):
    dumped = run(need("gcov-dump"), "-l", path).stdout
    rows = re.findall(r"COUNTERS arcs .*\n((?:.*: {6,}\d+: .*\n)*)", dumped)
    return [
        int(count) for row in "".join(rows).splitlines() for count in row.rsplit(":")[-1].split()
    ]


def is_bolted(path):
    return ".note.bolt_info" in run("readelf", "-SW", path).stdout


def test_gccs_runs_merge_to_what_one_folder_would_count(perfkit, tmp_path):
    run(
        need("gcc"),
        "-O2",
        "-fprofile-generate",
        *write_c_project(tmp_path),
        "-o",
        "app",
        cwd=tmp_path,
    )
    for index, count in enumerate([1000, 33, 500]):
        for folder in (f"run{index}", "together"):
            run("./app", count, cwd=tmp_path, env={"GCOV_PREFIX": folder, "GCOV_PREFIX_STRIP": 99})
    perfkit("pgo", "merge", "run0", "run1", "-o", "two.gcda.tar")
    assert perfkit.json("pgo", "merge", "two.gcda.tar", "run2", "-o", "all")["file_count"] == 4
    for name in ("app-main.gcda", "app-library.gcda"):
        assert arcs(tmp_path / "all" / name) == arcs(tmp_path / "together" / name) != []

    assert "GCC's" in perfkit("pgo", "merge", "run0", "-o", "a.profdata", status=2).stderr
    assert "would replace" in perfkit("pgo", "merge", "run0", "-o", ".", status=2).stderr
    cut = tmp_path / "run2/app-main.gcda"
    cut.write_bytes(cut.read_bytes()[:-9])
    assert cut.name in perfkit("pgo", "merge", "run0", "run2", "-o", "bad", status=1).stderr
    assert not (tmp_path / "bad").exists()


def test_gcc_builds_with_the_profile_of_every_workload(perfkit, tmp_path):
    more = '[[train]]\nrun = "{program} 1000"\n[[train]]\nrun = "{program} 234"'
    build = BUILD + " -Werror=missing-profile -fdump-ipa-profile=stdout"
    output = perfkit("pgo", "generate", c_recipe(tmp_path, more, build=build, train=None, **GCC))
    assert "Read edge from" in output.stderr
    assert "count:1234" in output.stderr


def test_gcc_ignoring_the_profile_is_an_error(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, optimized_build=BUILD.replace("{flags}", ""), **GCC)
    assert "ignored the profile" in perfkit("pgo", "generate", recipe, status=1).stderr


def test_doctor_pairs_gcc_with_its_gcov_tool(perfkit, tmp_path):
    for name in ("gcc", "gcov-tool", "perf"):
        (tmp_path / name).symlink_to(need(name))
    found = perfkit.json("doctor", env={"PATH": tmp_path})
    assert found["fits"] == [{"compiler": f"{tmp_path}/gcc", "mergers": [f"{tmp_path}/gcov-tool"]}]
    assert "perf" in [tool["name"] for tool in found["tools"]]


def test_a_context_sensitive_profile_holds_both_rounds(perfkit, tmp_path):
    result = perfkit.json("pgo", "generate", c_recipe(tmp_path, context_sensitive=True))
    assert [title for title in titles(result) if title.startswith("train")] == [
        "train app",
        "train app in context",
    ]
    profile = result["profiles"][0]["path"]
    for words in ([], ["--showcs"]):
        shown = run("llvm-profdata-22", "show", *words, profile).stdout
        assert int(re.search(r"Maximum function count: (\d+)", shown)[1]) > 0


@pytest.mark.parametrize("keys", [GCC, {"preset": None, "compiler": None}], ids=["gcc", "custom"])
def test_bolt_works_alone(perfkit, tmp_path, keys):
    build = "gcc -O2 -Wl,--emit-relocs main.c library.c -o {program}"
    result = perfkit.json(
        "pgo", "run", c_recipe(tmp_path, pgo=False, bolt=True, build=build, **keys)
    )
    assert [each["kind"] for each in result["profiles"]] == ["bolt"]
    assert is_bolted(result["program"])
    assert not is_bolted(tmp_path / "work/builds/baseline/app")


def service_recipe(folder, bolt, flags=""):
    write(folder / "service.c", SERVICE)
    build = f"{{compiler}} -O2 {flags} {{flags}} service.c -o {{program}}"
    keys = {"pgo": False, "build": build, "train": "{program}", "check": "{program} once"}
    return c_recipe(folder, f"[[bolt]]\n{bolt}", **keys)


@pytest.mark.parametrize("flags", ["", "-static"])
def test_a_service_that_never_exits_is_sampled(perfkit, tmp_path, flags):
    need("perf")
    result = perfkit.json(
        "pgo", "generate", service_recipe(tmp_path, 'method = "sample"\nduration = 3', flags)
    )
    assert is_bolted(result["program"])
    shown = perfkit.json("pgo", "show", result["profiles"][0]["path"])
    assert {each["name"] for each in shown["functions"][:2]} == {"serve", "main"}


def test_a_static_program_is_sent_to_sampling(perfkit, tmp_path):
    said = perfkit("pgo", "generate", service_recipe(tmp_path, "", "-static"), status=1).stderr
    assert 'cannot instrument a static program; set method = "sample"' in said


def test_bolts_timer_writes_a_services_profile(perfkit, tmp_path):
    bolt = """
instrument_flags = ["--instrumentation-sleep-time=1", "--instrumentation-no-counters-clear"]
train = "timeout --foreground 2.5 {program} || sleep 1.5"
"""
    assert is_bolted(perfkit.json("pgo", "generate", service_recipe(tmp_path, bolt))["program"])


def test_samples_merge_as_perf2bolt_reads_them_and_keep_their_event(perfkit, tmp_path):
    program = build_c(tmp_path, "-Wl,--emit-relocs")
    total = 0
    for name in ("a", "b"):
        data, fdata = tmp_path / f"{name}.data", tmp_path / f"{name}.fdata"
        run(need("perf"), "record", "-N", "-e", "cpu-clock:u", "-o", data, program, 9000000)
        run(need("perf2bolt-22"), "-ba", "-p", data, "-o", fdata, program)
        header, *lines = fdata.read_text().splitlines()
        total += sum(int(line.split()[-1]) for line in lines)
    assert "--program" in perfkit("bolt", "merge", "a.data", "-o", "m.fdata", status=2).stderr
    perfkit("bolt", "merge", "a.data", "--program", program, "-o", "app", status=2)
    for inputs in (["a.data", "b.data"], ["a.fdata", "b.data"]):
        perfkit("bolt", "merge", *inputs, "--program", program, "-o", "m.fdata")
        first, *lines = (tmp_path / "m.fdata").read_text().splitlines()
        assert first.split() == header.split() == ["no_lbr", "cpu-clock:u:"]
        assert sum(int(line.split()[-1]) for line in lines) == total > 0


def test_an_llvm_newer_than_every_merger_is_refused_before_the_build(perfkit, tmp_path):
    write(tmp_path / "bin/clang", "#!/bin/sh\necho 'clang version 99.0.0'\n", executable=True)
    (tmp_path / "bin/llvm-profdata").symlink_to(need("llvm-profdata-14"))
    found = perfkit.json("doctor", env={"PATH": tmp_path / "bin"})
    assert [fit["mergers"] for fit in found["fits"]] == [[]]
    recipe = c_recipe(tmp_path, compiler="bin/clang", build="touch built")
    assert "llvm-profdata" in perfkit("pgo", "generate", recipe, status=1).stderr
    assert not (tmp_path / "built").exists()


@pytest.mark.skipif(not os.environ.get("PERFKIT_SLOW_TESTS"), reason="it installs a toolchain")
def test_llvm_23s_raw_profiles_fold_to_its_own_counts(perfkit, tmp_path):
    env = {"RUSTUP_HOME": TOOLS / "rustup-llvm-23", "RUSTUP_TOOLCHAIN": "1.100.0"}
    words = ["--no-self-update", "--profile", "minimal", "-c", "llvm-tools"]
    run(need("rustup"), "toolchain", "install", "1.100.0", *words, env=env)
    (merger,) = env["RUSTUP_HOME"].glob("toolchains/*/lib/rustlib/*/bin/llvm-profdata")
    source = write(tmp_path / "app.rs", RUST_MAIN)
    run("rustc", "-O", "-Cprofile-generate", source, "-o", tmp_path / "app", env=env)
    files = record(tmp_path / "app", tmp_path / "raw", [1000, 7, 50])
    assert files[0].read_bytes()[8] == 11
    merged = perfkit.json(
        "pgo", "merge", "raw", "-o", "app.profdata", "--compiler", "rustc", env=env
    )
    assert (merged["folded_count"], merged["tool"]) == (3, str(merger))
    assert contents(tmp_path / "app.profdata", tool=merger) == contents(*files, tool=merger)
