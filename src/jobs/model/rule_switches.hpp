// Which of the rules for sensible workers a board follows.
#pragma once

#include "throng/jobs/board.hpp"

namespace throng::jobs {

constexpr bool follows(const BoardOptions& options, Rule rule) {
    return !options.rules_off.has(rule);
}

inline bool is_in_danger(const BoardOptions& options, Position at) {
    return options.dangers != nullptr && follows(options, Rule::avoid_danger) &&
           options.dangers->is_dangerous(at);
}

}  // namespace throng::jobs
