"""Python's typed results, against the JSON of the same calls and against their annotations."""

import dataclasses
import json
import pickle
import types
import typing

import pytest
from bindings import DEMO, pk, self_times
from harness import SOURCE
from pgo_programs import build_c, record

BOOKSHOP = SOURCE / "examples/bookshop/recorded"
RELEASED = SOURCE / "tests/releases"


def fits(value, kind):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return value in arguments
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, each) for each in arguments)
    if origin is tuple:
        return type(value) is tuple and all(fits(each, arguments[0]) for each in value)
    return type(value) is kind and (not dataclasses.is_dataclass(kind) or checked(value) is value)


def checked(record):
    for name, kind in typing.get_type_hints(type(record)).items():
        assert fits(getattr(record, name), kind), f"{type(record).__name__}.{name}"
    return record


def plain(value):
    return json.loads(json.dumps(dataclasses.asdict(checked(value))))


def assert_agrees(typed, printed):
    """In the keys that they share, of which there must be several."""
    assert len(typed) == len(printed) > 0
    for ours, theirs in zip(map(plain, typed), printed, strict=True):
        shared = [key for key in ours if theirs.get(key) is not None and key != "causes"]
        assert len(shared) > 1
        assert {key: ours[key] for key in shared} == {key: theirs[key] for key in shared}


def test_a_summary():
    summary = pk.open(DEMO).summary()
    data = checked(summary.to_data())
    assert {row.label: row.self_time for row in data.rows} == self_times(summary.to_dict())
    assert (data.unit, data.rows[0].location, data.remainder) == ("ns", None, None)
    top = checked(summary.to_data(top=3))
    assert top.rows == data.rows[:3]
    assert top.remainder.self_time == sum(row.self_time for row in data.rows[3:])
    assert_agrees(data.sections, summary.to_dict()["sections"])
    site = plain(summary.to_site(metric=2)) | {"format_version": 1}
    assert site == summary.to_site_dict(metric=2)


def test_items_have_their_phases():
    summary = pk.open(RELEASED / "0.1.1/cargo-build").summary(by="item")
    for row, printed in zip(
        checked(summary.to_data()).rows, summary.to_dict()["query_data"], strict=True
    ):
        assert [each.name for each in row.phases] == [each["name"] for each in printed["phases"]]


def test_an_explanation():
    result = pk.open(BOOKSHOP).explain(cores=8)
    explanation, printed = checked(result.to_explanation()), result.to_dict()
    for name in ("findings", "steps"):
        assert_agrees(getattr(explanation, name), printed[name])
    assert [step.name for step in explanation.critical_path] == printed["critical_path"]
    assert explanation.predicted_wall_time == printed["predicted_wall_time"]
    assert pickle.loads(pickle.dumps(result)).to_explanation() == explanation
    with pytest.raises(pk.InvalidArgumentError, match="another kind"):
        result.to_diff()


def test_a_diff_and_its_gate():
    large = pk.open(DEMO).summary()
    saved = large.to_dict()
    saved["total_time"]["secs"] -= 1
    del saved["query_data"][0]
    small = pk.read_summary(json.dumps(saved).encode())
    result = small.diff(large, percent_gates=["total_time=1"])
    diff = checked(result.to_diff())
    assert sum(row.difference for row in diff.rows) == sum(
        self_times(large.to_dict()).values()
    ) - sum(self_times(small.to_dict()).values())
    assert [gate.verdict for gate in diff.gates] == [diff.verdict] == ["tripped"]
    assert_agrees(result.gates, result.to_dict()["gates"])
    top = checked(large.diff(small, top=1).to_diff())
    assert ([row.change for row in top.rows], top.remainder.difference) == ([None], 0)


def test_a_diff_has_each_total_of_its_json():
    build = pk.open(RELEASED / "0.1.1/cargo-build")
    result = build.diff(build)
    diff, totals = checked(result.to_diff()), result.to_dict()["totals"]
    for name in ("total_time", "wall_time", "cpu_time"):
        assert getattr(diff, name).base == totals[name]["base"] > 0
    assert (diff.verdict, diff.remainder) == (None, None)


def test_a_comparison_of_counts():
    base, change = (pk.read_costs(RELEASED / "0.1.0" / name) for name in ("base", "new"))
    comparison = checked(base.compare(change).to_cost_comparison())
    first = comparison.totals[0]
    assert (first.event, first.base, first.change) == ("Ir", base.totals["Ir"], change.totals["Ir"])
    assert (comparison.event, comparison.by_inclusive) == ("Ir", False)
    assert sum(each.difference for each in comparison.functions) == first.difference != 0


def test_a_history_tells_which_benchmark_tripped(tmp_path):
    def results(parse):
        values = {"parse": parse, "paint": 50}
        return json.dumps(
            {name: {"latency": {"value": each}} for name, each in values.items()}
        ).encode()

    history = pk.History(tmp_path)
    for commit in range(8):
        history.add(
            results(100 if commit < 4 else 120),
            commit=f"c{commit}",
            time=commit,
            repository=tmp_path,
        )
    shown = checked(history.show().to_history())
    assert {each.name: each.points[-1].value for each in shown.series} == {
        "parse": 120,
        "paint": 50,
    }
    assert [(each.name, each.kind, each.commit) for each in shown.changes] == [
        ("parse", "step", "c4")
    ]
    check = history.check(results(130), commit="next", repository=tmp_path)
    series = checked(check.to_history_comparison()).series
    assert [(each.name, each.trend, each.verdict) for each in series] == [
        ("parse", "worse", "tripped"),
        ("paint", "same", "passed"),
    ]


def test_a_change_tells_its_machine(tmp_path):
    history = pk.History(tmp_path)
    for commit in range(8):
        for machine, after in [("arm", 130), ("x86", 160)]:
            results = {"parse": {"latency": {"value": 100 if commit < 4 else after}}}
            where = {"commit": f"c{commit}", "time": commit, "repository": tmp_path}
            history.add(json.dumps(results).encode(), machine=machine, **where)
    shown = checked(history.show().to_history())
    assert [(each.machine, round(each.after)) for each in shown.changes] == [
        ("x86", 160),
        ("arm", 130),
    ]
    assert shown.branch == "main"


def test_a_change_holds_its_causes():
    (change,) = checked(
        pk.History(RELEASED / "0.1.1/history").show(measures=["Ir"]).to_history()
    ).changes
    assert change.causes[0].name == "work"


def test_training_profiles_are_shown_and_compared(perfkit, tmp_path):
    (raw,) = record(build_c(tmp_path, "-fprofile-generate"), tmp_path / "raw", [100])
    assert pk.show_pgo(raw.read_bytes(), top=2).to_dict() == perfkit.json(
        "pgo", "show", raw, "--top", 2
    )
    compared = pk.compare_pgo(raw, tmp_path / "raw", max_stale=0)
    assert (compared.facts["overlap"], compared.gates[0].verdict) == (pytest.approx(100), "passed")
