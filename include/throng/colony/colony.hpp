// A ready-made colony: a map, items, stockpiles, and workers who find their own jobs.
//
//     Scheduler scheduler;
//     Colony colony = Colony::create({.map = {.size = {64, 64}}, .executor = &scheduler}).value();
//     const WorkerId ada = colony.add(Workers{.does = {"gather", "haul"}}).value();
//     colony.submit(Jobs{.where = {.count = 99}, .type = "gather"}).value();
//     while (playing) {
//         if (paused) colony.apply_commands(); else colony.tick();
//         for (const Event& event : colony.events()) show(event);
//         inspect(colony.worker(ada).value());
//     }
//
// One thread at a time may call a colony. The same commands give the same hash at every tick, with
// any executor.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "throng/colony/behaviour.hpp"
#include "throng/colony/commands.hpp"
#include "throng/colony/judge.hpp"
#include "throng/colony/queries.hpp"
#include "throng/colony/views.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/pending_save.hpp"
#include "throng/core/result.hpp"
#include "throng/jobs/rules.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::colony {

/// Rises when a change to Throng alters what the same commands do. Hashes compare within one.
inline constexpr std::uint32_t rules_version = 5;

struct Kind {
    std::string name{};
    std::vector<std::string> tags{};
    /// A bed or a workbench: each unit is a place for one worker, and is never carried.
    bool fixed = false;
    Units weight = 1;  ///< Of one unit, against `Workers::carry`.

    /// If not 0, units spoil at this age, wherever they are.
    Tick spoils = 0;
    std::string spoils_into{};  ///< The kind that they turn into. Empty for nothing.
    /// Units that are made within so many ticks of the first count as of its age, and stack with
    /// it. 0 for a sixteenth of `spoils`. A kind with neither has no age.
    Tick batch = 0;

    /// A worker that has fetched one as a tool keeps it.
    bool equipment = false;
    /// By how many percent it speeds up each job type, as a tool or in a worker's kit.
    std::vector<Rate> bonuses{};

    /// Makes it furniture: a fixed kind that a job with `install` turns it into.
    std::string installs{};
    /// Of a fixed kind: its tile is a stockpile for so many units, of several kinds at once.
    Units holds = 0;
};

/// The tiles of a surface are doors, through which only this owner's workers pass.
struct Door {
    std::uint8_t surface = 0;
    std::string owner{};
};

/// A command that asks for more than these is refused. Copies that would pass them later are
/// skipped with a warning. Each can be raised to 67,108,864.
struct Limits {
    std::int64_t workers = 4'000'000;
    std::int64_t jobs = 16'000'000;
    std::int64_t stacks = 16'000'000;
    std::int64_t stockpiles = 16'000'000;  ///< Tiles.
};

struct ColonyOptions {
    /// Its `memory` defaults to the colony's.
    nav::GridOptions map{};
    /// Kinds that have tags, or that a command needs before another has placed or made them.
    std::vector<Kind> kinds{};
    std::uint64_t seed = 0;
    /// A job that has waited this long outranks all that have not. 0 for never.
    Tick ageing = 0;
    jobs::Matching matching = jobs::Matching::nearest_first;
    // These four as in `jobs::BoardOptions`.
    std::int32_t takeover = 16;
    std::int32_t gather = 8;
    std::int32_t back_off = 30;
    std::int32_t spread = 240;
    /// A worker with empty hands declines a walk of over 16 steps that is more than this many times
    /// the Manhattan distance, unless its goal has been declined twice. 0 for never, since
    /// it has chosen by walking distance.
    std::int32_t detour = 0;
    std::vector<Bias> biases{};
    /// Must outlive the colony.
    const Judge* judge = nullptr;
    Behaviour behaviour{};
    /// Adds `EventKind::step` to `events`.
    bool step_events = false;
    /// Whether each tick publishes a snapshot, at the cost of what has changed in it.
    bool publish = false;
    Limits limits{};
    /// Null to run on the calling thread. Must outlive the colony.
    Executor* executor = nullptr;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
    /// The kinds of event that the colony reports. It spends no time on the others.
    EventKinds events = default_events;
    // These two as in `jobs::BoardOptions`.
    jobs::RuleSet rules_off{};
    std::int32_t keep_for = 1200;
    /// On voxel ground, a job waits while its block would hang in the air.
    bool support = true;
    /// On voxel ground, builders put up scaffolds to the jobs that are too high for them.
    bool scaffolds = true;
    /// How many ticks it takes to put up one tile of a scaffold, or to take it down.
    Tick scaffold_work = 20;
    /// Each level of skill in a job's type makes a worker this many percent faster at it.
    std::int32_t skill_bonus = 0;
    /// The filters that `behaviour` or the first commands name.
    std::vector<ItemFilter> filters{};
    /// The grid gets a copy of each of the map's movers for each owner of doors, and has at
    /// most 32.
    std::vector<Door> doors{};
    /// Workers take up room: no two are on one tile, and none passes through another.
    bool collisions = false;
    /// With `collisions`, as in `nav::CrowdOptions`.
    std::int32_t squeeze = 0;
};

