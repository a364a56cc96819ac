#include "render/page.h"

#include <algorithm>

#include "base/io/buffered_writer.h"
#include "base/status.h"
#include "base/text/escape.h"

namespace perfkit {
namespace {

absl::StatusOr<std::string_view> Find(std::string_view name, std::span<const Asset> slots) {
  for (const std::span<const Asset> list : {slots, Assets()}) {
    const auto found = std::ranges::find(list, name, &Asset::name);
    if (found != list.end()) return found->text;
  }
  return absl::InternalError(Cat("there is no page asset or slot called ", name));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as our own pages include one another.
absl::Status Expand(std::string_view page, std::span<const Asset> slots, BufferedWriter& out) {
  ASSIGN_OR_RETURN(std::string_view rest, Find(page, {}));
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    out.Append(rest.substr(0, open));
    rest.remove_prefix(open + 2);
    const std::string_view name = rest.substr(0, rest.find("}}"));
    rest.remove_prefix(std::min(name.size() + 2, rest.size()));
    if (name.ends_with(".html")) {
      RETURN_IF_ERROR(Expand(name, slots, out));
    } else {
      ASSIGN_OR_RETURN(const std::string_view text, Find(name, slots));
      out.Append(text);
    }
  }
  out.Append(rest);
  return absl::OkStatus();
}

}  // namespace

absl::Status WritePage(std::string_view page, std::initializer_list<Asset> slots, Sink& sink) {
  BufferedWriter out(sink);
  RETURN_IF_ERROR(Expand(page, slots, out));
  return out.Flush();
}

absl::StatusOr<std::string> PageData(const std::function<void(JsonWriter&)>& write_fields) {
  StringSink sink;
  JsonWriter json(sink);
  json.Object([&] { write_fields(json); });
  RETURN_IF_ERROR(json.Finish());
  return JsonForScript(sink.bytes());
}

}  // namespace perfkit
