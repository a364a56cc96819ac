// Several self-profiles or traces taken together, such as those of one build.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/parsers/input.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

struct RecordedBuild;

// A list of inputs, each opened only while it is analysed. Calls that take a set skip a bad member
// and name it in a diagnostic; they fail if no member is good. Where a summary is enough, a member
// may be a saved one. The const methods are safe from many threads.
class ProfileSet {
 public:
  // A file, bytes not yet read, or an open profile.
  using Member = std::variant<std::filesystem::path, SharedSource, Profile>;

  // `options` say how members are read. Each call on the set brings its own monitor.
  explicit ProfileSet(ReadOptions options = {}) : options_(std::move(options)) {}

  // A set of one.
  ProfileSet(Profile profile) { Add(std::move(profile)); }  // NOLINT(google-explicit-constructor)

  // The set that AddPath makes.
  static absl::StatusOr<ProfileSet> Open(const std::filesystem::path& path,
                                         ReadOptions options = {});

  // The same for each of `inputs`.
  static absl::StatusOr<ProfileSet> OpenAll(const std::vector<Input>& inputs,
                                            ReadOptions options = {});

  // Adds a file (see CompleteProfilePath), or a folder's profiles at any depth: the files that
  // start like one or have ".mm_profdata" in their name. A folder with none gives its ".json"
  // files, and with none of those either is an error. A file that is in the set already is not
  // added again. A folder also gives what `record` kept of its builds, and the file of one build
  // gives that with its profiles.
  //
  // A folder without self-profiles gives clang's traces, other than stale ones and those of
  // configuring, and the latest build in ninja's log.
  absl::Status AddPath(const std::filesystem::path& path);

  void Add(Member member) { Take({{std::move(member)}}); }

  // One set for each call of AddPath or Add, as if that had been the only one.
  std::vector<ProfileSet> SplitByInput() const;

  const std::vector<Member>& members() const { return members_; }
  size_t size() const { return members_.size(); }
  const ReadOptions& options() const { return options_; }
  // About its folders, such as one whose latest recording failed. Results repeat these.
  const Diagnostics& diagnostics() const { return diagnostics_; }

  std::string NameOf(size_t index) const;
  absl::StatusOr<Profile> OpenProfile(size_t index, const Monitor& monitor = {}) const;

  // For the library's own use. The earliest is first.
  using Builds = std::vector<std::shared_ptr<const RecordedBuild>>;
  const Builds& builds() const { return builds_; }

 private:
  struct AddedInput {
    std::vector<Member> members;
    Diagnostics diagnostics;
    bool skips_known_files = false;
    Builds builds;
  };

  void Take(AddedInput input);

  ReadOptions options_;
  std::vector<AddedInput> inputs_;
  std::vector<Member> members_;
  std::set<std::string> paths_;
  Diagnostics diagnostics_;
  Builds builds_;
};

}  // namespace perfkit
