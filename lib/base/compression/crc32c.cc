#include "base/compression/crc32c.h"

#include <array>

#include "base/io/little_endian.h"

#ifdef __x86_64__
#include <nmmintrin.h>
#elif defined(__aarch64__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace perfkit {
namespace {

// kTables[n][byte] is the remainder of `byte` followed by n zero bytes.
constexpr auto kTables = [] {
  constexpr uint32_t kReflectedPolynomial = 0x82F63B78;
  std::array<std::array<uint32_t, 256>, 8> tables{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * kReflectedPolynomial);
      table[byte] = crc;
    }
  }
  return tables;
}();

// Takes the last few bytes one at a time, and applies the final inversion.
uint32_t Finish(uint32_t crc, std::string_view tail) {
  for (const char byte : tail)
    crc = (crc >> 8) ^ kTables[0][(crc ^ static_cast<uint8_t>(byte)) & 0xFF];
  return ~crc;
}

#ifdef __x86_64__

bool HasInstruction() { return __builtin_cpu_supports("sse4.2"); }

__attribute__((target("sse4.2"))) uint32_t HardwareCrc32c(std::string_view bytes) {
  uint64_t crc = 0xFFFFFFFF;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    crc = _mm_crc32_u64(crc, LoadLittleEndian<uint64_t>(bytes.data()));
  }
  return Finish(static_cast<uint32_t>(crc), bytes);
}

#elif defined(__aarch64__)

bool HasInstruction() { return (getauxval(AT_HWCAP) & HWCAP_CRC32) != 0; }

uint32_t HardwareCrc32c(std::string_view bytes) {
  uint32_t crc = 0xFFFFFFFF;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    asm(".arch_extension crc\n crc32cx %w0, %w0, %x1"
        : "+r"(crc)
        : "r"(LoadLittleEndian<uint64_t>(bytes.data())));
  }
  return Finish(crc, bytes);
}

#endif

}  // namespace

uint32_t PortableCrc32c(std::string_view bytes) {
  uint32_t crc = 0xFFFFFFFF;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const uint64_t word = LoadLittleEndian<uint64_t>(bytes.data()) ^ crc;
    crc = 0;
    for (size_t i = 0; i < 8; ++i) crc ^= kTables[7 - i][(word >> (8 * i)) & 0xFF];
  }
  return Finish(crc, bytes);
}

uint32_t Crc32c(std::string_view bytes) {
#if defined(__x86_64__) || defined(__aarch64__)
  if (HasInstruction()) return HardwareCrc32c(bytes);
#endif
  return PortableCrc32c(bytes);
}

}  // namespace perfkit
