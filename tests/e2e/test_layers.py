"""The check of ./dev lint on layers and dialects, on small trees that each break one rule."""

import sys

import pytest
from harness import SOURCE, run

DIALECT = "lib/analysis/dialects/rustc/dialect.cc"


def check(folder, file, line, status):
    files = {DIALECT: 'auto label = "made_up_query";', "lib/base/status.h": "", file: line}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
    return run(sys.executable, SOURCE / "scripts/check_layers.py", cwd=folder, status=status).stderr


@pytest.mark.parametrize(
    ("file", "line", "fault"),
    [
        ("lib/base/io/a.cc", '#include "model/percent.h"', "model comes after base"),
        ("lib/parsers/a.h", '#include "perfkit/analysis/diff.h"', "analysis comes after parsers"),
        ("lib/storage/a.cc", '#include "perfkit/cargo/record.h"', "record comes after storage"),
        ("lib/analysis/summary/a.cc", '#include "analysis/build/findings.h"', "build comes after"),
        ("include/perfkit/model/a.h", '#include "perfkit/render/trace.h"', "render comes after"),
        ("include/perfkit/model/a.h", '#include "base/status.h"', "public ones only"),
        ("capi/a.cc", '#include "base/status.h"', "public headers only"),
        ("lib/render/a.cc", '#include "parsers/measureme/format.h"', "for parsers/ alone"),
        ("lib/render/a.cc", '#include "analysis/dialects/rustc/paths.h"', "dialects/ alone"),
        ("lib/novel/a.cc", "", "not among the layers"),
        ("lib/render/a.cc", 'Find("made_up_query");', "a compiler's label"),
        ("lib/analysis/dialects/dialect.cc", 'Find("mir_borrowck");', "a compiler's label"),
    ],
)
def test_a_broken_rule_is_named(tmp_path, file, line, fault):
    said = check(tmp_path, file, line, status=1)
    assert said.startswith(file)
    assert fault in said


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("lib/render/a.cc", '#include "analysis/build/findings.h"'),
        ("lib/analysis/summary/a.cc", '#include "perfkit/analysis/summarize.h"'),
        ("lib/render/a.cc", 'int a;  // Such as "mir_borrowck".'),
        ("lib/analysis/dialects/rustc/items.cc", 'Find("mir_borrowck");'),
    ],
)
def test_what_keeps_the_rules_passes(tmp_path, file, line):
    assert check(tmp_path, file, line, status=0) == ""
