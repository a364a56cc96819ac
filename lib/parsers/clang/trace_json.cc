#include "parsers/clang/trace_json.h"

// Leaves out a printer that simdjson 4.6 instantiates in every file, and that needs linking.
#define SIMDJSON_DOM_FRACTURED_JSON_INL_H
#include <simdjson.h>

#include <cmath>
#include <memory>

#include "base/shared_library.h"
#include "base/status.h"
#include "parsers/clang/slices.h"
#include "parsers/clang/trace.h"

namespace perfkit::clang {
namespace {

namespace dom = simdjson::dom;

static_assert(Slicer::kPadding >= simdjson::SIMDJSON_PADDING + 2);

// It brings the shared C++ library with it, which a summary of rustc's profiles must not wait for.
// All else that is used here is inline or virtual.
struct Simdjson : SharedLibrary {
  Simdjson() : SharedLibrary({PERFKIT_SIMDJSON_FILE}, "reading clang's traces needs simdjson") {}

  decltype(&simdjson::get_active_implementation) implementation =
      Find<decltype(implementation)>("_ZN8simdjson25get_active_implementationEv");
};

// What dom::parser does, which calls the library by name.
class Parser {
 public:
  explicit Parser(const Simdjson& library) : library_(&library) {}

  simdjson::error_code Parse(std::string_view text) {
    constexpr size_t kDeepest = 64;
    if (text.size() > capacity_) {
      capacity_ = text.size() + (text.size() / 8);
      if (const auto error = document_.allocate(capacity_)) return error;
      if (const auto error = library_->implementation()->create_dom_parser_implementation(
              capacity_, kDeepest, stages_)) {
        return error;
      }
    }
    return stages_->parse(reinterpret_cast<const uint8_t*>(text.data()), text.size(), document_);
  }

  dom::element root() const { return document_.root(); }

 private:
  const Simdjson* library_;
  std::unique_ptr<simdjson::internal::dom_parser_implementation> stages_;
  dom::document document_;
  size_t capacity_ = 0;
};

template <typename Value>
bool Read(dom::element element, Value& value) {
  return element.get(value) == simdjson::SUCCESS;
}

// LLVM writes whole microseconds, but a program that has rewritten the trace may not.
bool ReadTime(dom::element element, uint64_t& nanoseconds) {
  constexpr uint64_t kLongest = 100'000'000'000;  // Twice this fits the event store.
  if (uint64_t whole = 0; Read(element, whole) && whole <= kLongest) [[likely]] {
    nanoseconds = whole * 1000;
    return true;
  }
  double microseconds = 0;
  if (!Read(element, microseconds) || microseconds < 0 || microseconds > kLongest) return false;
  nanoseconds = std::llround(microseconds * 1000);
  return true;
}

// Those of another type are none of LLVM's, and are passed over.
void ReadArguments(dom::element element, TraceEvent& event) {
  dom::object arguments;
  if (!Read(element, arguments)) return;
  for (const auto [key, value] : arguments) {
    if (key == "detail") Read(value, event.detail);
    if (key == "name") Read(value, event.given_name);
    if (key == "file") Read(value, event.file);
    if (key == "line") Read(value, event.line);
  }
}

absl::Status ReadEvent(dom::element element, TraceEvent& event) {
  dom::object fields;
  if (!Read(element, fields)) return DataLoss("an event is not an object");
  for (const auto [key, value] : fields) {
    if (key == "ts" || key == "dur") {
      if (!ReadTime(value, key == "ts" ? event.start : event.length))
        return DataLoss("an event's ", key, " is not a time from 0 to 27 hours");
    } else if (key == "ph" || key == "name") {
      if (!Read(value, key == "ph" ? event.phase : event.name))
        return DataLoss("an event's ", key, " is not a string");
    } else if (key == "pid" || key == "tid") {
      Read(value, key == "pid" ? event.process : event.thread);
    } else if (key == "args") {
      ReadArguments(value, event);
    }
  }
  return absl::OkStatus();
}

absl::Status ReadSlice(dom::element root, const VisitEvent& visit, TraceFacts& facts) {
  dom::object fields;
  if (!Read(root, fields)) return DataLoss("the trace is not an object");
  for (const auto [key, value] : fields) {
    if (uint64_t start = 0; key == "beginningOfTime" && Read(value, start)) {
      facts.start_time = start <= INT64_MAX / 1000 ? start * 1000 : 0;
    } else if (std::string_view command; key == kCommandKey && Read(value, command)) {
      facts.command = command;
    } else if (dom::array events; key == "traceEvents" && Read(value, events)) {
      for (const dom::element element : events) {
        TraceEvent event;
        RETURN_IF_ERROR(ReadEvent(element, event));
        RETURN_IF_ERROR(visit(event));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status StatusOf(simdjson::error_code error) {
  if (error == simdjson::SUCCESS) return absl::OkStatus();
  if (error == simdjson::MEMALLOC) return SystemError(ENOMEM, "cannot parse the trace");
  if (error == simdjson::UTF8_ERROR) return DataLoss("the trace is not UTF-8 after this place");
  return DataLoss("the trace's JSON is damaged or cut off after this place");
}

}  // namespace

absl::Status ReadTraceJson(const Source& source, const ReadOptions& options,
                           const VisitEvent& visit, TraceFacts& facts) {
  ASSIGN_OR_RETURN(const Simdjson* library, Load<Simdjson>());
  Parser parser(*library);
  for (Slicer slices(source, options.limits);;) {
    ASSIGN_OR_RETURN(const std::string_view slice, slices.Next());
    if (slice.empty()) return absl::OkStatus();
    absl::Status status = StatusOf(parser.Parse(slice));
    if (status.ok()) status = ReadSlice(parser.root(), visit, facts);
    RETURN_IF_ERROR(AtOffset(source.name(), slices.offset(), status));
    RETURN_IF_ERROR(options.monitor.Report("reading the trace", slices.offset(), source.size()));
  }
}

}  // namespace perfkit::clang
