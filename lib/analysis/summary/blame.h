// Makes the rows by item, module, macro and generic out of what the visitors found.
#pragma once

#include <vector>

#include "analysis/summary/by_item.h"
#include "analysis/summary/by_macro.h"

namespace perfkit {

// Replaces the rows of a profile's summary by label with those of its `grouping`.
void Blame(const Profile& profile, const ItemTimes& items, const MacroTimes& macros,
           Summary& summary);

// A crate's generics are instantiated in other crates, so its names are applied twice: to its own
// summary, and at last to the build's.
enum class Naming : uint8_t { kFirst, kLast };

// Gives the rows of own items their names and locations. By macro, it moves each item's cost to the
// macro that wrote it, and kLast leaves no item's row.
void ApplyNames(const ItemNames& names, Naming naming, Summary& summary);

}  // namespace perfkit
