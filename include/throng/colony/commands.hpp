// All that can be done to a colony from outside. Each struct is a table of the scenario file, and
// docs/scenarios.md gives their rules.
//
//     colony.submit(Jobs{.where = {.at = Position{4, 1}}, .type = "mine", .becomes = nav::ground});
//     colony.submit(Items{.where = {.count = 50}, .kind = "berry"}, {.every = 600});
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "throng/core/position.hpp"
#include "throng/nav/grid.hpp"

namespace throng::colony {

/// 60 ticks are a second of game time.
using Tick = std::int64_t;
using Units = std::int64_t;

inline constexpr Tick max_tick = 1'000'000'000'000;
inline constexpr Units max_quantity = 1'000'000'000;

struct Rectangle {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
};

/// Either `at` a position, or scattered on random open tiles of `area`, or with neither, of the
/// largest connected area.
struct Placement {
    std::optional<Position> at{};
    std::optional<Rectangle> area{};
    /// Of `area`, 0 if empty. Without an area, keeps the scattering to this level.
    std::optional<std::int32_t> level{};
    /// How many copies. If empty: one, but a stockpile fills its `area`.
    std::optional<std::int64_t> count{};
};

struct Edit {
    Placement where{};
    nav::Tile tile{};
};

struct Stockpile {
    Placement where{};
    std::vector<std::string> accepts{};  ///< Kinds or tags. Empty for all.
    Units capacity = 50;                 ///< Of one kind, on each tile.
    std::int32_t priority = 0;
};

struct Items {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
};

struct Workers {
    Placement where{};
    std::string name{};               ///< Optional and unique, so for a single copy.
    std::vector<std::string> does{};  ///< Job types, best first. "haul" is built in.
    Tick ticks_per_tile = 15;         ///< At most 65,535.
    Units carry = 10;
};

struct Amount {
    std::string kind{};
    Units quantity = 1;
};

struct Jobs {
    Placement where{};
    std::string name{};  ///< Optional and unique, so for a single copy.
    std::string type{};
    Tick work = 60;
    std::int32_t priority = 0;
    std::vector<Amount> needs{};  ///< Kinds or tags.
    std::vector<Amount> makes{};
    std::optional<nav::Tile> becomes{};
    std::vector<std::string> after{};  ///< Names of jobs, which may be submitted later.
    std::optional<Units> keep{};       ///< Makes it a bill.
};

struct Cancel {
    std::string job{};
};

struct Interrupt {
    std::string worker{};
    Tick ticks = 0;  ///< How long it stays away.
};

struct RemoveWorker {
    std::string worker{};
};

struct RemoveItems {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
};

/// Within a tick, commands run in this order, the two removals as one, and then as submitted.
using Command = std::variant<Edit, Stockpile, Items, Workers, Jobs, Cancel, Interrupt, RemoveWorker,
                             RemoveItems>;

struct Schedule {
    Tick tick = 0;   ///< One that has passed means the next.
    Tick every = 0;  ///< 0 for once.
};

}  // namespace throng::colony
