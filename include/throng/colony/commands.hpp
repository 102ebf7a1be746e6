// All that can be done to a colony from outside. Each struct is a table of the scenario file, and
// docs/commands.md lists their keys.
//
//     colony.submit(Jobs{.where = {.at = Position{4, 1}}, .type = "mine", .becomes = nav::ground});
//     colony.submit(Items{.where = {.count = 50}, .kind = "berry"}, {.every = 600});
//     colony.submit(Cancel{.job = id_or_name});
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "throng/colony/ids.hpp"
#include "throng/core/position.hpp"
#include "throng/jobs/choice.hpp"
#include "throng/nav/grid.hpp"

namespace throng::colony {

/// 60 ticks are a second of game time.
using Tick = std::int64_t;
using Units = std::int64_t;

inline constexpr Tick max_tick = 1'000'000'000'000;
inline constexpr Units max_quantity = 1'000'000'000;

/// A `Placement::level` for `Cancel`, `Forbid` and `RemoveStockpiles`.
inline constexpr std::int32_t all_levels = -1;

/// The part of it that hangs over the edge of the map is left out.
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

/// A stockpile that fills an `area` is one stockpile. With `count`, each tile is one.
struct Stockpile {
    Placement where{};
    std::vector<std::string> accepts{};  ///< Kinds or tags. Empty for all.
    Units capacity = 50;                 ///< Of one kind, on each tile.
    std::int32_t priority = 0;
    std::uint64_t user = 0;  ///< The game's own value, which each copy gets.
};

struct Items {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
    bool forbidden = false;
    /// The game's own value, which each stack gets unless it has one already.
    std::uint64_t user = 0;
};

struct Skill {
    std::string type{};
    std::uint8_t level = 0;
};

struct Workers {
    Placement where{};
    /// Optional, and for a single copy. It can be used again once this worker has left.
    std::string name{};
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
    std::uint64_t user = 0;  ///< The game's own value, which each copy gets.
};

struct Amount {
    std::string kind{};
    Units quantity = 1;
};

struct Jobs {
    Placement where{};
    /// Optional, and for a single copy. It can be used again once this job is over.
    std::string name{};
    std::string type{};
    Tick work = 60;
    std::int32_t priority = 0;
    std::vector<Amount> needs{};  ///< Kinds or tags.
    std::vector<Amount> makes{};
    std::optional<nav::Tile> becomes{};
    /// Jobs that must finish first. A name that no job has had yet may be one that is submitted
    /// later.
    JobList after{};
    std::optional<Units> keep{};  ///< Makes it a bill.
    std::vector<Amount> tools{};  ///< Needed, but not used up.
    bool mix = true;              ///< If false, a tag in `needs` is met by one kind.
    std::uint8_t skill = 0;
    std::string station{};  ///< A fixed kind, of which one on the job's tile must be free.
    std::uint8_t min_workers = 1;
    std::uint8_t max_workers = 0;  ///< 0 for `min_workers`. Each that is there does a tick's work.
    std::uint64_t user = 0;        ///< The game's own value, which each copy gets.
};

/// Cancels one job, or else every job on some tiles.
struct Cancel {
    JobRef job{};
    Placement where{};  ///< `at` or a whole `area`.
};

struct Interrupt {
    WorkerRef worker{};
    Tick ticks = 0;  ///< How long it stays away.
};

struct RemoveWorker {
    WorkerRef worker{};
};

/// Takes `quantity` for each copy. Unless it is `at` a tile, it takes them from random stacks of
/// the kind, in the `area` or anywhere.
struct RemoveItems {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
    std::optional<StackId> stack{};  ///< In place of `where` and `kind`.
};

/// Moves items, whose claims go with them.
struct MoveItems {
    Position from{};
    Position to{};
    std::string kind{};
    std::optional<Units> quantity{};  ///< Empty for all.
    std::optional<StackId> stack{};   ///< In place of `from` and `kind`.
};

/// Forbids or allows the items that lie there now.
struct Forbid {
    Placement where{};   ///< `at` or a whole `area`.
    std::string kind{};  ///< A kind or a tag. Empty for all.
    bool forbidden = true;
    std::optional<StackId> stack{};  ///< In place of `where` and `kind`.
};

/// Replaces these members of the worker's `Workers`.
struct Retrain {
    WorkerRef worker{};
    std::vector<std::string> does{};
    std::vector<std::uint16_t> ranks{};
    std::vector<Skill> skills{};
    std::string zone{};
    std::optional<std::int32_t> range{};
};

struct SetPriority {
    JobRef job{};
    std::int32_t priority = 0;
};

/// As `jobs::Board::force`.
struct Force {
    JobRef job{};
    WorkerRef worker{};  ///< Empty to lift the order.
};

/// The worker drops its work, claims the nearest of all these at once, and fetches them to the
/// first that is fixed. After `ticks` the rest are used up.
struct Use {
    WorkerRef worker{};
    std::vector<Amount> needs{};
    Tick ticks = 60;
};

/// A fire or a raider: the tiles of its level within `radius`, in a straight line. Minds that care
/// flee from it. Paths go round it, and what lies in it is left. It does no harm.
struct Danger {
    Placement where{};
    std::int32_t radius = 5;  ///< At most 1,000.
    Tick ticks = 600;
};

/// Mail for a worker's mind, as if sent by worker 0.
struct Message {
    WorkerRef worker{};
    std::string text{};
    std::vector<std::int64_t> numbers{};  ///< At most two.
};

/// Their items stay, and are loose.
struct RemoveStockpiles {
    Placement where{};                       ///< `at` or a whole `area`.
    std::optional<StockpileId> stockpile{};  ///< In place of `where`.
};

/// Sets the game's own value on exactly one of these four.
struct SetUserValue {
    WorkerRef worker{};
    JobRef job{};
    std::optional<StackId> stack{};
    std::optional<StockpileId> stockpile{};
    std::uint64_t user = 0;
};

/// The commands that are due in a tick run in the order in which they were submitted.
using Command =
    std::variant<Edit, RemoveLink, AddLink, Zone, Preference, Stockpile, Items, Workers, Jobs,
                 Cancel, Interrupt, RemoveWorker, RemoveItems, MoveItems, Forbid, Retrain,
                 SetPriority, Force, Use, Danger, Message, RemoveStockpiles, SetUserValue>;

struct Schedule {
    Tick tick = 0;   ///< One that has passed means the next.
    Tick every = 0;  ///< 0 for once. It stops repeating when an id in the command is gone.
    /// Runs the command before `Colony::submit` returns, after all others that are due.
    bool at_once = false;
};

/// What one run of a command did.
struct CommandResult {
    std::uint64_t command = 0;  ///< Its number, as `Colony::submit` returned it.
    // What it added.
    Ids<WorkerId> workers{};
    Ids<JobId> jobs{};
    Ids<StackId> stacks{};
    Ids<StockpileId> stockpiles{};
    /// What it could not do as it was told: the first eight such things.
    std::vector<std::string> warnings{};
    /// Why it did nothing at all, such as that its worker has left.
    std::optional<Error> error{};
};

/// Returns a command as versioned bytes with a checksum, for a replay or for the other players of a
/// lockstep game.
[[nodiscard]] std::string pack(const Command& command, Schedule schedule = {});
/// Reads what `pack` gave. `Colony::submit` checks whether the command makes sense.
Result<std::pair<Command, Schedule>> unpack(std::string_view packed);

}  // namespace throng::colony
