//! Prints where rustc's time went, and draws it.

use perfkit::{Options, ProfileSet};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, picture] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: summarize PROFILE FLAME_GRAPH.svg".into());
    };
    let options = Options::new().top(5);
    let profiles = ProfileSet::open(path, &options)?;
    let summary = profiles.summary(&options)?;
    for diagnostic in summary.diagnostics()? {
        eprintln!("warning: {}", diagnostic.message);
    }
    for row in summary.table("rows", &options)?.rows() {
        let milliseconds = row.integer("self_time")? as f64 / 1e6;
        println!("{milliseconds:10.2} ms  {}", row.text("label")?);
    }
    let tree = profiles.call_tree(&options)?;
    Ok(tree.write_flame_graph(picture, None, &options)?)
}
