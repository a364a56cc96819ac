// Gives items the names that people know them by: "<Rec as Deserialize>::deserialize" at
// "model/src/lib.rs:155", where the profile has "model::_#35::{impl#0}::deserialize".
#pragma once

#include "analysis/dialects/item_rules.h"

namespace perfkit::rustc {

// These are ItemRules' macro_site, name_items and find_name.
std::optional<MacroSite> MacroSiteOf(std::span<const std::string_view> arguments);
ItemNames NameItems(const std::vector<Definition>& definitions,
                    const std::vector<SourceItem>& outline);
const ItemName* FindName(const ItemNames& names, std::string_view item);

}  // namespace perfkit::rustc
