"""The recipes for ChromeOS's and Rust's toolchains, with stand-ins for what builds and drives them.

The stand-ins really compile a small C program as the "toolchain", so the profiles, the merges and
BOLT are real. Every store is a local folder.
"""

import json
import lzma
import os
import re
import sys
import tarfile

import pytest
from harness import SOURCE, need
from pgo_programs import contents, write, write_c_project

RECIPES = SOURCE / "examples/recipes"
TARGETS = [
    "x86_64-cros-linux-gnu",
    "x86_64-pc-linux-gnu",
    "armv7a-cros-linux-gnueabihf",
    "aarch64-cros-linux-gnu",
]

PREAMBLE = """#!{python} -S
import json, os, subprocess, sys
root, words = {root!r}, sys.argv[1:]
def run(*command):
    subprocess.run(command, check=True, cwd=root)
if words not in (["-vV"], ["--version"]) and "--print" not in words:
    with open(root + "/calls", "a") as log:
        whole = [os.path.basename(sys.argv[0]), *words]
        call = dict(words=whole, cwd=os.getcwd(), env=dict(os.environ))
        print(json.dumps(call), file=log)
"""
RUSTC = 'print("rustc 1.95.0-nightly (abc 2026-01-01)\\nLLVM version: 22.1.2")'

EMERGE = """
use = os.environ["USE"].split()
def flags(component):
    if f"rust_profile_{component}_generate" in use:
        return ["-fprofile-generate"]
    if f"rust_profile_{component}_use_local" in use:
        files = root + "/overlay/dev-lang/rust-host/files/cros-rustc"
        return [f"-fprofile-use={files}/{component}.profdata"]
    return []
run("clang-22", "-O2", "-c", *flags("llvm"), "library.c")
run("clang-22", "-O2", "-c", *flags("frontend"), "main.c")
runtime = {*flags("llvm"), *flags("frontend")} & {"-fprofile-generate"}
run("clang-22", *runtime, "main.o", "library.o", "-o", "compiler")
"""

BOOTSTRAP = """
lib = root + "/build/host/stage2/lib"
os.makedirs(lib, exist_ok=True)
def flags(part):
    settings = dict(word.split("=", 1) for word in words if word.startswith("pgo."))
    for action in ("generate", "use"):
        if path := settings.get(f"pgo.{part}.{action}"):
            return [f"-fprofile-{action}={json.loads(path)}", "-Wl,--emit-relocs"]
    return []
shared = ["clang-22", "-O2", "-shared", "-fPIC"]
llvm, driver = lib + "/libLLVM.so.22.1-rust", lib + "/librustc_driver-5eed.so"
run(*shared, *flags("llvm"), "library.c", "-o", llvm)
run(*shared, *flags("rustc"), "-Dmain=drive", "main.c", "-o", driver)
run("clang-22", "start.c", driver, llvm, "-o", "compiler")
tools = {"llvm/build/bin/llvm-profdata": os.environ["MERGER"]}
tools["stage2/bin/rustc"] = root + "/bin/rustc"
for link, target in tools.items():
    link = f"{root}/build/host/{link}"
    os.makedirs(os.path.dirname(link), exist_ok=True)
    if not os.path.exists(link):
        os.symlink(target, link)
"""


@pytest.fixture
def stand_in(tmp_path):
    need("clang-22")
    write_c_project(tmp_path)

    def make(path, body):
        preamble = PREAMBLE.format(python=sys.executable, root=str(tmp_path))
        write(tmp_path / path, preamble + body, executable=True)

    make("bin/rustc", RUSTC)
    return make


def calls(folder, *start):
    every = [json.loads(line) for line in (folder / "calls").read_text().splitlines()]
    return [call for call in every if tuple(call["words"][: len(start)]) == start]


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def settings(**values):
    return [f"--set={name}={value}" for name, value in values.items()]


