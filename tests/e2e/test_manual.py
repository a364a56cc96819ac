"""The README and docs/ against the product.

A `console` or `pycon` block is run, and must print what it shows; a line of "..." stands for any
lines. A block of C, C++ or Rust quotes a program in examples/, unless it has its own #include and
so can be compiled. Wherever a perfkit command is named, it and its flags must exist.
"""

import functools
import os
import re
import shlex
from typing import NamedTuple

import pytest
from bindings import LIBRARY, python
from harness import BUILD, COMMAND, SOURCE, commands, flags_of, need, need_module, run

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


class Block(NamedTuple):
    page: str
    line: int
    language: str
    text: str


def blocks(*languages):
    return [
        Block(page.name, text.count("\n", 0, found.start()) + 1, *found.groups())
        for page in PAGES
        for text in [page.read_text()]
        for found in FENCE.finditer(text)
        if found[1] in languages
    ]


def each_block(*languages):
    found = blocks(*languages)
    assert found
    return pytest.mark.parametrize("block", found, ids=lambda block: f"{block.page}:{block.line}")


each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def checkout(tmp_path):
    """An empty folder, but for the checkout's examples."""
    (tmp_path / "examples").symlink_to(SOURCE / "examples")
    return tmp_path


@each_block("console")
def test_a_session_prints_what_it_shows(block, checkout):
    lines = block.text.splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    assert not re.search("://|sudo", script), "this block is run, so make it an `sh` block"
    env = {
        "PATH": f"{COMMAND.parent}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": BUILD / "meson-uninstalled",
        "LD_LIBRARY_PATH": LIBRARY.parent,
    }
    printed = run("bash", "-ec", f"exec 2>&1\n{script}", cwd=checkout, env=env).stdout
    shown = [line for line in lines if not line.startswith("$ ")]
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown)
    assert re.fullmatch(pattern, printed), printed


def test_the_python_sessions_print_what_they_show(checkout):
    need_module("duckdb"), need_module("polars")
    assert {block.page for block in blocks("pycon", "python")} == {"python.md"}
    tried = python("-m", "doctest", "-v", SOURCE / "docs/python.md", cwd=checkout)
    assert "Test passed" in tried.stdout


@each_block("c", "cpp", "rust")
def test_code_compiles(block):
    if "#include" in block.text:
        words = ["-std=c++20", "-fsyntax-only", "-I", SOURCE / "include", "-xc++", "-"]
        run(need("c++"), *words, input=block.text)
        return
    suffix = {"c": "c", "cpp": "cc", "rust": "rs"}[block.language]
    programs = (SOURCE / "examples" / block.language).rglob(f"*.{suffix}")
    quote = " ".join(block.text.split())
    assert any(quote in " ".join(path.read_text().split()) for path in programs)


def test_the_recipes_pass_a_dry_run(perfkit, tmp_path):
    need("cargo")
    first, *parts = [block.text for block in blocks("toml") if block.page == "recipes.md"]
    for text, planned in [(first, "training-input.txt"), ("\n".join(parts), "--target arm64")]:
        (tmp_path / "pgo.toml").write_text(text)
        assert planned in perfkit("pgo", "generate", "pgo.toml", "--dry-run").stdout


def calls_on(page):
    """The words after each "perfkit" that starts a command in a shell or in `code`."""
    text = page.read_text()
    shell = "\n".join(found[2] for found in FENCE.finditer(text) if found[1] in ("sh", "console"))
    calls = re.findall(r"(?:^|[;$] |=\S+ )perfkit ([^;|\n]*)", shell, re.M)
    calls += re.findall(r"`perfkit ([^`]*)`", FENCE.sub("", text))
    return [shlex.split(call.split(" -- ")[0], comments=True) for call in calls]


@each_page
def test_commands_and_flags_exist(page):
    for words in calls_on(page):
        if not words[0][0].islower():  # Such as "--help", or "COMMAND".
            continue
        named = [name for name in commands() if all(map(str.__eq__, name.split(), words))]
        assert named, words
        used = {found[0] for word in words if (found := re.match(r"--?[a-z][\w-]*", word))}
        assert used <= flags_of(named[0]), words


@functools.cache
def anchors_on(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    titles = [re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings]
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def links_on(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text()))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in links_on(page):
        assert target.exists()
        assert not anchor or anchor in anchors_on(target), f"{target.name}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links_on(PAGES[0])} == set()
