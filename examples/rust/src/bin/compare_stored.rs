//! Compares the profiles that a store holds of two compilers, benchmark by benchmark.

use perfkit::{options, ProfileId, Store, SummaryCache};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, location, base, change] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compare_stored STORE BASE_ARTIFACT CHANGED_ARTIFACT".into());
    };
    let store = Store::open(
        location,
        &options::Store::new().store_from_environment(true),
    )?;
    let cache = SummaryCache::new(&store, 16, &options::Cache::new())?;
    let unwatched = options::Monitor::new();
    let summary_at = |key: &str| cache.get(&ProfileId::from_key(key)?, &unwatched);

    for row in store.list(Some(base), None, &unwatched)?.rows() {
        let key = row.text("key")?;
        let changed_key = key.replacen(&format!("/{base}/"), &format!("/{change}/"), 1);
        if let (Some(before), Some(after)) = (summary_at(key)?, summary_at(&changed_key)?) {
            let diff = before.diff(&after, &options::Diff::new())?.to_diff()?;
            let percent = diff.total_time.percent.unwrap_or(f64::INFINITY);
            println!(
                "{percent:+8.2}%  {} {}",
                row.text("benchmark")?,
                row.text("profile")?
            );
        }
    }
    Ok(())
}
