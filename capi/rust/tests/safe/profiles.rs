use super::*;
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::{io, ptr};

#[test]
fn events_outlive_their_profile_and_add_up_to_the_summary() -> Result<()> {
    let rows = demo().summary(&DEFAULTS)?.table("rows", &DEFAULTS)?;
    let mut sums = HashMap::<String, i64>::new();
    let events = demo().events(&Options::new().batch_rows(10_000))?;
    for batch in events {
        let batch = batch?;
        assert!((1..=10_000).contains(&batch.len()));
        for cells in batch.column("label")?.cells().zip(batch.column("self_time")?.cells()) {
            if let (Cell::Text(label), Cell::Integer(time)) = cells {
                *sums.entry(label.into()).or_default() += time;
            }
        }
    }
    assert!(rows.len() > 100);
    for row in rows.rows() {
        assert_eq!(*sums.get(row.text("label")?).unwrap_or(&0), row.integer("self_time")?);
    }
    Ok(())
}

#[test]
fn columns_are_typed() -> Result<()> {
    let rows = demo().summary(&DEFAULTS)?.table("rows", &Options::new().top(2))?;
    let (times, shares) = (rows.column("self_time")?, rows.column("percent_total_time")?);
    assert_eq!((times.unit(), times.measure(), times.reals()), ("ns", Measure::Nanoseconds, None));
    assert_eq!(times.integers().unwrap()[1], rows.row(1)?.integer("self_time")?);
    assert_eq!(shares.cells().next(), Some(Cell::Real(rows.row(0)?.real("percent_total_time")?)));
    assert_eq!(rows.column("label")?.integers(), None);
    assert!(rows.column("nothing").unwrap_err().to_string().contains("only: label"));
    assert_eq!(rows.row(3).unwrap_err().kind(), ErrorKind::InvalidArgument);

    let nodes = demo().to_set()?.call_tree(&DEFAULTS)?.nodes()?;
    assert_eq!(nodes.column("parent")?.cells().next(), Some(Cell::Missing));
    assert_eq!(nodes.row(0)?.integer("parent").unwrap_err().kind(), ErrorKind::NotFound);
    Ok(())
}

#[test]
fn sets_diffs_and_saved_summaries() -> Result<()> {
    let mut set = ProfileSet::open(DEMO, &DEFAULTS)?;
    set.add(&Source::open(DEMO, &DEFAULTS)?)?;
    set.add(&Source::from_bytes(b"junk", "the third")?)?;
    assert_eq!(
        set.profiles(&DEFAULTS).map(|each| each.is_ok()).collect::<Vec<_>>(),
        [true, true, false]
    );
    let twice = set.summary(&Options::new().by(Grouping::Label))?;
    assert!(twice.diagnostics()?[0].message.contains("the third"));
    assert!(!set.aggregate(&DEFAULTS)?.table("rows")?.is_empty());
    assert_eq!(set.aggregate(&DEFAULTS)?.table_names(), ["rows", "diagnostics"]);
    assert!(set.aggregate(&Options::new().separate_runs(true)).is_err(), "the third is no run");
    let gated = demo().to_set()?.diff(&set, &Options::new().fail_above(1.0));
    assert!(gated.is_err_and(|error| error.to_string().contains("cannot judge")));

    let saved = demo().summary(&DEFAULTS)?.to_text(Format::Json, &DEFAULTS)?;
    let once = Summary::read(&Source::from_bytes(saved.as_bytes(), "saved")?, &DEFAULTS)?;
    assert!(!once.diff(&once, &Options::new().fail_above(0.0))?.tripped());
    let nothing = br#"{"query_data": [], "total_time": {"secs": 0, "nanos": 1}}"#;
    let nothing = Summary::read(&Source::from_bytes(nothing, "nothing")?, &DEFAULTS)?;
    assert!(nothing.diff(&once, &Options::new().fail_above(99.0))?.tripped());
    let diff = once.diff(&twice, &DEFAULTS)?;
    assert_eq!(diff.table("facts")?.row(0)?.real("percent")?, 100.0);
    Ok(())
}

