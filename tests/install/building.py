"""Building and installing perfkit, and building the programs in consumers/ against it."""

import json
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from harness import need, run

CONSUMERS = Path(__file__).parent / "consumers"
# Unoptimized and without debug information, which is several times quicker.
QUICK = ["-Dbuildtype=plain", "-Dwerror=true", "--wrap-mode=nodownload"]
HOUR = 3600


def configure(source, name, *options, env=None):
    """The build folder lies as deep as ./dev's do, so ccache sees the same relative paths."""
    folder = source / "build" / name
    run(need("meson"), "setup", folder, source, *options, env=env)
    return folder


def build(folder):
    run(need("ninja"), "-C", folder, "--quiet", "-k", 0, "-j", os.cpu_count(), timeout=HOUR)


def run_unit_tests(folder):
    run(need("meson"), "test", "-C", folder, "--no-rebuild", "--suite=unit", timeout=HOUR)


def install(folder, prefix):
    """Installs somewhere else and then moves the result, since nothing may depend on the place."""
    stage = prefix.with_name("stage")
    run(need("meson"), "install", "-C", folder, "--no-rebuild", "--destdir", stage)
    (stage / "usr/local").rename(prefix)
    return prefix


def needed_libraries(binary):
    return re.findall(r"NEEDED.*\[(.*)\]", run(need("readelf"), "-d", binary).stdout)


def summary_from(program, recording, *words, env=None):
    return json.loads(run(program, *words, recording.path, env=env).stdout)


@dataclass
class Installation:
    prefix: Path
    env: dict = field(default_factory=dict)  # What its dependencies and compilers take.

    @property
    def command(self):
        return self.prefix / "bin/perfkit"

    @property
    def libdir(self):
        return next(self.prefix.rglob("cmake/perfkit")).parents[1]

    def pkg_config(self, *words):
        path = [str(self.libdir / "pkgconfig"), self.env.get("PKG_CONFIG_PATH", "")]
        env = {"PKG_CONFIG_PATH": os.pathsep.join(path)}
        return shlex.split(run(need("pkg-config"), *words, env=env).stdout)

    def compile_with_pkg_config(self, source, folder):
        compiler, standard, module = {
            ".c": (self.env.get("CC", "cc"), "c99", "perfkit-c"),
            ".cc": (self.env.get("CXX", "c++"), "c++20", "perfkit"),
        }[source.suffix]
        program = folder / source.stem
        flags = [*self.pkg_config("--cflags", "--libs", module), f"-Wl,-rpath,{self.libdir}"]
        flags += shlex.split(self.env.get("LDFLAGS", ""))
        run(compiler, f"-std={standard}", "-Wall", "-Werror", source, "-o", program, *flags)
        return program

    def configure_with_cmake(self, folder, *settings, env=None, status=0):
        words = ["-G", "Ninja", "-S", CONSUMERS, "-B", folder, f"-DCMAKE_PREFIX_PATH={self.prefix}"]
        return run(need("cmake"), *words, *settings, env=self.env | (env or {}), status=status)

    def compile_with_cmake(self, language, folder, env=None):
        self.configure_with_cmake(folder, f"-DLANGUAGE={language}", env=env)
        build(folder)
        return folder / "summarize"
