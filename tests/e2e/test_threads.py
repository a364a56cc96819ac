"""The number of threads changes no byte of a result."""

import random

import pytest
from made_profile import MadeProfile
from pgo_programs import build_c, record, write


def output_with(perfkit, threads, *words):
    return perfkit(*words, f"-j{threads}", text=False).stdout


@pytest.fixture(scope="module")
def long_profile(tmp_path_factory):
    """Enough events for several threads to read."""
    rng = random.Random(9)
    profile = MadeProfile('{"start_time":1,"process_id":2,"cmd":"rustc --crate-name demo "}')
    kind = profile.string("Query")
    labels = [profile.string(f"query_{number}") for number in range(20)]
    labels += [profile.string(labels[n], f"\x1edemo::query_{n}::f") for n in range(20)]
    for start in range(0, 350_000_000, 10_000):
        thread = rng.randrange(3)
        profile.event(
            kind, rng.choice(labels), thread, start + 1000, start + rng.randint(1000, 9000)
        )
        profile.event(kind, rng.choice(labels), thread, start, start + 9000)
    return profile.write(tmp_path_factory.mktemp("long") / "long")


@pytest.mark.parametrize(
    "words",
    [
        *(["summarize", "--json", f"--by={by}"] for by in ("label", "item", "module")),
        *(["render", view, "-o-"] for view in ("folded", "trace")),
    ],
    ids=" ".join,
)
def test_one_profile(perfkit, long_profile, words):
    alone = output_with(perfkit, 1, *words, long_profile)
    assert b"query_19" in alone
    assert output_with(perfkit, 4, *words, long_profile) == alone


@pytest.mark.parametrize("threads", [1, 4])
def test_an_error_of_the_thread_that_writes_is_the_commands(perfkit, long_profile, threads):
    words = ["render", "trace", long_profile, "-o", "/dev/full", f"-j{threads}"]
    assert "No space left on device" in perfkit(*words, status=1).stderr


@pytest.mark.parametrize("by", ["label", "item", "module"])
def test_a_set_of_profiles(perfkit, tmp_path, by):
    rng = random.Random(5)
    for crate in range(12):
        profile = MadeProfile(f'{{"start_time":1,"process_id":2,"cmd":"x --crate-name c{crate} "}}')
        kind = profile.string("Query")
        for start in range(0, rng.randrange(1000, 100_000), 100):
            name = f"query_{rng.randrange(9)}\x1ec{crate}::m{rng.randrange(3)}::f{rng.randrange(9)}"
            profile.event(kind, profile.string(name), 0, start, start + rng.randrange(100))
        profile.write(tmp_path / f"{crate}.mm_profdata")
    words = ["summarize", ".", "--json", f"--by={by}"]
    alone = output_with(perfkit, 1, *words)
    assert (b"query_8" if by == "label" else b"c11::m") in alone
    assert output_with(perfkit, 4, *words) == alone


def test_raw_profiles(perfkit, tmp_path):
    for name in ("one", "other"):
        (tmp_path / name).mkdir()
        app = build_c(
            tmp_path / name, "-fprofile-generate", f"-Wl,--build-id=0x{name.encode().hex()}"
        )
        record(app, tmp_path / "raw", range(1, 200, 17))
    cut = sorted((tmp_path / "raw").iterdir())[7]
    cut.write_bytes(cut.read_bytes()[:-20])
    words = ["pgo", "merge", "raw", "--skip-bad", "-o-"]
    assert output_with(perfkit, 4, *words) == output_with(perfkit, 1, *words) != b""


def test_bolt_profiles(perfkit, tmp_path):
    rng = random.Random(4)
    lines = [f"1 main {place:x} 1 f/1 0 1 {place}\n" for place in range(1, 300)]
    for number in range(24):
        write(tmp_path / f"runs/{number}", "".join(rng.sample(lines, 250)))
    words = ["bolt", "merge", "runs", "--skip-bad", "-o-"]
    alone = output_with(perfkit, 1, *words)
    assert alone.count(b"\n") == len(lines)
    write(tmp_path / "runs/13-bad", lines[0] + "1 main")
    assert output_with(perfkit, 4, *words) == alone
