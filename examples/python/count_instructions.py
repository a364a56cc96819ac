"""Fails if a command costs 1% more than at first: count_instructions.py FOLDER COMMAND..."""

import sys
from pathlib import Path

import perfkit

folder, command = Path(sys.argv[1]), sys.argv[2:]
baseline = folder / "baseline"
if not baseline.exists():
    print(f"baseline: {perfkit.run_valgrind(command, baseline).totals['Ir']:,} instructions")
    sys.exit()

latest = perfkit.run_valgrind(command, folder / "latest")
comparison = perfkit.read_costs(baseline).compare(latest, percent_gates=[1], top=5)
for moved in comparison.to_cost_comparison().functions:
    print(f"{moved.difference:+12,}  {moved.function}")
for gate in comparison.gates:
    print(f"{gate.verdict}: {gate.message}")
sys.exit(comparison.tripped)
