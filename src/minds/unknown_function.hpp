// The error for a call of what the game does not offer.
#pragma once

#include <vector>

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"
#include "throng/minds/program.hpp"

namespace throng::minds {

inline std::string unknown_function(std::string_view name, std::span<const Function> functions) {
    std::vector<std::string_view> names;
    for (const Function& function : functions) names.emplace_back(function.name);
    return "there is no function " + detail::in_quotes(name) + suggestion(name, names);
}

}  // namespace throng::minds
