//! `peer JOB INPUT OUTPUT` does one of perfkit's jobs with the crates that people use today.

mod views;

use analyzeme::ProfilingData;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn unsnap(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    snap::read::FrameDecoder::new(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn load(path: &Path) -> Result<ProfilingData> {
    if path.extension().is_some_and(|extension| extension == "sz") {
        ProfilingData::from_paged_buffer(unsnap(path)?, None)
    } else {
        ProfilingData::new(path)
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, input, output] = arguments.as_slice() else {
        return Err("usage: peer JOB INPUT OUTPUT".into());
    };
    let input = Path::new(input);
    let mut output = BufWriter::new(File::create(output)?);
    match job.as_str() {
        "summarize" => serde_json::to_writer(&mut output, &load(input)?.perform_analysis())?,
        "trace" => views::trace(&load(input)?, &mut output)?,
        "folded" => views::folded(&load(input)?, &mut output)?,
        "flamegraph" => views::flame_graph(&load(input)?, &mut output)?,
        "unsnap" => output.write_all(&unsnap(input)?)?,
        "snap" => {
            let mut encoder = snap::write::FrameEncoder::new(&mut output);
            std::io::copy(&mut File::open(input)?, &mut encoder)?;
            encoder.flush()?;
        }
        _ => return Err(format!("there is no job '{job}'").into()),
    }
    Ok(output.flush()?)
}
