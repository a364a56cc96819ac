#include "perfkit/render/view.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "base/containers.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "model/diagnostic_codes.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/base/quantity.h"
#include "perfkit/render/flame_graph.h"
#include "perfkit/render/schedule.h"
#include "perfkit/render/trace.h"

namespace perfkit {
namespace {

struct Option {
  std::string_view name;
  std::string_view expected;
  std::function<bool(std::string_view)> take;  // False for a bad value.
};

template <typename Number>
Option NumberOption(std::string_view name, Number& target) {
  return {name, "a whole number", [&target](std::string_view text) {
            const std::optional<Number> number = ParseNumber<Number>(text);
            target = number.value_or(0);
            return number.has_value();
          }};
}

Option FlagOption(std::string_view name, bool& target) {
  return {name, "true or false", [&target](std::string_view text) {
            const std::string word = Lowercase(text);
            target = word == "true" || word == "1";
            return target || word == "false" || word == "0";
          }};
}

Option SizeOption(std::string_view name, std::optional<uint64_t>& target) {
  return {name, "a size such as 50MB", [&target](std::string_view text) {
            const absl::StatusOr<uint64_t> size = ParseSize(text);
            if (size.ok()) target = *size;
            return size.ok();
          }};
}

template <typename Items>
std::string NamesOf(const Items& items) {
  std::string names;
  for (const auto& item : items) names += Cat(names.empty() ? "" : ", ", item.name);
  return names;
}

absl::Status ReadOptionsOf(const ViewRequest& request, const std::vector<Option>& known) {
  for (const auto& [name, value] : request.options) {
    const auto option = std::ranges::find(known, name, &Option::name);
    if (option == known.end()) {
      return InvalidArgument("the view ", request.view, " has no option '", Printable(name),
                             "'; it takes ", NamesOf(known));
    }
    if (!option->take(Trimmed(value))) {
      return InvalidArgument("the option ", name, " takes ", option->expected, ", not '",
                             Printable(value), "'");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Diagnostics> Crox(const Profile& profile, const ViewRequest& request, Sink& sink) {
  TraceOptions options{.threads = 1, .monitor = request.monitor};
  RETURN_IF_ERROR(
      ReadOptionsOf(request, {NumberOption("minimum_duration", options.minimum_duration),
                              FlagOption("collapse_threads", options.collapse_threads),
                              SizeOption("max_size", options.max_size)}));
  ASSIGN_OR_RETURN(TraceResult result, WriteTrace(profile, options, sink));
  if (request.base) {
    result.diagnostics.push_back(
        Diagnose("base_unused", "a trace shows no comparison, so the base is left out"));
  }
  return std::move(result.diagnostics);
}

absl::StatusOr<Diagnostics> FlameGraph(const Profile& profile, const ViewRequest& request,
                                       Sink& sink) {
  FlameGraphOptions options{.title = request.title, .monitor = request.monitor};
  RETURN_IF_ERROR(ReadOptionsOf(request, {NumberOption("max_frames", options.max_frames)}));
  const CallTreeOptions tree_options{.threads = 1, .monitor = request.monitor};
  ASSIGN_OR_RETURN(CallTree tree, BuildCallTree(profile, tree_options));
  if (request.base) {
    ASSIGN_OR_RETURN(const CallTree base, BuildCallTree(*request.base, tree_options));
    RETURN_IF_ERROR(WriteDifferentialFlameGraph(base, tree, options, sink));
    Append(tree.diagnostics, base.diagnostics);
  } else {
    RETURN_IF_ERROR(WriteFlameGraph(tree, options, sink));
  }
  return std::move(tree.diagnostics);
}

absl::StatusOr<Diagnostics> Schedule(const Profile& profile, const ViewRequest& request,
                                     Sink& sink) {
  ScheduleOptions options{.title = request.title, .base = request.base, .monitor = request.monitor};
  RETURN_IF_ERROR(ReadOptionsOf(request, {NumberOption("force_width", options.force_width)}));
  return WriteSchedule(profile, options, sink);
}

struct View {
  std::string_view name;
  const char* file_name;
  const char* content_type;
  bool is_download;
  absl::StatusOr<Diagnostics> (*write)(const Profile&, const ViewRequest&, Sink&);
};

constexpr std::array<View, 3> kViews = {{
    {"crox", "chrome_profiler.json", "application/json", true, Crox},
    {"flamegraph", "flamegraph.svg", "image/svg+xml", false, FlameGraph},
    {"codegen-schedule", "schedule.html", "text/html; charset=utf-8", false, Schedule},
}};

}  // namespace

absl::StatusOr<RenderedView> RenderView(const Profile& profile, const ViewRequest& request) {
  const auto view = std::ranges::find(kViews, request.view, &View::name);
  if (view == kViews.end()) {
    return InvalidArgument("there is no view '", Printable(request.view), "'; the views are ",
                           NamesOf(kViews));
  }
  StringSink sink;
  ASSIGN_OR_RETURN(Diagnostics diagnostics, view->write(profile, request, sink));
  return RenderedView{.bytes = sink.Take(),
                      .file_name = view->file_name,
                      .content_type = view->content_type,
                      .is_download = view->is_download,
                      .diagnostics = std::move(diagnostics)};
}

}  // namespace perfkit
