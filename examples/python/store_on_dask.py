"""Summarizes every profile in a store on a Dask cluster: store_on_dask.py STORE [SCHEDULER]

Each worker fetches its own profiles, with its own AWS variables, and sends back only a summary.
Without a scheduler's address, this starts a cluster on this machine.
"""

import sys
from collections import Counter

from distributed import Client, LocalCluster, as_completed

import perfkit


def summarize(store: perfkit.Store, key: str) -> perfkit.Summary | None:
    profile = store.get(key)
    return profile.summary(threads=1) if profile else None


def report(client: Client, location: str) -> None:
    store = perfkit.Store(location, from_environment=True)
    keys = {client.submit(summarize, store, key, pure=False): key for key in store.list()["key"]}
    self_times: Counter[str] = Counter()
    count = 0
    for future in as_completed(keys):
        key = keys.pop(future)  # Which lets the cluster forget the summary.
        try:
            summary = future.result()
        except perfkit.DataLossError as error:
            print(f"skipping {key}: {error}", file=sys.stderr)
            continue
        if summary:
            self_times.update({row.label: row.self_time for row in summary.to_data().rows})
            count += 1
    print(f"{count} profiles")
    for label, self_time in self_times.most_common(5):
        print(f"{self_time / 1e6:10.2f} ms  {label}")


def main(location: str, scheduler: str | None = None) -> None:
    if scheduler:
        with Client(scheduler) as client:
            report(client, location)
        return
    with (
        LocalCluster(host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        report(client, location)


if __name__ == "__main__":
    main(*sys.argv[1:])
