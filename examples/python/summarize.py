"""Prints where rustc's time went, and draws it: summarize.py PROFILE FLAME_GRAPH.svg"""

import sys

import perfkit

path, picture = sys.argv[1:]
profile = perfkit.open(path)
summary = profile.summary()
for diagnostic in summary.diagnostics:
    print("warning:", diagnostic.message, file=sys.stderr)
for row in summary.to_data(top=5).rows:
    print(f"{row.self_time / 1e6:10.2f} ms  {row.label}")
profile.call_tree().write_flame_graph(picture)
