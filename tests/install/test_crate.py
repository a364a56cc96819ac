"""A cargo project that depends on the crate by git URL, where perfkit is not installed."""

import json
import os
from pathlib import Path

import pytest
from building import HOUR, QUICK, needed_libraries, summary_from
from harness import need, run

MANIFEST = """
[package]
name = "consumer"
version = "0.0.0"
edition = "2021"

[dependencies]
perfkit = {{ git = "{url}" }}

[workspace]
"""

MAIN = """
use perfkit::{Format, Options, Profile};

fn main() -> perfkit::Result<()> {
    assert!(perfkit::has_feature("network") && perfkit::has_feature("drivers"));
    let options = Options::new();
    let profile = Profile::open(std::env::args_os().nth(1).unwrap(), &options)?;
    profile.summary(&options)?.write(&mut std::io::stdout(), Format::Json, &options)
}
"""


class Project:
    def __init__(self, folder, repository):
        self.folder = folder
        (folder / "src").mkdir()
        (folder / "src/main.rs").write_text(MAIN)
        (folder / "Cargo.toml").write_text(MANIFEST.format(url=repository.as_uri()))

    def cargo(self, *words, env=None, status=0):
        own = {"CARGO_HOME": self.folder / "home", "CARGO_TARGET_DIR": self.folder / "target"}
        env = own | {"PERFKIT_LIB_DIR": "", "PKG_CONFIG_PATH": ""} | (env or {})
        return run(need("cargo"), *words, env=env, cwd=self.folder, status=status, timeout=HOUR)

    def checkout(self):
        packages = json.loads(self.cargo("metadata", "--format-version=1").stdout)["packages"]
        manifest = next(each["manifest_path"] for each in packages if each["name"] == "perfkit")
        return Path(manifest).parents[2]


@pytest.fixture(scope="module")
def project(repository, tmp_path_factory):
    # A space, since the build script passes paths through Meson and pkg-config.
    return Project(tmp_path_factory.mktemp("a project"), repository)


def test_a_missing_dependency_is_named_with_the_ways_out(project, tmp_path):
    nothing = {"PKG_CONFIG_LIBDIR": tmp_path, "CMAKE": os.devnull}
    errors = project.cargo(
        "build", env=nothing | {"PERFKIT_MESON_DIR": tmp_path / "meson"}, status=101
    ).stderr
    assert "absl_status" in errors
    assert "set PERFKIT_LIB_DIR" in errors


def test_the_crate_builds_the_library_and_links_it_in(project, recording):
    # With the flags and the depth of folder of the other checks, ccache has most objects.
    env = {
        "PERFKIT_MESON_OPTIONS": " ".join(option for option in QUICK if option.startswith("-D")),
        "PERFKIT_MESON_DIR": project.checkout() / "build/crate",
    }
    project.cargo("build", env=env)
    program = project.folder / "target/debug/consumer"
    recording.check(summary_from(program, recording))
    assert not [name for name in needed_libraries(program) if "perfkit" in name]
    assert "Compiling" not in project.cargo("build", env=env).stderr
