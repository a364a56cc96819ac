"""Holds what `record` and `explain` say of published projects against builds without them."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from studies.cargo import Project
from workbench import Workbench, run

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
    plain = project.build(flag, "-j2")
    recorded = project.build(flag, "-j2", record=[])
    explanation = project.ask("explain", "--cores=1")
    one_job = project.build(flag, "-j1")
    with_items = project.build(flag, "-j2", record=["--items"])
    predicted = explanation["predicted_wall_time"] / 1e9
    return [
        f"{project.folder.name}, {profile}",
        str(len(explanation["steps"])),
        f"{plain.cpu:.1f} s",
        f"{explanation['cpu_time'] / 1e9 / recorded.cpu - 1:+.1%}",
        f"{recorded.cpu / plain.cpu - 1:+.1%}",
        f"{with_items.cpu / plain.cpu - 1:+.0%}",
        f"{explanation['replayed_wall_time'] / explanation['wall_time'] - 1:+.1%}",
        f"{one_job.wall:.1f} s",
        f"{predicted / one_job.wall - 1:+.1%}",
        f"{unattributed_share(project.ask('summarize', '--by=item')):.1%}",
    ]


def table(bench: Workbench) -> Iterator[str]:
    yield (
        "| Build | Steps | CPU time | Error of `cpu_time` | Cost of `record` | With `--items` "
        "| Error of the replay | With one job | Error of `--cores 1` | `<unattributed>` |"
    )
    yield "|:--" + "|--:" * 9 + "|"
    for name, version in PACKAGES:
        for profile in ("dev", "release"):
            yield f"| {' | '.join(row(published(bench, name, version), profile))} |"
