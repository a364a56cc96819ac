// Reads build.ninja. Asking ninja for its graph would be shorter, but a newer ninja deletes an
// older one's log, and a folder from another machine may have no ninja that fits.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/limits.h"

namespace perfkit::ninja {

// Paths are normal, and from the manifest's folder.
struct Edge {
  std::vector<std::string> outputs;  // At least one.
  std::vector<std::string> inputs;
  std::vector<std::string> order_only;
  std::string command;  // Empty for a phony edge.
  std::string depfile;
  bool may_leave_outputs = false;  // It has `restat`.
  bool writes_manifest = false;    // It has `generator`.
};

struct Manifest {
  std::vector<Edge> edges;
  std::string log_folder;  // Its `builddir`.
};

// Gives the text of a file that the manifest names.
using ReadNamed = std::function<absl::StatusOr<std::string>(const std::string& path)>;

// All the files, and all that their variables expand to, are within `limits.document_bytes`.
absl::StatusOr<Manifest> ReadManifest(const std::string& path, const ReadNamed& read,
                                      const Limits& limits);

}  // namespace perfkit::ninja
