use super::*;
use perfkit::results::{ChangeKind, Trend};
use std::collections::HashSet;

fn in_checkout(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn a_summary_has_the_figures_of_its_tables() -> Result<()> {
    let summary = demo().summary(&options::Summarize::new())?;
    let top = options::Rows::new().top(3);
    let (data, rows) = (summary.clone().to_data(&top)?, summary.table("rows", &top)?);
    assert_eq!((data.rows.len(), &*data.unit, data.rows[0].location.as_deref()), (3, "ns", None));
    assert_eq!(data.remainder.unwrap().self_time as i64, rows.row(3)?.integer("self_time")?);
    assert_eq!(summary.to_data(&options::Rows::new())?.remainder, None);
    for (typed, row) in data.rows.iter().zip(rows.rows()) {
        assert_eq!(
            (&*typed.label, typed.self_time as i64),
            (row.text("label")?, row.integer("self_time")?)
        );
    }
    let site = summary.to_site(&options::Site::new().metric(2.0))?;
    assert_eq!(site.totals.time, data.total_time);
    assert_eq!(site.totals.percent_total_time, site.totals.self_time as f64 / 1e9 / 2.0 * 100.0);

    let diff = summary.diff(&summary, &options::Diff::new().fail_above(1.0))?;
    let typed = diff.to_diff()?;
    assert_eq!(
        (typed.total_time.base, typed.total_time.percent),
        (Some(data.total_time), Some(0.0))
    );
    assert_eq!((typed.wall_time.unwrap().base, typed.cpu_time), (data.wall_time, None));
    assert_eq!(typed.verdict.unwrap().to_string(), "passed");
    assert_eq!(format!("{diff}\n"), diff.to_text(Format::Text, &options::Print::new())?);
    assert_eq!(diff.to_diff()?.gates, diff.gates()?);
    assert_eq!(Some(diff.gates()?[0].verdict), diff.verdict());
    assert_eq!(diff.to_explanation().unwrap_err().kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn an_explanation_holds_its_lists() -> Result<()> {
    let build = ProfileSet::open(in_checkout("examples/bookshop/recorded"), &options::Load::new())?;
    let explanation = build.explain(&options::Explain::new())?.to_explanation()?;
    assert!(explanation.findings.iter().any(|each| each.location == "primes/build.rs:5"));
    for pair in explanation.critical_path.windows(2) {
        let step = explanation.steps.iter().find(|step| step.name == pair[1].name).unwrap();
        assert!(step.needs.contains(&pair[0].name));
    }
    let recorded = in_checkout("tests/releases/0.1.1/cargo-build");
    let build = ProfileSet::open(recorded, &options::Load::new())?;
    let items = build.summary(&options::Summarize::new().by(Grouping::Item))?;
    assert!(items.to_data(&options::Rows::new())?.rows.iter().all(|row| !row.phases.is_empty()));
    Ok(())
}

#[test]
fn comparisons_name_the_function() -> Result<()> {
    let release = in_checkout("tests/releases/0.1.1");
    let [base, change] =
        ["base", "new"].map(|name| Costs::read([&release.join(name)], &options::Load::new()));
    let compared = base?.compare(&change?, &options::CompareCosts::new())?.to_cost_comparison()?;
    assert_eq!(
        (&*compared.functions[0].function, compared.functions[0].difference),
        ("work", compared.totals[0].difference)
    );

    let store = Store::open(release.join("history"), &options::Store::new())?;
    let shown =
        store.history().show(&options::HistoryShow::new().measures(["Ir"]))?.to_history()?;
    let [step] = &shown.changes[..] else { panic!("{shown:?}") };
    assert_eq!((step.kind, &*step.causes[0].name), (ChangeKind::Step, "work"));
    assert_eq!(shown.series[0].points.last().unwrap().value, step.after);
    let diff =
        store.history().diff(&step.base_commit, &step.commit, &options::HistoryDiff::new())?;
    let series = diff.to_history_comparison()?.series;
    let counted = series.iter().find(|each| each.measure == "Ir").unwrap();
    assert_eq!((counted.trend, &counted.causes), (Trend::Worse, &step.causes));
    Ok(())
}

#[test]
fn training_profiles_are_shown_and_compared() -> Result<()> {
    let profile = Source::from_bytes(b"1 main 10 1 f/1 0 1 5\n", "a")?;
    assert_eq!(
        fact(show_pgo(&profile, &options::ShowPgo::new())?.table("facts"), "total_count"),
        5
    );
    let compared = compare_pgo(&profile, &profile, &options::ComparePgo::new())?;
    assert_eq!(compared.table("facts")?.row(0)?.real("overlap")?, 100.0);
    Ok(())
}

#[test]
fn ids_are_keys_of_maps() -> Result<()> {
    let id = |benchmark, collection| {
        ProfileId::new("7", benchmark, "opt", "full", Layout::Legacy { collection })
    };
    let stored = id("syn", Some(1))?;
    let same = ProfileId::from_key(stored.key().unwrap())?;
    let ids =
        HashSet::from([stored.clone(), same, id("syn", None)?, id("syn", None)?, id("log", None)?]);
    assert_eq!(ids.len(), 3);
    assert!(format!("{stored:?}").contains(stored.key().unwrap()));
    assert_eq!(Some(&*stored.to_string()), stored.key());
    assert!(id("log", Some(1))? < stored);
    Ok(())
}
