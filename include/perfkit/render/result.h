// What drawing a view found, as a Result.
#pragma once

#include "perfkit/analysis/result.h"

namespace perfkit {

struct RenderedView;
struct TraceResult;

// These have "facts". The result of a view does not keep its bytes.
Result ToResult(const TraceResult& trace);
Result ToResult(const RenderedView& view);

}  // namespace perfkit
