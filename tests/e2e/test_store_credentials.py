"""Where the stores' credentials come from, and what happens with those that perfkit cannot use."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import json
import os
import signal
import subprocess

import pytest
from harness import COMMAND
from minio_server import NO_KEYS, bucket, minio  # noqa: F401
from scripted_server import Reply, error, server  # noqa: F401
from store_support import CURRENT, ID, profile  # noqa: F401

TOKEN = "ya29.not-a-real-token"


def get(perfkit, store, *words, env, status=0):
    return perfkit("store", "get", store, *words, "-o", "out", env=env, status=status).stderr


def with_profile(env, folder, settings):
    (folder / "config").write_text(f"[profile 'my team']\n{settings}\n")
    return env | NO_KEYS | {"AWS_CONFIG_FILE": str(folder / "config"), "AWS_PROFILE": "my team"}


def as_variables(keys, token="AWS_SESSION_TOKEN"):
    return {
        "AWS_ACCESS_KEY_ID": keys["AccessKeyId"],
        "AWS_SECRET_ACCESS_KEY": keys["SecretAccessKey"],
        token: keys["SessionToken"],
    }


@pytest.mark.parametrize(
    ("store", "variable", "remedy"),
    [
        ("s3://b", "AWS_WEB_IDENTITY_TOKEN_FILE", "export AWS_ACCESS_KEY_ID"),
        ("s3://b", "AWS_CONTAINER_CREDENTIALS_FULL_URI", "export AWS_ACCESS_KEY_ID"),
        ("gs://b", "GOOGLE_APPLICATION_CREDENTIALS", "export GOOGLE_OAUTH_ACCESS_TOKEN"),
    ],
)
def test_unusable_credentials_fail_before_any_request(
    perfkit, server, tmp_path, store, variable, remedy
):
    (tmp_path / "secret").write_text("{}")
    value = server.url if variable.endswith("URI") else tmp_path / "secret"
    env = server.env | NO_KEYS | {variable: value}
    for said in (
        get(perfkit, store, *ID, env=env, status=1),
        perfkit("summarize", f"{store}/key", env=env, status=1).stderr,
    ):
        assert variable in said
        assert remedy in said
    assert server.requests == []


def test_a_public_bucket_is_read_beside_an_sso_profile(perfkit, bucket, profile, tmp_path):
    key = perfkit.json("store", "put", bucket.url, profile, *ID, env=bucket.env)["profiles"][0][
        "key"
    ]
    env = with_profile(bucket.env, tmp_path, "sso_session = work")
    assert "sso_session" in get(perfkit, bucket.url, *ID, env=env, status=1)
    get(perfkit, bucket.url, *ID, "--anonymous", env=bucket.env, status=4)
    bucket.make_public()
    get(perfkit, bucket.url, *ID, "--anonymous", env=env)
    perfkit("summarize", f"{bucket.url}/{key}", env=env | {"PERFKIT_ANONYMOUS": 1})


def test_the_older_name_of_the_session_token_counts(perfkit, bucket, profile):
    perfkit("store", "put", bucket.url, profile, *ID, env=bucket.env)
    keys = as_variables(bucket.keys_that_read(), token="AWS_SECURITY_TOKEN")
    get(perfkit, bucket.url, *ID, env=bucket.env | keys)


def test_a_credential_process_gives_the_keys_and_runs_once(perfkit, bucket, profile, tmp_path):
    perfkit("store", "put", bucket.url, profile, *ID, env=bucket.env)
    keys = bucket.keys_that_read() | {"Version": 1}
    (tmp_path / "my keys").write_text(json.dumps(keys, default=str))
    env = with_profile(bucket.env, tmp_path, 'credential_process = tee -a runs <"my keys"')
    get(perfkit, bucket.url, *ID, env=env)
    assert (tmp_path / "out").read_bytes() == profile.read_bytes()
    get(perfkit, bucket.url, *CURRENT, env=env, status=4)
    assert (tmp_path / "runs").read_text().count("AccessKeyId") == 2


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("echo hunter2; echo log in first >&2; exit 3", "log in first"),
        ("no-such-helper", "no-such-helper"),
        ("""echo '{"SecretAccessKey": "hunter2'""", "must print JSON"),
        ("""echo '{"Version":2,"AccessKeyId":"a","SecretAccessKey":"hunter2"}'""", "Version"),
        ("""echo '{"Version":1,"SecretAccessKey":"hunter2"}'""", "AccessKeyId"),
        ("yes hunter2", "more than"),
    ],
)
def test_a_credential_process_that_fails_is_named(perfkit, server, tmp_path, command, complaint):
    env = with_profile(server.env, tmp_path, f"credential_process = {command}")
    said = get(perfkit, "s3://b", *ID, env=env, status=1)
    assert "credential_process" in said
    assert complaint in said
    assert "hunter2" not in said
    assert server.requests == []


def test_a_signal_ends_the_wait_for_a_credential_process(server, tmp_path):
    os.mkfifo(tmp_path / "started")
    env = with_profile(server.env, tmp_path, "credential_process = echo >started; exec sleep 600")
    words = [COMMAND, "store", "list", "s3://b"]
    with subprocess.Popen(words, cwd=tmp_path, env=os.environ | env) as child:
        (tmp_path / "started").read_text()
        child.terminate()
        assert child.wait(timeout=120) == -signal.SIGTERM


def test_google_gets_a_bearer_token_and_its_own_headers(perfkit, server, profile):
    env = server.env | {"GS_ENDPOINT_URL": server.url, "GOOGLE_OAUTH_ACCESS_TOKEN": TOKEN}
    server.script = [Reply()]
    words = ["--public-read", "--storage-class", "NEARLINE"]
    perfkit("store", "put", "gs://b", profile, *ID, *words, env=env)
    sent = server.requests[0].headers
    assert sent["authorization"] == f"Bearer {TOKEN}"
    assert (sent["x-goog-acl"], sent["x-goog-storage-class"]) == ("public-read", "NEARLINE")
    assert "x-amz" not in " ".join(sent)

    server.script = [error(403, "AccessDenied", f"<Message>{TOKEN}</Message>"), Reply(404)]
    assert TOKEN not in get(perfkit, "gs://b", *ID, env=env, status=1)
    get(perfkit, "s3://b", *ID, env=env | NO_KEYS, status=4)
    assert "authorization" not in server.requests[-1].headers


def test_keys_that_cannot_list_still_find_the_older_key(perfkit, bucket, profile, tmp_path):
    """MinIO says 403 for a missing object only outside the policy. AWS does so inside it too."""
    env = bucket.env | as_variables(bucket.keys_that_read("*add fn/self-profile.mm_profdata.sz"))
    newer = [*CURRENT, "--frontend-threads", "8"]
    said = get(perfkit, bucket.url, *newer, env=env, status=1)
    assert "frontend_threads_8" in said
    assert "s3:ListBucket" in said
    perfkit("store", "put", bucket.url, profile, *CURRENT, env=bucket.env)
    get(perfkit, bucket.url, *newer, env=env)
    assert (tmp_path / "out").read_bytes() == profile.read_bytes()
