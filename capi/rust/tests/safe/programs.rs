use super::*;
use std::sync::{Arc, Mutex};
use std::time::Duration;

fn logging(options: Options) -> (Options, impl Fn() -> String) {
    let log = Arc::new(Mutex::new(Vec::new()));
    let kept = log.clone();
    let options = options.on_output(move |_, bytes| kept.lock().unwrap().extend(bytes));
    (options, move || String::from_utf8_lossy(&log.lock().unwrap()).into_owned())
}

#[test]
fn a_build_gets_its_environment_and_its_time() -> Result<()> {
    let folder = empty_folder("record");
    let (options, log) = logging(Options::new().env("WORD", "a b"));
    let failed = record(["sh", "-c", "echo $WORD $CARGO_PKG_NAME; exit 3"], &folder, &options)?;
    assert_eq!((fact(failed.table("facts"), "exit_code"), &*log()), (3, "a b perfkit\n"));
    let slow = record(["sleep", "600"], &folder, &options.timeout(Duration::from_micros(1)))?;
    assert_eq!(fact(slow.table("facts"), "timed_out"), 1);
    Ok(())
}

#[test]
fn a_recorded_build_is_explained() -> Result<()> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bookshop/recorded");
    let build = ProfileSet::open(folder, &DEFAULTS)?;
    let found = build.explain(&DEFAULTS)?;
    let findings = found.table("findings")?;
    assert!(findings.rows().any(|row| row.text("location").unwrap() == "primes/build.rs:5"));
    let faster = build.explain(&Options::new().cores(8).what_if("primes", 0.1))?;
    let predicted = |found: &Findings| fact(found.table("facts"), "predicted_wall_time");
    assert!(predicted(&faster) < predicted(&found));
    Ok(())
}

#[test]
fn counts_under_valgrind() -> Result<()> {
    let folder = empty_folder("valgrind");
    let options = Options::new().simulate_caches(false).percent_gates(["1"]);
    let base = run_valgrind(["true"], folder.join("base"), &options)?;
    let total = fact(base.table("totals", &options), "total");
    assert_eq!(fact(base.call_tree(&options)?.nodes(), "inclusive"), total);
    let tree = perfkit::CallTree::read([&folder.join("base")], &options)?;
    assert_eq!(fact(tree.nodes(), "inclusive"), total);
    assert!(!base.compare(&Costs::read([&folder.join("base")], &options)?, &options)?.tripped());
    assert_eq!(base.compare(&base, &Options::new())?.verdict(), None);
    let more = run_valgrind(["sh", "-c", "/bin/true; :"], folder.join("more"), &options)?;
    let gate = Options::new().fail_above(20.0);
    assert_eq!(base.compare(&base, &gate)?.verdict(), Some(Verdict::Passed));
    assert_eq!(base.compare(&more, &gate)?.verdict(), Some(Verdict::Tripped));
    // Other arguments may hide a regression.
    assert_eq!(more.compare(&base, &gate)?.verdict(), Some(Verdict::Inconclusive));
    let error = more.compare(&base, &gate.require_verdict(true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::FailedPrecondition);
    let error = run_valgrind(["false"], folder.join("failed"), &options).unwrap_err();
    assert_eq!(error.reason(), Some(("benchmark_exited", 1)));
    Ok(())
}

#[test]
fn merges_take_files_and_sources() -> Result<()> {
    let (line, file) = (b"1 main 10 1 f/1 0 1 5\n", empty_folder("merge").join("a.fdata"));
    fs::write(&file, line)?;
    let (source, mut merged) = (Source::from_bytes(line, "b")?, Vec::new());
    let inputs = [Input::from(&file), Input::from(&source)];
    assert_eq!(fact(merge_bolt(inputs, &mut merged, &DEFAULTS)?.table("facts"), "file_count"), 2);
    assert_eq!(merged, b"1 main 10 1 f/1 0 2 10\n");
    assert_eq!(
        merge_pgo([&source], &mut merged, &DEFAULTS).unwrap_err().kind(),
        ErrorKind::DataLoss
    );
    Ok(())
}

#[test]
fn a_pipeline_runs_dry() -> Result<()> {
    let recipe = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/recipes/cargo-project.toml");
    let copy = empty_folder("pipeline").join("recipe.toml");
    fs::copy(recipe, &copy)?;
    let plan = run_pipeline(&copy, &[Stage::Train], &Options::new().dry_run(true))?;
    assert!(plan.to_text(Format::Text, &DEFAULTS)?.contains("training-input.txt"));
    assert!(!copy.with_file_name("perfkit-work").exists());
    assert!(doctor(&DEFAULTS)?.to_text(Format::Text, &DEFAULTS)?.contains("rustc"));
    Ok(())
}
