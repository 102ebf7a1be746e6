// Gives a colony commands.
#pragma once

#include "node.hpp"

namespace throng::godot {

/// Runs a command of a table now, and refuses if it does nothing.
colony::CommandResult apply_fields(ColonyNode& node, const std::string& table,
                                   const Dictionary& fields);
/// Runs a command that orders workers. One that is refused is reported, and gives an order that
/// ends by itself, so that the game can always await it.
Reference<Order> give_order(ColonyNode& node, const std::string& table, Dictionary fields);

template <class Range>
Int64s packed_ids(const Range& ids) {
    Int64s packed;
    auto next = resize<std::int64_t>(packed, ids.size()).begin();
    for (const std::uint64_t id : ids) *next++ = static_cast<std::int64_t>(id);
    return packed;
}

}  // namespace throng::godot
