"""The Python package as pip builds and installs it, each way in a new virtual environment."""

import json
import re
import sys
import zipfile
from pathlib import Path

import pytest
from building import HOUR, QUICK
from harness import SOURCE, need, run

# With the flags, the depth of folder and the Meson of the other checks, ccache has most objects.
SETTINGS = [f"--config-settings=setup-args={option}" for option in [*QUICK, "-Db_ndebug=false"]]
SETTINGS += ["--config-settings=build-dir=build/wheel"]

SUMMARIZE = """
import json, pathlib, sys
import perfkit

summary = perfkit.open(sys.argv[1]).summary().to_dict()
maps = pathlib.Path("/proc/self/maps").read_text().splitlines()
features = [perfkit.has_feature(name) for name in ("network", "drivers")]
print(json.dumps([summary, features, sorted({line.split(maxsplit=5)[-1] for line in maps})]))
"""


class Environment:
    def __init__(self, folder):
        self.folder = folder
        self.python = folder / "bin/python"
        run(sys.executable, "-m", "venv", folder)

    def pip(self, *words):
        env = {"MESON": need("meson"), "TMPDIR": self.folder.parent}
        run(self.python, "-m", "pip", *words, "--no-cache-dir", env=env, timeout=HOUR)

    def check(self, recording):
        words = [self.python, "-I", "-c", SUMMARIZE, recording.path]
        printed = run(*words, env={"PERFKIT_LIBRARY": "", "LD_LIBRARY_PATH": ""}).stdout
        summary, features, mapped = json.loads(printed)
        recording.check(summary)
        assert features == [True, True]
        for name in ("libperfkit-c", "libabsl_", "libboost_", "libsnappy", "libzstd"):
            places = [Path(path) for path in mapped if name in path]
            assert places, name
            assert all(place.is_relative_to(self.folder) for place in places), places


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(need("git"), "clone", repository, folder / "source")
    builder = Environment(folder / "builder")
    builder.pip("wheel", "--wheel-dir", folder / "dist", *SETTINGS, folder / "source")
    (built,) = (folder / "dist").iterdir()
    return built


def test_the_wheel_runs_on_the_libraries_that_it_carries(wheel, recording, tmp_path):
    user = Environment(tmp_path / "user")
    user.pip("install", "--no-index", wheel)
    user.check(recording)


def test_the_wheel_holds_the_whole_package_and_suits_any_python_3(wheel):
    assert re.fullmatch(r"perfkit-[\d.]+-py3-none-manylinux_.*\.whl", wheel.name)
    with zipfile.ZipFile(wheel) as archive:
        files = [Path(name) for name in archive.namelist() if not name.endswith("/")]
    sources = {path.name for path in (SOURCE / "capi/python/perfkit").iterdir() if path.is_file()}
    packed = {path.name for path in files if path.parts[0] == "perfkit"}
    assert packed == sources | {"libperfkit-c.so.1"}
    others = {path.parts[0] for path in files if not path.parts[0].endswith(".dist-info")}
    assert others == {"perfkit", "perfkit.libs"}


def test_the_wheel_carries_the_licences_of_what_it_bundles(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        texts = {Path(name).name: archive.read(name) for name in names if "/bundled/" in name}
    bundled = {re.match(r"perfkit.libs/(lib[a-z]+)", name)[1] for name in names if ".libs/" in name}
    assert {"libabsl", "libboost", "libsnappy"} <= bundled
    for start in [*bundled, "nlohmann-json", "libtomlplusplus", "libsimdjson"]:
        assert any(b"opyright" in text for name, text in texts.items() if name.startswith(start))
    assert b"TERMS AND CONDITIONS" in texts["Apache-2.0"]


def test_pip_installs_from_a_git_url(repository, recording, tmp_path):
    user = Environment(tmp_path / "user")
    user.pip("install", *SETTINGS, f"git+{repository.as_uri()}")
    user.check(recording)
