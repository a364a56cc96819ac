// Lets a view go on formatting while its earlier bytes are compressed and written.
#pragma once

#include <future>
#include <string>
#include <string_view>

#include "perfkit/base/sink.h"

namespace perfkit::cli {

// Passes bytes on from another thread, so an error comes from a later call.
class WriteBehind final : public Sink {
 public:
  explicit WriteBehind(Sink& sink) : sink_(&sink) {
    gathered_.reserve(2 * kPieceBytes);
    passed_on_.reserve(2 * kPieceBytes);
  }

  absl::Status Write(std::string_view bytes) override {
    gathered_ += bytes;
    if (gathered_.size() < kPieceBytes) return absl::OkStatus();
    if (absl::Status status = Wait(); !status.ok()) return status;
    passed_on_.swap(gathered_);
    gathered_.clear();
    written_ = std::async([this] { return sink_->Write(passed_on_); });
    return absl::OkStatus();
  }

  // Call once, after the last Write.
  absl::Status Finish() {
    const absl::Status status = Wait();
    return status.ok() ? sink_->Write(gathered_) : status;
  }

 private:
  // A smaller piece is not worth waking another processor.
  static constexpr size_t kPieceBytes = 1'000'000;

  absl::Status Wait() { return written_.valid() ? written_.get() : absl::OkStatus(); }

  Sink* sink_;
  std::string gathered_;
  std::string passed_on_;
  std::future<absl::Status> written_;  // Last, since its destructor waits for the thread.
};

}  // namespace perfkit::cli
