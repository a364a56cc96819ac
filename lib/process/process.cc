#include "perfkit/process/process.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "base/io/buffer.h"
#include "base/status.h"
#include "perfkit/base/quantity.h"
#include "process/child.h"
#include "process/launch.h"
#include "process/streams.h"

namespace perfkit {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

milliseconds Since(Clock::time_point start) {
  return std::chrono::duration_cast<milliseconds>(Clock::now() - start);
}

// Reads a running program's output, and watches the clock and the monitor, until it has ended.
class Supervisor {
 public:
  Supervisor(const Launched& launched, std::array<Descriptor, 2> readers,
             const ProcessOptions& options)
      : options_(&options), child_(launched), readers_(std::move(readers)) {}

  absl::StatusOr<ProcessOutcome> Run() && {
    while (true) {
      SampleMemoryIfDue();
      const bool has_ended = child_.HasEnded();
      if (has_ended && !readers_[0].is_open() && !readers_[1].is_open()) break;
      if (has_ended && !ending_since_) ending_since_ = Clock::now();
      if (ending_since_ && Since(*ending_since_) > options_->grace) break;
      if (!ending_since_) Attend();
      ReadOutput(has_ended ? -1 : child_.exit_descriptor(), Pause());
    }
    // A slow callback may have used up the grace, with the last output still in the pipes.
    ReadOutput(-1, milliseconds(0));
    error_.Update(child_.Finish(outcome_));
    RETURN_IF_ERROR(error_);
    TrimTail();
    return std::move(outcome_);
  }

 private:
  // A cancel token cannot wake poll, so it is looked at this often. Sooner at first, so that short
  // programs have their memory sampled too.
  milliseconds Pause() const {
    return std::clamp(Since(child_.start()) / 8, milliseconds(1), milliseconds(20));
  }

  void SampleMemoryIfDue() {
    if (Clock::now() < next_sample_) return;
    child_.SampleMemory();
    next_sample_ = Clock::now() + Pause();
  }

  void Attend() {
    if (options_->timeout && Since(child_.start()) >= *options_->timeout) {
      outcome_.timed_out = true;
      AskToEnd();
      return;
    }
    StopIfError(options_->monitor.Check());
    if (error_.ok() && options_->on_tick && Since(last_tick_) >= options_->tick_interval) {
      StopIfError(options_->on_tick());
      last_tick_ = Clock::now();
    }
  }

  void StopIfError(const absl::Status& status) {
    error_.Update(status);
    if (!status.ok()) AskToEnd();
  }

  void AskToEnd() {
    if (ending_since_) return;
    ending_since_ = Clock::now();
    child_.SignalSession(SIGTERM);
    child_.SignalSession(SIGCONT);
  }

  void ReadOutput(int also_wake_on, milliseconds patience) {
    std::array<pollfd, 3> waits = {{{.fd = readers_[0].get(), .events = POLLIN},
                                    {.fd = readers_[1].get(), .events = POLLIN},
                                    {.fd = also_wake_on, .events = POLLIN}}};
    if (poll(waits.data(), waits.size(), static_cast<int>(patience.count())) <= 0) return;
    for (size_t i = 0; i < readers_.size(); ++i) {
      if (waits[i].revents == 0) continue;
      const ssize_t count = read(readers_[i].get(), buffer_.data(), buffer_.size());
      if (count > 0) {
        Deliver(static_cast<OutputStream>(i), {buffer_.data(), static_cast<size_t>(count)});
      } else if (count == 0 || errno != EINTR) {
        readers_[i] = Descriptor();
      }
    }
  }

  void Deliver(OutputStream stream, std::string_view bytes) {
    const ProcessOutput& output = stream == OutputStream::kStdout ? options_->out : options_->err;
    if (output.kind == ProcessOutput::Kind::kWatch) {
      outcome_.tail += bytes;
      if (outcome_.tail.size() / 2 > options_->tail_bytes) TrimTail();
      if (options_->on_output) options_->on_output(stream, bytes);
    } else if (outcome_.captured.size() + bytes.size() <= options_->capture_bytes) {
      outcome_.captured += bytes;
    } else {
      StopIfError(absl::ResourceExhaustedError(Cat("the program wrote more than the ",
                                                   FormatBytes(options_->capture_bytes),
                                                   " that may be captured")));
    }
  }

  void TrimTail() {
    std::string& tail = outcome_.tail;
    tail.erase(0, tail.size() - std::min(tail.size(), options_->tail_bytes));
  }

  const ProcessOptions* options_;
  Child child_;
  std::array<Descriptor, 2> readers_;
  Buffer buffer_{size_t{1} << 20};  // As much as a pipe can be made to hold.
  Clock::time_point last_tick_ = Clock::now();
  Clock::time_point next_sample_;
  std::optional<Clock::time_point> ending_since_;
  absl::Status error_;
  ProcessOutcome outcome_;
};

}  // namespace

absl::StatusOr<ProcessOutcome> RunProcess(const Invocation& invocation,
                                          const ProcessOptions& options) {
  RETURN_IF_ERROR(options.monitor.Check());
  ASSIGN_OR_RETURN(Streams streams, Streams::Open(options));
  ASSIGN_OR_RETURN(const Lifeline lifeline, Lifeline::Create());
  ASSIGN_OR_RETURN(const Launched launched, Launch(invocation, streams.child, lifeline, options));
  streams.child = {};
  return Supervisor(launched, std::move(streams.readers), options).Run();
}

absl::StatusOr<std::string> CaptureOutput(const Invocation& invocation, ProcessOptions options) {
  options.out = {.kind = ProcessOutput::Kind::kCapture};
  ASSIGN_OR_RETURN(ProcessOutcome outcome, RunProcess(invocation, options));
  RETURN_IF_ERROR(CheckOutcome(outcome, invocation.arguments.front()));
  return std::move(outcome.captured);
}

}  // namespace perfkit