#[test]
fn views_go_to_writers_and_files() -> Result<()> {
    let (profile, file) = (demo(), empty_folder("views").join("folded"));
    let (set, options) =
        (profile.to_set()?, Options::new().title("A title").minimum_duration(1000));
    let tree = set.call_tree(&options)?;
    let mut views: [Vec<u8>; 6] = Default::default();
    let [folded, trace, graph, schedule, report, site] = &mut views;
    tree.write_folded(&file, &options)?;
    tree.write_folded(&mut *folded, &options)?;
    assert_eq!(*folded, fs::read(&file)?);
    assert!(fact(set.write_trace(trace, &options)?.table("facts"), "intervals_dropped") > 0);
    tree.write_flame_graph(graph, Some(&tree), &options)?;
    profile.write_schedule(schedule, None, &options)?;
    set.write_report(report, None, &options)?;
    profile.summary(&options)?.write_site_json(site, &options)?;
    for (view, part) in
        views.iter().zip([";", "LLVM_passes", "A title", "A title", "A title", "typeck"])
    {
        assert!(String::from_utf8_lossy(view).contains(part), "{part}");
    }
    let served = profile.write_view("flamegraph", &mut io::sink(), None, &options)?;
    assert_eq!(served.table("facts")?.row(0)?.text("content_type")?, "image/svg+xml");
    Ok(())
}

#[test]
fn errors_say_where() -> Result<()> {
    let path = empty_folder("errors").join("junk.mm_profdata");
    fs::write(&path, b"MMPD\x09\0\0\0\0\xff\xff\0\0")?;
    let error = Profile::open(&path, &DEFAULTS).unwrap_err();
    assert_eq!(
        (error.kind(), error.path(), error.offset()),
        (ErrorKind::DataLoss, Some(&*path), Some(8))
    );
    let kind_of = |path, options| Profile::open(path, &options).unwrap_err().kind();
    assert_eq!(kind_of("a\0b", Options::new()), ErrorKind::InvalidArgument);
    assert_eq!(
        kind_of(DEMO, Options::new().limit("unpacked_bytes", "9")),
        ErrorKind::ResourceExhausted
    );

    let mut full = fs::File::create("/dev/full")?;
    let error = Source::open(DEMO, &DEFAULTS)?.write(&mut full, &DEFAULTS).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ResourceExhausted);
    Ok(())
}

#[test]
fn progress_is_reported_and_a_token_cancels() {
    let (token, tasks) = (CancelToken::new(), Arc::new(Mutex::new(Vec::new())));
    let seen = tasks.clone();
    let options = Options::new().cancel(&token).on_progress(move |progress| {
        seen.lock().unwrap().push(progress.task.to_owned());
        token.cancel();
    });
    assert_eq!(Profile::open(DEMO, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(tasks.lock().unwrap()[0], "unpacking");
    assert_eq!(
        demo()
            .events(&options.clone().nesting(false))
            .unwrap()
            .map(|batch| batch.is_ok())
            .collect::<Vec<_>>(),
        [false]
    );
    drop(options);
    assert_eq!(Arc::strong_count(&tasks), 1);
}

#[test]
fn a_callbacks_panic_goes_on_in_the_caller() {
    struct Panicking;
    impl io::Write for Panicking {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            panic!("mine")
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let options = Options::new().on_progress(|_| panic!("mine"));
    let calls: [&dyn Fn(); 3] = [
        &|| drop(Profile::open(DEMO, &options)),
        &|| drop(demo().events(&options.clone().nesting(false)).unwrap().next()),
        &|| drop(demo().facts().unwrap().write(&mut Panicking, Format::Csv, &DEFAULTS)),
    ];
    for call in calls {
        let payload = panic::catch_unwind(AssertUnwindSafe(call)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"mine"));
    }
}

#[test]
fn an_arrow_stream_is_released_once_whether_or_not_it_was_moved_out() -> Result<()> {
    let marker = Arc::new(());
    let stream = || {
        let held = marker.clone();
        demo().events_to_arrow(&Options::new().on_progress(move |_| drop(held.clone())))
    };
    let (unread, mut moved) = (stream()?, stream()?);
    let place = moved.as_mut_ptr().cast::<perfkit_sys::ArrowArrayStream>();
    let mut taken = unsafe { ptr::replace(place, std::mem::zeroed()) };
    drop((unread, moved, demo().facts()?.to_arrow()?));
    assert_eq!(Arc::strong_count(&marker), 2);
    unsafe { taken.release.unwrap()(&mut taken) };
    assert_eq!(Arc::strong_count(&marker), 1);
    Ok(())
}

#[test]
fn a_trace_of_clang_groups_by_header() -> Result<()> {
    let trace =
        br#"{"traceEvents":[{"ph":"X","ts":1,"dur":2,"name":"Source","args":{"detail":"a.h"}}]}"#;
    let profile = Profile::read(&Source::from_bytes(trace, "a.json")?, &DEFAULTS)?;
    let rows = profile.summary(&Options::new().by(Grouping::Header))?.table("rows", &DEFAULTS)?;
    assert_eq!((rows.row(0)?.text("label")?, rows.row(0)?.integer("time")?), ("a.h", 2000));
    Ok(())
}
