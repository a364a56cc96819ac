"""What the tests of the Python package and the crate share. They use the built library."""

import os
import sys

from harness import BUILD, SOURCE, missing, run

LIBRARY = BUILD / "capi/libperfkit-c.so.1"
DEMO = SOURCE / "examples/demo/recording.mm_profdata.xz"
PYTHON_ENV = {"PERFKIT_LIBRARY": str(LIBRARY), "PYTHONPATH": str(SOURCE / "capi/python")}

if not LIBRARY.exists():
    missing(LIBRARY)
os.environ["PERFKIT_LIBRARY"] = str(LIBRARY)
sys.path.insert(0, PYTHON_ENV["PYTHONPATH"])

# Under a short name, since `perfkit` is the fixture that runs the command.
import perfkit as pk  # noqa: E402

__all__ = ["DEMO", "LIBRARY", "PYTHON_ENV", "costliest_lines", "pk", "python", "self_times"]


def python(*words, env=None, **options):
    return run(sys.executable, *words, env=PYTHON_ENV | (env or {}), **options)


def self_times(summary):
    """By label, from the command's JSON."""
    times = {row["label"]: row["self_time"] for row in summary["query_data"]}
    return {label: time["secs"] * 10**9 + time["nanos"] for label, time in times.items()}


def costliest_lines(times):
    """As the examples print the first five."""
    ranked = sorted(times.items(), key=lambda pair: -pair[1])
    return [f"{time / 1e6:10.2f} ms  {label}" for label, time in ranked[:5]]
