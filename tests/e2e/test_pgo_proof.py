"""What a pipeline proves before it publishes: that the profile fits, and that it helps."""

import json
import os
import re

import pytest
from harness import COMMAND, need, run
from minio_server import bucket, minio  # noqa: F401
from pgo_programs import C_LIBRARY, C_MAIN, write
from pgo_recipes import BUILD, c_recipe, titles, write_crate

PUBLISH = '[publish]\nstore = "out"\nprogram = "app"\n'
SLOWED = "sh -c 'case $0 in *optimized*) $0 3000000;; esac; $0 100000' {program}"
CMAKE = """
cmake_minimum_required(VERSION 3.20)
project(app C)
add_library(work SHARED library.c)
set_target_properties(work PROPERTIES VERSION 1.2.3 SOVERSION 1)
add_executable(app main.c)
target_link_libraries(app work)
"""
GCC = {"preset": "gcc", "compiler": "gcc"}


def codes(result):
    return [each["code"] for each in result["diagnostics"]]


def test_instructions_are_valgrinds(perfkit, tmp_path):
    need("valgrind")
    recipe = c_recipe(tmp_path, measure="instructions", repeat=None, benchmark="{program} 300000")
    result = perfkit.json("pgo", "run", recipe)
    (benchmark,) = result["benchmarks"]
    counted = {}
    for build in ("baseline", "optimized"):
        words = ["--tool=callgrind", "--callgrind-out-file=/dev/null"]
        said = run("valgrind", *words, tmp_path / f"work/builds/{build}/app", 300000).stderr
        (only,) = benchmark[build]
        counted[build] = only["instructions"]
        assert counted[build] == pytest.approx(int(re.search(r"Collected : (\d+)", said)[1]), 0.01)
    ratio = benchmark["instruction_speedup"]["median_ratio"]
    assert ratio == pytest.approx(counted["baseline"] / counted["optimized"])


@pytest.mark.parametrize("measure", ["time", "instructions"])
def test_a_slower_build_draws_a_warning_and_a_gate_stops_it(perfkit, tmp_path, measure):
    keys = {"benchmark": SLOWED, "measure": measure, "repeat": 7 if measure == "time" else None}
    recipe = c_recipe(tmp_path, PUBLISH + "min_speedup = 1.0", **keys)
    stopped = perfkit.json("pgo", "run", recipe, status=3)
    assert (stopped["verdict"], stopped["published"]) == ("tripped", [])
    assert "Under the limit" in perfkit("pgo", "publish", recipe, status=3).stdout
    assert not (tmp_path / "out").exists()
    published = perfkit.json("pgo", "publish", c_recipe(tmp_path, PUBLISH, **keys))
    assert codes(published) == ["slower_build"]
    assert (tmp_path / "out/app").exists()


def test_a_gain_passes_only_once_it_is_measured(perfkit, tmp_path):
    faster = SLOWED.replace("optimized", "baseline")
    more = PUBLISH + "min_speedup = 2"
    recipe = c_recipe(tmp_path, more, benchmark=faster, measure="instructions", repeat=None)
    assert "build baseline" in titles(perfkit.json("pgo", "generate", recipe))  # Of these sources.
    assert "cannot be judged" in perfkit("pgo", "publish", recipe, status=1).stderr
    assert not (tmp_path / "out").exists()
    perfkit("pgo", "benchmark", recipe)
    assert perfkit.json("pgo", "publish", recipe, umask=0o022)["verdict"] == "passed"
    assert (tmp_path / "out/app").stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize("ending", ["exit 1", "kill -KILL $(cat pid)"], ids=["failed", "killed"])
def test_a_benchmark_that_did_not_finish_passes_no_gate(perfkit, tmp_path, ending):
    benchmark = f"sh -c 'if test -e broken; then {ending}; fi; $0 100000' {{program}}"
    more = PUBLISH + "min_speedup = 0.5"
    recipe = c_recipe(tmp_path, more, benchmark=benchmark, measure="instructions", repeat=None)
    perfkit("pgo", "generate", recipe)
    perfkit("pgo", "benchmark", recipe)
    perfkit("history", "add", "store", "work", "--commit", "c1")

    write(tmp_path / "broken", "")
    noting_its_id = ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh", COMMAND]
    assert run(*noting_its_id, "pgo", "benchmark", recipe, cwd=tmp_path, status=None).returncode
    assert "did not finish" in perfkit("pgo", "publish", recipe, status=1).stderr
    assert not (tmp_path / "out").exists()
    for verb in ("add", "check"):
        said = perfkit("history", verb, "store", "work", "--commit", "c2", status=1).stderr
        assert "did not finish" in said

    (tmp_path / "broken").unlink()
    perfkit("pgo", "benchmark", recipe)
    assert perfkit.json("pgo", "publish", recipe)["verdict"] == "passed"


