// Numbers distinct strings densely, from 0.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit {

class StringPool {
 public:
  StringPool();
  StringPool(StringPool&&) noexcept;
  StringPool& operator=(StringPool&&) noexcept;
  ~StringPool();

  uint32_t Intern(std::string_view text);

  // Valid as long as the pool.
  const std::string& operator[](uint32_t number) const { return strings_[number]; }
  uint32_t size() const { return static_cast<uint32_t>(strings_.size()); }

  std::vector<std::string> ToVector() const { return {strings_.begin(), strings_.end()}; }

 private:
  struct Index;  // Keeps the hash map's header out of this one.

  std::deque<std::string> strings_;
  std::unique_ptr<Index> index_;
};

}  // namespace perfkit
