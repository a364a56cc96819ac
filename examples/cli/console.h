// The command's side of the terminal: results on standard output, all else on standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table_writer.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit::cli {

class Console {
 public:
  // Makes SIGINT, SIGTERM and SIGHUP cancel the monitor. A second signal ends the process at once.
  Console();

  // On a terminal, control characters are spelled out.
  Sink& out() { return out_; }

  // Shows a progress bar when standard error is a terminal and the work takes a while.
  const Monitor& monitor() const { return monitor_; }

  // `format` with the width and colour that suit standard output.
  static PrintOptions PrintOptionsFor(Format format);

  // One line on standard error, with control characters spelled out.
  void Say(std::string_view line);
  void Warn(const Diagnostics& diagnostics);

  // Another program's output, passed to standard error as it is.
  void Relay(std::string_view bytes);

  // If a signal arrived, dies of it as the shell expects. Call once the work has cleaned up.
  void EndIfSignalled();

  // Whether the reader of standard output has gone away.
  bool is_out_closed() const { return out_.closed; }

 private:
  struct StandardOutput final : Sink {
    explicit StandardOutput(Console& owner) : console(&owner) {}
    absl::Status Write(std::string_view bytes) override;

    Console* console;
    bool is_terminal = false;
    bool closed = false;
  };

  void ShowProgress(const Progress& progress);
  void ClearProgress();

  StandardOutput out_{*this};
  Monitor monitor_;
  std::chrono::steady_clock::time_point next_progress_;
  bool progress_shown_ = false;
};

}  // namespace perfkit::cli
