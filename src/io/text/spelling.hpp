// Telling a slip of the pen from another word.
#pragma once

#include <string_view>

namespace throng::io {

/// Whether two names differ only in case, or by one letter that is added, changed or swapped with
/// the next. Names that differ in a number, as "ore1" and "ore2" do, are taken to be meant.
bool is_one_letter_off(std::string_view a, std::string_view b);

}  // namespace throng::io
