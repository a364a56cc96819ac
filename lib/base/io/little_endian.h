// Little-endian integers at any alignment, on any processor.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <string>

namespace perfkit {

template <std::unsigned_integral Integer>
Integer LoadLittleEndian(const char* bytes) {
  std::array<char, sizeof(Integer)> copy;
  std::memcpy(copy.data(), bytes, copy.size());
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(copy);
  return std::bit_cast<Integer>(copy);
}

template <std::unsigned_integral Integer>
void StoreLittleEndian(char* bytes, Integer value) {
  auto copy = std::bit_cast<std::array<char, sizeof(Integer)>>(value);
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(copy);
  std::memcpy(bytes, copy.data(), copy.size());
}

template <std::unsigned_integral Integer>
void AppendLittleEndian(std::string& bytes, Integer value) {
  bytes.resize(bytes.size() + sizeof(value));
  StoreLittleEndian(bytes.data() + bytes.size() - sizeof(value), value);
}

}  // namespace perfkit