def test_chromeos(perfkit, tmp_path, stand_in):
    stand_in("bin/sudo", 'assert words[0] == "-E"\nrun(root + "/bin/" + words[1], *words[2:])')
    stand_in("bin/emerge", EMERGE)
    stand_in(
        "bin/cargo", 'assert os.path.isdir("vendor")\nif "build" in words: run("./compiler", "900")'
    )
    (tmp_path / "mirror/rust-pgo/crates").mkdir(parents=True)
    for crate in ("ripgrep-13.0.0", "bat-1.0.0"):
        write(tmp_path / crate / "vendor/a", "")
        write(tmp_path / crate / ".cargo/config.toml", "# the crate's own")
        with tarfile.open(tmp_path / f"mirror/rust-pgo/crates/{crate}.tar.xz", "w:xz") as archive:
            archive.add(tmp_path / crate, crate)
    words = settings(
        store=tmp_path / "store",
        mirror=tmp_path / "mirror",
        overlay=tmp_path / "overlay",
        host_clang="clang-22",
        host_profdata=need("llvm-profdata-22"),
        rust_profdata=need("llvm-profdata-19"),
        bench_crate="bat",
        bench_version="1.0.0",
        repeat=2,
    )
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "TMPDIR": tmp_path, "USE": "mine"}
    words = ["pgo", "run", RECIPES / "chromeos-rust.toml", *words]
    assert "gs://" not in perfkit(*words, "--dry-run", env=env).stdout
    result = perfkit.json(*words, env=env)

    cross = [f"cross-{target}/rust" for target in TARGETS if "-cros-" in target]
    builds = calls(tmp_path, "sudo", "-E", "emerge", "dev-lang/rust-host", *cross)
    always = "mine -rust_profile_frontend_use -rust_profile_llvm_use"
    assert [call["env"]["USE"] for call in builds] == [
        f"{always} rust_profile_llvm_generate",
        f"{always} rust_profile_frontend_generate",
        always,
        f"{always} rust_profile_llvm_use_local rust_profile_frontend_use_local",
    ]
    cargo = calls(tmp_path, "cargo")
    assert [call["words"][1] for call in cargo] == ["clean", "build"] * 24
    assert [os.path.basename(call["cwd"]) for call in cargo] == ["ripgrep-13.0.0"] * 16 + [
        "bat-1.0.0"
    ] * 32
    for call, target in zip(cargo[1:8:2], TARGETS, strict=True):
        assert call["words"][2:5] == ["--release", "--target", target]
        assert f'target.{target}.linker="{target}-clang"' in call["words"]
        assert f'target.{target}.rustflags=["-Clto=thin", "-Cembed-bitcode=yes"]' in call["words"]
        assert call["env"]["LLVM_PROFILE_FILE"] == f"{tmp_path}/rust-pgo/llvm-profraw/%m_%p.profraw"
    assert [path.read_text() for path in tmp_path.glob("rust-pgo/inputs/*/*/.cargo/*")] == [
        "# the crate's own"
    ] * 2

    assert [(each["file_count"], each["tool"][-2:]) for each in result["profiles"]] == [
        (4, "22"),
        (4, "19"),
    ]
    assert len(list(tmp_path.glob("mirror/*.xz"))) == 2
    for component, function in [("llvm", "scramble"), ("frontend", "main")]:
        profile = tmp_path / f"rust-pgo/profdata/ripgrep-13.0.0/{component}.profdata"
        packed = tmp_path / f"mirror/rust-pgo-1.95.0-{component}.profdata.xz"
        assert lzma.decompress(packed.read_bytes()) == profile.read_bytes()
        assert {"scramble", "main"} & set(map(str, contents(profile))) == {function}
    results = tmp_path / "store/benchmarks/1.95.0"
    names = [
        f"{build}/bat-1.0.0-{target}" for build in ("nopgo", "ripgrep-13.0.0") for target in TARGETS
    ]
    assert files_in(results) == sorted(names)
    lines = r"wall time \(s\) [\d.]+\nuser time \(s\) [\d.]+\nmax RSS [1-9]\d*\n"
    assert all(re.fullmatch(lines, (results / name).read_text()) for name in names)
    assert all(each["wall_speedup"] and not each["interleaved"] for each in result["benchmarks"])


