"""Asks a profile's events two questions that no summary answers: query_events.py PROFILE"""

import sys

import duckdb
import polars

import perfkit

events = perfkit.open(sys.argv[1]).events()

print("The single events with the most self time, by DuckDB:")
costliest = "SELECT label, thread, self_time FROM events ORDER BY self_time DESC NULLS LAST LIMIT 3"
for label, thread, self_time in duckdb.sql(costliest).fetchall():
    print(f"{self_time / 1e6:10.2f} ms  {label} on thread {thread}")

print("How deep each thread's stack got, by Polars:")
depths = polars.DataFrame(events).group_by("thread").agg(polars.col("depth").max()).sort("thread")
for thread, depth in depths.drop_nulls().iter_rows():
    print(f"{depth:10}     on thread {thread}")
