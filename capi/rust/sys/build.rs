//! Links to an installed libperfkit-c, or else builds one from the checkout that holds this crate.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, os};

type Result<T> = std::result::Result<T, String>;

const SONAME: &str = "libperfkit-c.so.1";
const ADVICE: &str = "\
perfkit-sys needs libperfkit-c. Do one of these:
  - set PERFKIT_LIB_DIR to the folder that holds libperfkit-c.so.1, or for the feature `static`
    to the library folder of an installed perfkit;
  - install perfkit, and put the folder of perfkit-c.pc in PKG_CONFIG_PATH;
  - install what building it takes: Meson, Ninja, pkg-config, a C++20 compiler, and the
    development files of Abseil, snappy, zlib, liblzma, zstd and nlohmann-json.";

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if let Err(problem) = link() {
        eprintln!("{problem}\n\n{ADVICE}");
        process::exit(1);
    }
}

fn link() -> Result<()> {
    if setting("PERFKIT_SKIP_LIBRARY").is_some() {
        return Ok(());
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    match setting("PERFKIT_LIB_DIR").map(PathBuf::from).or_else(find_installed) {
        Some(folder) if cfg!(feature = "static") => {
            link_archives(&folder, &folder, &folder.join("pkgconfig"))
        }
        Some(folder) => link_installed(&folder, &out.join("installed")),
        None => {
            let folder = setting("PERFKIT_MESON_DIR").map_or(out.join("meson"), PathBuf::from);
            build(&folder)?;
            link_archives(&folder.join("capi"), &folder.join("lib"), &folder.join("meson-private"))
        }
    }
}

fn setting(name: &str) -> Option<OsString> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(printed.trim().to_owned());
    }
    let lines: Vec<&str> = printed.lines().chain(errors.lines()).collect();
    let last = lines[lines.len().saturating_sub(30)..].join("\n");
    Err(format!("{program} failed:\n{last}"))
}

fn pkg_config() -> Command {
    Command::new(setting("PKG_CONFIG").unwrap_or("pkg-config".into()))
}

/// pkg-config parts its words with spaces, and escapes those inside a word.
fn words_of(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let last = words.len() - 1;
        match letter {
            '\\' => words[last].extend(letters.next()),
            ' ' => words.push(String::new()),
            _ => words[last].push(letter),
        }
    }
    words
}

fn find_installed() -> Option<PathBuf> {
    setting("PKG_CONFIG_PATH");
    setting("PKG_CONFIG_LIBDIR");
    let wanted = concat!("perfkit-c >= ", env!("CARGO_PKG_VERSION"));
    let folder = output_of(pkg_config().args(["--variable=libdir", wanted])).ok()?;
    Some(words_of(&folder).join(" ").into())
}

/// Through links in `links`, where `cargo run` and `cargo test` let the loader look too.
fn link_installed(folder: &Path, links: &Path) -> Result<()> {
    let missing = |error| format!("cannot find {SONAME} in {}: {error}", folder.display());
    if folder.is_relative() {
        return Err(missing("the path must be absolute".to_owned()));
    }
    let library = folder.join(SONAME);
    fs::metadata(&library).map_err(|error| missing(error.to_string()))?;
    let _ = fs::remove_dir_all(links);
    for name in [SONAME, "libperfkit-c.so"] {
        fs::create_dir_all(links)
            .and_then(|()| os::unix::fs::symlink(&library, links.join(name)))
            .map_err(|error| format!("cannot write to {}: {error}", links.display()))?;
    }
    println!("cargo:rustc-link-search=native={}", links.display());
    println!("cargo:rustc-link-lib=dylib=perfkit-c");
    Ok(())
}

fn build(folder: &Path) -> Result<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let source = source
        .filter(|source| source.join("capi/meson.build").is_file())
        .ok_or("this copy of the crate is not inside perfkit's checkout, so it cannot build it")?;
    if folder.is_relative() {
        return Err("PERFKIT_MESON_DIR must be an absolute path".into());
    }
    if env::var_os("HOST") != env::var_os("TARGET") {
        return Err("the library is built only for this machine, not for another target".into());
    }
    // Not all of capi/, which may hold cargo's own output.
    let layer = fs::read_dir(source.join("capi")).into_iter().flatten().flatten();
    let files = layer.map(|entry| entry.path()).filter(|path| path.is_file());
    for path in files.chain(["include", "lib", "meson.build"].map(|part| source.join(part))) {
        println!("cargo:rerun-if-changed={}", path.display());
    }

    let options = setting("PERFKIT_MESON_OPTIONS").unwrap_or_default();
    let mut setup = Command::new("meson");
    setup.arg("setup").args([folder, source]);
    // No wrap is fetched, since cargo's copy of the checkout is not ours to write to.
    setup.args(["-Dexamples=disabled", "-Dtests=disabled", "-Dwrap_mode=nofallback"]);
    setup.args(options.to_string_lossy().split_whitespace());
    if folder.join("build.ninja").is_file() {
        setup.arg("--reconfigure");
    }
    output_of(&mut setup)?;

    let jobs = env::var("NUM_JOBS").unwrap_or("1".into());
    let targets = ["capi/libperfkit-c.a", "lib/libperfkit.a"];
    output_of(Command::new("ninja").args(["-j", &jobs]).args(targets).current_dir(folder))?;
    Ok(())
}

/// The program then runs anywhere, which cargo has no way to arrange with a shared library.
fn link_archives(c_folder: &Path, cpp_folder: &Path, pkg_config_folder: &Path) -> Result<()> {
    for (folder, name) in [(c_folder, "perfkit-c"), (cpp_folder, "perfkit")] {
        if !folder.join(format!("lib{name}.a")).is_file() {
            return Err(format!("cannot find lib{name}.a in {}", folder.display()));
        }
        println!("cargo:rustc-link-search=native={}", folder.display());
        println!("cargo:rustc-link-lib=static:-bundle={name}");
    }
    if !pkg_config_folder.join("perfkit.pc").is_file() {
        let folder = pkg_config_folder.display();
        return Err(format!("cannot find perfkit.pc, which says what else to link, in {folder}"));
    }
    let mut ask = pkg_config();
    // By its name alone, since pkg-config would part a path at its spaces.
    ask.current_dir(pkg_config_folder).args(["--libs", "./perfkit.pc"]);
    for word in words_of(&output_of(&mut ask)?) {
        link_flag(&word);
    }
    println!("cargo:rustc-link-lib=dylib=stdc++");
    Ok(())
}

fn link_flag(word: &str) {
    let path = Path::new(word);
    if let Some(folder) = word.strip_prefix("-L").filter(|folder| folder.starts_with('/')) {
        println!("cargo:rustc-link-search=native={folder}");
    } else if let Some(name) = word.strip_prefix("-l").filter(|name| *name != "perfkit") {
        println!("cargo:rustc-link-lib=dylib={name}");
    } else if let (true, Some(folder), Some(name)) =
        (path.is_file(), path.parent(), path.file_name())
    {
        println!("cargo:rustc-link-search=native={}", folder.display());
        println!("cargo:rustc-link-lib=dylib:+verbatim={}", name.to_string_lossy());
    }
}
