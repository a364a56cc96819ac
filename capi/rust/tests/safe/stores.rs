use super::*;
use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Arc, Mutex};

#[derive(Clone, Default)]
struct InMemory(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl StoreBackend for InMemory {
    fn get(&self, key: &str) -> Result<Option<Source>> {
        self.0.lock().unwrap().get(key).map(|bytes| Source::from_bytes(bytes, key)).transpose()
    }

    fn put(&self, key: &str, bytes: &mut dyn Read, size: u64) -> Result<()> {
        let mut all = Vec::new();
        assert_eq!(bytes.read_to_end(&mut all)? as u64, size);
        self.0.lock().unwrap().insert(key.into(), all);
        Ok(())
    }

    fn list(&self, prefix: &str) -> Result<Vec<(String, u64)>> {
        let objects = self.0.lock().unwrap();
        let matching = objects.iter().filter(|(key, _)| key.starts_with(prefix));
        Ok(matching.map(|(key, bytes)| (key.clone(), bytes.len() as u64)).collect())
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.0.lock().unwrap().remove(key);
        Ok(())
    }
}

fn id(collection: u64) -> ProfileId {
    let layout = Layout::Legacy { collection: Some(collection) };
    ProfileId::new("7", "syn", "opt", "full", layout).unwrap()
}

fn use_fully(store: Store) -> Result<()> {
    let layout = Layout::Current {
        target: "x86_64-unknown-linux-gnu",
        backend: "llvm",
        frontend_threads: Some(1),
    };
    let (current, options) = (ProfileId::new("8", "syn", "check", "full", layout)?, &*DEFAULTS);
    assert!(store.get(&current, options)?.is_none());
    store.put(&current, &Source::open(DEMO, options)?, options)?;
    let listing = store.list(Some("8"), None, options)?;
    assert_eq!(Some(listing.row(0)?.text("key")?), current.key());
    let mut magic = [0; 4];
    store.get_raw(&current, options)?.unwrap().read_exact_at(&mut magic, 0)?;
    assert_eq!(&magic, b"MMPD");
    assert!(store.remove(&current, options)? && !store.remove(&current, options)?);

    let ids = [id(1), id(2)];
    let keys = store.put_many(ids.iter().zip([DEMO, "/absent"]), options)?;
    assert_eq!(keys[0].as_deref().ok(), ids[0].key());
    let failure = keys[1].as_ref().unwrap_err();
    assert_eq!((failure.kind(), failure.path()), (ErrorKind::NotFound, Some("/absent".as_ref())));
    let mut found = Vec::new();
    store.get_many(&ids, options, |index, profile| {
        profile.map(|each| found.push((index, each.is_some())))
    })?;
    assert_eq!(found, [(0, true), (1, false)]);
    let stopped =
        store.get_many(&ids, options, |_, _| Err(Error::new(ErrorKind::Failed, "enough")));
    assert_eq!(stopped.unwrap_err().to_string(), "enough");

    store.put_object("a/b", &Source::from_bytes(b"one", "")?, options)?;
    assert_eq!(store.get_object("a/b", options)?.unwrap().size(), 3);
    assert_eq!(fact(store.list_objects("a/", options), "size"), 3);
    store.remove_object("a/b", options)?;
    assert!(!store.has_object("a/b", options)?);

    let cache = SummaryCache::new(&store, 1, options)?;
    drop(store);
    assert!(cache.get(&ids[0], options)?.is_some() && cache.get(&ids[0], options)?.is_some());
    cache.forget(&ids[0])?;
    assert_eq!((fact(cache.facts(), "hits"), fact(cache.facts(), "entries")), (1, 0));
    Ok(())
}

#[test]
fn a_folder_is_a_store() -> Result<()> {
    use_fully(Store::open(empty_folder("store"), &DEFAULTS)?)
}

#[test]
fn a_backend_is_a_store_and_is_dropped_with_its_last_user() -> Result<()> {
    let backend = InMemory::default();
    use_fully(Store::from_backend("memory", backend.clone())?)?;
    assert_eq!(Arc::strong_count(&backend.0), 1);
    Ok(())
}

#[test]
fn a_backends_error_or_panic_fails_the_call() -> Result<()> {
    struct Faulty;
    impl StoreBackend for Faulty {
        fn get(&self, key: &str) -> Result<Option<Source>> {
            assert_eq!(key, "busy");
            Err(Error::new(ErrorKind::Unavailable, "come back later"))
        }
    }
    let store = Store::from_backend("faulty", Faulty)?;
    let failure = |key| format!("{:?}", store.get_object(key, &DEFAULTS).unwrap_err());
    assert_eq!(failure("busy"), "Unavailable: faulty/busy: come back later");
    assert_eq!(failure("other"), "Failed: faulty/other: the backend panicked");
    assert_eq!(
        store.list_objects("", &DEFAULTS).unwrap_err().kind(),
        ErrorKind::FailedPrecondition
    );
    Ok(())
}

#[test]
fn a_history_finds_a_step_and_trips() -> perfkit::Result<()> {
    let store = Store::from_backend("memory", InMemory::default())?;
    let results = |value: u32| {
        Source::from_bytes(
            format!(r#"{{"parse": {{"latency": {{"value": {value}}}}}}}"#).as_bytes(),
            "results",
        )
    };
    let history = store.history();
    for commit in 0..8 {
        let options = Options::new().commit(format!("commit {commit}")).time(commit);
        history.add([&results(if commit < 4 { 100 } else { 120 })?], &options)?;
    }
    let options = Options::new().commit("next");
    let changes = history.show(&options)?.table("changes")?;
    assert_eq!(changes.rows().next().unwrap().text("commit")?, "commit 4");
    assert_eq!(
        history.check([&results(130)?], &options)?.verdict(),
        Some(perfkit::Verdict::Tripped)
    );
    assert_eq!(history.diff("commit 0", "commit 7", &options)?.verdict(), None);
    assert_eq!(history.prune(&options)?.table("rows")?.rows().count(), 0);
    let (mut page, mut latest) = (Vec::new(), Vec::new());
    history.write_page(&mut page, &options)?;
    assert!(page.starts_with(b"<!doctype html>"));
    history.export(&mut latest, &options.export_format(perfkit::ExportFormat::Bencher))?;
    assert_eq!(latest, b"{\"parse\":{\"latency\":{\"value\":120}}}\n");
    Ok(())
}
