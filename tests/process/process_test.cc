#include "perfkit/process/process.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "base/io/descriptor.h"
#include "base/text/text.h"
#include "perfkit/base/atomic_file.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using absl::StatusCode;
using test::Fails;
using test::Ok;
using Kind = ProcessOutput::Kind;

Invocation Shell(const std::string& text) { return {{"sh", "-c", text}}; }

// A signal takes a moment to act, and an orphan may stay a zombie.
bool EndsSoon(std::string_view pid) {
  for (int attempt = 0; attempt < 2000; ++attempt) {
    std::string status;
    std::getline(std::ifstream(Cat("/proc/", Trimmed(pid), "/stat")), status);
    if (status.empty() || status.find(") Z ") != std::string::npos) return true;
    std::this_thread::sleep_for(10ms);
  }
  return false;
}

auto OpenDescriptors() { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); }
bool HasChildren() { return waitpid(-1, nullptr, WNOHANG) >= 0; }

TEST(Process, TellsAnExitCodeFromASignal) {
  const ProcessOutcome exited = Ok(RunProcess(Shell("echo why >&2; exit 9")));
  EXPECT_EQ(exited.exit_code, 9);
  EXPECT_EQ(exited.signal, std::nullopt);
  EXPECT_TRUE(Fails(CheckOutcome(exited, "it"), StatusCode::kFailedPrecondition,
                    "it exited with 9; its last output:\nwhy"));
  const ProcessOutcome killed = Ok(RunProcess(Shell("kill -9 $$")));
  EXPECT_EQ(killed.exit_code, std::nullopt);
  EXPECT_TRUE(Fails(CheckOutcome(killed, "it"), StatusCode::kFailedPrecondition,
                    "it died of signal 9 (SIGKILL)"));
}

TEST(Process, GetsExactlyItsEnvironmentAndFolder) {
  Invocation invocation{{"env"}};
  invocation.environment.Set("A", "b=c d");
  EXPECT_EQ(Ok(CaptureOutput(invocation)), "A=b=c d\n");
  EXPECT_EQ(Ok(CaptureOutput({{"pwd"}, {}, "/usr"})), "/usr\n");
  invocation.environment.Set("A=", "");
  EXPECT_TRUE(Fails(RunProcess(invocation), StatusCode::kInvalidArgument, "name of a variable"));
}

TEST(Process, SaysWhyItCannotStartAndLeavesNoZombie) {
  const auto scratch = test::Scratch();
  const fs::path script = scratch.path() / "script";
  ASSERT_OK(WriteFile(script, "#!/bin/sh\r\n"));
  fs::permissions(script, fs::perms::owner_all);
  EXPECT_TRUE(Fails(RunProcess({{script}}), StatusCode::kFailedPrecondition, "without a CR"));
  EXPECT_TRUE(Fails(RunProcess({{"no-such-program"}}), StatusCode::kNotFound, "on PATH"));
  EXPECT_TRUE(Fails(RunProcess({{"true"}, {}, scratch.path() / "gone"}), StatusCode::kNotFound,
                    "gone: cannot enter"));
  EXPECT_TRUE(Fails(RunProcess({}), StatusCode::kInvalidArgument, "no program"));
  EXPECT_FALSE(HasChildren());
}

TEST(Process, DeliversEachStreamAndKeepsABoundedTail) {
  std::map<OutputStream, std::string> seen;
  const ProcessOutcome outcome = Ok(RunProcess(
      Shell("echo oops >&2; seq 100000"),
      {.on_output = [&](OutputStream stream, std::string_view bytes) { seen[stream] += bytes; },
       .tail_bytes = 13}));
  EXPECT_EQ(seen[OutputStream::kStderr], "oops\n");
  EXPECT_EQ(seen[OutputStream::kStdout].size(), 588895U);
  EXPECT_EQ(outcome.tail, "99999\n100000\n");
  EXPECT_TRUE(Fails(CaptureOutput({{"yes"}}, {.capture_bytes = 1000}),
                    StatusCode::kResourceExhausted, "captured"));
}

TEST(Process, RedirectsToAndFromFiles) {
  const auto scratch = test::Scratch();
  const fs::path log = scratch.path() / "log";
  ASSERT_OK(WriteFile(log, "what was there before"));
  ASSERT_OK(RunProcess(Shell("echo 1; echo 2 >&2; echo 3"),
                       {.out = {Kind::kFile, log}, .err = {Kind::kFile, log}}));
  ASSERT_OK(RunProcess(Shell("echo 4; echo 5 >&2"),
                       {.out = {Kind::kAppend, log}, .err = {Kind::kDiscard}}));
  EXPECT_EQ(Ok(CaptureOutput({{"cat"}}, {.in = {ProcessInput::Kind::kFile, log}})), "1\n2\n3\n4\n");
}

