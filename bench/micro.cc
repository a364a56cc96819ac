// Decoding and analysis inside one process, on the profile that PERFKIT_BENCH_PROFILE names.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/event_reader.h"

namespace perfkit {
namespace {

void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

SharedSource Input() {
  const char* path = std::getenv("PERFKIT_BENCH_PROFILE");
  if (path == nullptr) throw std::runtime_error("set PERFKIT_BENCH_PROFILE, or use ./dev bench");
  return Must(OpenFile(path));
}

SharedSource FramedInput() {
  StringSink sink;
  const auto compressor = Must(Compressor::Create(Compression::kSnappy, sink));
  Must(Copy(*Input(), *compressor));
  Must(compressor->Finish());
  return OwnBytes(sink.Take());
}

// Reports events per second.
template <typename Work>
void Measure(benchmark::State& state, const SharedSource& source, const Work& work) {
  const Profile profile = Must(Profile::Read(source));
  for ([[maybe_unused]] auto iteration : state) work(profile);
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(profile.event_count()));
}

void Open(benchmark::State& state) {
  const SharedSource source = Input();
  Measure(state, source, [&](const Profile&) { Must(Profile::Read(source)); });
}

void DecodeEvents(benchmark::State& state, EventOrder order) {
  Measure(state, Input(), [&](const Profile& profile) {
    Must(ForEachEvent(profile, order, [](const Event& event) {
      benchmark::DoNotOptimize(event.label.size());
      return true;
    }));
  });
}

void Summaries(benchmark::State& state, SharedSource (*open)()) {
  Measure(state, open(), [](const Profile& profile) { Must(Summarize(profile)); });
}

void CallTrees(benchmark::State& state) {
  Measure(state, Input(), [](const Profile& profile) { Must(BuildCallTree(profile)); });
}

BENCHMARK(Open);
BENCHMARK_CAPTURE(DecodeEvents, forwards, EventOrder::kForwards);
BENCHMARK_CAPTURE(DecodeEvents, backwards, EventOrder::kBackwards);
BENCHMARK_CAPTURE(Summaries, plain, Input);
BENCHMARK_CAPTURE(Summaries, snappy, FramedInput);
BENCHMARK(CallTrees);

}  // namespace
}  // namespace perfkit

BENCHMARK_MAIN();
