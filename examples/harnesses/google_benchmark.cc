// A benchmark that Google Benchmark can time, and that Valgrind can count exactly.
#include <benchmark/benchmark.h>
#include <perfkit/valgrind/regions.h>

#include <algorithm>
#include <vector>

namespace {

void Sort(benchmark::State& state) {
  std::vector<unsigned> numbers(1000);
  for (auto _ : state) {
    unsigned seed = 1;
    for (unsigned& number : numbers) number = seed *= 48271;
    const perfkit::ScopedRegion region("sort");
    std::ranges::sort(numbers);
    benchmark::DoNotOptimize(numbers.data());
  }
}

// Left to itself, the harness picks the number by the clock, and no count would repeat.
BENCHMARK(Sort)->Iterations(20);

}  // namespace

BENCHMARK_MAIN();