TEST(Process, InheritsTheStreamsThatItIsToldToAndNothingElse) {
  EXPECT_EQ(
      Trimmed(Ok(CaptureOutput({{"readlink", "/proc/self/fd/2"}}, {.err = {Kind::kInherit}}))),
      fs::read_symlink("/proc/self/fd/2").native());
  const Descriptor leaky(open("/dev/null", O_RDONLY));
  EXPECT_EQ(Ok(CaptureOutput(Shell("ls /proc/$$/fd; true"))), "0\n1\n2\n");
}

TEST(Process, TimesOut) {
  const ProcessOutcome outcome = Ok(RunProcess({{"sleep", "600"}}, {.timeout = 50ms}));
  EXPECT_EQ(outcome.signal, SIGTERM);
  EXPECT_GE(outcome.wall_time, 50ms);
  EXPECT_TRUE(Fails(CheckOutcome(outcome, "it"), StatusCode::kDeadlineExceeded, "timed out"));
}

TEST(Process, CancellingEndsAGroupThatIgnoresSigterm) {
  std::string grandchild;
  ProcessOptions options{.grace = 50ms};
  options.on_output = [&](OutputStream /*stream*/, std::string_view bytes) {
    grandchild = bytes;
    options.monitor.cancel.Cancel();
  };
  EXPECT_TRUE(Fails(RunProcess(Shell("trap '' TERM; sleep 600 & echo $!; wait"), options),
                    StatusCode::kCancelled));
  EXPECT_TRUE(EndsSoon(grandchild));
}

TEST(Process, EndsWhatTheProgramLeftBehind) {
  EXPECT_TRUE(EndsSoon(Ok(CaptureOutput(Shell("sleep 600 & echo $!"), {.grace = 50ms}))));
}

TEST(Process, EndsChildrenInGroupsOfTheirOwn) {
  std::string grandchild;
  ProcessOptions options{.grace = 50ms};
  options.on_output = [&](OutputStream /*stream*/, std::string_view bytes) {
    grandchild = bytes;
    options.monitor.cancel.Cancel();
  };
  const Invocation regrouped = Shell("timeout 60 sh -c 'echo $$; exec sleep 60' & wait");
  EXPECT_TRUE(Fails(RunProcess(regrouped, options), StatusCode::kCancelled));
  EXPECT_TRUE(EndsSoon(grandchild));
  const Invocation left_behind{{"bash", "-c", "set -m; sleep 60 >/dev/null 2>&1 & echo $!"}};
  EXPECT_TRUE(EndsSoon(Ok(CaptureOutput(left_behind))));
}

TEST(Process, AFailingOrThrowingTickEndsTheProgram) {
  int ticks = 0;
  ProcessOptions options{.tick_interval = 1ms};
  options.on_tick = [&] { return ++ticks < 3 ? absl::OkStatus() : absl::DataLossError("third"); };
  EXPECT_TRUE(Fails(RunProcess({{"sleep", "600"}}, options), StatusCode::kDataLoss, "third"));
  EXPECT_EQ(ticks, 3);
  options.on_tick = []() -> absl::Status { throw std::runtime_error("thrown"); };
  EXPECT_THROW(RunProcess({{"sleep", "600"}}, options).IgnoreError(), std::runtime_error);
  EXPECT_FALSE(HasChildren());
}

TEST(Process, MeasuresTheChildAndNotTheHost) {
  const std::vector<char> ballast(size_t{64} << 20, 'x');
  const ProcessOutcome small = Ok(RunProcess({{"sleep", "0.2"}}));
  EXPECT_LT(small.peak_memory_bytes, ballast.size() / 4);
  EXPECT_GE(small.wall_time, 200ms);

  // It must stay at its peak for a while, since a host that is larger still can only sample that.
  const ProcessOutcome large =
      Ok(RunProcess({{"dd", "if=/dev/zero", "of=/dev/null", "bs=256M", "count=40"}}));
  EXPECT_NEAR(static_cast<double>(large.peak_memory_bytes >> 20), 256, 16);
  EXPECT_GT(large.user_time + large.system_time, 0ns);
}

TEST(Process, ManyThreadsLeakNothing) {
  const auto before = OpenDescriptors();
  {
    std::vector<std::jthread> threads(4);
    for (size_t number = 0; number < threads.size(); ++number) {
      threads[number] = std::jthread([number] {
        for (int i = 0; i < 25; ++i) {
          const std::string word = Cat(number, "-", i);
          EXPECT_EQ(Ok(CaptureOutput({{"printf", word}})), word);
        }
      });
    }
  }
  EXPECT_EQ(OpenDescriptors(), before);
  EXPECT_FALSE(HasChildren());
}

TEST(Process, AHostThatIgnoresSigchldGetsAnError) {
  const auto previous = std::signal(SIGCHLD, SIG_IGN);
  const auto outcome = RunProcess({{"true"}});
  std::signal(SIGCHLD, previous);
  EXPECT_TRUE(Fails(outcome, StatusCode::kFailedPrecondition, "SIGCHLD"));
}

}  // namespace
}  // namespace perfkit
