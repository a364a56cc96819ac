"""docs/json.md against what the command prints.

A heading names its commands in `code`. A printed key must be in `code` in that section, or in a
section of the same page that it links to.
"""

import re
import shlex
import shutil

import pytest
from harness import SOURCE, commands, flags_of, need
from pgo_recipes import c_recipe

PAGE = (SOURCE / "docs/json.md").read_text()
SECTIONS = dict(re.findall(r"^#+ ([^\n]*)\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S))

ID = "--artifact 1.95.0 --benchmark demo --profile opt --scenario full"
STORED = f"store {ID} --target x86_64-unknown-linux-gnu"
# They run in a copy of tests/releases/0.1.0.
CALLS = {
    "explain": ["examples/bookshop/recorded", "demo.mm_profdata"],
    "summarize": ["demo.mm_profdata --top 1", "demo.mm_profdata --by item", "items.json --by item"],
    "diff": [
        "demo.mm_profdata summary.json --top 1 --fail-above 500",
        "demo.mm_profdata items.json --by item",
    ],
    "aggregate": ["demo.mm_profdata summary.json --top 1"],
    "events": ["demo.mm_profdata --nesting"],
    "store put": [f"kept demo.mm_profdata {ID} --collection 1"],
    "store list": ["store"],
    "store summary": [STORED],
    "store summary --site": [STORED],
    "valgrind report": ["base"],
    "valgrind compare": ["base new --fail-above 500"],
    "bolt merge": ["run.fdata merged.fdata -o sum.fdata"],
    "doctor": [""],
}
TESTED_BELOW = re.compile(r"history |pgo |valgrind run")


def in_code(text):
    return re.findall(r"`([^`]*)`", text)


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def documented_keys(command):
    anchors = ["version-and-warnings"]
    anchors += [anchor_of(heading) for heading in SECTIONS if command in in_code(heading)]
    assert len(anchors) == 2, f"docs/json.md needs one section for `{command}`"
    texts = {anchor_of(heading): text for heading, text in SECTIONS.items()}
    for anchor in anchors:  # The list grows as links are met.
        anchors += set(re.findall(r"\]\(#(.*?)\)", texts[anchor])) - set(anchors)
    return {word.removesuffix("[]") for anchor in anchors for word in in_code(texts[anchor])}


def keys_in(value):
    """All of them, but for the names of a recipe's variables and of Valgrind's events."""
    if isinstance(value, list):
        return {key for each in value for key in keys_in(each)}
    if not isinstance(value, dict) or "Ir" in value:
        return set()
    return set(value) | keys_in([each for key, each in value.items() if key != "variables"])


@pytest.fixture
def check(perfkit, tmp_path):
    """Runs a command, checks its keys, and returns them."""
    shutil.copytree(SOURCE / "tests/releases/0.1.0", tmp_path, dirs_exist_ok=True)
    (tmp_path / "examples").symlink_to(SOURCE / "examples")

    def check(command, arguments):
        keys = keys_in(perfkit.json(*command.split(), *shlex.split(arguments)))
        assert keys
        assert keys - documented_keys(command) == set(), f"docs/json.md lacks these of `{command}`"
        return keys

    return check


def test_every_command_with_json_has_a_section_and_a_test():
    with_json = [command for command in commands() if "--json" in flags_of(command)]
    assert with_json
    for command in with_json:
        documented_keys(command)
        assert command in CALLS or TESTED_BELOW.match(command), f"add `{command}` to CALLS"


@pytest.mark.parametrize("command", CALLS)
def test_keys_are_listed(check, command):
    for arguments in CALLS[command]:
        check(command, arguments)


def test_the_keys_of_a_history_are_listed(check):
    for time, counts in enumerate(["base", "base", "base", "new"], 1):
        check("history add", f"kept {counts} --commit c{time} --branch main --time {time}")
    assert "difference" in check("history check", "kept base --base c4 --commit c5")
    assert "difference" in check("history diff", "kept c1 c4")
    assert "one_commit" in check("history show", "kept")
    check("history prune", "kept --keep 1")


def test_the_keys_of_a_valgrind_run_are_listed(check):
    need("valgrind")
    assert "values" in check("valgrind run", f"-o counts --repeat 2 -- {need('true')}")


def test_the_keys_of_pgo_are_listed(check, tmp_path):
    more = '[benchmark]\nrun = "{program} 1000"\n[publish]\nstore = "published"\n'
    recipe = c_recipe(tmp_path, more).name
    assert "plan" in check("pgo run", f"{recipe} --dry-run")
    assert "raw_bytes" in check("pgo generate", recipe)
    assert "median_ratio" in check("pgo benchmark", recipe)
    check("pgo publish", recipe)

    profile = "work/app.profdata"
    check("pgo merge", f"{profile} -o again.profdata --compiler clang-22")
    check("pgo show", profile)
    for name, function_hash in [("old", 1), ("new", 2)]:
        (tmp_path / f"{name}.proftext").write_text(f":ir\nmain\n{function_hash}\n1\n5\n")
    assert "reason" in check("pgo compare", "old.proftext new.proftext --max-stale 100")

    c_recipe(tmp_path, use_profile="again.profdata", max_stale=100)
    assert "stale" in check("pgo generate", recipe)
