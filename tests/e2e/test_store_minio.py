"""The network stores against a real MinIO, with boto3 as the other client."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import filecmp
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BUILD, COMMAND, need, run
from minio_server import SECRET_KEY, bucket, minio  # noqa: F401
from store_support import ID, KEY, MIB, RUN, SNAPPY_START, inflated, profile  # noqa: F401


def get(perfkit, store, bucket, *words):
    return perfkit("store", "get", store, *words, "-o", "-", env=bucket.env, text=False).stdout


@pytest.mark.parametrize("kind", ["s3", "gs", "http"])
def test_the_suite_for_every_store(bucket, tmp_path, kind):
    bucket.make_public(listing=True)
    report = tmp_path / "report.json"
    words = [f"--gtest_filter=Storage/*/{kind}", f"--gtest_output=json:{report}", "--gtest_brief=1"]
    run(BUILD / "tests/unit_tests", *words, env={"PERFKIT_TEST_BUCKET": bucket.http_url})
    assert json.loads(report.read_text())["tests"] > 0
    # A killed writer cannot discard its parts. Every other failure must.
    unfinished = bucket.client.list_multipart_uploads(Bucket=bucket.name)["Uploads"]
    assert {upload["Key"].rpartition("/")[2] for upload in unfinished} == {"killed"}


def test_boto3_reads_what_we_wrote_and_the_reverse(perfkit, bucket, profile):
    perfkit("store", "put", f"{bucket.url}/our prefix/", profile, *ID, env=bucket.env)
    assert bucket.keys() == [f"our prefix/{KEY}"]
    framed = bucket.read(f"our prefix/{KEY}")
    assert framed.startswith(SNAPPY_START)
    for data in (framed, profile.read_bytes()):
        bucket.write(KEY, data)
        assert get(perfkit, bucket.url, bucket, *RUN) == profile.read_bytes()
    perfkit("store", "remove", bucket.url, *ID, env=bucket.env)
    assert bucket.keys() == [f"our prefix/{KEY}"]


@pytest.mark.parametrize(("mebibytes", "parts"), [(0, ""), (11, "3")])
def test_the_storage_class_reaches_the_server(perfkit, bucket, profile, tmp_path, mebibytes, parts):
    path = inflated(profile, tmp_path / "in", mebibytes)
    words = ["--part-size", "5MiB", "--storage-class", "REDUCED_REDUNDANCY", "--public-read"]
    perfkit("store", "put", bucket.url, path, *ID, *words, env=bucket.env)
    facts = bucket.client.head_object(Bucket=bucket.name, Key=KEY)
    assert facts["StorageClass"] == "REDUCED_REDUNDANCY"
    assert facts["ETag"].strip('"').partition("-")[2] == parts
    assert get(perfkit, bucket.url, bucket, *ID) == path.read_bytes()


def test_a_listing_goes_past_one_page(perfkit, bucket):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: bucket.write(KEY.replace("-3.", f"-{n}."), b""), range(1010)))
    listed = perfkit.json("store", "list", bucket.url, env=bucket.env)["profiles"]
    assert [entry["collection"] for entry in listed] == list(range(1010))


def test_a_public_bucket_is_a_read_only_store(perfkit, bucket, profile):
    perfkit("store", "put", bucket.url, profile, *ID, env=bucket.env)

    def refusal(verb, *words, status=1):
        return perfkit("store", verb, bucket.http_url, *words, env=bucket.env, status=status).stderr

    assert "not stored, or not public" in refusal("get", *ID, "-o", "out", status=4)
    bucket.make_public()
    assert get(perfkit, bucket.http_url, bucket, *ID) == profile.read_bytes()
    assert "read-only" in refusal("put", profile, *ID)
    assert "read-only" in refusal("remove", *ID)
    assert "name the collection" in refusal("get", *RUN, "-o", "out")


def test_other_commands_take_an_objects_url(perfkit, bucket, profile):
    perfkit("store", "put", bucket.url, profile, *ID, env=bucket.env)
    expected = perfkit.json("summarize", profile)["query_data"]
    where = {"Bucket": bucket.name, "Key": KEY}
    presigned = bucket.client.generate_presigned_url("get_object", Params=where)
    assert perfkit.json("summarize", presigned, env=bucket.env)["query_data"] == expected

    bucket.make_public()
    for root in (bucket.url, f"gs://{bucket.name}", bucket.http_url):
        assert perfkit.json("summarize", f"{root}/{KEY}", env=bucket.env)["query_data"] == expected
        missing = perfkit("summarize", f"{root}/missing", env=bucket.env, status=4)
        assert f"{root}/missing: not stored" in missing.stderr


def test_the_files_and_the_flags_stand_in_for_the_variables(perfkit, bucket, profile, tmp_path):
    keys = bucket.env["AWS_ACCESS_KEY_ID"], SECRET_KEY
    (tmp_path / "keys").write_text(
        "[ci]\naws_access_key_id={}\naws_secret_access_key={}".format(*keys)
    )
    env = bucket.env | {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": "", "AWS_PROFILE": "ci"}
    env |= {"AWS_SHARED_CREDENTIALS_FILE": "keys", "AWS_ENDPOINT_URL": "not a URL"}
    # The server corrects the region.
    words = ["--endpoint", bucket.endpoint, "--region", "eu-west-1"]
    perfkit("store", "put", bucket.url, profile, *ID, *words, env=env)
    assert bucket.keys() == [KEY]


@pytest.mark.parametrize("words", [["get", "-o", "out", *ID], ["remove", *ID], ["list"]])
def test_a_wrong_key_or_bucket_is_an_error_and_not_an_absence(perfkit, bucket, words):
    wrong = bucket.env | {"AWS_SECRET_ACCESS_KEY": "not-the-secret"}
    message = perfkit("store", *words, bucket.url, env=wrong, status=1).stderr
    assert "403 SignatureDoesNotMatch" in message
    assert "not-the-secret" not in message
    assert "NoSuchBucket" in perfkit("store", *words, "s3://typo", env=bucket.env, status=1).stderr


def test_without_keys_the_message_says_so(perfkit, bucket, profile):
    env = bucket.env | {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}
    put = perfkit("store", "put", bucket.url, profile, *ID, env=env, status=1)
    got = perfkit("store", "get", bucket.url, *ID, "-o", "out", env=env, status=4)
    assert "no credentials were found" in put.stderr
    assert "no credentials were found" in got.stderr


SLOW = pytest.mark.skipif(
    not os.environ.get("PERFKIT_SLOW_TESTS"), reason="needs PERFKIT_SLOW_TESTS=1"
)


@pytest.mark.parametrize("mebibytes", [128, pytest.param(1024, marks=SLOW)])
def test_a_large_object_moves_in_bounded_memory(bucket, profile, tmp_path, mebibytes):
    large, back = inflated(profile, tmp_path / "large", mebibytes), tmp_path / "back"
    for words in (["put", bucket.url, large], ["get", bucket.url, "-o", back]):
        timed = run(need("time"), "-f", "%M", COMMAND, "store", *words, *ID, env=bucket.env)
        print(f"{words[0]}: {timed.stderr.strip()} KiB at most")
        assert int(timed.stderr) * 1024 < 100 * MIB
    assert bucket.client.head_object(Bucket=bucket.name, Key=KEY)["ContentLength"] > mebibytes * MIB
    assert filecmp.cmp(large, back, shallow=False)
    large.unlink()
    back.unlink()
