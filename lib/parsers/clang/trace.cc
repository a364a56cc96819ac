#include "parsers/clang/trace.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "model/compilers.h"
#include "model/diagnostic_codes.h"
#include "parsers/clang/nesting.h"
#include "parsers/clang/trace_json.h"
#include "parsers/events/importer.h"

namespace perfkit::clang {
namespace {

// Its detail is the nearest that the format has to a command line.
constexpr std::string_view kNamesSource = "OptModule";

bool HasMarkOfLlvm(std::string_view text) {
  constexpr auto kMarks = std::to_array<std::string_view>(
      {R"("detail")", R"("avg ms")", R"("Frontend")", R"("Total )", R"("Execute)"});
  return std::ranges::any_of(kMarks,
                             [&](auto mark) { return text.find(mark) != std::string_view::npos; });
}

class TraceReader {
 public:
  TraceReader(const Source& source, const Limits& limits) {
    importer_.ReserveText(std::min(source.size(), limits.document_bytes));
  }

  absl::Status Add(const TraceEvent& event) {
    if (event.phase == "X") {
      // These sum the others up.
      if (event.start == 0 && event.name.starts_with("Total ")) return absl::OkStatus();
      spans_.push_back(SpanOf(event));
      process_ = event.process;
      if (source_.empty() && event.name == kNamesSource) source_ = event.detail;
    } else if (event.phase == "b") {
      begun_.push_back(SpanOf(event));
    } else if (event.phase == "e") {
      // All pairs have the same id, so only their order tells them apart.
      if (begun_.empty() || event.start < begun_.back().start)
        return DataLoss("an event ends that has not begun");
      Span& span = spans_.emplace_back(begun_.back());
      span.end = event.start;
      span.is_pair = true;
      begun_.pop_back();
    } else if (event.phase == "M" && event.name == "process_name") {
      program_ = event.given_name;
    }
    return absl::OkStatus();
  }

  absl::Status CheckIsWhole() const {
    if (!begun_.empty()) return DataLoss("an event begins and never ends");
    return spans_.empty() ? DataLoss("the trace has no events") : absl::OkStatus();
  }

  std::shared_ptr<events::Store> Finish(const std::string& name, TraceFacts facts) && {
    const uint64_t kind = importer_.Label("Activity");
    for (const Span& span : Nested(std::move(spans_)))
      importer_.AddInterval(kind, span.event_id, span.thread, span.start, span.end);
    std::shared_ptr<events::Store> store = std::move(importer_).Finish(name);
    if (facts.command.empty())
      facts.command = Cat(program_, source_.empty() ? "" : " -c ", source_, " ");
    store->metadata = {.start_time = facts.start_time,
                       .process_id = static_cast<uint32_t>(process_),
                       .cmd = std::move(facts.command)};
    return store;
  }

 private:
  Span SpanOf(const TraceEvent& event) {
    uint64_t id = importer_.Label(event.name);
    if (!event.detail.empty()) {
      id = importer_.WithArguments(id, event.detail,
                                   event.file.empty() ? "" : Cat(event.file, ":", event.line));
    }
    return {id, event.start, event.start + event.length, static_cast<uint32_t>(event.thread)};
  }

  events::Importer importer_;
  std::vector<Span> spans_;
  std::vector<Span> begun_;
  uint64_t process_ = 0;
  std::string program_{kClang};
  std::string source_;
};

absl::StatusOr<SharedSource> InUtf8(const SharedSource& source, const Limits& limits) {
  HeaderReader reader(*source);
  ASSIGN_OR_RETURN(const std::string_view start, reader.Peek(0, 2));
  if (!StartsAsUtf16(start)) return source;
  ASSIGN_OR_RETURN(std::string text, ReadText(*source, limits));
  return OwnBytes(std::move(text), source->name());
}

}  // namespace

bool StartsAsTrace(std::string_view head, const Source& source) {
  if (head.find(R"("traceEvents")") == std::string_view::npos) return false;
  if (HasMarkOfLlvm(head)) return true;
  std::string scratch(std::min<uint64_t>(head.size(), source.size()), '\0');
  return HasMarkOfLlvm(source.Read(source.size() - scratch.size(), scratch).value_or(""));
}

absl::StatusOr<Profile> ReadTrace(const Decompressed& input, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const SharedSource source, InUtf8(input.source, options.limits));
  TraceReader reader(*source, options.limits);
  TraceFacts facts;
  absl::Status status = ReadTraceJson(
      *source, options, [&](const TraceEvent& event) { return reader.Add(event); }, facts);
  if (!input.damage.ok() && (status.ok() || absl::IsDataLoss(status))) status = input.damage;
  status.Update(InFile(source->name(), reader.CheckIsWhole()));
  if (!status.ok() && !absl::IsDataLoss(status)) return status;
  if (!status.ok() && !options.recover) return Recoverable(status);

  const std::shared_ptr<events::Store> store =
      std::move(reader).Finish(source->name(), std::move(facts));
  store->compiler = kClang;
  store->limits = options.limits;
  if (!status.ok())
    store->diagnostics.push_back(Diagnose("damaged_file", status, "; the rest was recovered"));
  return Profile(store);
}

}  // namespace perfkit::clang