/// What `Colony::define` adds to a colony. A need may use the kinds, and a tree both.
struct Definitions {
    std::vector<Kind> kinds{};
    std::vector<Need> needs{};
    std::vector<Node> trees{};  ///< Each by the name of its root.
};

/// What a save cannot hold. The members that `ColonyOptions` has too mean the same.
struct LoadOptions {
    /// Gives the program of that name, or null. Actions whose program has changed start anew.
    std::function<std::shared_ptr<const minds::Program>(std::string_view name)> programs{};
    /// Gives the `Node::rate` of the node of that name.
    std::function<decltype(Node::rate)(std::string_view node)> rates{};
    std::vector<minds::Function> functions{};
    const Judge* judge = nullptr;
    bool step_events = false;
    bool publish = false;
    Executor* executor = nullptr;
    std::pmr::memory_resource* memory = nullptr;
    EventKinds events = default_events;
};

/// Returns definitions as versioned bytes with a checksum, for the other players of a lockstep
/// game. Programs and `Node::rate` go by their names, as in a save.
[[nodiscard]] std::string pack_definitions(const Definitions& definitions);
/// Reads what `pack_definitions` gave, with the `programs` and `rates` of `options`.
Result<Definitions> unpack_definitions(std::string_view packed, const LoadOptions& options = {});

struct Simulation;

class Colony {
public:
    static Result<Colony> create(const ColonyOptions& options);
    /// Makes a colony of what `save` gave. It goes on with the same hashes as the colony that was
    /// saved.
    static Result<Colony> load(std::string_view saved, const LoadOptions& options = {});
    Colony(Colony&&) noexcept;
    Colony& operator=(Colony&&) noexcept;
    ~Colony();

    /// Adds kinds, needs and trees at once, between ticks. What is already there and equal is left
    /// alone, and another definition under a used name is refused. A kind that has only a name so
    /// far can get its properties while it has no units and no job makes it. A call that is refused
    /// changes nothing. In a lockstep game every player calls it at the same point.
    Result<> define(const Definitions& definitions);
    /// Returns what was new in each call of `define` that added something, also before a load.
    [[nodiscard]] std::span<const Definitions> definitions() const;

    // Commands.

    /// Checks a command and queues it. Returns its number, which counts from 0. A command that is
    /// refused changes nothing.
    Result<std::uint64_t> submit(const Command& command, Schedule schedule = {});
    /// Runs a command now, after those that are due, and returns what it did. No tick passes.
    /// Queries show its effect at once, and its events come with the next `tick` or
    /// `apply_commands`. So it may be called while going through `events`.
    Result<CommandResult> apply(const Command& command);
    /// Each of these applies its command, and returns the ids of what that added. It fails if
    /// all of its copies had to be skipped.
    Result<Ids<WorkerId>> add(const Workers& workers);
    Result<Ids<JobId>> add(const Jobs& jobs);
    Result<Ids<StackId>> add(const Items& items);
    Result<Ids<StockpileId>> add(const Stockpile& stockpile);

    /// Runs the commands that are due, and then one tick.
    void tick();
    /// For a paused game, in place of `tick`: runs the commands that are due, and renews `events`,
    /// `results`, `warnings`, `notices` and the snapshot. Returns how many commands it ran.
    std::size_t apply_commands();
    /// Has every idle worker ask the judge again in the next tick, every busy one for its rate, and
    /// every mind its tree.
    void reconsider();

    // What happened. These lists hold what came between the last two calls of `tick` or
    // `apply_commands`, in order, and are valid until the next such call.

    [[nodiscard]] std::span<const Event> events() const;
    /// Returns a result for each run of a command, those that scripts submitted included.
    [[nodiscard]] std::span<const CommandResult> results() const;
    [[nodiscard]] std::span<const Warning> warnings() const;
    [[nodiscard]] std::span<const Notice> notices() const;

    /// Returns the latest result of the command with this number, or its error. It must be among
    /// `results`, or have run since.
    [[nodiscard]] Result<CommandResult> result(std::uint64_t command) const;
    /// Replaces the kinds of event that the colony reports from now on.
    void subscribe(EventKinds kinds);
    [[nodiscard]] EventKinds subscriptions() const;
    /// Returns events, of the subscribed kinds, that would build all that is now on the map from
    /// nothing. A game that listens calls it after `load`. It reads the whole world.
    [[nodiscard]] std::vector<Event> state_as_events() const;
    /// Each of these returns the name for a number in an event, or "" if there is no such number.
    /// The name is valid until the next command, tick or `define`.
    [[nodiscard]] std::string_view kind_name(std::uint16_t item) const;
    [[nodiscard]] std::string_view job_type_name(std::uint16_t type) const;
    [[nodiscard]] std::string_view need_name(std::uint8_t need) const;
    [[nodiscard]] std::string_view owner_name(std::uint8_t owner) const;
    [[nodiscard]] std::string_view material_name(std::uint16_t material) const;

