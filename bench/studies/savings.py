"""Follows each piece of advice on examples/bookshop, and times what it really saves."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from studies.cargo import Project
from workbench import SOURCE, Workbench, run

# Other load only ever adds time, so the quickest of these builds counts.
ROUNDS = 7
# Each is named after the finding that it answers.
REPAIRS = sorted((Path(__file__).parent / "repairs").glob("*.patch"))
# Of the whole build. A smaller saving is lost in the noise of timing it.
LEAST_SHARE = 0.05


def copy_of_shop(bench: Workbench, name: str, repair: Path | None = None) -> Project:
    folder = bench.folder / "bookshop" / name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SOURCE / "examples/bookshop", folder, ignore=shutil.ignore_patterns("target"))
    if repair:
        run("patch", "-p1", "-i", repair, cwd=folder)
    return Project(bench, folder)


def table(bench: Workbench) -> Iterator[str]:
    shop = copy_of_shop(bench, "as-it-is")
    repaired = {repair.stem: copy_of_shop(bench, repair.stem, repair) for repair in REPAIRS}
    explanations, before, after = [], [], []
    for _ in range(ROUNDS):
        shop.build("-j2", record=["--items"])
        explanations.append(shop.ask("explain"))
        before.append(shop.build("-j2"))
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
