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
inline constexpr std::int32_t max_reach = 64;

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

/// Names the units of some kinds that have certain traits. The name can then stand where a tag can.
struct ItemFilter {
    std::string name{};
    std::vector<std::string> kinds{};  ///< Kinds or tags. Only a stockpile's filter needs none.
    std::uint8_t min_quality = 0;
    std::uint8_t max_quality = 255;
    std::vector<std::string> materials{};  ///< Empty for any.
    Tick min_age = 0;
    std::optional<Tick> max_age{};
    bool oldest_first = false;  ///< A worker takes the oldest in its reach, and not the nearest.

    friend bool operator==(const ItemFilter&, const ItemFilter&) = default;
};

/// A stockpile that fills an `area` is one stockpile. With `count`, each tile is one.
struct Stockpile {
    Placement where{};
    std::vector<std::string> accepts{};  ///< Kinds or tags. Empty for all.
    Units capacity = 50;                 ///< On each tile.
    std::int32_t priority = 0;
    std::uint64_t user = 0;  ///< The game's own value, which each copy gets.
    /// Only this owner's workers fill it, and what they bring that was nobody's becomes that
    /// owner's.
    std::string owner{};
    std::string filter{};  ///< An `ItemFilter` that all it accepts must pass.
    bool mixed = false;    ///< A tile holds several kinds at once, as a shelf does.
    /// In place of `where.area`: their open tiles make one stockpile.
    std::vector<Rectangle> areas{};
};

struct Items {
    Placement where{};
    std::string kind{};
    Units quantity = 1;
    bool forbidden = false;
    /// The game's own value, which each stack gets unless it has one already.
    std::uint64_t user = 0;

    // Units that differ in one of these four never share a stack.
    std::string owner{};
    std::uint8_t quality = 0;
    std::string material{};
    Tick age = 0;

    WorkerRef holder{};  ///< In place of `where`: they go into this worker's kit.
};

struct Amount {
    std::string kind{};
    Units quantity = 1;
};

struct Skill {
    std::string type{};
    std::uint8_t level = 0;
};

/// How fast work of one job type goes, in percent of the usual.
struct Rate {
    std::string type{};
    std::int32_t percent = 100;
};

inline constexpr std::int32_t max_rate = 10'000;

struct NeedLevel {
    std::string need{};
    std::int32_t level = 0;  ///< From 0 to 100.
};

struct Workers {
    Placement where{};
    /// Optional, and for a single copy. It can be used again once this worker has left.
    std::string name{};
    std::vector<std::string> does{};  ///< Job types, best first. "haul" is built in.
    Tick ticks_per_tile = 15;         ///< At most 65,535.
    Units carry = 10;                 ///< The weight of one trip. It can always lift one unit.
    Mover mover{};                    ///< Indexes the map's `movers`.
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
    std::vector<Rate> rates{};
    /// It uses only what is this owner's or nobody's, and what it makes is this owner's.
    std::string owner{};
    std::vector<Amount> kit{};  ///< What it has on it between jobs, such as an axe and rations.
};

/// What finishing a job does to its target or its stack.
enum class Effect : std::uint8_t {
    none,
    remove,     ///< The worker leaves the world, or the items are used up.
    down,       ///< The worker is downed.
    revive,     ///< The worker is no longer downed.
    capture,    ///< The worker gets the owner of the one that did the job.
    uninstall,  ///< The fixed items become the furniture that installs them.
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

    /// In place of `where`: the job goes where this worker goes, and is cancelled if it leaves.
    WorkerRef target{};
    /// How far from its target the job can be done, in a straight line that no wall cuts.
    std::int32_t reach = 1;
    bool restrains = false;  ///< The target stands still while the job is worked on.
    Effect effect = Effect::none;
    std::string satisfies{};  ///< A need of the target, which finishing the job satisfies.
    /// A fixed kind or a tag, such as a bed. The job carries its downed target to the nearest that
    /// is free, which the target then keeps until it gets up.
    std::string carry_to{};
    /// If not 0, the game decides what a finish gives. The worker waits so many ticks for a
    /// `Decide`, and with none the job finishes as it was posted.
    Tick decide_within = 0;