    // Queries, whose cost follows their answer. An id whose owner is gone gives an error that says
    // so.

    [[nodiscard]] Result<WorkerView> worker(const WorkerRef& worker) const;
    [[nodiscard]] Result<JobView> job(const JobRef& job) const;
    [[nodiscard]] Result<StackView> stack(StackId stack) const;
    [[nodiscard]] Result<StockpileView> stockpile(StockpileId stockpile) const;
    [[nodiscard]] Result<TileView> tile(Position at) const;
    /// Counts the units of a kind, a tag or a filter: all, or one owner's, where "" is nobody.
    [[nodiscard]] Result<StockCount> stock(std::string_view kind,
                                           std::optional<std::string_view> owner = {}) const;
    /// Returns the call that a worker's script waits on, or an error if there is none.
    [[nodiscard]] Result<CallView> call(const WorkerRef& worker) const;
    /// Returns what a worker's mind remembers under a key: nothing if that is not set.
    [[nodiscard]] Result<ScriptValue> recall(const WorkerRef& worker, std::string_view key) const;
    /// Returns all calls that wait for an `Answer`, the oldest first.
    [[nodiscard]] std::vector<CallView> calls() const;
    /// Each of these returns the sorted ids of what is in a box or a circle. `matching` is as in
    /// `NearestQuery`. A large worker is at its top left tile.
    [[nodiscard]] std::vector<WorkerId> workers_in(const Shape& shape,
                                                   std::string_view matching = {}) const;
    [[nodiscard]] std::vector<JobId> jobs_in(const Shape& shape,
                                             std::string_view matching = {}) const;
    [[nodiscard]] std::vector<StackId> stacks_in(const Shape& shape,
                                                 std::string_view matching = {}) const;
    [[nodiscard]] std::vector<StockpileId> stockpiles_in(const Shape& shape,
                                                         std::string_view matching = {}) const;
    /// Each of these returns the id of the nearest, or 0 if there is none.
    [[nodiscard]] WorkerId nearest_worker(const NearestQuery<WorkerId>& query) const;
    [[nodiscard]] JobId nearest_job(const NearestQuery<JobId>& query) const;
    [[nodiscard]] StackId nearest_stack(const NearestQuery<StackId>& query) const;
    [[nodiscard]] StockpileId nearest_stockpile(const NearestQuery<StockpileId>& query) const;

    /// Returns how many ticks have run, which is also the number of the next.
    [[nodiscard]] Tick now() const;
    [[nodiscard]] Totals totals() const;
    /// Returns how many minds a fault has stopped, that have not come back since.
    [[nodiscard]] std::size_t stopped_minds() const;
    [[nodiscard]] const nav::Grid& grid() const;
    /// With `publish`, any thread may call this at any time, even during a tick, and it takes no
    /// lock. Without, it reads the whole world. Its memory is from the colony's resource.
    [[nodiscard]] Snapshot snapshot() const;

    // The rest may read the whole world, so they are not for every tick of a large one.

    [[nodiscard]] Report report() const;
    /// Explains what the worker and the job with this name are doing, or why they are stuck. "#3"
    /// stands for those with the id 3.
    [[nodiscard]] Result<std::vector<Explanation>> explain(std::string_view name) const;
    /// Explains the workers, jobs and items on a tile.
    [[nodiscard]] Result<std::vector<Explanation>> explain(Position at) const;
    /// Each of these explains one thing.
    [[nodiscard]] Result<Explanation> explain(WorkerId worker) const;
    [[nodiscard]] Result<Explanation> explain(JobId job) const;
    [[nodiscard]] Result<Explanation> explain(StackId stack) const;
    [[nodiscard]] Result<Explanation> explain(StockpileId stockpile) const;
    /// Says why each open job waits, in no order, as `Report::reasons` counts them.
    [[nodiscard]] std::vector<JobReason> job_reasons() const;
    /// Returns a hash of all simulation state, queued commands included.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Hashes hashes() const;
    /// Returns all simulation state as bytes that `load` accepts. io/save.hpp puts them in a file.
    [[nodiscard]] std::string save() const;
    /// Begins the same save without stalling the game. Any thread may finish it.
    [[nodiscard]] PendingSave begin_save() const;
    /// Checks that items are conserved, that nothing is in a wall, that every busy worker has a
    /// live assignment and will wake, and all that `jobs::Board::audit` does.
    [[nodiscard]] Result<> audit() const;

private:
    explicit Colony(detail::Owned<Simulation> simulation);

    detail::Owned<Simulation> simulation_;
};

}  // namespace throng::colony
