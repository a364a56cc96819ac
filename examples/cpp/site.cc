// What a site like rustc-perf's does for one request: from an id to its summary, or to a view.
//
//   site STORE ARTIFACT BENCHMARK PROFILE SCENARIO [crox|flamegraph|codegen-schedule]

#include <unistd.h>

#include <string>
#include <vector>

#include "fail.h"
#include "perfkit/render/view.h"
#include "perfkit/storage/open_store.h"
#include "perfkit/storage/summary_cache.h"

namespace {

// A server makes one of these, and shares it between its threads.
class Site {
 public:
  explicit Site(const perfkit::ProfileStore& store) : store_(store), cache_(store) {}

  absl::Status ServeSummary(const perfkit::ProfileId& id, perfkit::Sink& response) {
    const auto cached = cache_.Get(id);
    if (!cached.ok()) return cached.status();
    if (!cached->has_value()) return absl::NotFoundError("no such profile");
    return perfkit::WriteSiteSummaryJson((*cached)->site_summary, response);
  }

  absl::Status ServeView(const perfkit::ProfileId& id, const std::string& name,
                         perfkit::Sink& response) const {
    const auto profile = store_.Get(id);
    if (!profile.ok()) return profile.status();
    if (!profile->has_value()) return absl::NotFoundError("no such profile");
    const auto view = perfkit::RenderView(**profile, {.view = name, .title = id.benchmark});
    return view.ok() ? response.Write(view->bytes) : view.status();
  }

 private:
  perfkit::ProfileStore store_;
  perfkit::SummaryCache cache_;
};

absl::Status Run(const std::vector<std::string>& words) {
  if (words.size() != 5 && words.size() != 6) {
    return absl::InvalidArgumentError(
        "usage: site STORE ARTIFACT BENCHMARK PROFILE SCENARIO [VIEW]");
  }
  const auto options = perfkit::StoreOptionsFromEnvironment(words[0]);
  if (!options.ok()) return options.status();
  const auto blobs = perfkit::OpenBlobStore(words[0], *options);
  if (!blobs.ok()) return blobs.status();
  Site site{perfkit::ProfileStore(*blobs)};

  const auto profile = perfkit::ParseBuildProfile(words[3]);
  if (!profile.ok()) return profile.status();
  const auto scenario = perfkit::ParseScenario(words[4]);
  if (!scenario.ok()) return scenario.status();
  // The legacy layout without a collection means the highest one.
  const perfkit::ProfileId id{words[1], words[2], *profile, *scenario, perfkit::LegacyLayout()};

  perfkit::DescriptorSink response(STDOUT_FILENO, "standard output");
  return words.size() == 5 ? site.ServeSummary(id, response)
                           : site.ServeView(id, words[5], response);
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status = Run({argv + 1, argv + argc});
  return status.ok() ? 0 : Fail(status);
}
