#include "base/text/string_pool.h"

#include "absl/container/flat_hash_map.h"
#include "base/text/text.h"

namespace perfkit {

struct StringPool::Index : absl::flat_hash_map<absl::string_view, uint32_t> {};

StringPool::StringPool() : index_(std::make_unique<Index>()) {}
StringPool::StringPool(StringPool&&) noexcept = default;
StringPool& StringPool::operator=(StringPool&&) noexcept = default;
StringPool::~StringPool() = default;

uint32_t StringPool::Intern(std::string_view text) {
  if (const auto found = index_->find(ToAbsl(text)); found != index_->end()) return found->second;
  const uint32_t number = size();
  index_->emplace(strings_.emplace_back(text), number);
  return number;
}

}  // namespace perfkit
