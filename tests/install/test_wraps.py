"""The smallest configuration, on the four wraps, with no download."""

import configparser
import shutil

import pytest
from building import (
    QUICK,
    Installation,
    build,
    configure,
    install,
    needed_libraries,
    run_unit_tests,
    summary_from,
)
from harness import TOOLS, run

DEBIAN_NAMES = {
    "abseil-cpp": "abseil",
    "google-benchmark": "benchmark",
    "google-snappy": "snappy",
    "gtest": "googletest",
}


def supply_archives(subprojects):
    """Stands in for the downloads with Debian's archives, whose hashes Meson then checks."""
    assert {path.stem for path in subprojects.glob("*.wrap")} == set(DEBIAN_NAMES)
    (subprojects / "packagecache").mkdir()
    for name, debian_name in DEBIAN_NAMES.items():
        parser = configparser.ConfigParser()
        parser.read(subprojects / f"{name}.wrap")
        wrap = parser["wrap-file"]
        version = wrap["directory"].rpartition("-")[2]
        archive = TOOLS / f"wrap-sources/{debian_name}_{version}.orig.tar.gz"
        if name != "abseil-cpp":
            shutil.copy(archive, subprojects / "packagecache" / wrap["source_filename"])
            continue
        # Debian packs this one anew, so its hash differs. Meson takes a folder that is there as is.
        shutil.unpack_archive(archive, subprojects)
        folder = (subprojects / f"abseil-{version}").rename(subprojects / wrap["directory"])
        overlay = subprojects / "packagefiles" / wrap["patch_directory"]
        shutil.copytree(overlay, folder, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def built(repository):
    supply_archives(repository / "subprojects")
    smallest = ["-Dnetwork=disabled", "-Ddrivers=disabled", "-Dcapi=false"]
    wraps = ["--force-fallback-for=" + ",".join(DEBIAN_NAMES)]
    checks = ["-Dtests=enabled", "-Dbenchmarks=enabled"]
    folder = configure(repository, "wraps", *QUICK, *smallest, *wraps, *checks)
    build(folder)
    return folder


@pytest.fixture(scope="module")
def installed(built, tmp_path_factory):
    return Installation(install(built, tmp_path_factory.mktemp("wraps") / "prefix"))


def test_the_unit_tests_pass(built):
    run_unit_tests(built)


def test_a_benchmark_runs(built, recording):
    env = {"PERFKIT_BENCH_PROFILE": recording.path}
    result = run(built / "bench/micro", "--benchmark_min_time=0.001", env=env)
    assert "Summaries" in result.stdout
    assert "ERROR" not in result.stdout


@pytest.mark.parametrize("program", ["tests/unit_tests", "bench/micro", "examples/cli/perfkit"])
def test_no_copy_from_the_system_is_used(built, program):
    wrapped = ("libabsl", "libbenchmark", "libsnappy", "libboost")
    assert [name for name in needed_libraries(built / program) if name.startswith(wrapped)] == []


def test_the_command(installed, recording):
    recording.check(summary_from(installed.command, recording, "summarize", "--json"))


def test_the_command_says_what_is_not_built_in(installed):
    result = run(installed.command, "summarize", "http://127.0.0.1:1/profile", status=1)
    assert "network" in result.stderr
    assert "pgo merge" not in run(installed.command, "--help").stdout


def test_no_library_is_installed_that_could_not_be_linked(installed):
    assert {path.name for path in installed.prefix.iterdir()} == {"bin", "lib", "share"}
    assert not [*installed.prefix.rglob("*.a"), *installed.prefix.rglob("*.pc")]


def test_ignored_files_cover_what_the_wraps_unpack(built, repository):
    assert run("git", "status", "--porcelain", cwd=repository).stdout == ""
