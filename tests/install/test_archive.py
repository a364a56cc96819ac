"""The `meson dist` archive, built with g++ on the system's libraries, installed and used."""

import shutil

import pytest
from building import (
    CONSUMERS,
    QUICK,
    Installation,
    build,
    configure,
    install,
    needed_libraries,
    summary_from,
)
from harness import need, run


@pytest.fixture(scope="module")
def installed(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    dist = configure(repository, "dist", *QUICK)
    run(need("meson"), "dist", "-C", dist, "--no-tests")
    shutil.unpack_archive(next(dist.glob("meson-dist/*.tar.xz")), folder)
    source = next(folder.glob("perfkit-*"))

    built = configure(source, "archive", *QUICK, "-Dtests=disabled")
    build(built)
    prefix = install(built, folder / "a prefix")
    shutil.rmtree(source)
    return Installation(prefix)


def test_the_command(installed, recording):
    recording.check(summary_from(installed.command, recording, "summarize", "--json"))


def test_the_command_loads_only_the_c_library(installed):
    needed = {name.split(".so")[0] for name in needed_libraries(installed.command)}
    assert {name for name in needed if not name.startswith("ld-")} <= {"libc", "libm"}


@pytest.mark.parametrize("source", ["summarize.c", "summarize.cc"])
def test_pkg_config(installed, recording, tmp_path, source):
    program = installed.compile_with_pkg_config(CONSUMERS / source, tmp_path)
    recording.check(summary_from(program, recording))


def test_c_asks_nothing_else_of_pkg_config(installed):
    assert installed.pkg_config("--print-requires", "--print-requires-private", "perfkit-c") == []


def test_cmake_from_cxx(installed, recording, tmp_path):
    recording.check(summary_from(installed.compile_with_cmake("CXX", tmp_path), recording))


def test_cmake_from_c_needs_no_abseil(installed, recording, tmp_path):
    program = installed.compile_with_cmake("C", tmp_path, env={"PKG_CONFIG_LIBDIR": tmp_path})
    recording.check(summary_from(program, recording))


def test_cmake_says_what_cxx_lacks(installed, tmp_path):
    env = {"PKG_CONFIG_LIBDIR": tmp_path}
    result = installed.configure_with_cmake(tmp_path, "-DLANGUAGE=CXX", env=env, status=1)
    assert "absl_statusor" in result.stderr


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ("{version};EXACT", 0),
        ("0.0...<99", 0),
        ("0.0...<{version}", 1),
        ("0.0.1", 1),
        ("99", 1),
        ("COMPONENTS;c", 0),
        ("COMPONENTS;c;fortran", 1),
    ],
)
def test_cmake_requests(installed, tmp_path, request_, status):
    (version,) = installed.pkg_config("--modversion", "perfkit")
    setting = "-DREQUEST=" + request_.format(version=version)
    installed.configure_with_cmake(tmp_path, "-DLANGUAGE=C", setting, status=status)


def test_meson_finds_the_installed_libraries(installed, recording, tmp_path):
    source = shutil.copytree(CONSUMERS, tmp_path / "consumer")
    built = configure(source, "user", f"--pkg-config-path={installed.libdir / 'pkgconfig'}")
    build(built)
    recording.check(summary_from(built / "summarize", recording))
    recording.check(summary_from(built / "summarize-c", recording))


def test_every_header_is_installed_and_compiles(installed, repository, tmp_path):
    def headers(root):
        return {path.relative_to(root / "include") for path in root.glob("include/**/*.h")}

    assert headers(repository) < headers(installed.prefix)
    source = tmp_path / "all.cc"
    includes = "".join(f"#include <{header}>\n" for header in sorted(headers(installed.prefix)))
    source.write_text(includes + "int main() {}\n")
    installed.compile_with_pkg_config(source, tmp_path)


def test_the_man_page_and_completions_are_where_their_readers_look(installed):
    share = installed.prefix / "share"
    page = run(need("man"), "-M", share / "man", "perfkit", env={"MANWIDTH": 100}).stdout
    assert "perfkit summarize [OPTIONS] INPUT..." in page
    for script in (
        "bash-completion/completions/perfkit",
        "fish/vendor_completions.d/perfkit.fish",
        "zsh/site-functions/_perfkit",
    ):
        assert "--complete" in (share / script).read_text()


def test_a_cross_build_leaves_out_only_the_man_page(repository, tmp_path):
    machine = tmp_path / "machine.ini"
    machine.write_text(
        "[binaries]\nc = 'cc'\ncpp = 'c++'\nar = 'ar'\nstrip = 'strip'\npkgconfig = 'pkg-config'\n"
        "[properties]\nneeds_exe_wrapper = true\n"
    )
    folder = configure(repository, "cross", *QUICK, "-Dtests=disabled", "--cross-file", machine)
    plan = run(need("meson"), "introspect", "--installed", folder).stdout
    assert "bin/perfkit" in plan
    assert "site-functions/_perfkit" in plan
    assert "man1" not in plan
