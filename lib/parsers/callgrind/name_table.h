// The numbers that stand for one kind of name. They last for the whole file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "parsers/callgrind/cost_line.h"
#include "parsers/callgrind/profile_builder.h"

namespace perfkit::callgrind {

class NameTable {
 public:
  explicit NameTable(ProfileBuilder& profile) : profile_(&profile) {}

  // Otherwise a number that was given no name is its own name, as the format allows.
  void RequireDefinitions(bool are_required) { requires_definitions_ = are_required; }

  // `text` is "name", "(7) name" or "(7)". "(below main)" is a name. `name` becomes a result of
  // ProfileBuilder::Name.
  absl::Status Resolve(std::string_view text, uint32_t& name) {
    const size_t close = text.starts_with('(') ? text.find(')') : std::string_view::npos;
    const auto id =
        close == std::string_view::npos ? std::nullopt : ParseWhole(text.substr(1, close - 1));
    if (id) text.remove_prefix(close + 1);
    while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
    if (!id || !text.empty()) {
      name = profile_->Name(text);
      if (id) names_[*id] = name;
      return absl::OkStatus();
    }
    const auto found = names_.find(*id);
    if (found == names_.end()) [[unlikely]]
      return ResolveUndefined(*id, name);
    name = found->second;
    return absl::OkStatus();
  }

  // For a name that is not needed now, but whose number may be later.
  absl::Status Define(std::string_view text) {
    uint32_t unused = 0;
    return text.starts_with('(') ? Resolve(text, unused) : absl::OkStatus();
  }

 private:
  absl::Status ResolveUndefined(uint64_t id, uint32_t& name) {
    if (requires_definitions_) return DataLoss("the name (", id, ") has not been defined");
    name = profile_->Name(Cat("(", id, ")"));
    return absl::OkStatus();
  }

  ProfileBuilder* profile_;
  absl::flat_hash_map<uint64_t, uint32_t> names_;
  bool requires_definitions_ = false;
};

}  // namespace perfkit::callgrind
