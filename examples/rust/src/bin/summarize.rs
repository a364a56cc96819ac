//! Prints where rustc's time went, and draws it.

use perfkit::{options, ProfileSet};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, picture] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: summarize PROFILE FLAME_GRAPH.svg".into());
    };
    let profiles = ProfileSet::open(path, &options::Load::new())?;
    let summary = profiles.summary(&options::Summarize::new())?;
    for diagnostic in summary.diagnostics()? {
        eprintln!("warning: {}", diagnostic.message);
    }
    for row in summary.to_data(&options::Rows::new().top(5))?.rows {
        println!("{:10.2} ms  {}", row.self_time as f64 / 1e6, row.label);
    }
    let tree = profiles.call_tree(&options::Tree::new())?;
    Ok(tree.write_flame_graph(picture, None, &options::FlameGraph::new())?)
}
