// Perfetto's own format: one sequence of packets, which hold tracks and then the events on them.
#include <array>
#include <map>
#include <string>

#include "analysis/dialects/dialect.h"
#include "base/saturating.h"
#include "base/status.h"
#include "base/text/string_pool.h"
#include "render/trace/edges.h"
#include "render/trace/encoder.h"
#include "render/trace/protobuf.h"

namespace perfkit::trace {
namespace {

// The numbers of fields and values in perfetto_trace.proto, by message.
struct Trace {
  static constexpr uint32_t kPacket = 1;
};
struct TracePacket {
  static constexpr uint32_t kTimestamp = 8, kSequenceId = 10, kTrackEvent = 11, kInternedData = 12,
                            kSequenceFlags = 13, kTrackDescriptor = 60;
  static constexpr uint64_t kStateCleared = 1, kNeedsState = 2;
};
struct TrackDescriptor {
  static constexpr uint32_t kUuid = 1, kProcess = 3, kThread = 4, kParentUuid = 5;
};
struct ProcessDescriptor {
  static constexpr uint32_t kPid = 1, kName = 6;
};
struct ThreadDescriptor {
  static constexpr uint32_t kPid = 1, kTid = 2, kName = 5;
};
struct TrackEvent {
  static constexpr uint32_t kCategoryIid = 3, kAnnotation = 4, kType = 9, kNameIid = 10,
                            kTrackUuid = 11;
  static constexpr uint64_t kSliceBegin = 1, kSliceEnd = 2;
};
struct DebugAnnotation {
  static constexpr uint32_t kNameIid = 1, kStringValue = 6;
};
struct InternedData {
  static constexpr uint32_t kCategories = 1, kEventNames = 2, kAnnotationNames = 3;
  static constexpr uint32_t kEntryIid = 1, kEntryName = 2;
};

constexpr uint64_t kSequence = 1;
// Perfetto takes ids to be the kernel's: unique on the machine, and 0 for the idle task. A profile
// numbers its threads from 0, so they get ids from here up, where Linux has none.
constexpr uint64_t kFirstFreeId = 10'000'000;

class PerfettoEncoder final : public Encoder {
 public:
  PerfettoEncoder(Output& out, const ReadOptions& options) : out_(&out), options_(&options) {}

  absl::StatusOr<uint64_t> Add(TracedProfile& process, uint64_t minimum_ticks,
                               const Monitor& monitor) override {
    if (last_track_ == 0) {
      WritePacket(packet_.Clear().Number(TracePacket::kSequenceFlags, TracePacket::kStateCleared));
    }
    std::map<uint32_t, uint64_t> track_of_thread = DescribeTracks(process);
    out_->WroteOverhead();

    events::StringReader strings(process.profile.store(), events::StringReader::kRandomCache);
    uint64_t kept = 0;
    const auto write = [&](const Edge& edge) {
      packet_.Clear().Number(TracePacket::kTimestamp, SaturatingAdd(process.origin, edge.time));
      event_.Clear()
          .Number(TrackEvent::kTrackUuid, track_of_thread[edge.thread])
          .Number(TrackEvent::kType,
                  edge.is_start ? TrackEvent::kSliceBegin : TrackEvent::kSliceEnd);
      if (edge.is_start) {
        DescribeSlice(edge, *process.labels, strings);
        ++kept;
      }
      WritePacket(packet_.Nested(TracePacket::kTrackEvent, event_));
      out_->WroteInterval(edge.ticks);
      return strings.status().ok() ? out_->status() : strings.status();
    };
    RETURN_IF_ERROR(ForEachEdge(process, minimum_ticks, *options_, monitor, write));
    return kept;
  }

