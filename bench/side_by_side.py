"""Times the perfkit command beside its peers and beside `cat`, and prints one Markdown table."""

import argparse
import importlib
from pathlib import Path

from timing import Timing, time_in_turns, warm_up
from workbench import Command, Contest, Job, Workbench

HEADING = (
    "| Job | Input | perfkit: wall, CPU, peak | Peer | Peer: wall, CPU, peak "
    "| `cat` wall | Wall ratio | CPU ratio |\n|:--|--:|--:|:--|--:|--:|--:|--:|"
)


def all_jobs() -> list[Job]:
    modules = sorted((Path(__file__).parent / "jobs").glob("[a-z]*.py"))
    return [job for path in modules for job in importlib.import_module(f"jobs.{path.stem}").JOBS]


def files_of(contest: Contest) -> list[Path]:
    found = (file for path in contest.inputs for file in [path, *path.rglob("*")])
    return sorted(file for file in found if file.is_file())


def seconds(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 1 else f"{value:.2f} s"


def describe(timing: Timing) -> str:
    return f"{seconds(timing.wall)}, {seconds(timing.cpu)}, {timing.peak_bytes / 2**20:.0f} MiB"


def table_row(job: Job, bench: Workbench, budget: float) -> str:
    contest = job.prepare(bench)
    files = files_of(contest)
    into_pipe: Command = ["sh", "-c", 'cat -- "$@" | cat >/dev/null', "sh", *files]
    commands = [contest.ours, contest.peer, into_pipe]
    outputs, peaks = zip(*map(warm_up, commands), strict=True)
    if contest.check:
        contest.check(outputs[0])
    ours, peer, cat = time_in_turns(commands, peaks, budget, bench.clear_output)
    cells = [
        job.name,
        f"{sum(file.stat().st_size for file in files) / 1e6:,.0f} MB",
        describe(ours),
        job.peer_name,
        describe(peer),
        seconds(cat.wall),
        f"{peer.wall / ours.wall:.1f}x",
        f"{peer.cpu / ours.cpu:.1f}x",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    jobs = {job.name: job for job in all_jobs()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"default: {' '.join(jobs)}")
    parser.add_argument("--perfkit", type=Path, default="build/release/examples/cli/perfkit")
    parser.add_argument("--folder", type=Path, default="build/bench", help="where inputs are kept")
    parser.add_argument("--seconds", type=float, default=8, help="time to spend on each row")
    parser.add_argument("--large", action="store_true", help="add rows at ten times the size")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(jobs):
        parser.error(f"there is no job '{unknown.pop()}'; choose from {', '.join(jobs)}")

    print(HEADING)
    for name in options.jobs or jobs:
        for scale in (1, 10) if options.large else (1,):
            bench = Workbench(options.perfkit.resolve(), options.folder.resolve(), scale)
            print(table_row(jobs[name], bench, options.seconds), flush=True)


if __name__ == "__main__":
    main()