def test_one_timed_run_proves_no_gain(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, PUBLISH + "min_speedup = 0.5", repeat=1)
    assert perfkit.json("pgo", "run", recipe, status=1)["verdict"] == "inconclusive"
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("keys", "into"), [({}, "b"), (GCC, "b"), ({}, "{out}/b")])
def test_each_build_runs_with_its_own_shared_library(perfkit, tmp_path, keys, into):
    write(tmp_path / "CMakeLists.txt", CMAKE)
    build = f"rm -rf b; {need('cmake')} -B {into} -G Ninja && cmake --build {into}"
    benchmark = "ldd {program} | grep libwork >> loaded"
    recipe = c_recipe(
        tmp_path, PUBLISH, build=build, program=f"{into}/app", benchmark=benchmark, **keys
    )
    result = perfkit.json("pgo", "run", recipe)
    loaded = re.findall(r"=> (\S+)", (tmp_path / "loaded").read_text())
    assert [re.search(r"builds/(\w+)/", path)[1] for path in loaded[:2]] == [
        "baseline",
        "optimized",
    ]
    assert result["libraries"] == [loaded[1]]
    assert run("cmp", loaded[0], loaded[1], status=1)
    run("rm", "-rf", tmp_path / "b", tmp_path / "work")
    env = {"LD_LIBRARY_PATH": tmp_path / "out/app.libraries"}
    assert run(tmp_path / "out/app", 5, env=env).stdout.startswith("sum ")


def test_a_library_that_every_build_must_share_is_an_error(perfkit, tmp_path):
    build = (
        "{compiler} -O2 {flags} -shared -fPIC library.c -o libwork.so && "
        "{compiler} -O2 {flags} main.c {here}/libwork.so -o {program}"
    )
    said = perfkit("pgo", "run", c_recipe(tmp_path, build=build), status=1).stderr
    assert "timed against itself" in said


@pytest.mark.parametrize("keys", [{}, GCC], ids=["clang", "gcc"])
def test_a_build_that_ignores_the_flags_is_named_before_training(perfkit, tmp_path, keys):
    write(tmp_path / "Makefile", "app:\n\tcc -O2 main.c library.c -o app\n")
    recipe = c_recipe(
        tmp_path, build="make -B", program="app", train="touch ran; {program} 1", **keys
    )
    assert "not instrumented" in perfkit("pgo", "generate", recipe, status=1).stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("keys", "suffix"), [({}, "profdata"), (GCC, "gcda.tar")], ids=["clang", "gcc"]
)
def test_last_releases_profile_builds_until_it_goes_stale(perfkit, tmp_path, bucket, keys, suffix):  # noqa: F811
    keys = keys | {"build": BUILD.replace("{program}", "app"), "program": "app"}
    more = f'[publish]\nstore = "{bucket.url}"\nprofiles = "v1.{suffix}.xz"'
    perfkit("pgo", "run", c_recipe(tmp_path / "v1", more, **keys), env=bucket.env)

    given = {"use_profile": f"{bucket.url}/v1.{suffix}.xz", "max_stale": 5, "train": None}
    recipe = c_recipe(tmp_path / "v2", **given, **keys)
    fresh = perfkit.json("pgo", "generate", recipe, env=bucket.env)
    assert (fresh["verdict"], fresh["fits"][0]["stale"], codes(fresh)) == ("passed", 0, [])
    assert not any("train" in title for title in titles(fresh))
    assert (
        run(fresh["program"], 77).stdout == run(tmp_path / "v1/work/builds/baseline/app", 77).stdout
    )

    write(
        tmp_path / "v2/main.c",
        C_MAIN.replace("    memcpy(", "    if (sum == 7) puts(to);\n    memcpy("),
    )
    stale = perfkit.json("pgo", "generate", recipe, env=bucket.env, status=3)
    assert [each["name"] for each in stale["fits"][0]["functions"]] == ["main"]
    assert "build optimized" not in titles(stale)

    write(tmp_path / "v2/main.c", C_MAIN)
    perfkit("pgo", "generate", recipe, "--only", "profiles", env=bucket.env)
    write(tmp_path / "v2/main.c", "int main(void) {}")
    perfkit("pgo", "generate", recipe, "--only", "optimized", env=bucket.env, status=3)


