// The end of an error message about a misspelt name.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace throng {

/// "; did you mean 'x'?" for the known name nearest to `name`, or "" if none is near.
[[nodiscard]] std::string suggestion(std::string_view name,
                                     std::span<const std::string_view> known);

}  // namespace throng
