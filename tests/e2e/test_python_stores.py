"""The Python package: stores, backends and the cache."""

import dataclasses
import gc
import io
import pickle

import pytest
from bindings import DEMO, pk
from minio_server import ACCESS_KEY, NO_KEYS, REGION, SECRET_KEY, bucket, minio  # noqa: F401
from scripted_server import Reply, server  # noqa: F401
from store_support import KEY, SNAPPY_START, profile  # noqa: F401

# ruff: noqa: F811

ID = pk.ProfileId("7", "syn", "opt", "incr-patched: add fn", collection=3)
OTHER = pk.ProfileId("8", "syn", "check", "full", target="x86_64-unknown-linux-gnu")


class InMemory(pk.StoreBackend):
    def __init__(self):
        self.objects = {}

    def get(self, key):
        return self.objects.get(key)

    def put(self, key, data):
        self.objects[key] = data

    def list(self, prefix):
        return ((key, len(data)) for key, data in self.objects.items() if key.startswith(prefix))

    def remove(self, key):
        self.objects.pop(key, None)


@pytest.fixture(params=["folder", "backend", "bucket"])
def store(request, tmp_path):
    if request.param == "folder":
        return pk.Store(tmp_path / "store", compress_local=True)
    if request.param == "backend":
        return pk.Store.from_backend(InMemory())
    bucket = request.getfixturevalue("bucket")
    keys = {"access_key_id": ACCESS_KEY, "secret_access_key": SECRET_KEY}
    return pk.Store(
        bucket.url, endpoint=bucket.endpoint, region=REGION, network_timeout=60.5, **keys
    )


def test_profiles_come_back(store, profile):
    assert (store.get(ID), store.remove(ID), store.download(ID, io.BytesIO())) == (
        None,
        False,
        False,
    )
    store.put(ID, profile)
    store.put(OTHER, profile.read_bytes())
    assert store.list(artifact="7")["key"] == [ID.key] == [KEY]
    assert store.get_object(KEY).startswith(SNAPPY_START)

    latest, raw = dataclasses.replace(ID, collection=None), io.BytesIO()
    assert latest.key is None
    assert store.download(latest, raw)
    assert raw.getvalue() == profile.read_bytes()
    loaded = pickle.loads(pickle.dumps(store.get(OTHER.key)))
    assert loaded.summary().rows.to_dict() == pk.open(profile).summary().rows.to_dict()
    assert store.remove(ID)
    assert store.list()["key"] == [OTHER.key]


def test_objects_come_back(store, tmp_path):
    store.put_object("a/empty", b"")
    store.put_object("a/b", b"\0one")
    assert (store.get_object("a/empty"), store.get_object("absent")) == (b"", None)
    assert list(store.list_objects("a/b")) == [{"key": "a/b", "size": 4}]
    assert store.download_object("a/b", tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == b"\0one"
    store.remove_object("a/b")
    assert (store.has_object("a/b"), store.has_object("a/empty")) == (False, True)


def test_a_bad_one_does_not_stop_a_batch(store, profile, tmp_path):
    cut = tmp_path / "cut \udcff"
    cut.write_bytes(b"MMPD\x09\0\0\0\0\xff\0\0\0")
    files = [(ID, profile), (OTHER, tmp_path / "absent"), (OTHER, cut)]
    key, absent, damaged = store.put_many(files, threads=2)
    assert (key, type(absent)) == (KEY, pk.NotFoundError)
    assert (type(damaged), damaged.path, damaged.offset) == (pk.DataLossError, str(cut), 8)
    store.put_object(OTHER.key, b"no profile")
    absent = [dataclasses.replace(ID, collection=number) for number in range(10, 45)]
    kinds = [type(each) for each in store.get_many([OTHER, *absent, ID], threads=2)]
    assert kinds == [pk.DataLossError, *[type(None)] * len(absent), pk.Profile]


def test_the_cache_keeps_its_store(profile):
    store = pk.Store.from_backend(InMemory())
    store.put(ID, profile)
    cache = pk.SummaryCache(store, 2)
    del store
    gc.collect()
    assert cache.get(ID).to_dict() == cache.get(KEY).to_dict()
    assert cache.facts == {"hits": 1, "misses": 1, "entries": 1}
    cache.forget(ID)
    assert (cache.get(OTHER), cache.facts["entries"]) == (None, 0)


def test_a_backends_exception_is_the_cause(profile):
    class Locked(pk.StoreBackend):
        def get(self, key):
            raise PermissionError("locked")

    store = pk.Store.from_backend(Locked(), "vault")
    with pytest.raises(pk.PermissionDeniedError, match=r"vault/.*locked") as caught:
        store.get(ID)
    assert caught.value.__cause__.args == ("locked",)
    assert next(store.get_many([ID])).__cause__.args == ("locked",)
    with pytest.raises(pk.FailedPreconditionError, match="does not define `put`"):
        store.put(ID, profile)


def test_an_objects_url_opens(bucket, profile):
    bucket.write("one.mm_profdata", profile.read_bytes())
    bucket.make_public()
    opened = pk.open(f"{bucket.http_url}/one.mm_profdata")
    assert opened.facts["event_count"] == pk.open(profile).facts["event_count"]


@pytest.mark.parametrize(
    "wrong", [{"profile": "fast"}, {"collection": -1}, {"target": "x"}, {"frontend_threads": 2}]
)
def test_a_wrong_id_is_refused_when_it_is_made(wrong):
    with pytest.raises(pk.InvalidArgumentError):
        dataclasses.replace(ID, **wrong)


def test_a_removed_profile_does_not_unpickle_as_nothing(tmp_path):
    store = pk.Store(tmp_path)
    store.put(ID, DEMO)
    pickled = pickle.dumps(store.get(ID))
    store.remove(ID)
    with pytest.raises(pk.NotFoundError):
        pickle.loads(pickled)


@pytest.fixture
def unusable_credentials(server, monkeypatch, tmp_path):
    unusable = dict.fromkeys(["AWS_WEB_IDENTITY_TOKEN_FILE", "GOOGLE_APPLICATION_CREDENTIALS"])
    for name, value in (server.env | NO_KEYS | unusable).items():
        monkeypatch.setenv(name, str(tmp_path / "secret") if value is None else value)


@pytest.mark.usefixtures("unusable_credentials")
@pytest.mark.parametrize(
    ("url", "options", "authorization"),
    [
        ("s3://b", {"access_key_id": "a", "secret_access_key": "b"}, "AWS4-HMAC-SHA256"),
        ("gs://b", {"bearer_token": "t"}, "Bearer t"),
        ("s3://b", {"anonymous": True}, ""),
        ("gs://b", {"anonymous": True}, ""),
    ],
)
def test_given_credentials_stand_in_for_the_environments(server, url, options, authorization):
    with pytest.raises(pk.Error, match="cannot get credentials"):
        pk.Store(url, from_environment=True, endpoint=server.url)
    server.script = [Reply(404)]
    assert pk.Store(url, from_environment=True, endpoint=server.url, **options).get(ID) is None
    assert server.requests[0].headers.get("authorization", "").startswith(authorization)
    assert ("authorization" in server.requests[0].headers) == bool(authorization)


def test_anonymous_cannot_go_with_credentials(server):
    with pytest.raises(pk.InvalidArgumentError, match="cannot go with"):
        pk.Store("gs://b", endpoint=server.url, anonymous=True, bearer_token="t")
