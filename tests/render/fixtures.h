// Inputs and readers that the tests of several views share.
#pragma once

#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text/json_reader.h"
#include "model/call_tree_builder.h"
#include "support/profiles.h"

namespace perfkit::test {

// Would end a script, a CDATA section or an attribute, or fill a slot, if it were not escaped.
inline constexpr std::string_view kHostileText = R"(</script>]]>"'&<b>{{data}})";

using Stack = std::pair<std::vector<std::string_view>, uint64_t>;

// Under a root called "root".
inline CallTree TreeOf(std::initializer_list<Stack> stacks, Unit unit = {}) {
  CallTreeBuilder builder("root", std::move(unit));
  for (const auto& [names, cost] : stacks) {
    uint32_t node = CallTreeBuilder::kRoot;
    for (const std::string_view name : names) node = builder.Child(node, builder.Name(name));
    builder.AddSelf(node, cost);
  }
  return std::move(builder).Finish();
}

// Its names start alike, so that their order is easy to get wrong.
inline CallTree RandomTree(std::mt19937& random, size_t size) {
  const std::vector<std::string_view> names = {"a", "a b", "a2", "a;b", "a:b", "a\tb", "a_", "é"};
  CallTreeBuilder builder("root", Unit());
  while (builder.size() < size) {
    const auto parent = static_cast<uint32_t>(random() % builder.size());
    const uint32_t name = builder.Name(names[random() % names.size()]);
    builder.AddSelf(builder.Child(parent, name), random() % 1000);
  }
  return std::move(builder).Finish();
}

// The JSON that a page carries for its script.
inline JsonValue DataOf(std::string_view page) {
  constexpr std::string_view kStart = R"(type="application/json">)";
  page.remove_prefix(page.find(kStart) + kStart.size());
  return Ok(JsonValue::Parse(page.substr(0, page.find("</script>")), "page"));
}

inline void Codegen(ProfileWriter& writer) {
  writer.Interval("GenericActivity", "codegen_module", 0, 1'000, 3'000);
  writer.Interval("GenericActivity", "codegen_crate", 0, 500, 4'000);
  writer.Interval("GenericActivity", "codegen_module_optimize", 4, 3'000, 900'000);
}

inline ProfileWriterOptions CountingInstructions() {
  return {.metadata = {.start_time = 1'700'000'000, .counter = InstructionCounter()}};
}

class FullDisk final : public Sink {
 public:
  absl::Status Write(std::string_view /*bytes*/) override {
    return absl::ResourceExhaustedError("the disk is full");
  }
};

inline Monitor Cancelled() {
  Monitor monitor;
  monitor.cancel.Cancel();
  return monitor;
}

}  // namespace perfkit::test
