//! Compares the profiles that a store holds of two compilers, benchmark by benchmark.

use perfkit::{Options, ProfileId, Store, SummaryCache};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, location, base, change] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compare_stored STORE BASE_ARTIFACT CHANGED_ARTIFACT".into());
    };
    let options = Options::new().store_from_environment(true);
    let store = Store::open(location, &options)?;
    let cache = SummaryCache::new(&store, 16, &options)?;
    let summary_at = |key: &str| cache.get(&ProfileId::from_key(key)?, &options);

    for row in store.list(Some(base), None, &options)?.rows() {
        let key = row.text("key")?;
        let changed_key = key.replacen(&format!("/{base}/"), &format!("/{change}/"), 1);
        if let (Some(before), Some(after)) = (summary_at(key)?, summary_at(&changed_key)?) {
            let facts = before.diff(&after, &options)?.table("facts")?;
            let percent = facts.row(0)?.real("percent")?;
            println!(
                "{percent:+8.2}%  {} {}",
                row.text("benchmark")?,
                row.text("profile")?
            );
        }
    }
    Ok(())
}
