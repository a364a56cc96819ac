#include "record/cargo/program_watch.h"

#include <algorithm>
#include <chrono>

#include "absl/time/clock.h"

namespace perfkit::cargo {

ProcessOptions ProgramWatch::AddedTo(ProcessOptions options) {
  constexpr std::chrono::milliseconds kInterval(100);
  using Clock = std::chrono::steady_clock;
  options.on_tick = [this, users = options.on_tick, interval = options.tick_interval,
                     last = Clock::now()]() mutable {
    Sample();
    if (!users || Clock::now() - last < interval) return absl::OkStatus();
    absl::Status status = users();
    last = Clock::now();
    return status;
  };
  options.tick_interval = std::min(options.tick_interval, kInterval);
  return options;
}

Sighting ProgramWatch::UnderCompiler(int stopwatch_id) const {
  const auto found = under_compilers_.find(stopwatch_id);
  return found == under_compilers_.end() ? Sighting() : found->second;
}

void ProgramWatch::Sample() {
  struct Place {
    Sighting* sighting = nullptr;
    int depth = 0;  // It counts towards the sighting from 0, and is one of its programs from 1.
  };
  const auto now = static_cast<uint64_t>(absl::GetCurrentTimeNanos());
  std::map<int, Place> places;
  std::map<Sighting*, uint64_t> cpu_times;
  for (const Descendant& process : sampler_.Sample()) {
    Place place = places[process.parent];
    ++place.depth;
    if (place.sighting == nullptr && process.name == "stopwatch") {
      place = {&under_compilers_[process.pid], -1};
    } else if (place.sighting == nullptr && process.name.starts_with("build-script-")) {
      if (const auto folder = VariableOf(process.pid, "OUT_DIR")) place = {&scripts_[*folder], 0};
    }
    places[process.pid] = place;
    const bool is_compiler = place.depth < 1 && !process.name.starts_with("build-script-");
    if (place.sighting == nullptr || is_compiler) continue;

    Sighting& sighting = *place.sighting;
    sighting.time = now;
    sighting.cpu_time = std::max(sighting.cpu_time, cpu_times[&sighting] += process.cpu_time);
    sighting.peak_memory_bytes = std::max(sighting.peak_memory_bytes, process.resident_bytes);
    if (place.depth > 0) sighting.programs.insert(process.name);
  }
}

}  // namespace perfkit::cargo
