"""The network stores against the faults that MinIO cannot make."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import base64
import hashlib
import os
import pty
import resource
import signal
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest
from harness import COMMAND, need, run
from minio_server import SECRET_KEY
from scripted_server import HANG_UP, Reply, ScriptedServer, error, server  # noqa: F401
from store_support import CURRENT, ID, KEY, inflated, profile  # noqa: F401

DATA = bytes(range(256)) * 40
TAG = {"ETag": '"first"'}
BEGUN = Reply(
    body=b"<InitiateMultipartUploadResult><UploadId>a+/=</UploadId></InitiateMultipartUploadResult>"
)
PART = Reply(headers=TAG)
COMPLETED = Reply(body=b"<CompleteMultipartUploadResult/>")


@pytest.fixture
def store(perfkit, server):
    """Runs `perfkit store VERB` on ID, while the server follows `script` to its end."""

    def call(verb, script, *words, url="s3://b", env=None, status=0):
        server.script = list(script)
        words = [*words, *{"get": [*ID, "-o", "out"], "list": []}.get(verb, ID)]
        result = perfkit("store", verb, url, *words, env=server.env | (env or {}), status=status)
        assert server.script == []
        assert len(server.requests) >= len(script)
        return result

    return call


@pytest.fixture
def two_parts(profile, tmp_path):
    return [inflated(profile, tmp_path / "large", 6), "--part-size", "5MiB"]


def rest_of(data, start, headers):
    whole = {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"}
    return Reply(206, data[start:], headers | whole)


def listing(more):
    entry = f"<Contents><Key>{KEY}</Key><Size>1</Size></Contents>"
    return Reply(body=f"<ListBucketResult>{entry}{more}</ListBucketResult>".encode())


def test_the_endpoint_flag_also_applies_to_the_file_to_store(perfkit, server, profile, tmp_path):
    server.script = [Reply(body=profile.read_bytes())]
    with ScriptedServer() as usual:
        perfkit("store", "put", "kept", "s3://b/p", *ID, "--endpoint", server.url, env=usual.env)
        assert usual.requests == []
    assert (tmp_path / "kept" / KEY).read_bytes() == profile.read_bytes()


def test_403_is_an_absence_only_without_a_signature(store, server):
    denied = [error(403, "AccessDenied")]
    store("get", denied, url=server.url, status=4)
    assert "authorization" not in server.requests[0].headers
    assert "403 AccessDenied" in store("get", denied, status=1).stderr
    store("get", denied, url=f"{server.url}?X-Amz-Signature=abc", status=1)


@pytest.mark.parametrize("is_web", [False, True])
def test_other_refusals_of_an_anonymous_read_are_no_absence(store, server, is_web):
    anonymous = {"env": {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}}
    anonymous["url"] = server.url if is_web else "s3://b"
    store("get", [Reply(403, b"<html>")], status=4, **anonymous)
    store("get", [error(403, "AllAccessDisabled")], status=1, **anonymous)
    store("get", [error(404, "NoSuchBucket")], status=1, **anonymous)
    archived = [error(403, "InvalidObjectState")]
    assert "restore it" in store("get", archived, status=1, **anonymous).stderr


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ([error(403, "AccessDenied"), Reply(200, DATA)], 0),
        ([error(403, "AccessDenied"), error(403, "AccessDenied")], 1),
        ([error(403, "AccessDenied"), error(404, "NoSuchKey")], 1),
        ([error(403, "InvalidObjectState")], 1),
    ],
    ids=["older found", "both refused", "older missing", "archived"],
)
def test_a_refusal_that_may_be_an_absence_leads_to_the_older_key(perfkit, server, script, status):
    server.script = list(script)
    words = ["s3://b", *CURRENT, "--frontend-threads", "8", "-o", "out"]
    said = perfkit("store", "get", *words, env=server.env, status=status).stderr
    assert ("frontend_threads_8" in said) == (status == 1)
    newer = ["frontend_threads_8" in request.path for request in server.requests]
    assert newer == [True, False][: len(script)]


@pytest.mark.parametrize("as_date", [False, True])
def test_the_server_is_left_alone_for_as_long_as_it_asks(store, as_date):
    free_at = []

    def busy():
        free_at.append(int(time.time()) + 2)
        asked = formatdate(free_at[0] + 1, usegmt=True) if as_date else 2
        return Reply(429, headers={"Retry-After": asked})

    store("get", [busy, lambda: Reply(200 if time.time() >= free_at[0] else 400, DATA)])


def test_a_lack_of_descriptors_is_never_an_absence(perfkit, server):
    def get(most):
        def limit():
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

        server.script = [error(404, "NoSuchBucket")]
        env = server.env | {"AWS_MAX_ATTEMPTS": 1}
        return perfkit(
            "store", "summary", "s3://b", *ID, env=env, preexec_fn=limit, status=1
        ).stderr

    said = [get(most) for most in range(4, 12)]
    assert "NoSuchBucket" not in said[0]
    assert "NoSuchBucket" in said[-1]


def test_an_archived_object_can_be_removed(store, server):
    store("remove", [error(403, "InvalidObjectState"), Reply(204)])
    assert server.requests[-1].method == "DELETE"


@pytest.mark.parametrize(
    "start",
    [b"HTTP/1.1 2", b"HTTP/1.1 200 OK\r\nETag: 1\r\nContent-Le", b"HTTP/1.1 404 Not Found\r\n"],
)
def test_a_reply_that_is_cut_in_its_headers_is_no_reply(store, tmp_path, start):
    store("get", [start, Reply(200, DATA)])
    assert (tmp_path / "out").read_bytes() == DATA


def test_every_body_has_the_hash_that_object_lock_needs(store, server, profile, two_parts):
    store("put", [Reply()], profile)
    store("put", [BEGUN, PART, PART, COMPLETED], *two_parts)
    puts = [request for request in server.requests if request.method == "PUT"]
    assert len(puts) == 3
    for put in puts:
        assert base64.b64decode(put.headers["content-md5"]) == hashlib.md5(put.body).digest()


@pytest.mark.parametrize(
    "fault",
    [
        Reply(500),
        Reply(502, b"<html>"),
        error(503, "SlowDown"),
        error(400, "RequestTimeout"),
        HANG_UP,
    ],
)
def test_a_fault_that_may_pass_is_tried_again(store, server, profile, fault):
    store("put", [fault, Reply()], profile)
    first, second = server.requests
    assert first.body == second.body
    assert hashlib.sha256(second.body).hexdigest() == second.headers["x-amz-content-sha256"]


def test_attempts_are_bounded_and_a_refusal_is_not_repeated(store, server, tmp_path):
    result = store("get", [Reply(503)] * 3, env={"AWS_MAX_ATTEMPTS": 3}, status=1)
    assert f"s3://b/{KEY}: HTTP 503 (3 attempts)" in result.stderr
    store("get", [error(400, "InvalidRequest")], status=1)
    assert len(server.requests) == 4
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("stalls", [False, True], ids=["cut", "stalled"])
def test_a_broken_download_goes_on_where_it_stopped(store, server, tmp_path, stalls):
    broken = Reply(200, DATA, TAG, cut_at=1000, stalls=stalls)
    store("get", [broken, rest_of(DATA, 1000, TAG)], "--timeout", "3")
    assert server.requests[1].headers["range"] == "bytes=1000-"
    assert (tmp_path / "out").read_bytes() == DATA


@pytest.mark.parametrize(
    "then",
    [
        [],
        [rest_of(DATA[::-1], 1000, {"ETag": '"second"'})],
        [rest_of(DATA, 999, TAG)],
        [Reply(416)],
    ],
    ids=["no ranges", "replaced", "wrong range", "shrunk"],
)
def test_two_versions_are_never_joined(store, tmp_path, then):
    store("get", [Reply(200, DATA, TAG, cut_at=1000), *then, Reply(200, DATA[::-1])])
    assert (tmp_path / "out").read_bytes() == DATA[::-1]


def test_a_download_that_never_ends_well_keeps_the_old_file(store, tmp_path):
    (tmp_path / "out").write_text("old")
    result = store("get", [Reply(200, DATA, cut_at=9)] * 2, env={"AWS_MAX_ATTEMPTS": 2}, status=1)
    assert "(2 attempts)" in result.stderr
    assert (tmp_path / "out").read_text() == "old"


def test_an_object_past_the_limit_is_refused_at_once(store):
    huge = Reply(200, DATA, {"Content-Length": 1 << 50}, cut_at=9, stalls=True)
    assert "--limit unpacked_bytes" in store("get", [huge], status=1).stderr


def test_a_long_transfer_shows_progress_and_can_be_interrupted(server, tmp_path):
    server.script = [Reply(200, DATA, cut_at=len(DATA) // 2, stalls=True)]
    ours, theirs = pty.openpty()
    words = [COMMAND, "store", "get", "s3://b", *ID, "-o", tmp_path / "out"]
    env = os.environ | server.env | {"TERM": "xterm"}
    with subprocess.Popen(words, stderr=theirs, env=env) as child, open(ours, "rb", 0) as terminal:
        os.close(theirs)
        shown = b""
        while b"50%" not in shown:
            shown += terminal.read(100)
        child.send_signal(signal.SIGINT)
        assert child.wait() == -signal.SIGINT
    assert b"downloading" in shown
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "redirect",
    [
        Reply(301, headers={"x-amz-bucket-region": "eu-west-1"}),
        error(400, "AuthorizationHeaderMalformed", "<Region>eu-west-1</Region>"),
    ],
)
def test_a_region_redirect_is_signed_anew_and_remembered(store, server, redirect):
    store("remove", [redirect, Reply(206, b"x"), Reply(204)])
    regions = [request.headers["authorization"].split("/")[2] for request in server.requests]
    assert regions == ["us-east-1", "eu-west-1", "eu-west-1"]
    assert len({request.client_port for request in server.requests}) == 1


def test_a_signed_request_never_goes_where_a_redirect_points(store):
    with ScriptedServer() as other:
        moved = Reply(307, headers={"Location": other.url, "x-amz-bucket-region": "eu-west-1"})
        assert "HTTP 307" in store("get", [moved, moved], status=1).stderr
        assert other.requests == []


def test_a_web_redirect_is_followed_without_the_secrets(store, server, tmp_path):
    url = server.url.replace("//", "//me:hunter2@") + "/p?token=swordfish"
    with ScriptedServer() as other:
        other.script = [Reply(200, DATA)]
        store("get", [Reply(302, b"moved", {"Location": f"{other.url}/there"})], url=url)
    assert (tmp_path / "out").read_bytes() == DATA
    assert server.requests[0].query == {"token": "swordfish"}
    assert "authorization" in server.requests[0].headers
    assert other.requests[0].target == "/there"
    assert set(other.requests[0].headers) == {"host", "user-agent", "accept"}


def test_no_message_holds_a_secret_even_if_the_server_echoes_it(store, server, perfkit):
    secrets = [SECRET_KEY, "session-token", "hunter2", "swordfish"]
    url = server.url.replace("//", "//me:hunter2@") + "/p?token=swordfish"

    def echo(words):
        return [error(400, "Echo", f"<Message>{' '.join(words)}</Message>")]

    results = [
        store("get", echo(secrets[:2]), env={"AWS_SESSION_TOKEN": "session-token"}, status=1),
        store("get", echo(secrets[2:]), url=url, status=1),
        store("get", [Reply(404)], url=url, status=4),
    ]
    server.script = [Reply(404), Reply(200, b"not a profile")]
    results += [perfkit("summarize", url, env=server.env, status=status) for status in (4, 1)]
    assert server.requests[0].headers["x-amz-security-token"] == "session-token"
    for result in results:
        assert "/self-profile/" in result.stderr or f"{server.url}/p" in result.stderr
        assert [secret for secret in secrets if secret in result.stderr] == []


@pytest.mark.parametrize("body", [b"  \n" + error(200, "InternalError").body, b"   "])
def test_a_passing_error_inside_a_200_is_tried_again(store, server, two_parts, body):
    store("put", [BEGUN, PART, Reply(500), PART, Reply(200, body), COMPLETED], *two_parts)
    assert [request.query.get("partNumber") for request in server.requests[1:4]] == ["1", "2", "2"]
    assert server.requests[-1].query == {"uploadId": "a+/="}


@pytest.mark.parametrize("end", [[PART, error(200, "InvalidPart")], [error(403, "InvalidPart")]])
def test_a_failed_upload_discards_its_parts(store, server, two_parts, end):
    result = store("put", [BEGUN, PART, *end, Reply(204)], *two_parts, status=1)
    assert "InvalidPart" in result.stderr
    assert (server.requests[-1].method, server.requests[-1].query) == (
        "DELETE",
        {"uploadId": "a+/="},
    )


def test_a_lost_completion_counts_only_if_the_object_is_ours(store, server, two_parts):
    def ours():
        sent = server.requests[0].headers
        return Reply(206, b"x", {name: sent[name] for name in sent if "-meta-" in name})

    lost = [BEGUN, PART, PART, HANG_UP, error(404, "NoSuchUpload"), ours]
    store("put", lost, *two_parts)
    # Now the object is still the first upload's.
    assert "NoSuchUpload" in store("put", [*lost, Reply(204)], *two_parts, status=1).stderr


def test_a_listing_that_repeats_itself_ends(store, server):
    page = listing(
        "<IsTruncated>true</IsTruncated><NextContinuationToken>a+/=</NextContinuationToken>"
    )
    assert "circle" in store("list", [page, page], status=1).stderr
    assert server.requests[1].query["continuation-token"] == "a+/="


def test_a_web_store_finds_a_bucket_that_is_its_host(store, server):
    page = Reply(body=listing("").body.replace(b"<Key>", b"<Key>a b/"))
    result = store("list", [error(403, "AccessDenied"), page], url=f"{server.url}/a%20b")
    assert (server.requests[1].path, server.requests[1].query["prefix"]) == (
        "/",
        "a b/self-profile/",
    )
    assert KEY in result.stdout


def test_the_acl_and_the_class_are_sent_only_when_asked_for(store, server, profile):
    store("put", [Reply()], profile)
    refusal = [error(400, "AccessControlListNotSupported")]
    words = ["--public-read", "--storage-class", "INTELLIGENT_TIERING"]
    assert "leave public-read off" in store("put", refusal, profile, *words, status=1).stderr
    plain, asked = (request.headers for request in server.requests)
    assert {"x-amz-acl", "x-amz-storage-class"}.isdisjoint(plain)
    assert (asked["x-amz-acl"], asked["x-amz-storage-class"]) == ("public-read", words[-1])
    assert "x-amz-acl;" in asked["authorization"]


def test_googles_differences(store, server, profile):
    env = {"GS_ENDPOINT_URL": server.url, "GS_ACCESS_KEY_ID": "GOOG1", "GS_SECRET_ACCESS_KEY": "s"}
    google = {"url": "gs://b", "env": env}
    store("put", [Reply(429), Reply(408), Reply()], profile, **google)
    put = server.requests[-1]
    assert put.path == f"/b/{KEY}"
    assert base64.b64decode(put.headers["content-md5"]) == hashlib.md5(put.body).digest()
    assert put.headers["authorization"].split("/")[0:3:2] == [
        "AWS4-HMAC-SHA256 Credential=GOOG1",
        "auto",
    ]
    for unwanted in ("accept-encoding", "checksum", "x-goog-", "storage-class", "x-amz-acl"):
        assert unwanted not in " ".join(put.headers)

    page = listing("<Encoding-Type>url</Encoding-Type>").body.replace(b"add fn", b"add+fn")
    assert KEY in store("list", [Reply(body=page)], **google).stdout
    store("remove", [Reply(206, b"x"), error(404, "NoSuchKey")], **google)
    uniform = "<Message>Cannot insert legacy ACL when uniform bucket-level access is on</Message>"
    refusal = [error(400, "InvalidArgument", uniform)]
    result = store("put", refusal, profile, "--public-read", status=1, **google)
    assert "leave public-read off" in result.stderr


def test_a_proxy_gets_the_request_with_the_bucket_in_the_host(store, server):
    endpoint = f"localhost:{server.server_port}"
    words = ["--endpoint", f"http://{endpoint}", "--addressing", "virtual"]
    env = {"http_proxy": server.url, "no_proxy": "", "NO_PROXY": ""}
    store("get", [Reply(200, DATA)], *words, env=env)
    assert server.requests[0].target.startswith(f"http://b.{endpoint}/self-profile/")


def test_tls_is_verified_and_never_given_up(perfkit, server, tmp_path):
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    name = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    run(need("openssl"), *words.split(), *name, cwd=tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with ScriptedServer(tls) as secure:

        def get(url, bundle, status):
            env = secure.env | {"CURL_CA_BUNDLE": bundle, "SSL_CERT_FILE": ""}
            return perfkit("store", "get", url, *ID, "-o", "out", env=env, status=status).stderr

        assert "certificate" in get("s3://b", "", status=1)
        assert secure.requests == []
        secure.script = [Reply(200, DATA), Reply(302, headers={"Location": server.url})]
        get("s3://b", "cert", status=0)
        assert "less safe" in get(secure.url, "cert", status=1)
    assert server.requests == []
