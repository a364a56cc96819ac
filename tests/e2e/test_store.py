"""`perfkit store` on a folder."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import gzip
import json
import os
import resource
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import COMMAND, SOURCE, need, run
from made_profile import MadeProfile
from store_support import CURRENT, ID, KEY, RUN, SNAPPY_START, inflated, profile  # noqa: F401


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_the_default_store_holds_plain_files_where_rustc_perf_looks(perfkit, profile, tmp_path):
    stored = tmp_path / "self-profile-storage" / KEY
    assert str(stored) in perfkit("store", "put", profile, *ID).stdout
    assert stored.read_bytes() == profile.read_bytes()
    assert perfkit("store", "get", *ID, "-o", "-", text=False).stdout == profile.read_bytes()
    assert "incr-patched: add fn" in perfkit("store", "list").stdout
    assert str(stored) in perfkit("store", "remove", *ID).stderr
    assert files_in(tmp_path) == []


def test_input_and_output_may_be_compressed_or_piped(perfkit, profile, tmp_path):
    packed = gzip.compress(profile.read_bytes())
    perfkit("store", "put", "s", "-", *ID, "--compress", input=packed, text=False)
    assert (tmp_path / "s" / KEY).read_bytes().startswith(SNAPPY_START)
    perfkit("store", "get", "s", *RUN, "-o", "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == profile.read_bytes()


def test_recovering_says_when_bytes_were_lost(perfkit, profile, tmp_path):
    perfkit("store", "put", "kept", inflated(profile, tmp_path / "large", 1), *ID, "--compress")
    get = ["store", "get", "kept", *ID, "-o", "out", "--recover"]
    assert perfkit(*get).stderr == ""
    stored = tmp_path / "kept" / KEY
    whole = stored.read_bytes()
    for damaged in (whole[:-20], whole[:-1] + bytes([whole[-1] ^ 1])):
        stored.write_bytes(damaged)
        assert "is damaged; only its first" in perfkit(*get).stderr
        assert 0 < (tmp_path / "out").stat().st_size < (tmp_path / "large").stat().st_size


def test_a_list_gives_both_layouts_to_programs(perfkit, profile):
    put = perfkit.json("store", "put", "s", profile.with_suffix(""), *ID)
    perfkit("store", "put", "s", profile, *CURRENT, "--frontend-threads", "8")
    legacy, current = perfkit.json("store", "list", "s")["profiles"]
    assert put == {"format_version": 1, "profiles": [legacy]}
    assert legacy == {
        "artifact": "7",
        "benchmark": "syn",
        "profile": "opt",
        "scenario": "incr-patched: add fn",
        "collection": 3,
        "target": None,
        "backend": None,
        "frontend_threads": None,
        "size": profile.stat().st_size,
        "key": KEY,
    }
    assert (current["collection"], current["backend"]) == (None, "llvm")
    assert current["key"].endswith("add fn/frontend_threads_8/self-profile.mm_profdata.sz")
    assert perfkit.json("store", "list", "s", "--benchmark", "other")["profiles"] == []


@pytest.mark.parametrize("words", [["get", "-o", "out"], ["summary"], ["remove"]])
@pytest.mark.parametrize("key", [ID, RUN, CURRENT])
def test_what_is_not_stored_exits_with_4(perfkit, tmp_path, words, key):
    assert "stored" in perfkit("store", *words, "s", *key, status=4).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("key", "complaint"),
    [
        (RUN, "needs a collection"),
        ([*CURRENT, "--collection", "1"], "cannot go with"),
        ([*RUN, "--frontend-threads", "1"], "need --target"),
        ([*RUN, "--target", "../../../.."], "the target '../../../..' holds a slash"),
        (["--artifact", "..", *ID[2:]], "the artifact '..'"),
        ([*ID[:5], "release", *ID[6:]], "--profile: 'release' is not one of check"),
        (ID[2:], "--artifact is required"),
    ],
)
def test_a_wrong_id_is_a_wrong_call(perfkit, profile, tmp_path, key, complaint):
    assert complaint in perfkit("store", "put", "s", profile, *key, status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["empty", "no-events-stream", "cut-off", "garbage-page", "killed"])
def test_a_broken_profile_is_refused(perfkit, corpus, tmp_path, name):
    (path,) = (corpus / "selfprofile/odd").glob(f"{name}.mm_profdata*")
    message = perfkit("store", "put", "s", path, *ID, status=1).stderr
    assert path.name in message
    assert "only a whole profile" in message
    assert list(tmp_path.iterdir()) == []


def test_a_profile_that_lacks_its_last_page_is_refused(perfkit, tmp_path):
    made = MadeProfile()
    made.event(made.string("Query"), made.string("work") + 1000, 0, 0, 5)
    message = perfkit("store", "put", "s", made.write(tmp_path / "in"), *ID, status=1).stderr
    assert "names point past its end" in message
    assert "only a whole profile" in message
    assert not (tmp_path / "s").exists()


@pytest.mark.parametrize("name", [b"a b", b"100%41", b"a,b", b"[*?]", b"-s", b"\xff", b"a:b"])
def test_odd_paths_are_only_paths(perfkit, profile, tmp_path, name):
    shutil.copy(profile, tmp_path / os.fsdecode(name + b".in"))
    perfkit("store", "put", *ID, "--", name, name + b".in")
    assert files_in(tmp_path / os.fsdecode(name)) == [KEY]
    assert len(perfkit.json("store", "list", "--", name)["profiles"]) == 1


@pytest.mark.parametrize("on_signal", [signal.SIG_IGN, signal.SIG_DFL], ids=["full", "killed"])
def test_running_out_of_room_leaves_the_old_profile(perfkit, profile, tmp_path, on_signal):
    larger = inflated(profile, tmp_path / "larger", 2)
    perfkit("store", "put", "s", profile, *ID)

    def limit_file_size():
        signal.signal(signal.SIGXFSZ, on_signal)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (larger.stat().st_size // 2,) * 2)

    status = 1 if on_signal == signal.SIG_IGN else -signal.SIGXFSZ
    perfkit("store", "put", "s", larger, *ID, status=status, preexec_fn=limit_file_size)
    assert files_in(tmp_path / "s") == [KEY]
    assert (tmp_path / "s" / KEY).read_bytes() == profile.read_bytes()
    perfkit("store", "put", "s", larger, *ID)


def listed(perfkit, *words):
    return [entry["key"] for entry in perfkit.json("store", "list", *words)["profiles"]]


def test_a_list_follows_links_to_folders_and_has_each_file_once(perfkit, profile, tmp_path):
    perfkit("store", "put", "disk", profile, *ID)
    root = tmp_path / "s/self-profile"
    root.mkdir(parents=True)
    for name, target in {"7": tmp_path / "disk/self-profile/7", "latest": "7", "up": "."}.items():
        (root / name).symlink_to(target)
    assert listed(perfkit, "s") == [KEY]
    assert listed(perfkit, "s", "--artifact", "latest") == [KEY.replace("/7/", "/latest/")]
    perfkit("store", "remove", "s", *RUN)
    assert listed(perfkit, "disk") == []


def test_a_link_that_leads_nowhere_is_no_absence(perfkit, tmp_path):
    (tmp_path / "s/self-profile").mkdir(parents=True)
    (tmp_path / "s/self-profile/7").symlink_to("unmounted")
    for words in (["list"], ["summary", *ID], ["summary", *RUN], ["remove", *ID]):
        said = perfkit("store", *words, "s", status=1).stderr
        assert "self-profile/7: this link leads nowhere" in said


def test_changing_a_key_that_is_a_link_leaves_its_target_alone(perfkit, profile, tmp_path):
    perfkit("store", "put", "s", profile, *ID)
    target = tmp_path / "s" / KEY
    link = target.with_name("self-profile-9.mm_profdata.sz")
    link.symlink_to(target.name)
    assert link.name in perfkit("store", "remove", "s", *RUN).stderr
    link.symlink_to("nothing")
    perfkit("store", "remove", "s", *RUN, "--collection", "9")
    link.symlink_to(target.name)
    larger = inflated(profile, tmp_path / "larger", 1)
    perfkit("store", "put", "s", larger, *RUN, "--collection", "9")
    assert (target.read_bytes(), link.read_bytes()) == (profile.read_bytes(), larger.read_bytes())
    assert sorted(target.parent.iterdir()) == [target, link]


def test_several_processes_may_write_one_id(perfkit, profile, tmp_path):
    versions = [inflated(profile, tmp_path / f"v{size}", size) for size in (1, 2, 3)]

    def put_and_get(version):
        perfkit("store", "put", "s", version, *ID)
        return perfkit("store", "get", "s", *ID, "-o", "-", text=False).stdout

    with ThreadPoolExecutor(6) as pool:
        seen = set(pool.map(put_and_get, versions * 4))
    assert seen <= {version.read_bytes() for version in versions}
    assert files_in(tmp_path / "s") == [KEY]


def test_a_summary_is_that_of_the_file_or_the_sites(perfkit, profile):
    perfkit("store", "put", "s", profile, *ID, "--compress")
    summary = perfkit.json("store", "summary", "s", *ID)
    for part in ("query_data", "sections", "total_time"):
        assert summary[part] == perfkit.json("summarize", profile)[part]
    assert perfkit("store", "summary", "s", *ID).stdout == perfkit("summarize", profile).stdout

    site = json.loads(perfkit("store", "summary", "s", *ID, "--site", "--metric", "2").stdout)
    assert site["totals"]["percent_total_time"] == pytest.approx(site["totals"]["self_time"] / 2e7)


def test_it_reads_what_rustc_perf_uploaded(perfkit, corpus, tmp_path):
    (tmp_path / "s" / KEY).parent.mkdir(parents=True)
    shutil.copy(corpus / "selfprofile/bin-opt.mm_profdata.sz", tmp_path / "s" / KEY)
    plain = run(need("xz"), "-dc", corpus / "selfprofile/bin-opt.mm_profdata.xz", text=False)
    assert perfkit("store", "get", "s", *ID, "-o", "-", text=False).stdout == plain.stdout


def test_the_snap_crate_reads_our_frames(perfkit, profile, tmp_path):
    manifest, target = SOURCE / "tests/storage/unsnap/Cargo.toml", COMMAND.parent / "unsnap"
    run(need("cargo"), "build", "-q", "--manifest-path", manifest, "--target-dir", target)
    mixed = inflated(profile, tmp_path / "mixed", 1)  # Packed chunks and plain ones.
    perfkit("store", "put", "s", mixed, *ID, "--compress")
    framed = (tmp_path / "s" / KEY).read_bytes()
    assert run(target / "debug/unsnap", input=framed, text=False).stdout == mixed.read_bytes()


def test_local_work_loads_no_network_library(perfkit, profile):
    for words in (["summarize", profile], ["store", "put", "s", profile, *ID]):
        loaded = perfkit(*words, env={"LD_DEBUG": "files"}).stderr
        assert "libc.so" in loaded
        late = ("libarchive", "libcurl", "libcrypto", "libexpat")
        assert [name for name in late if name in loaded] == []
