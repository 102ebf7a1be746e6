// The checks that follow from the description of a command's fields, and some that several commands
// share. An error's `field` is the key at fault.
#pragma once

#include "commands/fields.hpp"

namespace throng::colony {

/// Checks every field that `describe` gives, by its type and its range.
Result<> check_fields(const nav::Grid& grid, FunctionRef<void(FieldVisitor)> describe);

/// `most` is for the count. `limit` names the member of `Limits` that it comes from, if one does.
Result<> check_placement(const Placement& where, std::int64_t most, std::string_view limit = {});
/// For a command that acts on all `things` on some tiles.
Result<> check_cover(const Placement& where, std::string_view things);
/// Whether anything of a placement is set.
bool is_given(const Placement& where);

}  // namespace throng::colony
