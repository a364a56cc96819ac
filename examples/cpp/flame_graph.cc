// Draws a flame graph.
//
//   flame_graph PROFILE_OR_FOLDER OUTPUT.svg

#include "perfkit/render/flame_graph.h"

#include "fail.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/base/atomic_file.h"

int main(int argc, char** argv) {
  if (argc != 3)
    return Fail(absl::InvalidArgumentError("usage: flame_graph PROFILE_OR_FOLDER OUTPUT.svg"));

  const auto profiles = perfkit::ProfileSet::Open(argv[1]);
  if (!profiles.ok()) return Fail(profiles.status());
  const auto tree = perfkit::BuildCallTree(*profiles);
  if (!tree.ok()) return Fail(tree.status());

  const auto file = perfkit::AtomicFile::Create(argv[2]);
  if (!file.ok()) return Fail(file.status());
  absl::Status written = perfkit::WriteFlameGraph(*tree, {}, **file);
  if (written.ok()) written = (*file)->Commit();
  return written.ok() ? 0 : Fail(written);
}
