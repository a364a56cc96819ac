"""The C++ example, recorded once. A test module gets it with `pytest_plugins = ["weather"]`."""

import shutil

import pytest
from harness import SOURCE, Perfkit, need, run


@pytest.fixture(scope="session")
def weather(tmp_path_factory):
    """The recording of examples/weather."""
    folder = tmp_path_factory.mktemp("weather")
    shutil.copytree(SOURCE / "examples/weather", folder / "source")
    options = [
        "-GNinja",
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DCMAKE_CXX_COMPILER={need('clang++-22')}",
    ]
    run(need("cmake"), "-S", "source", "-B", "build", *options, cwd=folder)
    Perfkit(folder)("record", "-o", "rec", "--", "cmake", "--build", "build", "-j2")
    shutil.rmtree(folder / "source")  # A recording needs nothing beside it.
    return folder / "rec"
