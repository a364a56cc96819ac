#include "parsers/profraw/fold.h"

#include <algorithm>
#include <utility>

#include "base/reading.h"
#include "base/status.h"
#include "parsers/profraw/profile_sum.h"

namespace perfkit::profraw {

struct Fold::Binary {
  std::unique_ptr<ProfileSum> sum;
  std::vector<size_t> inputs;
};

struct Fold::Checked {
  Binary* binary = nullptr;  // Null if the profile is not understood.
  ProfileSum::Run run;
};

Fold::Fold() = default;
Fold::~Fold() = default;

absl::Status Fold::Load(const Source& file, size_t begin, size_t end) {
  return ReadInto(file, begin, {buffer_.data() + begin, end - begin});
}

absl::StatusOr<Fold::Checked> Fold::CheckProfile(const Source& file, size_t offset) {
  constexpr size_t kLongestHeader = 128;
  const bool is_first = offset == 0;
  if (is_first) RETURN_IF_ERROR(Load(file, 0, std::min<size_t>(kLongestHeader, file.size())));
  ASSIGN_OR_RETURN(const std::optional<RawProfile> profile,
                   ParseRawProfile({buffer_.data() + offset, file.size() - offset}));
  if (!profile) return Checked{};
  const size_t records = profile->records.data() - buffer_.data();
  const size_t records_end = records + profile->records.size();
  if (is_first) {
    RETURN_IF_ERROR(Load(file, profile->binary_ids.data() - buffer_.data(), records));
    RETURN_IF_ERROR(Load(file, records_end, file.size()));
  }

  const size_t known = binaries_.size();
  for (size_t index = 0; index <= known; ++index) {
    if (index == known) {
      RETURN_IF_ERROR(Load(file, records, records_end));
      ASSIGN_OR_RETURN(std::unique_ptr<ProfileSum> sum, ProfileSum::Create(*profile));
      if (sum == nullptr) return Checked{};
      binaries_.push_back(std::make_unique<Binary>(Binary{.sum = std::move(sum)}));
    }
    Binary& binary = *binaries_[index];
    ASSIGN_OR_RETURN(std::optional<ProfileSum::Run> run,
                     binary.sum->Match(*profile, file, records));
    if (run) {
      RETURN_IF_ERROR(binary.sum->Check(*run));
      return Checked{.binary = &binary, .run = *std::move(run)};
    }
  }
  return DataLoss("the file changed while being read");
}

absl::StatusOr<std::vector<Fold::Checked>> Fold::Read(const Source& file) {
  // Sizes vary a little with the values, and a fresh buffer costs a page fault per 4 KiB.
  if (buffer_.size() < file.size()) buffer_ = Buffer(file.size() + file.size() / 4);
  const std::string_view bytes(buffer_.data(), file.size());

  std::vector<Checked> profiles;
  // Zeros may pad one profile from the next.
  for (size_t at = 0; at != std::string_view::npos; at = bytes.find_first_not_of('\0', at)) {
    const std::string_view rest = bytes.substr(at);
    if (at > 0 && !bytes.starts_with(rest.substr(0, 16))) {
      return AtOffset(file.name(), at, DataLoss("what follows the profile is not another like it"));
    }
    absl::StatusOr<Checked> checked = CheckProfile(file, at);
    if (!checked.ok()) {
      return at == 0 ? InFile(file.name(), checked.status())
                     : AtOffset(file.name(), at, checked.status());
    }
    if (checked->binary == nullptr) return std::vector<Checked>();
    at += checked->run.profile.fixed_part.size() + checked->run.value_bytes;
    profiles.push_back(*std::move(checked));
  }
  return profiles;
}

absl::StatusOr<bool> Fold::Add(const Source& file, size_t id) {
  ASSIGN_OR_RETURN(const std::vector<Checked> profiles, Read(file));
  for (const auto& [binary, run] : profiles) {
    if (!binary->sum->HasRoomFor(run)) Close(*binary);
    binary->sum->Add(run);
    binary->inputs.push_back(id);
  }
  return !profiles.empty();
}

absl::Status Fold::Check(const Source& file) { return Read(file).status(); }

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
  closed_.push_back({.bytes = binary.sum->Take(), .inputs = std::exchange(binary.inputs, {})});
}

std::vector<FoldedProfile> Fold::Drain() {
  for (std::unique_ptr<Binary>& binary : binaries_) {
    Close(*binary);
    binary.reset();
  }
  binaries_.clear();
  return std::exchange(closed_, {});
}

}  // namespace perfkit::profraw
