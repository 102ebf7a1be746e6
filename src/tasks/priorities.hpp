// The order in which a thread looks at the priorities, which varies so that none starves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "throng/tasks/task_options.hpp"

namespace throng::detail {

inline constexpr std::size_t priority_count = 3;

inline std::size_t index_of(Priority priority) {
    return static_cast<std::size_t>(priority);
}

/// `pick_count` counts the tasks that the thread has taken, and may wrap.
inline bool is_ageing_pick(std::uint32_t pick_count) {
    return pick_count % 16 == 15;
}

inline std::array<Priority, priority_count> priorities_at(std::uint32_t pick_count) {
    using enum Priority;
    if (!is_ageing_pick(pick_count)) return {high, normal, low};
    if (pick_count % 32 == 15) return {low, normal, high};
    return {normal, low, high};
}

}  // namespace throng::detail
