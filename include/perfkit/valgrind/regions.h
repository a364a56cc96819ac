/* Marks named regions of a C or C++ program, for `perfkit valgrind run --regions`.
 *
 *   perfkit_region_begin();
 *   parse(input);
 *   perfkit_region_end("parse");
 *
 * There is nothing to link, and outside Valgrind a mark costs a few instructions. Regions must not
 * nest or overlap, in any thread. Those of one name add up.
 *
 * This needs Valgrind's own headers. Define PERFKIT_NO_REGIONS to build without them, and without
 * the marks.
 */
#pragma once

#ifdef PERFKIT_NO_REGIONS

static inline void perfkit_region_begin(void) {}
static inline void perfkit_region_end(const char* name) { (void)name; }

#else

#include <valgrind/callgrind.h>

/* The tool that is running ignores the other's requests. Cachegrind's go by number, since only
 * Valgrind 3.22 and later have a header for them. */
static inline void perfkit_region_begin(void) { /* NOLINT(modernize-redundant-void-arg): for C */
  CALLGRIND_ZERO_STATS;
  CALLGRIND_START_INSTRUMENTATION;
  VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ_TOOL_BASE('C', 'G'), 0, 0, 0, 0, 0);
}

/* Stopping before the dump would leave a wrong summary in the file, which other tools believe. */
static inline void perfkit_region_end(const char* name) {
  CALLGRIND_DUMP_STATS_AT(name);
  VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ_TOOL_BASE('C', 'G') + 1, 0, 0, 0, 0, 0);
  CALLGRIND_STOP_INSTRUMENTATION;
  CALLGRIND_ZERO_STATS;
}

#endif

#ifdef __cplusplus
namespace perfkit {

/* Marks the rest of its scope. `name` must last that long. */
class ScopedRegion {
 public:
  explicit ScopedRegion(const char* name) : name_(name) { perfkit_region_begin(); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
  ~ScopedRegion() { perfkit_region_end(name_); }

 private:
  const char* name_;
};

} /* namespace perfkit */
#endif
