// What the two trace formats have in common.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/status.h"
#include "base/io/buffered_writer.h"
#include "perfkit/base/read_options.h"
#include "render/trace/size_meter.h"
#include "render/trace/traced_profile.h"

namespace perfkit::trace {

// Where an encoder writes. In a rehearsal that is a SizeMeter, which must hear what each run of
// bytes was for.
class Output : public BufferedWriter {
 public:
  explicit Output(Sink& sink) : BufferedWriter(sink) {}
  explicit Output(SizeMeter& meter) : BufferedWriter(meter), meter_(&meter) {}

  void WroteInterval(uint64_t ticks) {
    if (meter_ != nullptr && Flush().ok()) meter_->Charge(ticks);
  }

  void WroteOverhead() {
    if (meter_ != nullptr && Flush().ok()) meter_->ChargeToNone();
  }

 private:
  SizeMeter* meter_ = nullptr;
};

class Encoder {
 public:
  virtual ~Encoder() = default;

  // Writes the intervals of at least `minimum_ticks`, and returns their number.
  virtual absl::StatusOr<uint64_t> Add(TracedProfile& process, uint64_t minimum_ticks,
                                       const Monitor& monitor) = 0;
  virtual void Finish() {}
};

// The arguments must outlive the encoder. `options` say where to put a temporary file.
std::unique_ptr<Encoder> NewChromeEncoder(Output& out);
std::unique_ptr<Encoder> NewPerfettoEncoder(Output& out, const ReadOptions& options);

}  // namespace perfkit::trace
