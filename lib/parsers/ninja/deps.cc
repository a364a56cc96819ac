#include "parsers/ninja/deps.h"

#include "base/io/little_endian.h"
#include "base/status.h"
#include "base/text/utf8.h"

namespace perfkit::ninja {
namespace {

constexpr size_t kWord = 4;

uint32_t WordAt(std::string_view bytes, size_t offset) {
  return LoadLittleEndian<uint32_t>(bytes.data() + offset);
}

// The output, its time, and then its inputs.
bool AddInputs(std::string_view record, size_t time_bytes, Deps& deps) {
  if (record.size() < kWord + time_bytes || WordAt(record, 0) >= deps.paths.size()) return false;
  std::vector<uint32_t>& inputs = deps.inputs[WordAt(record, 0)] = {};
  for (size_t at = kWord + time_bytes; at < record.size(); at += kWord) {
    if (inputs.emplace_back(WordAt(record, at)) >= deps.paths.size()) return false;
  }
  return true;
}

// The path, padded with zeros, and then the complement of its index.
bool AddPath(std::string_view record, Deps& deps) {
  if (record.size() <= kWord || ~WordAt(record, record.size() - kWord) != deps.paths.size())
    return false;
  record.remove_suffix(kWord);
  deps.paths.push_back(ToValidUtf8(record.substr(0, record.find('\0'))));
  return true;
}

}  // namespace

absl::StatusOr<Deps> ParseDeps(std::string_view bytes) {
  constexpr std::string_view kHeader = "# ninjadeps\n";
  constexpr uint32_t kHoldsInputs = 0x8000'0000;
  const bool has_header = bytes.starts_with(kHeader) && bytes.size() >= kHeader.size() + kWord;
  const uint32_t version = has_header ? WordAt(bytes, kHeader.size()) : 0;
  if (version != 3 && version != 4)
    return DataLoss("this is not ninja's list of headers, in version 3 or 4");

  Deps deps;
  for (bytes.remove_prefix(kHeader.size() + kWord); bytes.size() >= kWord;) {
    const uint32_t head = WordAt(bytes, 0);
    const size_t size = head & ~kHoldsInputs;
    if (size > bytes.size() - kWord) break;
    const std::string_view record = bytes.substr(kWord, size);
    const bool is_sound = size % kWord == 0 && ((head & kHoldsInputs) != 0
                                                    ? AddInputs(record, (version - 2) * kWord, deps)
                                                    : AddPath(record, deps));
    if (!is_sound) return DataLoss("a record of ninja's list of headers is damaged");
    bytes.remove_prefix(kWord + size);
  }
  return deps;
}

}  // namespace perfkit::ninja
