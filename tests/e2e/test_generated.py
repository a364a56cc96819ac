"""The files that come from capi/options.toml and perfkit.h."""

import re
import shutil
import sys
import tomllib

from harness import SOURCE, run


def generate(top, *words, **options):
    return run(sys.executable, "-B", "-m", "scripts.generate", *words, cwd=top, **options)


def text_of(folder, pattern):
    return "".join(path.read_text() for path in (SOURCE / folder).rglob(pattern))


def test_none_is_stale():
    assert generate(SOURCE, "--check").stderr == ""


def test_one_line_gives_every_language_an_option(tmp_path):
    for folder in "capi", "include", "scripts":
        shutil.copytree(SOURCE / folder, tmp_path / folder, ignore=shutil.ignore_patterns("target"))
    table = tmp_path / "capi/options.toml"
    line = 'nap_ms = { number = 999, type = "duration", python = "Record", doc = "A rest." }\n'
    table.write_text(table.read_text().replace("[options.record]\n", f"[options.record]\n{line}"))
    assert "run ./dev generate" in generate(tmp_path, "--check", status=1).stderr

    generate(tmp_path)
    for name, text in {
        "include/perfkit/perfkit.h": "A rest. */\n  PERFKIT_OPTION_NAP_MS = 999,",
        "capi/option_table.h": '{PERFKIT_OPTION_NAP_MS, "nap_ms", OptionType::kInteger}',
        "capi/python/perfkit/_abi.py": '"nap": (999, "duration")',
        "capi/python/perfkit/options.py": "A rest.\n    nap: float | None",
        "capi/rust/src/settings.rs": "A rest.\n    pub fn nap(self, value: Duration)",
        "capi/rust/src/options/calls.rs": "impl Reads<PERFKIT_OPTION_NAP_MS> for Record {}",
        "capi/rust/sys/src/lib.rs": "pub const PERFKIT_OPTION_NAP_MS: i32 = 999;",
    }.items():
        assert text in (tmp_path / name).read_text()

    table.write_text(table.read_text().replace("number = 999", "number = 100"))
    assert "shares its number" in generate(tmp_path, status=1).stderr


def test_the_librarys_remedies_name_options_of_the_table():
    groups = tomllib.loads((SOURCE / "capi/options.toml").read_text())["options"]
    named = set(re.findall(r'remedy::\w+\(\s*"(\w+)"', text_of("lib", "*.cc")))
    assert "recover" in named
    assert named <= {name for group in groups.values() for name in group}


def test_the_safe_crate_reaches_every_function_and_setting():
    declared = re.findall(
        r"pub (?:fn|const) (perfkit_\w+|PERFKIT_OPTION_\w+)", text_of("capi/rust/sys/src", "*.rs")
    )
    unused = set(declared) - set(re.findall(r"\w+", text_of("capi/rust/src", "*.rs")))
    # A Vec is the sink in memory, ProfileSet::open takes two steps, table_new is for pickles, and
    # an error's message is put together from its parts.
    needless = "sink_to_memory", "sink_bytes", "set_open", "table_new", "error_message"
    in_their_own_crate = "mark_begin", "mark_end"
    assert unused == {f"perfkit_{name}" for name in needless + in_their_own_crate}
