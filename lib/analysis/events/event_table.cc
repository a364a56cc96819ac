#include "perfkit/analysis/event_table.h"

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "analysis/events/argument_column.h"
#include "analysis/events/walk.h"
#include "perfkit/base/arrow.h"

namespace perfkit {
namespace {

using events::Record;
using Dictionary = std::vector<std::string>;

// Where an interval stands among the others.
struct Place {
  int64_t index = 0;
  int64_t parent = -1;
  int64_t depth = -1;
  int64_t self = 0;
};

struct PlaceFinder {
  using State = Place*;

  State Enter(const Interval& interval, const Place* parent) {
    const Place outer = parent != nullptr ? *parent : Place{.index = -1};
    return &places.emplace_back(Place{.index = static_cast<int64_t>(interval.index),
                                      .parent = outer.index,
                                      .depth = outer.depth + 1});
  }

  static void Leave(Place* place, uint64_t self) { place->self = static_cast<int64_t>(self); }

  std::deque<Place> places;  // The last interval of the file first.
};

// A column that is filled by position. Cells start out missing.
class Cells {
 public:
  Cells(ColumnSpec spec, size_t capacity) : column_{.spec = std::move(spec)}, present_(capacity) {
    column_.integers.resize(capacity);
  }

  const ColumnSpec& spec() const { return column_.spec; }

  void Set(size_t row, uint64_t value) {
    column_.integers[row] = static_cast<int64_t>(value);
    present_[row] = 1;
  }

  Column Finish(size_t rows, std::shared_ptr<const Dictionary> dictionary) {
    column_.integers.resize(rows);
    present_.resize(rows);
    if (std::ranges::find(present_, 0) != present_.end()) {
      column_.missing.resize(rows, true);
      for (size_t row = 0; row < rows; ++row) {
        if (present_[row] != 0) column_.missing[row] = false;
      }
    }
    column_.dictionary = std::move(dictionary);
    return std::move(column_);
  }

 private:
  Column column_;
  std::vector<uint8_t> present_;
};

struct Batch {
  Batch(const Unit& unit, size_t capacity, const EventTableOptions& options)
      : index({"index", "Index", Measure::kId}, capacity),
        thread({"thread", "Thread", Measure::kId}, capacity),
        kind({"kind", "Kind"}, capacity),
        label({"label", "Label"}, capacity),
        start({"start", Cat("Start (", unit.name, ")"), Measure::kCount, false, unit.name},
              capacity),
        end({"end", "End", Measure::kCount, false, unit.name}, capacity),
        duration(unit.CostColumn("duration", "Length"), capacity),
        value({"value", "Value", Measure::kCount}, capacity),
        self_time(unit.CostColumn("self_time", "Self"), options.nesting ? capacity : 0),
        depth({"depth", "Depth", Measure::kId}, options.nesting ? capacity : 0),
        parent({"parent", "Parent", Measure::kId}, options.nesting ? capacity : 0),
        arguments({"arguments", "Arguments"}, options.arguments ? capacity : 0) {}

  // The columns that `options` ask for, in order.
  std::vector<Cells*> Columns(const EventTableOptions& options) {
    std::vector<Cells*> columns = {&index, &thread, &kind, &label, &start, &end, &duration, &value};
    if (options.nesting) columns.insert(columns.end(), {&self_time, &depth, &parent});
    if (options.arguments) columns.push_back(&arguments);
    return columns;
  }

  size_t rows = 0;
  Cells index, thread, kind, label, start, end, duration, value, self_time, depth, parent,
      arguments;
};

absl::Status CheckOptions(const EventTableOptions& options) {
  if (options.batch_rows == 0) return InvalidArgument("batch_rows must be at least 1");
  return absl::OkStatus();
}

class Batches {
 public:
  Batches(Profile profile, EventTableOptions options)
      : profile_(std::move(profile)), options_(std::move(options)) {}

  absl::Status Start() {
    RETURN_IF_ERROR(CheckOptions(options_));
    if (!options_.nesting) return labels_.status();
    ASSIGN_OR_RETURN(Timeline timeline,
                     WalkNesting(profile_.store(), labels_, finder_, options_.monitor));
    diagnostics_ = std::move(timeline.diagnostics);
    return absl::OkStatus();
  }

