"""Every byte that the command gives for fixed inputs, so that reshaping the code changes none.

pinned/ has a digest for each call. After a change that is meant to alter an output, check the new
output by hand, and run these tests with PERFKIT_REPIN=1 and PERFKIT_SLOW_TESTS=1.
"""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from harness import SOURCE

PINS = Path(__file__).parent / "pinned"
GROUPINGS = ["label", "item", "module", "crate", "thread"]


def calls_on_events(profile):
    yield from (f"summarize {profile} --json --by {by}" for by in GROUPINGS)
    yield f"summarize {profile}"
    yield from (f"render {view} {profile} -o-" for view in ("folded", "schedule", "report"))


def calls_on_pair(base, change):
    yield from (f"diff {base} {change} --json --by {by}" for by in ("label", "item"))
    yield f"diff {base} {change} --fail-above 1"
    yield f"aggregate {base} {change} --json"
    yield from (f"render {view} {change} --base {base} -o-" for view in ("flamegraph", "report"))


def calls_on_costs(costs):
    yield from (f"valgrind report {costs}", f"valgrind report {costs} --json")
    yield f"render folded {costs} -o-"


def check_pins(perfkit, name, calls):
    digests = {}
    for call in calls:
        done = perfkit(*call.split(), status=None, text=False)
        output = b"%d\0%b\0%b" % (done.returncode, done.stdout, done.stderr)
        digests[call] = hashlib.sha256(output).hexdigest()[:16]
    pins = PINS / f"{name}.txt"
    if os.environ.get("PERFKIT_REPIN"):
        pins.write_text("".join(f"{digest} {call}\n" for call, digest in digests.items()))
    pinned = dict(line.split(" ", 1)[::-1] for line in pins.read_text().splitlines())
    assert [call for call in digests | pinned if digests.get(call) != pinned.get(call)] == []


def test_the_projects_own_inputs(perfkit, tmp_path):
    shutil.copytree(SOURCE / "tests/releases/0.1.0", tmp_path, dirs_exist_ok=True)
    shutil.copy(SOURCE / "examples/demo/recording.mm_profdata.xz", tmp_path)
    (tmp_path / "set").mkdir()
    for file in ("demo.mm_profdata", "recording.mm_profdata.xz"):
        shutil.copy(tmp_path / file, tmp_path / "set")
    (tmp_path / "set/cut.mm_profdata").write_bytes(b"MMPD\x09\0\0\0\0\xff")

    calls = [
        *(call for name in ("demo", "set", "summary.json") for call in calls_on_events(name)),
        *calls_on_pair("demo", "recording"),
        *calls_on_pair("summary.json", "set"),
        *calls_on_costs("base"),
        "summarize items.json --by item",
        "valgrind compare base new --json",
        "events demo --nesting --format csv",
        "render trace set -o-",
        "render trace set --format perfetto -o-",
    ]
    check_pins(perfkit, "own", calls)


@pytest.mark.skipif(not os.environ.get("PERFKIT_SLOW_TESTS"), reason="needs PERFKIT_SLOW_TESTS=1")
def test_the_corpus(perfkit, corpus, tmp_path):
    for folder in ("selfprofile", "callgrind"):
        (tmp_path / folder).symlink_to(corpus / folder)

    def names(pattern):
        return sorted(str(path.relative_to(corpus)) for path in corpus.glob(pattern))

    profiles = [*names("selfprofile/*.mm_profdata.*"), *names("selfprofile/odd/*")]
    calls = [
        *(call for profile in profiles for call in calls_on_events(profile)),
        *(f"summarize {odd} --json --recover" for odd in names("selfprofile/odd/*")),
        *calls_on_pair("selfprofile/incr-full", "selfprofile/incr-patched"),
        *calls_on_pair("selfprofile/v8-args", "selfprofile/args"),
        *(call for costs in names("callgrind/*.out") for call in calls_on_costs(costs)),
    ]
    check_pins(perfkit, "corpus", calls)
