//! Sums each thread's self time from the stream of events, one batch in memory at a time.

use perfkit::{options, Cell, Profile};
use std::{collections::BTreeMap, env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: thread_times PROFILE")?;
    let profile = Profile::open(path, &options::Load::new())?;
    let mut sums = BTreeMap::<i64, i64>::new();
    for batch in profile.events(&options::Events::new().arguments(false))? {
        let batch = batch?;
        let (threads, times) = (batch.column("thread")?, batch.column("self_time")?);
        for cells in threads.cells().zip(times.cells()) {
            if let (Cell::Integer(thread), Cell::Integer(time)) = cells {
                *sums.entry(thread).or_default() += time;
            }
        }
    }
    for (thread, time) in sums {
        println!("thread {thread}: {time} ns");
    }
    Ok(())
}
