// A ledger as JSON, which is what a history's runs and packs hold. docs/formats.md describes it.
#pragma once

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::saved {

absl::Status WriteLedger(const Ledger& ledger, Sink& sink);

// Plain or compressed. It has one run or more.
absl::StatusOr<Ledger> ReadLedger(SharedSource source, const ReadOptions& options);

}  // namespace perfkit::saved
