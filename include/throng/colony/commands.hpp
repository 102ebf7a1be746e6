// All that can be done to a colony from outside. Each struct is a table of the scenario file, and
// docs/scenarios.md gives their rules.
//
//     colony.submit(Jobs{.where = {.at = Position{4, 1}}, .type = "mine", .becomes = nav::ground});
//     colony.submit(Items{.where = {.count = 50}, .kind = "berry"}, {.every = 600});
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "throng/core/position.hpp"
#include "throng/jobs/choice.hpp"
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
    /// Of `area`: if empty 0, or on voxel ground all. Without an area, keeps the scattering to this
    /// level.
    std::optional<std::int32_t> level{};
    /// How many copies. If empty: one, but a stockpile fills its `area`.
    std::optional<std::int64_t> count{};
};

struct Edit {
    Placement where{};
    nav::Tile tile{};
};

/// As `nav::Grid::link` and `unlink`.
struct AddLink {
    nav::Link link{};
};

struct RemoveLink {
    Position from{};
    Position to{};
};

/// Draws or redraws a zone, which workers can be kept to.
struct Zone {
    std::string name{};
    std::vector<Rectangle> areas{};
    std::optional<std::int32_t> level{};  ///< Empty for all.
};

/// The order of the jobs of one type and priority, as `jobs::Preference`.
struct Preference {
    std::string type{};
    jobs::Prefer prefer = jobs::Prefer::nearest;
    std::optional<Position> centre{};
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
    bool forbidden = false;
};

struct Skill {
    std::string type{};
    std::uint8_t level = 0;
};

struct Workers {
    Placement where{};
    std::string name{};               ///< Optional and unique, so for a single copy.
    std::vector<std::string> does{};  ///< Job types, best first. "haul" is built in.
    Tick ticks_per_tile = 15;         ///< At most 65,535.
    Units carry = 10;
    Mover mover{};  ///< Indexes the map's `movers`.
    /// Empty, or one for each of `does`: lower goes first, and equals count as one type.
    std::vector<std::uint16_t> ranks{};
    std::vector<Skill> skills{};
    std::string zone{};  ///< Of an earlier `Zone`. Empty for everywhere.
    std::optional<std::int32_t> range{};
    /// Of `ColonyOptions::trees`. With neither this nor `needs`, it has no mind and only works.
    std::string tree{};
    /// Gives it an action for each, and one to flee, beside its tree or else beside work and
    /// idling.
    std::vector<std::string> needs{};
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
    std::vector<Amount> tools{};       ///< Needed, but not used up.
    bool mix = true;                   ///< If false, a tag in `needs` is met by one kind.
    std::uint8_t skill = 0;
    std::string station{};  ///< A fixed kind, of which one on the job's tile must be free.
    std::uint8_t min_workers = 1;
    std::uint8_t max_workers = 0;  ///< 0 for `min_workers`. Each that is there does a tick's work.
};

/// Of one job by its name, or else of every job on some tiles.
struct Cancel {
    std::string job{};
    Placement where{};  ///< `at` or a whole `area`.
};

struct Interrupt {
    std::string worker{};
    Tick ticks = 0;  ///< How long it stays away.
};

struct RemoveWorker {
    std::string worker{};
};

/// Takes `quantity` for each copy. Unless it is `at` a tile, it takes them from random stacks of
/// the kind, in the `area` or anywhere.
struct RemoveItems {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
};

/// Moves items, whose claims go with them.
struct MoveItems {
    Position from{};
    Position to{};
    std::string kind{};
    std::optional<Units> quantity{};  ///< Empty for all.
};

/// Forbids or allows the items that lie there now.
struct Forbid {
    Placement where{};   ///< `at` or a whole `area`.
    std::string kind{};  ///< A kind or a tag. Empty for all.
    bool forbidden = true;
};

/// Replaces these members of the worker's `Workers`.
struct Retrain {
    std::string worker{};
    std::vector<std::string> does{};
    std::vector<std::uint16_t> ranks{};
    std::vector<Skill> skills{};
    std::string zone{};
    std::optional<std::int32_t> range{};
};

struct SetPriority {
    std::string job{};
    std::int32_t priority = 0;
};

/// As `jobs::Board::force`.
struct Force {
    std::string job{};
    std::string worker{};  ///< Empty to lift the order.
};

/// The worker drops its work, claims the nearest of all these at once, and fetches them to the
/// first that is fixed. After `ticks` the rest are used up.
struct Use {
    std::string worker{};
    std::vector<Amount> needs{};
    Tick ticks = 60;
};

/// A fire or a raider: the tiles of its level within `radius`, in a straight line. Minds that care
/// flee from it. It does no harm, and paths and jobs take no notice of it.
struct Danger {
    Placement where{};
    std::int32_t radius = 5;  ///< At most 1,000.
    Tick ticks = 600;
};

/// Mail for a worker's mind, as if sent by worker 0.
struct Message {
    std::string worker{};
    std::string text{};
    std::vector<std::int64_t> numbers{};  ///< At most two.
};

/// Their items stay, and are loose.
struct RemoveStockpiles {
    Placement where{};  ///< `at` or a whole `area`.
};

/// Within a tick, commands run in this order, the removals of workers and items as one, and then as
/// submitted.
using Command = std::variant<Edit, RemoveLink, AddLink, Zone, Preference, Stockpile, Items, Workers,
                             Jobs, Cancel, Interrupt, RemoveWorker, RemoveItems, MoveItems, Forbid,
                             Retrain, SetPriority, Force, Use, Danger, Message, RemoveStockpiles>;

struct Schedule {
    Tick tick = 0;   ///< One that has passed means the next.
    Tick every = 0;  ///< 0 for once.
};

/// As versioned bytes with a checksum, for a replay or for the other players of a lockstep game.
[[nodiscard]] std::string pack(const Command& command, Schedule schedule = {});
/// `Colony::submit` checks whether it makes sense.
Result<std::pair<Command, Schedule>> unpack(std::string_view packed);

}  // namespace throng::colony
