"""What each release stored and printed, which every later one must still read and print.

A folder of tests/releases holds files as that release wrote them, `commands.txt` with each command
and its flags, and `calls.jsonl` with calls on those files and the JSON that they gave. Where the
values depend on the machine, a call has `keys_only`.
"""

import json
import shlex
import shutil

import pytest
from harness import SOURCE, flags_of

RELEASES = sorted((SOURCE / "tests/releases").iterdir())
CALLS = [
    pytest.param(release, call, id=f"{release.name} {call['call']}")
    for release in RELEASES
    for call in map(json.loads, (release / "calls.jsonl").read_text().splitlines())
]


def lost(old, new, keys_only=False, at=""):
    """The places where `new` does more than add keys to `old`. Messages may be reworded."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{at}.{key}"
            elif key != "message":
                yield from lost(old[key], new[key], keys_only, f"{at}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and (keys_only or len(old) == len(new)):
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from lost(*pair, keys_only, f"{at}[{index}]")
    elif old != new and (not keys_only or isinstance(old, dict | list)):
        yield at


def test_the_check_allows_only_additions():
    old = {"rows": [{"a": 1, "b": 2}], "more": [1]}
    assert list(lost(old, {"rows": [{"a": 1, "b": 2, "c": 3}], "more": [1], "new": 0})) == []
    changed = {"rows": [{"a": 5}], "more": []}
    assert list(lost(old, changed)) == [".rows[0].a", ".rows[0].b", ".more"]
    assert list(lost(old, changed, keys_only=True)) == [".rows[0].b"]


@pytest.mark.parametrize(("release", "call"), CALLS)
def test_its_files_give_the_same_answers(perfkit, tmp_path, release, call):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    printed = perfkit.json(*shlex.split(call["call"]))
    assert list(lost(call["printed"], printed, call.get("keys_only", False))) == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_its_commands_and_flags_remain(release):
    for line in (release / "commands.txt").read_text().splitlines():
        command, flags = line.split(": ")
        assert set(flags.split()) - flags_of(command) == set(), command


@pytest.mark.parametrize(
    ("file", "call"),
    [
        ("summary.json", "summarize summary.json"),
        ("base/valgrind-run.json", "valgrind report base"),
    ],
)
def test_a_later_format_is_refused(perfkit, tmp_path, file, call):
    shutil.copytree(RELEASES[0], tmp_path, dirs_exist_ok=True)
    stored = json.loads((tmp_path / file).read_text())
    (tmp_path / file).write_text(json.dumps(stored | {"format_version": 1000}))
    assert "use a newer perfkit" in perfkit(*call.split(), status=1).stderr
