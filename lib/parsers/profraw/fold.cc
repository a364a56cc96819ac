#include "parsers/profraw/fold.h"

#include <algorithm>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::profraw {

struct Fold::Binary {
  std::unique_ptr<ProfileSum> sum;
  std::vector<size_t> inputs;
  bool is_drained = false;
};

absl::Status Fold::Intake::Load(const Source& file, size_t begin, size_t end) {
  return ReadInto(file, begin, {buffer_.data() + begin, end - begin});
}

std::shared_ptr<Fold::Binary> Fold::BinaryAt(size_t index) {
  const std::scoped_lock lock(mutex_);
  return index < binaries_.size() ? binaries_[index] : nullptr;
}

absl::StatusOr<Fold::Intake::Checked> Fold::CheckProfile(const Source& file, size_t offset,
                                                         Binaries wanted, Intake& intake) {
  const char* bytes = intake.buffer_.data();
  const bool is_first = offset == 0;
  if (is_first) {
    RETURN_IF_ERROR(intake.Load(file, 0, std::min<size_t>(kLongestHeader, file.size())));
  }
  ASSIGN_OR_RETURN(const std::optional<RawProfile> profile,
                   ParseRawProfile({bytes + offset, file.size() - offset}));
  if (!profile) return Intake::Checked{};
  const size_t records = profile->records.data() - bytes;
  const size_t records_end = records + profile->records.size();
  if (is_first) {
    RETURN_IF_ERROR(intake.Load(file, profile->binary_ids.data() - bytes, records));
    RETURN_IF_ERROR(intake.Load(file, records_end, file.size()));
  }

  bool is_new = false;
  for (size_t index = 0; !is_new; ++index) {
    std::shared_ptr<Binary> binary = BinaryAt(index);
    is_new = binary == nullptr;
    if (is_new) {
      if (wanted == Binaries::kKnown) return Intake::Checked{};
      RETURN_IF_ERROR(intake.Load(file, records, records_end));
      ASSIGN_OR_RETURN(std::unique_ptr<ProfileSum> sum, ProfileSum::Create(*profile));
      if (sum == nullptr) return Intake::Checked{};
      const std::scoped_lock lock(mutex_);
      binary = binaries_.emplace_back(std::make_shared<Binary>(Binary{.sum = std::move(sum)}));
    }
    ASSIGN_OR_RETURN(std::optional<ProfileSum::Run> run,
                     binary->sum->Match(*profile, file, records));
    if (run) {
      RETURN_IF_ERROR(binary->sum->Check(*run));
      return Intake::Checked{.binary = std::move(binary), .run = *std::move(run)};
    }
  }
  return DataLoss("the file changed while being read");
}

absl::Status Fold::Read(const Source& file, Binaries wanted, Intake& intake) {
  intake.profiles_.clear();
  // Sizes vary a little with the values, and a fresh buffer costs a page fault per 4 KiB.
  if (intake.buffer_.size() < file.size()) intake.buffer_ = Buffer(file.size() + file.size() / 4);
  const std::string_view bytes(intake.buffer_.data(), file.size());

  std::vector<Intake::Checked> profiles;
  // Zeros may pad one profile from the next.
  for (size_t at = 0; at != std::string_view::npos; at = bytes.find_first_not_of('\0', at)) {
    const std::string_view rest = bytes.substr(at);
    if (at > 0 && !bytes.starts_with(rest.substr(0, 16))) {
      return AtOffset(file.name(), at, DataLoss("what follows the profile is not another like it"));
    }
    absl::StatusOr<Intake::Checked> checked = CheckProfile(file, at, wanted, intake);
    if (!checked.ok()) {
      return at == 0 ? InFile(file.name(), checked.status())
                     : AtOffset(file.name(), at, checked.status());
    }
    if (checked->binary == nullptr) return absl::OkStatus();
    at += checked->run.profile.fixed_part.size() + checked->run.value_bytes;
    profiles.push_back(*std::move(checked));
  }
  intake.profiles_ = std::move(profiles);
  return absl::OkStatus();
}

void Fold::Prepare(const Source& file, Intake& intake) {
  Read(file, Binaries::kKnown, intake).IgnoreError();  // Add meets it again.
}

absl::StatusOr<bool> Fold::Add(const Source& file, size_t id, Intake& prepared) {
  const auto is_stale = [](const Intake::Checked& each) { return each.binary->is_drained; };
  if (prepared.profiles_.empty() || std::ranges::any_of(prepared.profiles_, is_stale)) {
    RETURN_IF_ERROR(Read(file, Binaries::kAny, prepared));
  }
  const std::vector<Intake::Checked> profiles = std::exchange(prepared.profiles_, {});
  for (const auto& [binary, run] : profiles) {
    if (!binary->sum->HasRoomFor(run)) Close(*binary);
    binary->sum->Add(run);
    binary->inputs.push_back(id);
  }
  return !profiles.empty();
}

absl::Status Fold::Check(const Source& file) {
  absl::Status status = Read(file, Binaries::kAny, intake_);
  intake_.profiles_.clear();
  return status;
}

bool Fold::is_full() const {
  constexpr size_t kMostBinaries = 512;
  constexpr size_t kMostBytes = size_t{512} << 20;
  size_t bytes = 0;
  for (const auto& binary : binaries_) bytes += binary->sum->memory_bytes();
  for (const FoldedProfile& profile : closed_) bytes += profile.bytes.size();
  // A single sum is worth keeping whatever its size.
  return binaries_.size() > kMostBinaries ||
         (bytes > kMostBytes && binaries_.size() + closed_.size() > 1);
}

void Fold::Close(Binary& binary) {
  if (binary.inputs.empty()) return;
  closed_.push_back(
      {.bytes = binary.sum->Take(calls_), .inputs = std::exchange(binary.inputs, {})});
}

std::vector<FoldedProfile> Fold::Drain() {
  const std::scoped_lock lock(mutex_);
  for (std::shared_ptr<Binary>& binary : binaries_) {
    Close(*binary);
    binary->is_drained = true;
    binary.reset();
  }
  binaries_.clear();
  return std::exchange(closed_, {});
}

}  // namespace perfkit::profraw
