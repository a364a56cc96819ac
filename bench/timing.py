"""Times whole processes."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench import Command

MOST_ROUNDS = 41
LEAST_ROUNDS = 3


@dataclass(frozen=True)
class Timing:
    wall: float  # Seconds.
    cpu: float  # User and system seconds, children included.
    peak_bytes: int


def time_once(command: Command) -> tuple[float, float]:
    words = [str(word) for word in command]
    silence = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_WRONLY, 0) for number in (1, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(
        os.posix_spawnp(words[0], words, os.environ, file_actions=silence), 0
    )
    wall = time.perf_counter() - start
    if status != 0:
        raise RuntimeError(f"{words} failed with wait status {status}")
    return wall, usage.ru_utime + usage.ru_stime


def warm_up(command: Command) -> tuple[bytes, int]:
    """Runs once, for the output and the peak memory.

    A child's peak is never below its parent's size, so the small GNU time starts it, not Python.
    """
    with tempfile.NamedTemporaryFile() as report:
        timed: Command = ["/usr/bin/time", "-f", "%M", "-o", report.name, *command]
        result = subprocess.run(timed, capture_output=True, check=False)
        if result.returncode != 0:
            raise RuntimeError(f"{command} failed:\n{result.stderr.decode(errors='replace')}")
        return result.stdout, int(Path(report.name).read_text()) * 1024


def time_in_turns(
    commands: Sequence[Command], peaks: Sequence[int], seconds: float, reset: Callable[[], None]
) -> list[Timing]:
    """Medians of rounds in which each command runs once, so that drift hits them all alike."""
    deadline = time.monotonic() + seconds
    rounds: list[list[tuple[float, float]]] = []
    while len(rounds) < LEAST_ROUNDS or (len(rounds) < MOST_ROUNDS and time.monotonic() < deadline):
        reset()
        rounds.append([time_once(command) for command in commands])
    return [
        Timing(
            wall=statistics.median(times[i][0] for times in rounds),
            cpu=statistics.median(times[i][1] for times in rounds),
            peak_bytes=peak,
        )
        for i, peak in enumerate(peaks)
    ]
