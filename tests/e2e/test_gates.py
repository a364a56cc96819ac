"""The verdicts of gates, through the command and through the C ABI."""

import json
import re
import shutil

import pytest
from bindings import pk
from harness import SOURCE

RELEASE = SOURCE / "tests/releases/0.1.0"
CODES = dict(
    re.findall(
        r'^ +\{"(\w+)"(?:, Doubt::k(\w+).*)?\},$',
        (SOURCE / "lib/model/diagnostic_codes.h").read_text(),
        re.M,
    )
)
EFFECTS = {
    "": "",
    "OtherCause": "cannot pass",
    "NotComparable": "refused",
    "MissingEvidence": "refused",
}


def duration(seconds):
    return dict(zip(("secs", "nanos"), divmod(round(seconds * 10**9), 10**9), strict=True))


def save_runs(folder, *seconds, diagnostics=()):
    folder.mkdir()
    for number, each in enumerate(seconds):
        summary = {
            "query_data": [{"label": "typeck", "self_time": duration(each)}],
            "artifact_sizes": [{"label": "cgu_instructions", "value": 1000}],
            "total_time": duration(each),
            "diagnostics": list(diagnostics),
        }
        (folder / f"run{number}.json").write_text(json.dumps(summary))
    return folder


def copy_counts(folder, diagnostics=()):
    record = shutil.copytree(RELEASE / "base", folder) / "valgrind-run.json"
    stored = json.loads(record.read_text())
    record.write_text(json.dumps(stored | {"diagnostics": list(diagnostics)}))
    return folder


def test_the_manual_gives_each_code_and_its_effect():
    documented = {}
    for line in (SOURCE / "docs/diagnostics.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if len(cells) == 4:
            documented |= dict.fromkeys(re.findall(r"`(\w+)`", cells[1]), cells[3])
    assert len(CODES) > 40
    assert documented == {code: EFFECTS[doubt] for code, doubt in CODES.items()}


@pytest.mark.parametrize("code", [code for code in CODES if EFFECTS[CODES[code]] == "refused"])
def test_no_gate_judges_without_evidence(perfkit, tmp_path, code):
    found = [{"code": code, "message": "the reason"}]
    runs = save_runs(tmp_path / "sound", 10), save_runs(tmp_path / "odd", 10, diagnostics=found)
    counts = copy_counts(tmp_path / "counted"), copy_counts(tmp_path / "miscounted", found)
    for command, sides in (("diff", runs), ("valgrind compare", counts)):
        assert "the reason" in perfkit(*command.split(), *sides, "--fail-above=5", status=1).stderr

    calls = [
        (pk.Profile.diff, [pk.open(side) for side in runs]),
        (pk.Summary.diff, [pk.open(side).summary() for side in runs]),
        (pk.Costs.compare, [pk.read_costs(side) for side in counts]),
    ]
    for compare, (sound, odd) in calls:
        assert compare(sound, odd).verdict is None
        for gate in ({"fail_above": 5}, {"percent_gates": [5]}, {"count_gates": [5]}):
            assert compare(sound, sound, **gate).verdict == "passed"
            for sides in ((sound, odd), (odd, sound)):
                with pytest.raises(pk.FailedPreconditionError, match="the reason"):
                    compare(*sides, **gate)


def test_every_gate_setting_reaches_every_comparison(tmp_path):
    runs = pk.open(save_runs(tmp_path / "a", 10)), pk.open(save_runs(tmp_path / "b", 12))
    counts = pk.read_costs(RELEASE / "base"), pk.read_costs(RELEASE / "new")
    for compare, sides in ((pk.Profile.diff, runs), (pk.Costs.compare, counts)):
        for gate in ({"fail_above": 5}, {"percent_gates": [5]}, {"count_gates": [5]}):
            result = compare(*sides, **gate)
            assert (result.tripped, result.verdict) == (True, "tripped")
            assert [round(row["percent"]) for row in result.table("gates")] == [20]


def test_an_outlier_does_not_hide_a_regression(perfkit, tmp_path):
    base = save_runs(tmp_path / "base", *[10] * 7)
    change = save_runs(tmp_path / "change", *[15] * 6, 21)
    diff = perfkit.json("diff", base, change, "--fail-above", "5", status=3)
    assert (diff["verdict"], diff["totals"]["total_time"]["within_noise"]) == ("tripped", False)
    assert perfkit.json("aggregate", change)["total_time"]["spread"] == duration(6)


def test_an_inconclusive_gate_says_what_would_settle_it(perfkit, tmp_path):
    sides = save_runs(tmp_path / "a", 9.6, 10, 10.4), save_runs(tmp_path / "b", 10.5, 10.9, 11.3)
    gate = ["diff", *sides, "--fail-above", "5"]
    result = perfkit(*gate, "--json")
    diff = json.loads(result.stdout)
    assert (diff["verdict"], diff["gates"][0]["more_runs"]) == ("inconclusive", 4)
    assert "4 more runs" in result.stderr
    assert "4 more runs" in perfkit(*gate, "--format=markdown").stdout
    assert perfkit.json(*gate, "--require-verdict", status=1)["verdict"] == "inconclusive"
    exact = ["diff", *sides, "--fail-above", "cgu_instructions=0", "--require-verdict"]
    assert perfkit.json(*exact)["verdict"] == "passed"
    assert "no gate" in perfkit("diff", *sides, "--require-verdict", status=2).stderr

    base, change = map(pk.open, sides)
    assert base.diff(change, fail_above=5).verdict == "inconclusive"
    with pytest.raises(pk.FailedPreconditionError, match="4 more runs"):
        base.diff(change, fail_above=5, require_verdict=True)


def test_a_saved_aggregate_is_a_baseline_with_its_noise(perfkit, tmp_path):
    base = save_runs(tmp_path / "base", 9.6, 9.9, 10, 10.4, 30)
    change = save_runs(tmp_path / "change", 10.5, 10.9, 11.3)
    saved = tmp_path / "baseline.json"
    saved.write_text(perfkit("aggregate", base, "--json").stdout)
    gates = ["--fail-above", "5", "--fail-above", "cgu_instructions=1"]
    direct = perfkit.json("diff", base, change, *gates)
    assert (direct["verdict"], direct["base_runs"]) == ("inconclusive", 5)
    assert perfkit.json("diff", saved, change, *gates) == direct
    assert perfkit.json("aggregate", saved) == json.loads(saved.read_text())
    assert pk.open_set(saved).diff(pk.open(change), fail_above=5).verdict == "inconclusive"
    assert "is an aggregate" in perfkit("summarize", saved, status=1).stderr


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 12])
def test_an_aggregate_without_its_runs_is_a_baseline_too(perfkit, tmp_path, count):
    base = save_runs(tmp_path / "base", *[10 + (run * 7 % 12) / 100 for run in range(count)])
    whole = perfkit.json("aggregate", base)
    del whole["runs"]
    saved = tmp_path / "baseline.json"
    saved.write_text(json.dumps(whole))
    again = perfkit.json("aggregate", saved)
    for key in ("median", "min", "max"):
        assert again["total_time"][key] == whole["total_time"][key]
    diff = perfkit.json("diff", saved, base, "--fail-above", "20")
    assert (diff["verdict"], diff["base_runs"]) == ("inconclusive", count)
    assert [each["code"] for each in diff["diagnostics"]] == ["estimated_runs"]
    perfkit("diff", saved, save_runs(tmp_path / "slow", 13), "--fail-above", "20", status=3)