@pytest.mark.parametrize("keys", [{}, GCC], ids=["clang", "gcc"])
def test_a_given_file_that_is_no_profile_is_named(perfkit, tmp_path, keys):
    write(tmp_path / "notes", "some notes")
    recipe = c_recipe(tmp_path, use_profile="notes", **keys)
    assert f"{tmp_path}/notes is none" in perfkit("pgo", "generate", recipe, status=1).stderr


def test_gcc_losing_static_functions_to_another_path_is_explained(perfkit, tmp_path):
    (trained,) = perfkit.json("pgo", "generate", c_recipe(tmp_path / "v1", **GCC))["profiles"]
    recipe = c_recipe(tmp_path / "v2", use_profile=trained["path"], **GCC)
    assert "must be as in training" in perfkit("pgo", "generate", recipe).stderr


def test_a_second_programs_main_does_not_make_a_fresh_profile_stale(perfkit, tmp_path):
    write(tmp_path / "tool.c", C_LIBRARY + "int main(int n, char** w) { return scramble(n); }")
    build = BUILD + " && {compiler} -O2 {flags} tool.c -o tool"
    output = perfkit("pgo", "generate", c_recipe(tmp_path, build=build), "--json")
    assert "hash mismatch" in output.stderr
    assert codes(json.loads(output.stdout)) == []


@pytest.mark.parametrize(
    ("manifest", "env"),
    [('[lints.rust]\nwarnings = "allow"', {}), ("", {"RUSTFLAGS": "-Awarnings"})],
    ids=["lints", "rustflags"],
)
def test_silenced_warnings_do_not_hide_an_unread_profile(perfkit, tmp_path, manifest, env):
    write_crate(tmp_path, manifest)
    damage = r"printf '\143' | dd of={profile} bs=1 seek=8 conv=notrunc && cargo build --release"
    keys = {"preset": "cargo", "compiler": None, "build": None, "program": "app"}
    recipe = c_recipe(tmp_path, optimized_build=damage, **keys)
    assert (
        "could not read the profile" in perfkit("pgo", "generate", recipe, env=env, status=1).stderr
    )


def test_cargos_target_folder_and_its_stripping_are_followed(perfkit, tmp_path):
    write_crate(tmp_path, '[profile.release]\nstrip = "symbols"')
    host = re.search(r"host: (.*)", run("rustc", "-vV").stdout)[1]
    keys = {
        "build": f"cargo build --release --target {host}",
        "program": f"target/{host}/release/app",
    }
    result = perfkit.json(
        "pgo", "run", c_recipe(tmp_path, preset="cargo", compiler=None, bolt=True, **keys)
    )
    program = result["program"]
    assert program == f"{tmp_path}/work/builds/optimized/{host}/release/app"
    assert os.path.getsize(program) < 1.5 * os.path.getsize(
        program.replace("optimized", "baseline")
    )
    assert run(program, 5).stdout.startswith("sum ")


def test_every_tool_is_asked_in_the_recipes_folder(perfkit, tmp_path):
    """There, rustup reads rust-toolchain.toml. This rustc is another one anywhere else."""
    folder = tmp_path / "project"
    write_crate(folder)
    script = f"""#!/bin/sh
case $PWD in {folder}*) exec {need("rustc")} "$@";; esac
echo 'rustc 1.60.0'; echo 'LLVM version: 14.0.0'
"""
    write(tmp_path / "rustc", script, executable=True)
    keys = {"preset": "cargo", "compiler": "../rustc", "build": None, "program": "app"}
    assert perfkit.json("pgo", "generate", c_recipe(folder, **keys), "--only", "profiles")[
        "profiles"
    ]
