"""Clean builds of a cargo project, with and without `perfkit record`."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import Timing, first_run
from workbench import Command, Workbench


@dataclass(frozen=True)
class Project:
    bench: Workbench
    folder: Path

    def build(self, *flags: str, record: Command | None = None) -> Timing:
        """With `record`, which holds its flags, under `perfkit record`."""
        shutil.rmtree(self.folder / "target", ignore_errors=True)
        words: Command = ["cargo", "build", "--offline", "--quiet", *flags]
        if record is not None:
            words = [self.bench.perfkit, "record", "-o", "target/p", *record, "--", *words]
        return first_run(["env", "-C", self.folder, *words])

    def ask(self, command: str, *flags: str) -> Any:
        """perfkit's answer about the last build."""
        words: Command = [self.bench.perfkit, command, self.folder / "target/p", "--json", *flags]
        return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)
