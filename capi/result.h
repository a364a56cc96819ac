// Handing one of the library's results over to C.
#pragma once

#include "perfkit/analysis/result.h"
#include "table.h"

namespace perfkit::capi {

Table PickTable(const Result& result, const char* name);
// [print]
void Print(const Result& result, int32_t format, const Settings& settings, perfkit_sink* sink);

// [gates]
std::vector<Gate> GatesFrom(const Settings& settings);
// Throws if [gates] require a verdict that `result` lacks.
Result CheckVerdict(Result result, const Settings& settings);

}  // namespace perfkit::capi

struct perfkit_result : perfkit::capi::Handle<perfkit::Result> {
  using Handle::Handle;
};
