"""Shared libraries, built with clang on conda-forge's newest Abseil and Boost."""

import pytest
from building import (
    CONSUMERS,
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

NEWEST = TOOLS / "newest"
ENV = {
    "CC": "clang-22",
    "CXX": "clang++-22",
    "BOOST_ROOT": str(NEWEST),
    "PKG_CONFIG_PATH": str(NEWEST / "lib/pkgconfig"),
    # Its libraries need its own, newer C++ runtime.
    "LDFLAGS": f"-L{NEWEST / 'lib'} -Wl,-rpath,{NEWEST / 'lib'}",
}
FEATURES = [
    "-Dnetwork=enabled",
    "-Ddrivers=enabled",
    "-Dclang_traces=enabled",
    "-Dexamples=enabled",
]


@pytest.fixture(scope="module")
def built(repository):
    options = ["-Ddefault_library=shared", "-Dtests=enabled", "-Db_pch=false"]
    folder = configure(repository, "newest", *QUICK, *FEATURES, *options, env=ENV)
    build(folder)
    return folder


@pytest.fixture(scope="module")
def installed(built, tmp_path_factory):
    return Installation(install(built, tmp_path_factory.mktemp("newest") / "prefix"), ENV)


def test_the_unit_tests_pass(built):
    run_unit_tests(built)


def test_the_command(installed, recording):
    assert any(name.startswith("libperfkit.so") for name in needed_libraries(installed.command))
    recording.check(summary_from(installed.command, recording, "summarize", "--json"))


def test_abseil_and_boost_are_not_the_systems(installed):
    loaded = run("ldd", installed.command).stdout.splitlines()
    chosen = [line for line in loaded if "libabsl" in line or "libboost" in line]
    assert chosen
    assert [line for line in chosen if str(NEWEST) not in line] == []


@pytest.mark.parametrize("source", ["summarize.c", "summarize.cc"])
def test_pkg_config(installed, recording, tmp_path, source):
    program = installed.compile_with_pkg_config(CONSUMERS / source, tmp_path)
    recording.check(summary_from(program, recording))


def test_cmake(installed, recording, tmp_path):
    recording.check(summary_from(installed.compile_with_cmake("CXX", tmp_path), recording))


def test_a_static_command_takes_no_archive_of_another_version(repository):
    folder = configure(repository, "static", *QUICK, *FEATURES, "-Dtests=disabled", env=ENV)
    commands = run("ninja", "-C", folder, "-t", "commands", "examples/cli/perfkit").stdout
    link = commands.splitlines()[-1].split()
    chosen = [word for word in link if "libabsl" in word or "libboost" in word]
    assert chosen
    assert [word for word in chosen if not word.startswith(str(NEWEST))] == []
