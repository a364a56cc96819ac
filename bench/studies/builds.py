"""Clean builds of a project, with and without `perfkit record`."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import Timing, first_run
from workbench import Command, Workbench, run


@dataclass(frozen=True)
class Project:
    """One that cargo builds."""

    bench: Workbench
    folder: Path

    def prepare(self) -> Command:
        """Gives the command that builds into target/, which is empty."""
        return ["cargo", "build", "--offline", "--quiet"]

    def build(self, *flags: str, record: Command | None = None) -> Timing:
        """With `record`, which holds its flags, under `perfkit record`."""
        shutil.rmtree(self.folder / "target", ignore_errors=True)
        words: Command = [*self.prepare(), *flags]
        if record is not None:
            words = [self.bench.perfkit, "record", "-o", "target/p", *record, "--", *words]
        return first_run(["env", "-C", self.folder, *words])

    def ask(self, command: str, *flags: str) -> Any:
        """perfkit's answer about the last build."""
        words: Command = [self.bench.perfkit, command, self.folder / "target/p", "--json", *flags]
        return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)


class CMakeProject(Project):
    def prepare(self) -> Command:
        options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_COMPILER=clang++-22"]
        run("cmake", "-B", "target", *options, cwd=self.folder)
        return ["cmake", "--build", "target"]
