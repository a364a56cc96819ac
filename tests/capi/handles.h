/* One live handle of every kind, each made from the others where it can be. */
#ifndef PERFKIT_TESTS_CAPI_HANDLES_H_
#define PERFKIT_TESTS_CAPI_HANDLES_H_

#include "check.h"

/* clang-format off */
#define EACH_KIND(X)                                                               \
  X(cache) X(costs) X(events) X(id) X(options) X(profile) X(result) X(set) X(sink) \
  X(source) X(store) X(summary) X(table) X(token) X(tree)
/* clang-format on */

#define DECLARE_HANDLE(kind) perfkit_##kind* kind; /* NOLINT(bugprone-macro-parentheses) */
typedef struct {
  EACH_KIND(DECLARE_HANDLE)
} handles;

handles make_handles(void);
void free_handles(handles* all);

#endif /* PERFKIT_TESTS_CAPI_HANDLES_H_ */
