"""Times whole processes."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workbench import Command

MOST_ROUNDS = 41
LEAST_ROUNDS = 3


@dataclass
class Timing:
    command: Command
    output: bytes
    peak_bytes: int
    # Seconds of each run. CPU time is user and system time, children included.
    walls: list[float] = field(default_factory=list)
    cpus: list[float] = field(default_factory=list)

    @property
    def wall(self) -> float:
        return statistics.median(self.walls)

    @property
    def cpu(self) -> float:
        return statistics.median(self.cpus)

    @property
    def spread(self) -> float:
        """How far the middle half of the wall times reaches to each side, over their median."""
        return statistics.median(abs(wall / self.wall - 1) for wall in self.walls)


def first_run(command: Command) -> Timing:
    """Runs once, for the output and the peak memory. Its times are good to 10 ms only.

    A child's peak is never below its parent's size, so the small GNU time starts it, not Python.
    """
    with tempfile.NamedTemporaryFile() as report:
        timed: Command = ["/usr/bin/time", "-f", "%M %e %U %S", "-o", report.name, *command]
        result = subprocess.run(timed, capture_output=True, check=False)
        if result.returncode != 0:
            raise RuntimeError(f"{command} failed:\n{result.stderr.decode(errors='replace')}")
        kibibytes, wall, user, system = map(float, Path(report.name).read_text().split())
    return Timing(command, result.stdout, int(kibibytes) * 1024, [wall], [user + system])


def time_again(timing: Timing) -> None:
    words = [str(word) for word in timing.command]
    silence = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_WRONLY, 0) for number in (1, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(
        os.posix_spawnp(words[0], words, os.environ, file_actions=silence), 0
    )
    timing.walls.append(time.perf_counter() - start)
    timing.cpus.append(usage.ru_utime + usage.ru_stime)
    if status != 0:
        raise RuntimeError(f"{words} failed with wait status {status}")


def time_in_turns(timings: Sequence[Timing], seconds: float, reset: Callable[[], None]) -> None:
    """Replaces the first runs by rounds of one run each, so that drift hits all commands alike.

    A command that takes longer than `seconds` keeps its first run.
    """
    quick = [timing for timing in timings if timing.wall <= seconds]
    for timing in quick:
        timing.walls, timing.cpus = [], []
    deadline = time.monotonic() + seconds
    for number in range(MOST_ROUNDS):
        if number >= LEAST_ROUNDS and time.monotonic() > deadline:
            break
        reset()
        for timing in quick:
            time_again(timing)
