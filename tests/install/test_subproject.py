"""A Meson project that gets perfkit through a wrap on a git URL, and sets none of its options."""

import json
import re
import shutil
from pathlib import Path

import pytest
from building import CONSUMERS, build, configure, install, summary_from

WRAP = """\
[wrap-git]
url = {url}
revision = main

[provide]
dependency_names = perfkit, perfkit-c
"""


def make_parent(folder, repository):
    source = shutil.copytree(CONSUMERS, folder / "consumer")
    (source / "subprojects").mkdir()
    (source / "subprojects/perfkit.wrap").write_text(WRAP.format(url=repository.as_uri()))
    return source


@pytest.fixture(scope="module")
def built(repository, tmp_path_factory):
    source = make_parent(tmp_path_factory.mktemp("parent"), repository)
    folder = configure(source, "parent", "-Dbuildtype=plain", "--force-fallback-for=perfkit")
    build(folder)
    return folder


@pytest.mark.parametrize("program", ["summarize", "summarize-c"])
def test_the_dependency_just_works(built, recording, program):
    recording.check(summary_from(built / program, recording))


def test_the_parent_builds_no_command_or_tests(built):
    folders = {path.name for path in (built / "subprojects/perfkit").iterdir()}
    assert "lib" in folders
    assert not folders & {"examples", "tests", "bench"}


def test_the_parent_installs_no_cpp_library(built, recording, tmp_path):
    prefix = install(built, tmp_path / "prefix")
    recording.check(summary_from(prefix / "bin/summarize", recording))
    assert not {path.name for path in prefix.rglob("*")} & {"libperfkit.a", "base", "perfkit.pc"}


def test_a_parent_on_an_older_standard_can_use_the_c_abi(repository, tmp_path):
    source = make_parent(tmp_path, repository)
    project = "project('old', 'c', 'cpp', default_options: ['c_std=c89', 'cpp_std=c++11'])"
    (source / "meson.build").write_text(f"{project}\ndependency('perfkit-c')\n")
    folder = configure(source, "parent", "--force-fallback-for=perfkit")
    commands = json.loads((folder / "compile_commands.json").read_text())
    standards = {
        (Path(each["file"]).suffix, *re.findall(r"-std=(\S+)", each["command"]))
        for each in commands
    }
    assert standards == {(".c", "c99"), (".cc", "c++20"), (".h", "c++20")}
