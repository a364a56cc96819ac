"""How well `history show` finds changes beside Apache Otava, and how it copes with many commits."""

import json
import random
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from timing import Timing, first_run, time_again, time_in_turns
from workbench import SOURCE, Command, Workbench, run

COMMITS = 120
RUNS_PER_POINT = 5  # Of which the least counts, as harnesses do on a shared machine.
NOISES: dict[str, Callable[[random.Random], float]] = {
    "Exact": lambda _: 1,
    "1% noise": lambda dice: dice.gauss(1, 0.01),
    "Spikes": lambda dice: (
        dice.gauss(1, 0.005) * (dice.uniform(1.1, 1.3) if dice.random() < 0.05 else 1)
    ),
    "Two modes": lambda dice: dice.gauss(1, 0.003) * dice.choice([1, 1.03]),
}
Columns = dict[str, list[float]]


@dataclass
class Planted:
    """A series, and the truth about it."""

    group: str
    values: list[float]
    step: int | None = None
    drifts: bool = False


def add_all(bench: Workbench, store: Path, columns: Columns) -> None:
    for commit, values in enumerate(zip(*columns.values(), strict=True)):
        results = {
            name: {"latency": {"value": value}} for name, value in zip(columns, values, strict=True)
        }
        words: Command = [
            bench.perfkit,
            "history",
            "add",
            store,
            "-",
            f"--commit=c{commit}",
            f"--time={commit}",
        ]
        subprocess.run(
            words, input=json.dumps(results).encode(), check=True, stdout=subprocess.DEVNULL
        )


def ours(bench: Workbench, columns: Columns) -> dict[str, list[int]]:
    store = bench.folder / "history"
    shutil.rmtree(store, ignore_errors=True)
    add_all(bench, store, columns)
    shown = json.loads(subprocess.check_output([bench.perfkit, "history", "show", store, "--json"]))
    return {
        each["name"]: [int(change["commit"][1:]) for change in each["changes"]]
        for each in shown["series"]
    }


def otavas(bench: Workbench, columns: Columns) -> dict[str, list[int]]:
    def install(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/python", "-m", "pip", "install", "apache-otava==0.8.0")

    words = [
        bench.made_once("otava", install) / "bin/python",
        SOURCE / "bench/peer/otava_changes.py",
    ]
    return dict(json.loads(subprocess.check_output(words, input=json.dumps(columns).encode())))


def seeded() -> Iterator[Planted]:
    dice = random.Random(1)
    for group, noise in list(NOISES.items()) * 20:
        flat, stepped, drifting = ([1000 * noise(dice) for _ in range(COMMITS)] for _ in range(3))
        at, size = dice.randrange(15, 105), dice.uniform(1.02, 1.12)
        yield Planted(group, flat)
        yield Planted(
            group,
            [value * (size if commit >= at else 1) for commit, value in enumerate(stepped)],
            at,
        )
        yield Planted(
            group, [value * 1.0015**commit for commit, value in enumerate(drifting)], drifts=True
        )


def recorded() -> Iterator[Planted]:
    """The CPU time of a real program, whose work is the same, grows by 10% once, or creeps."""
    dice = random.Random(2)
    plans = [
        Planted("Recorded", [], dice.randrange(15, 105) if kind == 1 else None, kind == 2)
        for kind in [0, 1, 2] * 10
    ]
    for commit in range(COMMITS):
        for plan in plans:
            factor = (
                1.0015**commit if plan.drifts else 1.1 if commit >= (plan.step or COMMITS) else 1
            )
            loop = f"BEGIN {{ for (i = 0; i < {round(2e5 * factor)}; i++) sum += i }}"
            timing = Timing(["awk", loop], b"", 0)
            for _ in range(RUNS_PER_POINT):
                time_again(timing)
            plan.values.append(min(timing.cpus) * 1e9)
    yield from plans


def score(found: list[tuple[Planted, list[int]]]) -> list[str]:
    steps = [any(abs(at - each.step) <= 2 for at in places) for each, places in found if each.step]
    drifts = [len(places) for each, places in found if each.drifts]
    alarms = sum(len(places) for each, places in found if not each.drifts) - sum(steps)
    noticed = f"{len(drifts) - drifts.count(0)} of {len(drifts)}"
    return [f"{sum(steps)} of {len(steps)}", noticed, f"{statistics.mean(drifts):.1f}", str(alarms)]


def changes(bench: Workbench) -> Iterator[str]:
    planted = {str(number): each for number, each in enumerate([*seeded(), *recorded()])}
    columns = {name: each.values for name, each in planted.items()}
    found = {"perfkit": ours(bench, columns), "Otava": otavas(bench, columns)}
    yield "| Series | Tool | Steps placed | Drifts noticed | Findings for a drift | False alarms |"
    yield "|:--|:--|--:|--:|--:|--:|"
    for group in [*NOISES, "Recorded"]:
        for tool, places in found.items():
            cells = score(
                [(each, places[name]) for name, each in planted.items() if each.group == group]
            )
            yield f"| {group} | {tool} | {' | '.join(cells)} |"
    flat = [
        each.values
        for each in planted.values()
        if each.group == "Recorded" and not (each.step or each.drifts)
    ]
    spread = statistics.median(
        statistics.stdev(values) / statistics.mean(values) for values in flat
    )
    yield f"\nThe recorded times have a standard deviation of {spread:.1%}."


def scale(bench: Workbench) -> Iterator[str]:
    def fill(store: Path) -> None:
        dice = random.Random(3)
        add_all(
            bench,
            store,
            {f"bench {n}": [dice.gauss(1000, 10) for _ in range(5000)] for n in range(200)},
        )

    store = bench.made_once("long-history", fill)
    results = bench.folder / "results.json"
    results.write_bytes(
        subprocess.check_output([bench.perfkit, "history", "show", store, "--format=bencher"])
    )
    commands: dict[str, Command] = {
        "history show": [],
        "history show --json": [],
        "history check": [results, "--commit=next"],
        "render history": ["-o", "-"],
    }
    yield "| 5,000 commits of 200 series | Wall | Peak memory | Objects read |"
    yield "|:--|--:|--:|--:|"
    for name, rest in commands.items():
        words: Command = [bench.perfkit, *name.split(), store, *rest]
        timing = first_run(words)
        time_in_turns([timing], 4, lambda: None)
        opened = subprocess.run(
            ["strace", "-fe", "trace=openat", *words], capture_output=True, check=True
        )
        objects = opened.stderr.count(b'.json.gz"')
        memory = f"{timing.peak_bytes / 2**20:.0f} MiB"
        yield f"| `{name}` | {timing.wall:.2f} s | {memory} | {objects} |"
