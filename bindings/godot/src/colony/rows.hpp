// A colony as tables, with a row for each worker, stack, job, stockpile cell or danger.
#pragma once

#include "node.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::godot {

enum class Things : std::uint8_t { workers, items, jobs, stockpiles, dangers };

enum class Column : std::uint8_t {
    id,
    user,
    x,
    y,
    level,
    kind,
    type,
    activity,
    state,
    quantity,
    cargo_kind,
    facing_x,
    facing_y,
    owner,
    progress,
    taken,
    reshapes,
};

/// Each of these refuses a number that is none.
Things things_of(std::int64_t number);
Column column_of(std::int64_t number);

struct Row {
    Vector3 point{};  ///< In the first layer's space.
    bool has_node = false;
    std::array<std::int64_t, 4> values{};
};

std::size_t count_rows(const Frame& frame, Things things);
/// Visits the rows in the order of the snapshot, each with the values of up to four columns.
void for_each_row(const Game& game, const Frame& frame, Things things,
                  std::span<const Column> columns, FunctionRef<void(const Row&)> visit);

}  // namespace throng::godot
