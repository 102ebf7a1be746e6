// The answers to questions about single things and small places. Each is a copy, which the game may
// keep, and costs time in proportion to its size.
//
//     const WorkerView view = colony.worker(ada).value();
//     const std::vector<WorkerId> selection = colony.workers_in(drag_box);
//     const StackId meal = colony.nearest_stack({.to = view.at, .matching = "meal"});
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/colony/events.hpp"
#include "throng/jobs/explanation.hpp"

namespace throng::colony {

/// An order that a worker has yet to finish.
struct OrderView {
    std::uint64_t command = 0;  ///< The number of the command that gave it.
    OrderKind kind = OrderKind::walk;
    bool is_active = false;  ///< The worker is on it.
    Position to{};           ///< Of a walk.
    JobId job{};
    StackId stack{};
};

/// Units that a worker keeps between jobs, and that are alike.
struct KitView {
    std::string kind{};
    Units quantity = 0;
    Traits traits{};
};

struct WorkerView {
    WorkerId id{};
    std::uint64_t user = 0;
    std::string name{};
    Position at{};
    /// One tile along x, y or both: towards the job that it works on, or else along its last step.
    Position facing{};
    Tick arrives = 0;              ///< When its last step ends.
    std::vector<Position> path{};  ///< The tiles that it has still to walk to.

    Activity activity = Activity::idle;
    Task task = Task::none;
    JobId job{};  ///< 0 unless the task is a job, or helping with one.
    std::string job_type{};
    Tick progress = 0;  ///< How many of the job's ticks of `work` are done.
    Tick work = 0;
    Tick until = 0;  ///< When its present work, use or absence ends. 0 if it is on none.

    std::vector<Amount> cargo{};     ///< What is in its hands, by kind.
    std::vector<NeedLevel> needs{};  ///< Those that its mind acts on.
    std::string action{};            ///< The node of its tree that is running, if one is.

    // As the commands `Workers` and `Retrain` gave them, with `does` in order of rank.
    std::vector<std::string> does{};
    std::vector<std::uint16_t> ranks{};
    std::vector<Skill> skills{};
    std::string zone{};
    std::optional<std::int32_t> range{};
    Tick ticks_per_tile = 0;
    Units carry = 0;
    Mover mover{};
    std::vector<Rate> rates{};  ///< Those that are not 100.

    std::vector<OrderView> orders{};  ///< In the order in which it will try them.
    bool holds = false;               ///< It stays put when it has no order to carry out.
    std::vector<JobId> targeted_by{};
    WorkerId carried_by{};
    std::optional<Position> bed{};  ///< What it has claimed while it is downed.

    std::string owner{};
    std::vector<KitView> kit{};  ///< By kind.
};

/// A call of one of the game's functions, for which a script waits.
struct CallView {
    std::uint64_t id = 0;  ///< Counts from 1.
    WorkerId worker{};
    std::string function{};
    std::vector<ScriptValue> arguments{};
};

struct JobView {
    JobId id{};
    std::uint64_t user = 0;
    std::string name{};
    std::string type{};
    Position at{};
    std::int32_t priority = 0;
    Tick progress = 0;  ///< How many of its ticks of `work` are done.
    Tick work = 0;
    std::vector<WorkerId> workers{};  ///< Those who have it as their task, the leader first.
    WorkerId forced_on{};

    // As the command `Jobs` gave them.
    std::vector<Amount> needs{};
    std::vector<Amount> tools{};
    std::vector<Amount> makes{};
    std::optional<nav::Tile> becomes{};
    std::optional<Units> keep{};

    std::vector<Amount> delivered{};  ///< The inputs and tools that lie at the job, by kind.
    jobs::Reason reason = jobs::Reason::queued;  ///< Why it is not done yet.
    std::string missing{};                       ///< The kind that it lacks, if that is why.
    std::string sentence{};                      ///< The reason, for a person.
    bool is_scaffold = false;  ///< The colony has posted it, to put up or take down a scaffold.

    WorkerId target{};
    std::int32_t rate = 0;      ///< How fast it is worked on now, in percent of one usual worker.
    bool is_finishing = false;  ///< It waits for a `Decide`.
    std::string owner{};
    StackId stack{};  ///< Of the units that are set aside for it, unless they have been picked up.
};

/// A stack is all the items on one tile that are alike in kind, in traits and in being forbidden.
/// It keeps its id while it has any, also when it is moved or changed whole, unless it then joins
/// another stack.
struct StackView {
    StackId id{};
    std::uint64_t user = 0;
    Position at{};
    std::string kind{};
    Units quantity = 0;
    Units claimed = 0;
    std::vector<WorkerId> claimed_by{};
    bool forbidden = false;
    StockpileId stockpile{};  ///< 0 unless it lies in a stockpile that accepts it.

    std::string owner{};
    std::uint8_t quality = 0;
    std::string material{};
    Tick age = 0;
    Tick spoils_at = 0;     ///< 0 for never.
    JobId set_aside_for{};  ///< The job that is done to it.
};

struct StockpileView {
    StockpileId id{};
    std::uint64_t user = 0;
    std::vector<Position> tiles{};       ///< Sorted.
    std::vector<std::string> accepts{};  ///< Kinds, with tags spelt out. Empty for all.
    Units capacity = 0;                  ///< Of each tile.
    std::int32_t priority = 0;
    std::vector<Amount> contents{};  ///< What it accepts of the items on its tiles, by kind.
    std::string owner{};
    std::string filter{};
    bool mixed = false;
};

/// What is on one tile. Each list is sorted.
struct TileView {
    nav::Tile tile{};
    std::vector<WorkerId> workers{};
    std::vector<JobId> jobs{};
    std::vector<StackId> stacks{};
    StockpileId stockpile{};
    bool in_danger = false;
    bool is_scaffold = false;  ///< It is a ladder that builders have put up, and will take down.
};

/// How many units of a kind, or of the kinds with a tag, the colony has.
struct StockCount {
    Units total = 0;
    Units stored = 0;     ///< In stockpiles that accept them.
    Units forbidden = 0;  ///< Stored or not.
    Units in_use = 0;     ///< In workers' hands or kits, or delivered to jobs.

    friend bool operator==(const StockCount&, const StockCount&) = default;
};

/// The tiles of one level that are at most `radius` from `centre`, in a straight line.
struct Circle {
    Position centre{};
    std::int32_t radius = 0;
};

/// The tiles that a query looks at: a box or a circle. It may hang over the edge of the map. A box
/// may have any two opposite corners, as a drag of the mouse gives them, and includes both.
struct Shape {
    Shape(const Box& tiles) : box(tiles) {}
    Shape(const Circle& tiles) : circle(tiles) {}

    Box box{};
    std::optional<Circle> circle{};  ///< If it is set, it counts in place of `box`.
};

/// Asks for the nearest thing in a straight line, in which a level counts as one tile. Of equals,
/// the one with the lowest id is given.
template <class Id>
struct NearestQuery {
    Position to{};
    /// A search that finds nothing reads all of the map that is within this distance.
    std::optional<std::int32_t> within{};
    /// The job type that the worker does or the job has; the kind, tag or filter that the stack has
    /// or the stockpile accepts. Empty for any.
    std::string_view matching{};
    /// If it is set, only what it accepts counts. It may query the colony, but not change it.
    std::function<bool(Id)> accept{};
};

}  // namespace throng::colony
