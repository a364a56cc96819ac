//! Traces, folded stacks and flame graphs, made the way measureme's tools make them.

use crate::Result;
use analyzeme::{collapse_stacks, ProfilingData};
use serde::ser::{SerializeSeq, Serializer};
use serde::Serialize;
use std::collections::HashMap;
use std::io::Write;
use std::time::UNIX_EPOCH;

#[derive(Serialize)]
struct Slice<'a> {
    name: &'a str,
    cat: &'a str,
    ph: &'static str,
    ts: u64,
    dur: u64,
    pid: u32,
    tid: u32,
    args: Option<HashMap<String, &'a str>>,
}

/// The intervals only, without the two records that describe the process.
pub fn trace(data: &ProfilingData, output: impl Write) -> Result<()> {
    let mut json = serde_json::Serializer::new(output);
    let mut slices = json.serialize_seq(None)?;
    for brief in data.iter() {
        let (Some(start), Some(length)) = (brief.start(), brief.duration()) else {
            continue;
        };
        let event = data.to_full_event(&brief);
        let arguments = event.additional_data.iter().enumerate();
        let named = arguments.map(|(index, text)| (format!("arg{index}"), text.as_ref()));
        slices.serialize_element(&Slice {
            name: &event.label,
            cat: &event.event_kind,
            ph: "X",
            ts: start.duration_since(UNIX_EPOCH)?.as_micros() as u64,
            dur: length.as_micros() as u64,
            pid: data.metadata().process_id,
            tid: event.thread_id,
            args: (!event.additional_data.is_empty()).then(|| named.collect()),
        })?;
    }
    Ok(slices.end()?)
}

fn lines(data: &ProfilingData) -> Vec<String> {
    let stacks = collapse_stacks(data).into_iter();
    stacks
        .map(|(stack, cost)| format!("{stack} {cost}"))
        .collect()
}

pub fn folded(data: &ProfilingData, mut output: impl Write) -> Result<()> {
    Ok(lines(data)
        .iter()
        .try_for_each(|line| writeln!(output, "{line}"))?)
}

pub fn flame_graph(data: &ProfilingData, output: impl Write) -> Result<()> {
    let lines = lines(data);
    let mut options = inferno::flamegraph::Options::default();
    Ok(inferno::flamegraph::from_lines(
        &mut options,
        lines.iter().map(String::as_str),
        output,
    )?)
}
