"""What every command shares: its version, wrong calls, and flags that cannot go together."""

import pytest
from harness import SOURCE


def test_version(perfkit):
    assert perfkit("--version").stdout.startswith("perfkit 0.")


def test_unknown_command_is_a_wrong_call(perfkit):
    result = perfkit("summarise", status=2)
    assert "there is no command 'summarise'" in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("bolt merge in -o - --json", "no result is printed"),
        ("bolt merge in -o out --fold-above 1M", "needs a COMMAND"),
        ("valgrind run -o run --dry-run --json -- true", "shell text only"),
        (
            "store summary --artifact a --benchmark b --profile opt --scenario full --site "
            "--format csv",
            "JSON only",
        ),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(perfkit, call, said):
    assert said in perfkit(*call.split(), status=2).stderr


def test_an_aggregate_tells_scripts_of_one_run_and_of_the_rows_left_out(perfkit):
    recording = SOURCE / "examples/demo/recording.mm_profdata.xz"
    rows = perfkit.json("aggregate", recording)["query_data"]
    top = perfkit.json("aggregate", recording, "--top", len(rows) - 1)
    assert [each["code"] for each in top["diagnostics"]] == ["single_run"]
    assert top["remainder"]["self_time"]["median"] == rows[-1]["self_time"]["median"]
    assert perfkit.json("diff", recording, recording)["diagnostics"] == []
