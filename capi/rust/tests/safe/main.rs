//! The safe crate against the real library. One program, so that it is linked once.

mod profiles;
mod programs;
mod stores;
mod typed;

use perfkit::*;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

const DEMO: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/demo/recording.mm_profdata.xz");
static DEFAULTS: LazyLock<Options> = LazyLock::new(Options::new);

fn demo() -> Profile {
    static UNPACKED: LazyLock<ProfileSet> =
        LazyLock::new(|| Profile::open(DEMO, &DEFAULTS).unwrap().to_set().unwrap());
    UNPACKED.profiles(&DEFAULTS).next().unwrap().unwrap()
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn fact(facts: Result<Table>, key: &str) -> i64 {
    facts.unwrap().row(0).unwrap().integer(key).unwrap()
}

#[test]
fn the_crate_has_the_librarys_version() {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    assert!(!has_feature("magic"));
}

#[test]
fn values_cross_threads() {
    fn shared<T: Send + Sync>() {}
    fn sent<T: Send>() {}
    shared::<(Profile, ProfileSet, Events, Summary, CallTree, Costs, Findings, Table)>();
    shared::<(Store, SummaryCache, ProfileId, Source, Options, CancelToken, Error)>();
    shared::<(Column, Row, Cell)>();
    sent::<ArrowStream>();

    let profile = demo();
    let summarize =
        || profile.summary(&DEFAULTS).unwrap().to_text(Format::Json, &DEFAULTS).unwrap();
    std::thread::scope(|scope| {
        let other = scope.spawn(summarize);
        assert_eq!(summarize(), other.join().unwrap());
    });
}

#[test]
fn remedies_are_methods() {
    let cut = empty_folder("remedies").join("cut.mm_profdata.xz");
    fs::write(&cut, &fs::read(DEMO).unwrap()[..1000]).unwrap();
    let error = Profile::open(&cut, &DEFAULTS).unwrap_err();
    assert!(error.to_string().ends_with("; use `Options::recover(true)` to read what is left"));

    let error = Profile::open(DEMO, &Options::new().limit("unpacked_bytes", "9")).unwrap_err();
    assert!(error.to_string().ends_with(r#"with `Options::limit("unpacked_bytes", "N")`"#));
    let [remedy] = error.remedies() else { panic!("{error}") };
    assert_eq!((remedy.method, remedy.value.as_str()), ("limit", "unpacked_bytes=N"));

    let saved = cut.with_file_name("saved.json");
    let summary = demo().summary(&DEFAULTS).unwrap();
    fs::write(&saved, summary.to_text(Format::Json, &DEFAULTS).unwrap()).unwrap();
    let set = ProfileSet::open(&saved, &DEFAULTS).unwrap();
    let error = set.summary(&Options::new().by(Grouping::Item)).unwrap_err();
    assert!(error.to_string().contains("; use `Options::by(Grouping::Label)`, or"), "{error}");
}
