"""Events into a Polars frame: through Arrow from the Python package, beside the command's CSV.

Both times include starting Python and importing Polars.
"""

import sys
from dataclasses import replace
from pathlib import Path

from profiles import profile
from workbench import SOURCE, Contest, Job, Workbench, run

# The usual profile has about 0.4 million events.
COPIES = 10

THROUGH_ARROW = """
import perfkit, polars, sys
events = perfkit.open(sys.argv[1]).events()
assert len(polars.DataFrame(events)) >= 4_000_000
"""
THROUGH_CSV = """
import polars, subprocess, sys
text = subprocess.check_output([sys.argv[2], "events", "--nesting", "--format=csv", sys.argv[1]])
assert len(polars.read_csv(text)) >= 4_000_000
"""


def install_polars(folder: Path) -> None:
    pins = SOURCE / "scripts/requirements-test.txt"
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/python", "-m", "pip", "install", "-q", "--constraint", pins, "polars")


def contest(bench: Workbench) -> Contest:
    path = profile(replace(bench, scale=COPIES))
    python = bench.made_once("polars", install_polars) / "bin/python"
    library = bench.perfkit.parents[2] / "capi/libperfkit-c.so.1"
    variables = f"PYTHONPATH={SOURCE / 'capi/python'}", f"PERFKIT_LIBRARY={library}"
    return Contest(
        inputs=[path],
        ours=["env", *variables, python, "-c", THROUGH_ARROW, path],
        peer=[python, "-c", THROUGH_CSV, path, bench.perfkit],
    )


JOBS = [Job("events-to-polars", "perfkit events + read_csv", contest, has_large_row=False)]
