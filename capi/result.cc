#include "result.h"

#include "bytes.h"

namespace perfkit::capi {

Table PickTable(const Result& result, const char* name) {
  absl::StatusOr<Table> table = result.MakeTable(NotNull(NAMED(name)));
  if (std::ranges::count(result.table_names(), name) == 0)
    WrongCall(std::string(table.status().message()));
  return Must(std::move(table));
}

void Print(const Result& result, int32_t format, const Settings& settings, perfkit_sink* sink) {
  const PrintOptions options = PrintOptionsFor(format, settings);
  Use(NAMED(sink)).Receive([&](Sink& out) { Must(result.Write(options, out)); });
}

std::vector<Gate> GatesFrom(const Settings& settings) {
  std::vector<Gate> gates;
  if (const auto percent = settings.Get<std::optional<double>>(PERFKIT_OPTION_FAIL_ABOVE)) {
    gates.push_back({.limit = std::max(*percent, 0.0)});  // Only growth trips, whatever the limit.
  }
  for (const auto& [option, kind] : {std::pair(PERFKIT_OPTION_PERCENT_GATES, Gate::Kind::kPercent),
                                     std::pair(PERFKIT_OPTION_COUNT_GATES, Gate::Kind::kCount)}) {
    for (const std::string& text : settings.Get<Options::List>(option))
      gates.push_back(Must(Gate::Parse(text, kind)));
  }
  return gates;
}

Result CheckVerdict(Result result, const Settings& settings) {
  if (settings.Get<bool>(PERFKIT_OPTION_REQUIRE_VERDICT)) Must(RequireVerdict(result.gates()));
  return result;
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

void perfkit_result_free(perfkit_result* result) { Free(result); }

int32_t perfkit_result_tripped(const perfkit_result* result) {
  const Result* held = Peek(result);
  return held != nullptr && held->verdict() == GateVerdict::kTripped ? 1 : 0;
}

const char* perfkit_result_verdict(const perfkit_result* result, size_t* length) {
  const Result* held = Peek(result);
  const std::optional<GateVerdict> verdict = held != nullptr ? held->verdict() : std::nullopt;
  const std::string_view name = verdict ? NameOf(*verdict) : "";  // A literal, so it ends in a NUL.
  if (length != nullptr) *length = name.size();
  return name.data();
}

const char* perfkit_result_table_name(const perfkit_result* result, size_t index, size_t* length) {
  const Result* held = Peek(result);
  const bool exists = held != nullptr && index < held->table_names().size();
  return LendText(exists ? &held->table_names()[index] : nullptr, length);
}

perfkit_status perfkit_result_table(const perfkit_result* result, const char* name,
                                    perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error, [&] { return PickTable(Use(NAMED(result)), name); });
}

perfkit_status perfkit_result_write(const perfkit_result* result, int32_t format,
                                    const perfkit_options* options, perfkit_sink* sink,
                                    perfkit_error** error) {
  return Guard(error, [&] { Print(Use(NAMED(result)), format, Settings(options), sink); });
}
