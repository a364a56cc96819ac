"""Prints what to change in a recorded build: explain.py FOLDER"""

import sys

import perfkit

explanation = perfkit.open(sys.argv[1]).explain().to_explanation()
for finding in explanation.findings:
    print(
        f"{finding.location}: {finding.advice} That saves about {finding.wall_saving / 1e9:.1f} s."
    )