  // Numbers every text now, so that all batches have the same dictionaries. Arrow's files cannot
  // hold any others, and pyarrow cannot group by them.
  absl::Status ForeseeTexts() {
    constexpr uint64_t kReportInterval = 1 << 16;
    const uint64_t count = profile_.event_count();
    if (count <= options_.batch_rows) return absl::OkStatus();
    for (uint64_t index = 0; index < count; ++index) {
      if (index % kReportInterval == 0) {
        RETURN_IF_ERROR(options_.monitor.Report("reading names", index, count));
      }
      ASSIGN_OR_RETURN(const Record record, records_.Read(index));
      if (!IsWanted(record)) continue;
      labels_.Of(record.kind_id);
      const bool has_arguments = labels_.Of(record.event_id).has_arguments();
      if (has_arguments && options_.arguments) arguments_.Foresee(record.event_id);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Table> Next() {
    const uint64_t count = profile_.event_count();
    RETURN_IF_ERROR(options_.monitor.Report("reading events", next_, count));
    const auto capacity =
        static_cast<size_t>(std::min<uint64_t>(options_.batch_rows, count - next_));
    Batch batch(profile_.unit(), capacity, options_);
    for (; next_ < count && batch.rows < capacity; ++next_) {
      ASSIGN_OR_RETURN(const Record record, records_.Read(next_));
      if (IsWanted(record)) AddRow(record, batch);
    }
    RETURN_IF_ERROR(labels_.status());
    RETURN_IF_ERROR(arguments_.status());
    return Finish(batch);
  }

  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  bool IsWanted(const Record& record) const {
    return options_.thread.value_or(record.thread) == record.thread;
  }

  void AddRow(const Record& record, Batch& batch) {
    const size_t row = batch.rows++;
    const events::EventName name = labels_.Of(record.event_id);
    batch.index.Set(row, record.index);
    batch.thread.Set(row, record.thread);
    batch.kind.Set(row, labels_.Of(record.kind_id).label());
    batch.label.Set(row, name.label());
    (record.is_integer() ? batch.value : batch.start).Set(row, record.first);
    if (record.is_interval()) {
      batch.end.Set(row, record.second);
      batch.duration.Set(row, record.second - record.first);  // Negative if it is reversed.
      AddPlace(record, row, batch);
    }
    if (options_.arguments && name.has_arguments()) {
      batch.arguments.Set(row, arguments_.IndexOf(record.event_id));
    }
  }

  void AddPlace(const Record& record, size_t row, Batch& batch) {
    std::deque<Place>& places = finder_.places;
    while (!places.empty() && std::cmp_less(places.back().index, record.index)) places.pop_back();
    if (places.empty() || std::cmp_not_equal(places.back().index, record.index)) return;
    const Place& place = places.back();
    batch.self_time.Set(row, place.self);
    batch.depth.Set(row, place.depth);
    if (place.parent >= 0) batch.parent.Set(row, place.parent);
  }

  Table Finish(Batch& batch) {
    if (label_texts_ == nullptr || label_texts_->size() < labels_.texts().size()) {
      label_texts_ = std::make_shared<Dictionary>(labels_.texts().ToVector());
    }
    Table table;
    for (Cells* cells : batch.Columns(options_)) {
      std::shared_ptr<const Dictionary> texts;
      if (cells == &batch.arguments) {
        texts = arguments_.TakeDictionary();
      } else if (cells->spec().measure == Measure::kText) {
        texts = label_texts_;
      }
      table.columns.push_back(cells->Finish(batch.rows, std::move(texts)));
    }
    return table;
  }

  Profile profile_;
  EventTableOptions options_;
  events::RecordCursor records_{profile_.store()};
  events::Labels labels_{profile_.store()};
  ArgumentColumn arguments_{profile_.store()};
  PlaceFinder finder_;
  Diagnostics diagnostics_ = profile_.diagnostics();
  std::shared_ptr<const Dictionary> label_texts_;
  uint64_t next_ = 0;
};

}  // namespace

class EventTableReader::State : public Batches {
 public:
  using Batches::Batches;
};

absl::StatusOr<EventTableReader> EventTableReader::Create(Profile profile,
                                                          EventTableOptions options) {
  auto state = std::make_unique<State>(std::move(profile), std::move(options));
  RETURN_IF_ERROR(state->Start());
  return EventTableReader(std::move(state));
}

EventTableReader::EventTableReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
EventTableReader::EventTableReader(EventTableReader&&) noexcept = default;
EventTableReader& EventTableReader::operator=(EventTableReader&&) noexcept = default;
EventTableReader::~EventTableReader() = default;

absl::StatusOr<Table> EventTableReader::Next() { return state_->Next(); }
const Diagnostics& EventTableReader::diagnostics() const { return state_->diagnostics(); }

absl::StatusOr<ArrowArrayStream> ExportEvents(Profile profile, EventTableOptions options) {
  RETURN_IF_ERROR(CheckOptions(options));
  std::vector<ColumnSpec> columns;
  Batch empty(profile.unit(), 0, options);
  for (const Cells* cells : empty.Columns(options)) columns.push_back(cells->spec());

  // Some consumers open a stream only for its schema, so the first passes wait.
  auto next =
      [profile = std::move(profile), options = std::move(options),
       reader =
           std::shared_ptr<Batches>()]() mutable -> absl::StatusOr<std::shared_ptr<const Table>> {
    if (reader == nullptr) {
      reader = std::make_shared<Batches>(profile, options);
      RETURN_IF_ERROR(reader->Start());
      RETURN_IF_ERROR(reader->ForeseeTexts());
    }
    ASSIGN_OR_RETURN(Table batch, reader->Next());
    return batch.row_count() == 0 ? nullptr : std::make_shared<const Table>(std::move(batch));
  };
  return ToArrowStream(std::move(columns), std::move(next));
}

}  // namespace perfkit
