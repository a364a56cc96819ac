// The marks of perfkit/valgrind/regions.h, without Valgrind's headers, which a build may lack.
#include <array>

#include "boundary.h"

namespace {

enum Request : uint32_t {
  kCallgrindZero = 0x43540001,
  kCallgrindDump = 0x43540003,
  kCallgrindStart = 0x43540004,
  kCallgrindStop = 0x43540005,
  kCachegrindStart = 0x43470000,
  kCachegrindStop = 0x43470001,
};

// The rotations add up to none. Valgrind takes them as a sign to read the request.
void Ask(Request request, const char* text = nullptr) {
  [[maybe_unused]] const std::array<uintptr_t, 6> words = {request,
                                                           reinterpret_cast<uintptr_t>(text)};
#ifdef __x86_64__
  uintptr_t answer = 0;
  asm volatile(
      "rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi; xchgq %%rbx, %%rbx"
      : "+d"(answer)
      : "a"(words.data())
      : "cc", "memory");
#elif defined(__aarch64__)
  asm volatile(
      "mov x4, %0; ror x12, x12, #3; ror x12, x12, #13; ror x12, x12, #51; ror x12, x12, #61; orr "
      "x10, x10, x10"
      :
      : "r"(words.data())
      : "x3", "x4", "cc", "memory");
#endif
}

}  // namespace

void perfkit_mark_begin(void) {
  Ask(kCallgrindZero);
  Ask(kCallgrindStart);
  Ask(kCachegrindStart);
}

void perfkit_mark_end(const char* name) {
  if (name == nullptr) return;
  Ask(kCallgrindDump, name);
  Ask(kCachegrindStop);
  Ask(kCallgrindStop);
  Ask(kCallgrindZero);
}