 private:
  // Returns each thread's track.
  std::map<uint32_t, uint64_t> DescribeTracks(const TracedProfile& process) {
    const uint64_t process_track = ++last_track_;
    const bool is_usable = process.pid != 0 && process.pid < kFirstFreeId;
    const uint64_t pid = is_usable ? process.pid : kFirstFreeId + process_track;
    std::string name = CrateOf(process.profile).Label();
    if (!process.is_time) name += Cat(" (", process.UnitWarning("1 ns"), ")");
    WriteTrack(Message()
                   .Number(TrackDescriptor::kUuid, process_track)
                   .Nested(TrackDescriptor::kProcess, Message()
                                                          .Number(ProcessDescriptor::kPid, pid)
                                                          .Text(ProcessDescriptor::kName, name)));

    std::map<uint32_t, uint64_t> track_of_lane;
    std::map<uint32_t, uint64_t> track_of_thread;
    for (const auto& [thread, lane] : process.lane_of_thread) track_of_lane[lane] = 0;
    for (auto& [lane, track] : track_of_lane) {
      track = ++last_track_;
      Message thread;
      thread.Number(ThreadDescriptor::kPid, pid)
          .Number(ThreadDescriptor::kTid, kFirstFreeId + track)
          .Text(ThreadDescriptor::kName, Cat(process.shares_lanes ? "lane " : "thread ", lane));
      WriteTrack(Message()
                     .Number(TrackDescriptor::kUuid, track)
                     .Number(TrackDescriptor::kParentUuid, process_track)
                     .Nested(TrackDescriptor::kThread, thread));
    }
    for (const auto& [thread, lane] : process.lane_of_thread) {
      track_of_thread[thread] = track_of_lane[lane];
    }
    return track_of_thread;
  }

  // Adds to `event_`, and to `packet_` the names that are new.
  void DescribeSlice(const Edge& edge, events::Labels& labels, events::StringReader& strings) {
    new_names_.Clear();
    const events::EventName name = labels.Of(edge.event_id);
    event_
        .Number(TrackEvent::kNameIid,
                Intern(InternedData::kEventNames, labels.texts()[name.label()]))
        .Number(TrackEvent::kCategoryIid,
                Intern(InternedData::kCategories, labels.texts()[edge.kind]));
    if (name.has_arguments()) {
      size_t index = 0;
      for (const std::string_view argument : strings.Arguments(edge.event_id)) {
        const uint64_t key = Intern(InternedData::kAnnotationNames, Cat("arg", index++));
        event_.Nested(TrackEvent::kAnnotation, annotation_.Clear()
                                                   .Number(DebugAnnotation::kNameIid, key)
                                                   .Text(DebugAnnotation::kStringValue, argument));
      }
    }
    packet_.Number(TracePacket::kSequenceFlags, TracePacket::kNeedsState);
    if (!new_names_.bytes().empty()) packet_.Nested(TracePacket::kInternedData, new_names_);
  }

  // `table` is a field of InternedData.
  uint64_t Intern(uint32_t table, std::string_view text) {
    StringPool& pool = interned_[table - 1];
    const uint32_t known = pool.size();
    const uint64_t iid = uint64_t{pool.Intern(text)} + 1;
    if (iid > known) {
      new_names_.Nested(
          table,
          Message().Number(InternedData::kEntryIid, iid).Text(InternedData::kEntryName, text));
    }
    return iid;
  }

  void WriteTrack(const Message& track) {
    WritePacket(packet_.Clear().Nested(TracePacket::kTrackDescriptor, track));
  }

  void WritePacket(Message& packet) {
    packet.Number(TracePacket::kSequenceId, kSequence);
    out_->Append(framed_.Clear().Nested(Trace::kPacket, packet).bytes());
  }

  Output* out_;
  const ReadOptions* options_;
  uint64_t last_track_ = 0;
  std::array<StringPool, 3> interned_;
  // Kept between events for their memory.
  Message framed_, packet_, event_, annotation_, new_names_;
};

}  // namespace

std::unique_ptr<Encoder> NewPerfettoEncoder(Output& out, const ReadOptions& options) {
  return std::make_unique<PerfettoEncoder>(out, options);
}

}  // namespace perfkit::trace
