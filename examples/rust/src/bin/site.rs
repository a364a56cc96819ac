//! Answers two requests at once under tokio: for a stored profile's summary, and for a view of it.

use perfkit::ProfileId;
use perfkit_examples::self_profile::SelfProfiles;
use std::{collections::HashMap, env, error::Error, fs};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, location, key, view] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: site STORE KEY crox|flamegraph|codegen-schedule".into());
    };
    let (profiles, id) = (SelfProfiles::open(location, 16)?, ProfileId::from_key(key)?);
    let ((summary, _sections), view) = tokio::try_join!(
        profiles.summary(id.clone(), None),
        profiles.view(view.clone(), id, None, HashMap::new()),
    )?;
    println!("{}", serde_json::to_string(&summary)?);
    Ok(fs::write(view.file_name, view.bytes)?)
}
