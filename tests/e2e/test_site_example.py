"""examples/cpp/site.cc, on a bucket as a site would have it."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import json
from xml.etree import ElementTree

from harness import BUILD, run
from minio_server import bucket, minio  # noqa: F401
from store_support import ID, RUN, profile  # noqa: F401


def test_it_goes_from_an_id_to_a_summary_and_a_view(perfkit, bucket, profile):
    def site(*view, status=0):
        words = [BUILD / "examples/cpp/site", bucket.url, *RUN[1::2], *view]
        return run(*words, env=bucket.env, status=status)

    assert site(status=1).stderr == "no such profile\n"
    perfkit("store", "put", bucket.url, profile, *ID, env=bucket.env)
    labels = [row["label"] for row in perfkit.json("summarize", profile)["query_data"]]
    assert [row["label"] for row in json.loads(site().stdout)["query_data"]] == labels
    assert ElementTree.fromstring(site("flamegraph").stdout).tag.endswith("svg")
    assert "nonsense" in site("nonsense", status=1).stderr
