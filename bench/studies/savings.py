"""Follows each piece of advice on a project in examples/, and times what it really saves."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from studies.builds import CMakeProject, Project
from workbench import SOURCE, Command, Workbench, run

# Other load only ever adds time, so the quickest of these builds counts.
ROUNDS = 7
# By project. Each is named after the finding that it answers.
REPAIRS = Path(__file__).parent / "repairs"
# Of the whole build. A smaller saving is lost in the noise of timing it.
LEAST_SHARE = 0.05


def copy_of(bench: Workbench, example: str, repair: Path | None = None) -> Path:
    folder = bench.folder / example / (repair.stem if repair else "as-it-is")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SOURCE / "examples" / example, folder, ignore=shutil.ignore_patterns("target"))
    if repair:
        run("patch", "-p1", "-i", repair, cwd=folder)
    return folder


def bookshop(bench: Workbench) -> Iterator[str]:
    return table(bench, "bookshop", Project, ["--items"])


def weather(bench: Workbench) -> Iterator[str]:
    return table(bench, "weather", CMakeProject, [])


def table(bench: Workbench, example: str, kind: type[Project], record: Command) -> Iterator[str]:
    original = kind(bench, copy_of(bench, example))
    repairs = sorted((REPAIRS / example).iterdir())
    repaired = {repair.stem: kind(bench, copy_of(bench, example, repair)) for repair in repairs}
    explanations, before, after = [], [], []
    for _ in range(ROUNDS):
        original.build("-j2", record=record)
        explanations.append(original.ask("explain"))
        before.append(original.build("-j2"))
        after.append({code: project.build("-j2") for code, project in repaired.items()})

    yield "| Finding | Where | Wall: estimate | Saved | CPU: estimate | Saved |"
    yield "|:--|:--|--:|--:|--:|--:|"
    findings = min(explanations, key=lambda each: each["wall_time"])["findings"]
    misses = []
    for code in repaired:
        finding = next(each for each in findings if each["code"] == code)
        cells = [f"`{code}`", f"`{finding['location']}`"]
        for measure in ("wall", "cpu"):
            whole = min(getattr(timing, measure) for timing in before)
            saved = whole - min(getattr(timings[code], measure) for timings in after)
            estimate = finding[f"{measure}_saving"] / 1e9
            cells += [f"{estimate:.2f} s", f"{saved:.2f} s"]
            is_clear = max(estimate, saved) > LEAST_SHARE * whole
            if is_clear and not saved / 2 <= estimate <= saved * 2:
                misses.append(f"{code} ({measure})")
        yield f"| {' | '.join(cells)} |"
    wall, cpu = min(each.wall for each in before), min(each.cpu for each in before)
    yield f"\nAs it is, the build takes {wall:.1f} s, and {cpu:.1f} s of CPU time."
    if misses:
        raise RuntimeError(f"these estimates are off by more than a factor of two: {misses}")