def test_chromeos_plans_the_real_destinations(perfkit):
    words = ["pgo", "run", RECIPES / "chromeos-rust.toml", "--dry-run", "--set", "version=1.2.3"]
    text = perfkit(*words).stdout
    assert (
        "gs://chromeos-localmirror/distfiles/rust-pgo-1.2.3-llvm.profdata.xz, public-read" in text
    )
    assert "gs://chromeos-localmirror/distfiles/rust-pgo/crates/ripgrep-13.0.0.tar.xz" in text
    assert f"rust-pgo/benchmarks/1.2.3/nopgo/ripgrep-13.0.0-{TARGETS[0]}\n" in text
    assert "with /usr/libexec/rust/llvm-profdata" in text


def test_opt_dist(perfkit, tmp_path, stand_in):
    stand_in("x.py", BOOTSTRAP)
    stand_in("build/host/stage0/bin/cargo", 'run("./compiler", "900")\nrun("./compiler", "31")')
    write(
        tmp_path / "start.c",
        "int drive(int, char**);\nint main(int n, char** w) { return drive(n, w); }",
    )
    (tmp_path / "src/tools/rustc-perf").mkdir(parents=True)
    merger = os.path.realpath(need("llvm-profdata-22"))
    words = settings(
        checkout=tmp_path,
        host="host",
        host_llvm=merger.removesuffix("/bin/llvm-profdata"),
        repeat=1,
    )
    result = perfkit.json(
        "pgo", "run", RECIPES / "rust-opt-dist.toml", *words, env={"MERGER": merger}
    )

    host, work = tmp_path / "build/host", tmp_path / "opt-artifacts"
    collector = calls(tmp_path, "cargo")
    llvm = "Debug,Opt --scenarios Full --exact-match syn-2.0.101,cargo-0.87.1,serde-1.0.219,ripgrep-14.1.1,regex-automata-0.4.8,clap_derive-4.5.32,hyper-1.6.0"  # noqa: E501
    rustc = "Check,Debug,Opt --scenarios All --exact-match externs,ctfe-stress-5,cargo-0.87.1,token-stream-stress,enum-stress,tuple-stress,diesel-2.2.10,bitmaps-3.2.1,serde-1.0.219-new-solver"  # noqa: E501
    # PGO, the baseline's benchmark, BOLT, and the optimized build's benchmark.
    for call, workload in zip(collector, [llvm, rustc, llvm, llvm, rustc, llvm], strict=True):
        assert " ".join(call["words"]) == (
            "cargo run -p collector --bin collector -- profile_local eprintln"
            f" {host}/stage2/bin/rustc"
            f" --id Test --cargo {host}/stage0/bin/cargo --profiles {workload}"
        )
        assert call["cwd"] == f"{tmp_path}/src/tools/rustc-perf"
        wanted = {
            "RUST_LOG": "collector=debug",
            "RUSTC": f"{host}/stage0/bin/rustc",
            "RUSTC_BOOTSTRAP": "1",
        }
        assert wanted.items() <= call["env"].items()
    assert collector[1]["env"]["LLVM_PROFILE_FILE"] == f"{work}/raw/rustc/default_%m_%p.profraw"

    names = ["llvm-pgo.profdata", "rustc-pgo.profdata", "LLVM-bolt.profdata", "rustc-bolt.profdata"]
    assert [(each["path"], each["file_count"]) for each in result["profiles"]] == [
        (f"{work}/{name}", 2) for name in names
    ]
    assert [each["tool"] for each in result["profiles"][:2]] == [
        merger,
        f"{host}/llvm/build/bin/llvm-profdata",
    ]
    assert files_in(work / "published/1.95.0") == sorted(f"{name}.xz" for name in names)
    assert files_in(work / "raw") == []
    for library in ("libLLVM.so.22.1-rust", "librustc_driver-5eed.so"):
        assert b".note.bolt_info" in (host / "stage2/lib" / library).read_bytes()
