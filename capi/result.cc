#include "result.h"

#include "bytes.h"
#include "perfkit/analysis/gate.h"

namespace perfkit::capi {

void Result::Write(const PrintOptions& options, perfkit_sink* sink) const {
  Use(NAMED(sink)).Receive([&](Sink& out) {
    if (describe == nullptr || options.format == Format::kCsv) {
      Must(WriteTable(tables.front().make(), options, out));
    } else if (options.format == Format::kJson) {
      Must(write_json(out));
    } else {
      Must(WriteDocument(describe(), options, out));
    }
  });
}

}  // namespace perfkit::capi

using namespace perfkit::capi;

void perfkit_result_free(perfkit_result* result) { Free(result); }

int32_t perfkit_result_tripped(const perfkit_result* result) {
  const Result* held = Peek(result);
  return held != nullptr && held->verdict == NameOf(perfkit::GateVerdict::kTripped) ? 1 : 0;
}

const char* perfkit_result_verdict(const perfkit_result* result, size_t* length) {
  const Result* held = Peek(result);
  return LendText(held != nullptr ? &held->verdict : nullptr, length);
}

perfkit_status perfkit_result_table(const perfkit_result* result, const char* name,
                                    perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error, [&] { return PickTable(name, Use(NAMED(result)).tables); });
}

perfkit_status perfkit_result_write(const perfkit_result* result, int32_t format,
                                    const perfkit_options* options, perfkit_sink* sink,
                                    perfkit_error** error) {
  return Guard(error,
               [&] { Use(NAMED(result)).Write(PrintOptionsFor(format, Settings(options)), sink); });
}
