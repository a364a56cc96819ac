#include "storage/history/objects.h"

#include <algorithm>
#include <random>
#include <set>

#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "base/threads/parallel.h"
#include "model/diagnostic_codes.h"
#include "parsers/saved/ledger_file.h"
#include "perfkit/base/compression.h"
#include "storage/url.h"

namespace perfkit::history {
namespace {

using storage::EncodeComponent;
using storage::PercentDecoded;

constexpr std::string_view kExtension = ".json.gz";
constexpr size_t kTimeDigits = 16;  // Of an id, in microseconds.

// Anything else in the folder is not perfkit's.
std::optional<StoredRun> ParseRunKey(BlobInfo object) {
  std::string_view rest = std::string_view(object.key).substr(kRunsFolder.size());
  if (!rest.ends_with(kExtension)) return std::nullopt;
  rest.remove_suffix(kExtension.size());
  const std::vector<std::string> parts = absl::StrSplit(ToAbsl(rest), absl::ByAnyChar("/="));
  if (parts.size() != 6) return std::nullopt;
  const std::optional<uint64_t> time = ParseNumber<uint64_t>(parts[2]);
  if (!time || !TimeOfRunId(parts[3])) return std::nullopt;
  RunStamp stamp{parts[3], PercentDecoded(parts[4]), {}, PercentDecoded(parts[1]), *time};
  if (!parts[5].empty()) stamp.parents = {PercentDecoded(parts[5])};
  return StoredRun{std::move(object), parts[0], std::move(stamp)};
}

// A run's object that was copied over another's would give its figures to the wrong commit.
absl::Status CheckPlace(const Ledger& ledger, const std::string& key) {
  if (!key.starts_with(kRunsFolder)) return absl::OkStatus();
  if (ledger.runs.size() == 1 && RunKey(ledger.track, ledger.runs[0].stamp).value_or("") == key)
    return absl::OkStatus();
  return DataLoss("it holds another run than its key says");
}

}  // namespace

std::string TrackId(const Track& track) {
  const std::string_view harness = kHarnessNames.at(static_cast<size_t>(track.harness));
  return Cat(harness, "-",
             Fingerprint(Cat(track.name, "\n", track.machine, "\n", track.toolchain)));
}

std::string NewRunId() {
  return Cat(absl::Dec(absl::ToUnixMicros(absl::Now()), absl::kZeroPad16), "-",
             absl::Hex(std::random_device()(), absl::kZeroPad8));
}

std::optional<uint64_t> TimeOfRunId(std::string_view id) {
  const std::optional<uint64_t> microseconds = ParseNumber<uint64_t>(id.substr(0, kTimeDigits));
  if (!microseconds || id.size() != kTimeDigits + 9) return std::nullopt;
  return *microseconds / 1'000'000;
}

std::string ShelfOf(const std::string& track, const std::string& branch) {
  return Cat(track, "/", EncodeComponent(branch), "/");
}

absl::StatusOr<std::string> RunKey(const Track& track, const RunStamp& stamp) {
  std::string key = Cat(
      kRunsFolder, ShelfOf(TrackId(track), stamp.branch), absl::Dec(stamp.time, absl::kZeroPad10),
      "=", stamp.id, "=", EncodeComponent(stamp.commit), "=",
      stamp.parents.empty() ? "" : EncodeComponent(stamp.parents.front()), kExtension);
  if (CheckKey(key).ok()) return key;
  return InvalidArgument("the commit '", stamp.commit, "', its parent or the branch '",
                         stamp.branch, "' is too long or too odd for a key of the store");
}

std::string DetailKey(const std::string& run_id, const std::string& subject) {
  return Cat(kDetailsFolder, run_id, "=", Fingerprint(subject), kExtension);
}

std::string RunIdOfDetail(const std::string& key) {
  return key.substr(kDetailsFolder.size(), key.find('=') - kDetailsFolder.size());
}

std::map<std::string, StoredRuns> ByTrack(StoredRuns runs) {
  std::map<std::string, StoredRuns> by_track;
  for (StoredRun& run : runs) {
    StoredRuns& of_track = by_track[run.track];
    of_track.push_back(std::move(run));
  }
  return by_track;
}

StoredRuns OnBranch(StoredRuns runs, const std::string& branch) {
  std::erase_if(runs, [&](const StoredRun& run) { return run.stamp.branch != branch; });
  return runs;
}

CommitOrder OrderOf(const StoredRuns& runs) {
  std::vector<RunStamp> stamps(runs.size());
  std::ranges::transform(runs, stamps.begin(), &StoredRun::stamp);
  return CommitOrder(std::move(stamps));
}

StoredRuns UpTo(StoredRuns runs, const std::string& last, size_t count) {
  const CommitOrder order = OrderOf(runs);
  const size_t end = last.empty() ? order.commits().size() : order.PlaceOf(last) + 1;
  std::erase_if(runs, [&](const StoredRun& run) {
    const size_t place = order.PlaceOf(run.stamp.commit);
    return place >= end || end - place > count;
  });
  return runs;
}

std::string MainBranchOf(const StoredRuns& runs) {
  std::map<std::string, size_t> counts;
  for (const StoredRun& run : runs) ++counts[run.stamp.branch];
  if (counts.empty() || counts.contains("main")) return "main";
  if (counts.contains("master")) return "master";
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

absl::StatusOr<std::string> FindCommit(const StoredRuns& runs, const std::string& name) {
  constexpr size_t kShortestStart = 4;
  std::set<std::string> found;
  for (const StoredRun& run : runs) {
    if (run.stamp.commit == name) return name;
    if (name.size() >= kShortestStart && run.stamp.commit.starts_with(name))
      found.insert(run.stamp.commit);
  }
  if (found.size() <= 1) return found.empty() ? "" : *found.begin();
  return InvalidArgument("several stored commits start with '", name,
                         "': ", SomeOf(std::vector(found.begin(), found.end())));
}

Objects::Objects(BlobStore& blobs, ReadOptions options)
    : blobs_(&blobs), options_(std::move(options)) {
  options_.recover = false;
}

absl::StatusOr<StoredRuns> Objects::ListRuns(std::string_view prefix) const {
  ASSIGN_OR_RETURN(std::vector<BlobInfo> listed, blobs_->List(Cat(kRunsFolder, prefix), monitor()));
  StoredRuns runs;
  for (BlobInfo& object : listed) {
    if (std::optional<StoredRun> run = ParseRunKey(std::move(object)))
      runs.push_back(*std::move(run));
  }
  return runs;
}

absl::Status Objects::Put(const std::string& key, std::string_view text, bool public_read) const {
  StringSink packed;
  ASSIGN_OR_RETURN(const auto compressor, Compressor::Create(Compression::kGzip, packed));
  RETURN_IF_ERROR(compressor->Write(text));
  RETURN_IF_ERROR(compressor->Finish());
  return blobs_->Put(key, *BorrowBytes(packed.bytes()),
                     {.public_read = public_read, .monitor = monitor()});
}

absl::Status Objects::Put(const std::string& key, const Ledger& ledger, bool public_read) const {
  StringSink text;
  RETURN_IF_ERROR(saved::WriteLedger(ledger, text));
  return Put(key, text.bytes(), public_read);
}

absl::StatusOr<std::vector<std::optional<Ledger>>> Objects::Get(std::span<const std::string> keys,
                                                                Diagnostics& diagnostics) const {
  constexpr size_t kRequestsAtOnce = 8;
  ReadOptions silent = options_;
  silent.monitor = monitor().Silent();
  std::vector<absl::StatusOr<Ledger>> read(keys.size());
  const auto get = [&](size_t index, size_t /*worker*/) -> absl::Status {
    ASSIGN_OR_RETURN(SharedSource source, blobs_->Get(keys[index], silent));
    read[index] = source == nullptr ? NotFound("it is listed, but cannot be read")
                                    : saved::ReadLedger(std::move(source), silent);
    if (!read[index].ok()) return absl::OkStatus();
    if (absl::Status placed = CheckPlace(*read[index], keys[index]); !placed.ok())
      read[index] = std::move(placed);
    return absl::OkStatus();
  };
  const size_t threads =
      options_.threads == 0 && !blobs_->is_local() ? kRequestsAtOnce : options_.threads;
  RETURN_IF_ERROR(RunInParallel({"reading the history", keys.size(), threads, get}, monitor()));
  std::vector<std::optional<Ledger>> ledgers(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    RETURN_IF_ERROR(NoteDamage(InFile(blobs_->Locate(keys[i]), read[i].status()), diagnostics));
    if (read[i].ok()) ledgers[i] = *std::move(read[i]);
  }
  return ledgers;
}

absl::StatusOr<Ledger> Objects::GetRuns(const StoredRuns& runs, Diagnostics& diagnostics) const {
  std::vector<std::string> keys(runs.size());
  std::ranges::transform(runs, keys.begin(), [](const StoredRun& run) { return run.object.key; });
  ASSIGN_OR_RETURN(std::vector<std::optional<Ledger>> read, Get(keys, diagnostics));
  std::vector<Ledger> ledgers;
  for (std::optional<Ledger>& ledger : read) {
    if (ledger) ledgers.push_back(*std::move(ledger));
  }
  return Merged(std::move(ledgers));
}

absl::Status NoteDamage(const absl::Status& error, Diagnostics& diagnostics) {
  if (error.ok() || !IsFaultOfInput(error)) return error;
  Diagnostic damage =
      Diagnose("damaged_object", "an object of the history cannot be used: ", Unrecoverable(error),
               "; delete it to go on without it");
  if (std::ranges::count(diagnostics, damage) == 0) diagnostics.push_back(std::move(damage));
  return absl::OkStatus();
}

}  // namespace perfkit::history
