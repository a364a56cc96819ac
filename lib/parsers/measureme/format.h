// The container of measureme's formats 8 and 9, whose streams are those of the event store.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "parsers/events/layout.h"

namespace perfkit::measureme {

using namespace events;  // Nearly every line of this parser names a part of the store.

inline constexpr std::string_view kFileMagic = "MMPD";
// A stream's tag, then the page's length.
inline constexpr size_t kPageHeaderBytes = 5;
// By StreamTag.
inline constexpr std::array<std::string_view, 3> kStreamMagics = {"MMES", "MMSD", "MMSI"};

}  // namespace perfkit::measureme
