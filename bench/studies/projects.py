"""Holds what `record` and `explain` say of published projects against builds without them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from studies.builds import Project
from timing import first_run, time_in_turns
from workbench import Command, Workbench, run

PACKAGES = [("ripgrep", "15.2.0"), ("tokei", "15.0.0")]


def published(bench: Workbench, name: str, version: str) -> Project:
    def copy(folder: Path) -> None:
        run("cargo", "info", f"{name}@{version}", cwd=folder.parent)
        home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
        shutil.copytree(next(home.glob(f"registry/src/*/{name}-{version}")), folder)
        run("cargo", "fetch", cwd=folder)

    return Project(bench, bench.made_once(name, copy))


def unattributed_share(summary: Any) -> float:
    """Of the work, which is neither waiting nor the profiler's own."""
    work = {row["label"]: row.get("cpu_time", 0) for row in summary["query_data"]}
    return float(work["<unattributed>"] / (sum(work.values()) - work["<profiler>"]))


def row(project: Project, profile: str) -> list[str]:
    flag = f"--profile={profile}"
    recorded = project.build(flag, "-j2", record=[])
    explanation = project.ask("explain", "--cores=1")
    one_job = project.build(flag, "-j1")
    project.build(flag, "-j2", record=["--items"])
    return [
        f"{project.folder.name}, {profile}",
        str(len(explanation["steps"])),
        f"{explanation['cpu_time'] / 1e9 / recorded.cpu - 1:+.1%}",
        f"{explanation['replayed_wall_time'] / explanation['wall_time'] - 1:+.1%}",
        f"{one_job.wall:.0f} s",
        f"{explanation['predicted_wall_time'] / 1e9 / one_job.wall - 1:+.1%}",
        f"{unattributed_share(project.ask('summarize', '--by=item')):.1%}",
    ]


def table(bench: Workbench) -> Iterator[str]:
    yield (
        "| Build | Steps | Error of `cpu_time` | Error of the replay | With one job "
        "| Error of `--cores 1` | `<unattributed>` |"
    )
    yield "|:--" + "|--:" * 6 + "|"
    for name, version in PACKAGES:
        for profile in ("dev", "release"):
            yield f"| {' | '.join(row(published(bench, name, version), profile))} |"


def waiting(bench: Workbench) -> Iterator[str]:
    """How long the answers take, beside the build that they are about."""
    project = published(bench, *PACKAGES[0])
    build = project.build("-j2", record=["--items"])
    jobs = ["summarize", "summarize --by item", "explain", "render report -o -"]
    timings = [
        first_run([bench.perfkit, *job.split(), project.folder / "target/p"]) for job in jobs
    ]
    time_in_turns(timings, 20, lambda: None)
    yield f"| After a build of {build.wall:.1f} s | Wall | Share of the build | Peak memory |"
    yield "|:--|--:|--:|--:|"
    for job, timing in zip(jobs, timings, strict=True):
        share, memory = timing.wall / build.wall, timing.peak_bytes / 2**20
        wall = f"{timing.wall:.2f} s ± {timing.spread:.0%}"
        yield f"| `{job}` | {wall} | {share:.1%} | {memory:.0f} MiB |"


def overhead(bench: Workbench) -> Iterator[str]:
    """The three builds run at once, so that a machine whose speed drifts treats them alike."""
    original = published(bench, *PACKAGES[0])
    ways: list[Command | None] = [None, [], ["--items"]]

    def cpu_time(way: Command | None) -> float:
        with tempfile.TemporaryDirectory(dir=bench.folder) as folder:
            without_target = shutil.ignore_patterns("target")
            shutil.copytree(original.folder, folder, ignore=without_target, dirs_exist_ok=True)
            return Project(bench, Path(folder)).build("-j1", record=way).cpu

    with ThreadPoolExecutor(len(ways)) as pool:
        plain, recorded, with_items = pool.map(cpu_time, ways)
    yield (
        f"A debug build of {original.folder.name} takes {plain:.1f} s of CPU time. `record` adds "
        f"{recorded / plain - 1:.1%}, and `record --items` {with_items / plain - 1:.1%}."
    )
