"""Times the perfkit command beside its peers and beside `cat`, and prints Markdown tables."""

import argparse
import importlib
from collections.abc import Iterator
from pathlib import Path

from studies import history, projects, savings
from timing import Timing, first_run, time_in_turns
from workbench import Command, Contest, Job, Workbench

HEADING = (
    "| Job | Input | perfkit: wall, CPU, peak | Peer | Peer: wall, CPU, peak "
    "| `cat`: wall, CPU, peak | Wall ratio | CPU ratio | Growth |\n"
    "|:--|--:|--:|:--|--:|--:|--:|--:|--:|"
)
STUDIES = {
    "savings": savings.bookshop,
    "savings-cxx": savings.weather,
    "projects": projects.table,
    "waiting": projects.waiting,
    "overhead": projects.overhead,
    "changes": history.changes,
    "long-history": history.scale,
}


def all_jobs() -> list[Job]:
    modules = sorted((Path(__file__).parent / "jobs").glob("[a-z]*.py"))
    return [job for path in modules for job in importlib.import_module(f"jobs.{path.stem}").JOBS]


def files_of(contest: Contest) -> list[Path]:
    found = (file for path in contest.inputs for file in [path, *path.rglob("*")])
    return sorted(file for file in found if file.is_file())


def seconds(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 1 else f"{value:.2f} s"


def describe(timing: Timing) -> str:
    wall = f"{seconds(timing.wall)} ± {timing.spread:.0%}"
    return f"{wall}, {seconds(timing.cpu)}, {timing.peak_bytes / 2**20:.0f} MiB"


def race(contest: Contest, bench: Workbench, budget: float) -> tuple[Timing, Timing, Timing]:
    """Gives the timings of perfkit, the peer and `cat`."""
    into_pipe: Command = ["sh", "-c", 'cat -- "$@" | cat >/dev/null', "sh", *files_of(contest)]
    # `cat` goes first, and leaves the input in the page cache.
    cat, ours, peer = map(first_run, [into_pipe, contest.ours, contest.peer])
    if contest.check:
        contest.check(ours.output)
    time_in_turns([ours, peer, cat], budget, bench.clear_output)
    return ours, peer, cat


def table_rows(job: Job, benches: list[Workbench], budget: float) -> Iterator[str]:
    """A row for each size. Growth is perfkit's wall time over that of the first row."""
    first_wall = None
    for bench in benches:
        contest = job.prepare(bench)
        ours, peer, cat = race(contest, bench, budget)
        cells = [
            job.name,
            f"{sum(file.stat().st_size for file in files_of(contest)) / 1e6:,.0f} MB",
            describe(ours),
            job.peer_name,
            describe(peer),
            describe(cat),
            f"{peer.wall / ours.wall:.1f}x",
            f"{peer.cpu / ours.cpu:.1f}x",
            f"{ours.wall / first_wall:.1f}x" if first_wall else "",
        ]
        first_wall = first_wall or ours.wall
        yield f"| {' | '.join(cells)} |"


def main() -> None:
    jobs = {job.name: job for job in all_jobs()}
    names = [*jobs, *STUDIES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"default: {' '.join(names)}")
    parser.add_argument("--perfkit", type=Path, default="build/release/examples/cli/perfkit")
    parser.add_argument("--folder", type=Path, default="build/bench", help="where inputs are kept")
    parser.add_argument("--seconds", type=float, default=8, help="time to spend on each row")
    parser.add_argument("--quick", action="store_true", help="no rows at ten times the size")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(names):
        parser.error(f"there is no job '{unknown.pop()}'; choose from {', '.join(names)}")

    perfkit, folder = options.perfkit.resolve(), options.folder.resolve()
    chosen = options.jobs or names
    if set(chosen) & set(jobs):
        print(HEADING)
    for name in filter(jobs.__contains__, chosen):
        scales = [1] if options.quick or not jobs[name].has_large_row else [1, 10]
        benches = [Workbench(perfkit, folder, scale) for scale in scales]
        for row in table_rows(jobs[name], benches, options.seconds):
            print(row, flush=True)
    for name in filter(STUDIES.__contains__, chosen):
        print()
        for row in STUDIES[name](Workbench(perfkit, folder, 1)):
            print(row, flush=True)


if __name__ == "__main__":
    main()
