//! All that a site like rustc-perf's needs of self-profiles: stored ones by id, their summaries
//! through a cache, and the three views. perfkit's calls block, so they run on tokio's pool for
//! such work, and a request that is dropped cancels its call.

use perfkit::results::{Section, SiteSummary};
use perfkit::{options, CancelToken, Error, ErrorKind, ProfileId, Result, Store, SummaryCache};
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct SelfProfiles {
    store: Store,
    cache: SummaryCache,
}

#[derive(Debug)]
pub struct View {
    pub bytes: Vec<u8>,
    pub file_name: String,
    pub content_type: String,
    pub is_download: bool,
}

impl SelfProfiles {
    /// `location` is a folder, or a bucket's URL.
    pub fn open(location: &str, cached_summaries: usize) -> Result<Self> {
        let store = Store::open(
            location,
            &options::Store::new().store_from_environment(true),
        )?;
        let cache = SummaryCache::new(&store, cached_summaries, &options::Cache::new())?;
        Ok(Self { store, cache })
    }

    /// The queries, and the times of the front end, the back end and the linker.
    pub async fn summary(
        &self,
        id: ProfileId,
        cpu_seconds: Option<f64>,
    ) -> Result<(SiteSummary, Vec<Section>)> {
        let cache = self.cache.clone();
        off_the_runtime(move |token| {
            let summary = cache.get(&id, &options::Monitor::new().cancel(token))?;
            let summary = summary.ok_or_else(|| not_stored(&id))?;
            let site = cpu_seconds
                .into_iter()
                .fold(options::Site::new(), |site, seconds| site.metric(seconds));
            Ok((
                summary.to_site(&site)?,
                summary.to_data(&options::Rows::new())?.sections,
            ))
        })
        .await
    }

    /// `name` is "crox", "flamegraph" or "codegen-schedule", and `query` is the request's.
    pub async fn view(
        &self,
        name: String,
        id: ProfileId,
        base: Option<ProfileId>,
        query: HashMap<String, String>,
    ) -> Result<View> {
        let store = self.store.clone();
        off_the_runtime(move |token| {
            let load = |id: ProfileId| {
                store
                    .get(&id, &options::Load::new().cancel(token))?
                    .ok_or_else(|| not_stored(&id))
            };
            let (profile, base) = (load(id)?, base.map(load).transpose()?);
            let settings = query
                .iter()
                .fold(options::View::new().cancel(token), |view, (key, value)| {
                    view.query(key, value)
                });
            let mut bytes = Vec::new();
            let facts = profile
                .write_view(&name, &mut bytes, base.as_ref(), &settings)?
                .table("facts")?;
            let facts = facts.row(0)?;
            Ok(View {
                bytes,
                file_name: facts.text("file_name")?.into(),
                content_type: facts.text("content_type")?.into(),
                is_download: facts.integer("is_download")? != 0,
            })
        })
        .await
    }
}

fn not_stored(id: &ProfileId) -> Error {
    Error::new(ErrorKind::NotFound, format!("{id:?} is not stored"))
}

async fn off_the_runtime<T: Send + 'static>(
    call: impl FnOnce(&CancelToken) -> Result<T> + Send + 'static,
) -> Result<T> {
    struct CancelOnDrop(CancelToken);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }
    let guard = CancelOnDrop(CancelToken::new());
    let token = guard.0.clone();
    let finished = tokio::task::spawn_blocking(move || call(&token)).await;
    finished.map_err(|panicked| Error::new(ErrorKind::Failed, panicked.to_string()))?
}
