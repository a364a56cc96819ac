"""Reads series as JSON, and prints where Apache Otava finds changes in each, with its defaults."""

import importlib
import json
import sys


def changes_in(values: list[float]) -> list[int]:
    otava = importlib.import_module("otava.series")
    metrics = {"value": otava.Metric(1, 1.0)}
    series = otava.Series("series", None, list(range(len(values))), metrics, {"value": values}, {})
    return [int(point.index) for point in series.analyze().change_points["value"]]


json.dump({name: changes_in(values) for name, values in json.load(sys.stdin).items()}, sys.stdout)
