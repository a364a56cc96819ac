"""One error in the words of the command and of Python. C and Rust test theirs in their own."""

import pickle

import pytest
from bindings import DEMO, pk


@pytest.fixture
def cut(tmp_path):
    """A damaged profile, whose name looks like a remedy."""
    path = tmp_path / "use --recover.mm_profdata.xz"
    path.write_bytes(DEMO.read_bytes()[:-100])
    return path


def error_of(call, *arguments, **settings):
    with pytest.raises(pk.Error) as raised:
        call(*arguments, **settings)
    return raised.value


def test_a_flag(perfkit, cut):
    printed = perfkit("summarize", cut, status=1).stderr
    assert printed.endswith("; use --recover to read what is left\n")
    error = error_of(pk.open, cut)
    assert str(error).startswith(f"{cut}: ")
    assert str(error).endswith("; pass recover=True to read what is left")
    assert pickle.loads(pickle.dumps(error)).remedies == (pk.Remedy("recover", ""),)


def test_a_limit(perfkit):
    printed = perfkit("summarize", DEMO, "--limit", "unpacked_bytes=10", status=1).stderr
    assert printed.endswith("raise it with --limit unpacked_bytes=N\n")
    error = error_of(pk.open, DEMO, limits={"unpacked_bytes": 10})
    assert str(error).endswith('raise it with limits={"unpacked_bytes": N}')
    assert error.remedies == (("limits", "unpacked_bytes=N"),)


def test_a_wrong_call_names_the_keyword_and_no_c_function():
    error = error_of(pk.open(DEMO).write_trace, "/dev/null", format="svg")
    assert str(error) == "`format` is 'svg', and must be one of: chrome, perfetto"
    assert error.remedies == (("format", ""),)


def test_a_store_does_not_advise_recovering(cut, tmp_path):
    id = pk.ProfileId("1", "syn", "check", "full", collection=1)
    error = error_of(pk.Store(tmp_path / "store").put, id, cut)
    assert str(error).endswith("; only a whole profile is stored")
    assert error.remedies == ()


def test_a_diagnostic_has_the_commands_words(perfkit, cut):
    [skipped] = pk.open(cut, DEMO).summary().diagnostics
    assert skipped.message.endswith("; use --recover to read what is left")
    assert [skipped._asdict()] == perfkit.json("summarize", cut, DEMO)["diagnostics"]


def test_an_error_that_quotes_a_diagnostic(cut):
    error = error_of(pk.open(cut, cut.read_bytes()).summary)
    assert str(error).startswith("none of the 2 profiles can be read; skipped ")
    assert str(error).endswith("; pass recover=True to read what is left")


def test_a_refused_gate(cut):
    error = error_of(pk.open(DEMO).diff, pk.open(cut, DEMO), fail_above=5)
    assert "the gate cannot judge" in str(error)
    assert "; pass recover=True to read what is left" in str(error)


def test_a_saved_summary():
    saved = pk.open(DEMO).summary().to_text("json").encode()
    assert str(error_of(pk.open, saved)).endswith("no events to show, and opens with open_set")
    error = error_of(pk.open_set(saved).summary, by="item")
    assert str(error).endswith('; pass by="label", or the profiles themselves')
    assert error.remedies == (("by", "label"),)


@pytest.mark.parametrize(
    ("form", "keyword", "value", "words"),
    [
        ("advice", "skip_bad", "", "pass skip_bad=True"),
        ("setting", "removed", "", "removed=[...]"),
        ("setting", "variables", "work=FOLDER", 'variables={"work": FOLDER}'),
        ("name", "delete_inputs", "false", "`delete_inputs`"),
        ("turned_off", "native", "", "native=False"),
    ],
)
def test_each_form_in_python(form, keyword, value, words):
    option = pk._abi.OPTIONS[keyword][0]
    assert pk._remedies.worded(pk._abi.REMEDIES[form], option, value) == (words, (keyword, value))
