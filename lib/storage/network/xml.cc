#include "storage/network/xml.h"

#include <expat.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>
#include <utility>

#include "base/status.h"
#include "storage/network/library.h"

namespace perfkit::storage {
namespace {

// A page of a listing has about 10,000 elements, four deep.
constexpr size_t kMostDepth = 16;
constexpr size_t kMostElements = 200'000;

struct Expat : SharedLibrary {
  Expat() : SharedLibrary({"libexpat.so.1"}, kNetworkNeed) {}

  LIBRARY_FUNCTION(XML_GetErrorCode);
  LIBRARY_FUNCTION(XML_Parse);
  LIBRARY_FUNCTION(XML_ParserCreate);
  LIBRARY_FUNCTION(XML_ParserFree);
  LIBRARY_FUNCTION(XML_SetCharacterDataHandler);
  LIBRARY_FUNCTION(XML_SetElementHandler);
  LIBRARY_FUNCTION(XML_SetStartDoctypeDeclHandler);
  LIBRARY_FUNCTION(XML_SetUserData);
  LIBRARY_FUNCTION(XML_StopParser);
};

struct TreeBuilder {
  // Runs one step for expat, which is C and must see no exception. False from it ends the parse.
  template <typename Step>
  static void Run(void* data, const Step& step) {
    auto& builder = *static_cast<TreeBuilder*>(data);
    if (builder.stopped) return;
    try {
      builder.stopped = !step(builder);
    } catch (const std::bad_alloc&) {
      builder.stopped = builder.lacks_memory = true;
    }
    if (builder.stopped) builder.expat->XML_StopParser(builder.parser, XML_FALSE);
  }

  const Expat* expat;
  XML_Parser parser;
  std::vector<XmlElement> open{1};  // The first stands for the document.
  size_t element_count = 0;
  bool stopped = false;
  bool lacks_memory = false;
};

void OnStart(void* data, const char* name, const char** /*attributes*/) {
  TreeBuilder::Run(data, [&](TreeBuilder& builder) {
    builder.open.push_back({.name = name});
    return builder.open.size() <= kMostDepth && ++builder.element_count <= kMostElements;
  });
}

void OnEnd(void* data, const char* /*name*/) {
  TreeBuilder::Run(data, [](TreeBuilder& builder) {
    XmlElement closed = std::move(builder.open.back());
    builder.open.pop_back();
    builder.open.back().children.push_back(std::move(closed));
    return true;
  });
}

void OnText(void* data, const char* text, int size) {
  TreeBuilder::Run(data, [&](TreeBuilder& builder) {
    builder.open.back().text.append(text, static_cast<size_t>(size));
    return true;
  });
}

void OnDocumentType(void* data, const char* /*name*/, const char* /*system_id*/,
                    const char* /*public_id*/, int /*has_subset*/) {
  TreeBuilder::Run(data, [](TreeBuilder& /*builder*/) { return false; });
}

}  // namespace

std::string_view XmlElement::operator[](std::string_view child_name) const {
  const auto child = std::ranges::find(children, child_name, &XmlElement::name);
  return child == children.end() ? std::string_view() : child->text;
}

absl::StatusOr<XmlElement> ParseXml(std::string_view text) {
  ASSIGN_OR_RETURN(const Expat* expat, Load<Expat>());
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(
      expat->XML_ParserCreate(nullptr), expat->XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  TreeBuilder builder{.expat = expat, .parser = parser.get()};
  expat->XML_SetUserData(parser.get(), &builder);
  expat->XML_SetElementHandler(parser.get(), OnStart, OnEnd);
  expat->XML_SetCharacterDataHandler(parser.get(), OnText);
  expat->XML_SetStartDoctypeDeclHandler(parser.get(), OnDocumentType);

  // A slow reply is kept alive with blanks, which XML forbids before its declaration.
  text = Trimmed(text).substr(0, std::numeric_limits<int>::max());
  const int size = static_cast<int>(text.size());
  if (expat->XML_Parse(parser.get(), text.data(), size, XML_TRUE) != XML_STATUS_OK) {
    if (builder.lacks_memory || expat->XML_GetErrorCode(parser.get()) == XML_ERROR_NO_MEMORY) {
      throw std::bad_alloc();
    }
    return DataLoss("the server's reply is not S3's XML");
  }
  return std::move(builder.open.front().children.front());
}

}  // namespace perfkit::storage
