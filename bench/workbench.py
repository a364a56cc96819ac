"""What a job needs to set itself up: the programs to compare, and inputs that are made once."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]

Command = Sequence[str | Path]


def run(*words: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> None:
    """Shows the output only of a command that fails."""
    result = subprocess.run(words, env={**os.environ, **(env or {})}, cwd=cwd, capture_output=True)
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout + result.stderr)
    result.check_returncode()


@dataclass(frozen=True)
class Workbench:
    perfkit: Path
    folder: Path
    scale: int  # 1 for the usual size of input, or 10.

    @cached_property
    def peer(self) -> Path:
        """The program in bench/peer, built for release."""
        manifest, target = SOURCE / "bench/peer/Cargo.toml", self.folder / "peer"
        run(
            "cargo", "build", "-q", "--release", "--manifest-path", manifest, "--target-dir", target
        )
        return target / "release/peer"

    def made_once(self, name: str, make: Callable[[Path], object]) -> Path:
        """The file or folder `name`, which `make` creates at the path that it is given."""
        path = self.folder / name
        if not path.exists():
            print(f"making {name}", file=sys.stderr)
            draft = self.folder / "draft"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            make(draft / name)
            (draft / name).rename(path)
        return path

    def output(self, name: str) -> Path:
        """A place for a timed command to write."""
        (self.folder / "output").mkdir(parents=True, exist_ok=True)
        return self.folder / "output" / name

    def clear_output(self) -> None:
        """Between rounds, so that neither side is timed while the kernel frees its last file."""
        for path in (self.folder / "output").glob("*"):
            if path.is_file():
                path.unlink()


@dataclass(frozen=True)
class Contest:
    """Two commands that do the same work. Their standard output is thrown away."""

    inputs: Sequence[Path]
    ours: Command
    peer: Command
    # Raises if the two disagree. It gets our standard output, after each has run once.
    check: Callable[[bytes], None] | None = None


@dataclass(frozen=True)
class Job:
    """Each module in jobs/ lists these in JOBS."""

    name: str
    peer_name: str
    prepare: Callable[[Workbench], Contest]
    has_large_row: bool = True