    std::string owner{};  ///< Only this owner's workers take it. Empty for anyone's.
    // Of its products.
    std::optional<std::int32_t> quality{};
    std::string material{};
    /// Where those two are not given, the products have those of the job's stack or first input.
    bool inherit = false;

    /// The job is done to units of this stack, which are set aside for it. With `where.at` they are
    /// brought there, and otherwise the job is where they lie. It is cancelled if they are gone.
    std::optional<StackId> stack{};
    std::string on{};  ///< In place of `stack`: the kind, tag or filter of the stack at `where.at`.
    std::optional<Units> quantity{};  ///< How many units of the stack. Empty for all.
    /// A kind of furniture, of which the job brings one to its tile and installs it.
    std::string install{};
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

/// Orders a worker to do a job, whatever its types, skills and mind. Nobody else takes the job. It
/// follows the worker's earlier orders, and while it cannot be done the worker goes on without it.
struct Force {
    JobRef job{};
    WorkerRef worker{};    ///< Empty to lift the order.
    bool replace = false;  ///< Ends the worker's earlier orders.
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

/// Changes a worker, which keeps its id, its work and its cargo. Only what is given changes.
struct Update {
    WorkerRef worker{};
    std::optional<Position> at{};
    std::optional<Tick> ticks_per_tile{};
    std::optional<Units> carry{};
    std::optional<Mover> mover{};
    std::optional<std::vector<std::string>> does{};
    std::vector<std::uint16_t> ranks{};  ///< As in `Workers`. It goes with `does`.
    std::vector<Skill> skills{};
    std::optional<std::string> zone{};    ///< "" for everywhere.
    std::optional<std::int32_t> range{};  ///< -1 for any.
    std::vector<NeedLevel> levels{};
    std::vector<Rate> rates{};
    /// A downed worker drops its work and its orders, and lies where it is until this is false.
    std::optional<bool> downed{};
    /// Each of these two starts its mind afresh, with the same memory, mail and levels.
    std::optional<std::string> tree{};
    std::optional<std::vector<std::string>> needs{};
    std::optional<std::string>
        owner{};  ///< "" for nobody. Its kit goes with it, and its orders end.
};

/// Orders workers to a tile, or as near as they can get. Several end on different tiles round it.
struct Walk {
    WorkerRef worker{};
    WorkerList workers{};  ///< In place of `worker`.
    Position to{};
    bool queue = false;  ///< It follows their earlier orders, where else it replaces earlier walks.
    bool hold = false;   ///< They then stay there until they are released.
    // These two need `ColonyOptions::collisions`.
    /// The tiles to end on, at the level of `to`. If there are more than workers, the nearest to
    /// `to` are taken.
    std::vector<Rectangle> formation{};
    bool together = false;  ///< They all go at the pace of the slowest.
};

/// Ends the walks, the holding and the interrupts of some workers.
struct Release {
    WorkerRef worker{};
    WorkerList workers{};  ///< In place of `worker`.
    bool all = false;      ///< Ends their other orders too.
};

/// Orders a worker to take one load of a stack to a stockpile, even if it does not haul.
struct Haul {
    WorkerRef worker{};
    std::optional<StackId> stack{};
    std::optional<Position> from{};  ///< With `kind`, in place of `stack`.
    std::string kind{};
    std::optional<Position> to{};  ///< A tile of a stockpile. Empty for the best.
    bool replace = false;          ///< Ends the worker's earlier orders.
};

/// Changes a job, which keeps its id, its progress and the jobs that come after it. Its workers
/// keep their claims unless its inputs change. Only what is given changes.
struct UpdateJob {
    JobRef job{};
    std::optional<Position> at{};
    WorkerRef target{};
    std::optional<std::string> type{};
    std::optional<Tick> work{};
    std::optional<Tick> progress{};  ///< How many of its ticks of work are done.
    std::optional<std::int32_t> priority{};
    std::optional<std::vector<Amount>> needs{};
    std::optional<std::vector<Amount>> tools{};
    std::optional<std::vector<Amount>> makes{};
    std::optional<Units> keep{};  ///< Of a bill.
    std::optional<std::int32_t> skill{};
    std::optional<std::int32_t> min_workers{};
    std::optional<std::int32_t> max_workers{};
    std::optional<std::int32_t> reach{};
    std::optional<std::string> owner{};  ///< "" for nobody.
};

/// How a job's round of work turns out. Its inputs are used up in each case.
enum class JobResult : std::uint8_t {
    done,
    failed,  ///< The job is cancelled, with those that come after it. A bill stays.
    again,   ///< The job starts over, with the same worker if that can supply it.
};

/// Decides what the next finish of a job gives. It answers `EventKind::finishing`, or comes ahead
/// of time.
struct Decide {
    JobRef job{};
    JobResult result = JobResult::done;
    /// The products. If empty: the job's own if it is done, and otherwise none.
    std::optional<std::vector<Amount>> makes{};
    // Of the products. If empty, as the job says.
    std::optional<std::int32_t> quality{};
    std::string material{};
};

/// Orders a worker to fetch the nearest of some items, and to keep them in its kit.
struct Equip {
    WorkerRef worker{};
    std::string kind{};  ///< A kind, a tag or a filter.
    Units quantity = 1;
    std::optional<StackId> stack{};  ///< In place of `kind`.
    bool replace = false;            ///< Ends the worker's earlier orders.
};

/// Has a worker put down what is in its kit, where it stands.
struct Unequip {
    WorkerRef worker{};
    std::string kind{};               ///< A kind, a tag or a filter. Empty for all.
    std::optional<Units> quantity{};  ///< Empty for all.
    bool destroy = false;             ///< The units leave the world instead, as a tool that breaks.
};

/// Changes the traits of items where they lie. Only what is given changes. Claims on them end.
struct UpdateItems {
    std::optional<StackId> stack{};
    std::optional<Position> at{};  ///< With `kind`, in place of `stack`.
    std::string kind{};
    std::optional<Units> quantity{};     ///< Empty for all.
    std::optional<std::string> owner{};  ///< "" for nobody.
    std::optional<std::int32_t> quality{};
    std::optional<std::string> material{};
    std::optional<Tick> age{};
};

/// What a script passes to a function of the game's, or gets back. The first stands for nothing.
using ScriptValue = std::variant<std::monostate, bool, std::int64_t, std::string>;

/// Answers the call that a worker's script is waiting on. See `Colony::calls`.
struct Answer {
    WorkerRef worker{};
    std::uint64_t call = 0;             ///< If not 0, it is skipped unless that is the call.
    std::vector<ScriptValue> values{};  ///< At most four.
};

/// Sets a key in the memory of a worker's mind, as a script's `remember` does, and has it think.
struct Remember {
    WorkerRef worker{};
    std::string key{};
    ScriptValue value{};  ///< Nothing forgets the key.
};

/// The commands that are due in a tick run in the order in which they were submitted.
using Command = std::variant<Edit, RemoveLink, AddLink, Zone, Preference, Stockpile, Items, Workers,
                             Jobs, Cancel, Interrupt, RemoveWorker, RemoveItems, MoveItems, Forbid,
                             Retrain, SetPriority, Force, Use, Danger, Message, RemoveStockpiles,
                             SetUserValue, Update, Walk, Release, Haul, UpdateJob, Decide, Answer,
                             Equip, Unequip, UpdateItems, ItemFilter, Remember>;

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
