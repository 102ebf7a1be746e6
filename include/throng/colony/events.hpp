// What happens in a colony. docs/events.md says which members each kind of event sets.
//
//     colony.subscribe({EventKind::picked_up, EventKind::put_down, EventKind::done});
//     colony.tick();
//     for (const Event& event : colony.events()) animate(event.worker_user, event.kind);
//
// A game that subscribes to every kind can keep an exact copy of the world. The order of events
// does not depend on the threads, and subscriptions change nothing in the simulation.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "throng/colony/commands.hpp"

namespace throng::colony {

enum class EventKind : std::uint8_t {
    join,   ///< The worker entered the world.
    moved,  ///< The worker was put there: by an edit, by `Update`, or by one who carries it.
    step,   ///< The worker starts a step, and from now on counts as on that tile.
    tile,   ///< The map changed.
    done,   ///< The worker finished the job there. Hauls are not jobs.

    left,       ///< The worker was removed. It put down what it carried first.
    posted,     ///< The job is open.
    cancelled,  ///< The job is over, and was not finished.
    assigned,   ///< The worker took a task.
    started,    ///< The worker began its task at the place. A haul begins with its first load.
    abandoned,  ///< The worker gave up its task, for the `cause`.

    created,    ///< Units entered the world.
    destroyed,  ///< Units left the world.
    picked_up,  ///< Units went from the tile into the worker's hands.
    put_down,   ///< Units went from the worker's hands onto the tile.
    shifted,    ///< Units went from the tile `from` to `at`, by a command, an edit or a fall.

    hauled,      ///< The worker finished a haul.
    helped,      ///< The job that the worker was helping with is finished.
    used,        ///< The worker finished a use, such as a meal.
    use_failed,  ///< A use was given up or could not begin, for the `cause`.

    activity_changed,  ///< The worker ends the tick in another activity than it began it.
    need_changed,      ///< A need was set, satisfied, or rose to a threshold: see `cause`.
    retrained,         ///< The worker's job types, skills, zone or range were replaced.
    progressed,        ///< The rate at which the job is worked on changed.
    job_changed,       ///< The job's terms or priority changed, or whom it is forced on.
    user_changed,      ///< The game's value on a worker, job, stack or stockpile was set.

    stack_added,        ///< A stack began to exist.
    stack_changed,      ///< A stack's quantity or tile changed, or whether it is forbidden.
    stack_removed,      ///< A stack is gone.
    stockpile_added,    ///< The tile became part of the stockpile.
    stockpile_removed,  ///< The tile is no longer part of the stockpile.
    link_added,         ///< It replaces a link that differs only in cost.
    link_removed,       ///< Every link between `from` and `at` is gone.
    danger_added,
    danger_ended,

    arrived,      ///< The worker reached the end of a `Walk`.
    order_ended,  ///< An order is over: carried out if it has no `cause`.
    updated,      ///< The command `Update` or a job's effect changed the worker.
    job_moved,    ///< The job is now at `at`.
    lifted,       ///< The worker began to carry the `target`.
    laid_down,    ///< The worker no longer carries the `target`.
    finishing,    ///< The job's work is done, and it waits for a `Decide`.
    round_ended,  ///< The job was decided to fail or to start over: see `cause`.
    called,       ///< The worker's script waits for an `Answer`.
    call_ended,   ///< It no longer does. It has a `cause` if it got none.
    equipped,     ///< Units went from the worker's hands into its kit.
    unequipped,   ///< Units went from the worker's kit into its hands.
    spoiled,      ///< Units have spoiled. `destroyed` and perhaps `created` follow.
    blocked,      ///< The worker `target` bars the worker's only way.
    /// The worker's script is over. Its `cause` is none if it succeeded and `failed` if it failed.
    /// With any other it was cut short.
    script_ended,
};

inline constexpr unsigned event_kind_count = static_cast<unsigned>(EventKind::script_ended) + 1;

/// A set of kinds of event.
struct EventKinds {
    std::uint64_t bits = 0;  ///< Bit i stands for kind i.

    constexpr EventKinds() = default;
    constexpr EventKinds(std::initializer_list<EventKind> kinds) {
        for (const EventKind kind : kinds) bits |= std::uint64_t{1} << static_cast<unsigned>(kind);
    }

    [[nodiscard]] constexpr bool has(EventKind kind) const {
        return (bits >> static_cast<unsigned>(kind) & 1U) != 0;
    }
    friend constexpr EventKinds operator|(EventKinds a, EventKinds b) {
        return a.bits |= b.bits, a;
    }
    friend constexpr EventKinds operator-(EventKinds a, EventKinds b) {
        return a.bits &= ~b.bits, a;
    }
    friend constexpr bool operator==(EventKinds, EventKinds) = default;
};

inline constexpr EventKinds default_events{EventKind::join, EventKind::moved, EventKind::tile,
                                           EventKind::done};
inline constexpr EventKinds all_events = [] {
    EventKinds all;
    all.bits = (std::uint64_t{1} << event_kind_count) - 1;
    return all;
}();

enum class Activity : std::uint8_t {
    idle,
    walking,
    working,
    waiting,         ///< For others to get out of the way of its wall.
    stepping_aside,  ///< Out of the way of another's wall.
    away,            ///< Interrupted.
    assisting,       ///< At a job that another leads.
    using_items,
    roaming,   ///< Walking where its mind has sent it.
    marching,  ///< Walking where it was ordered to.
    holding,   ///< Standing where it was ordered to, until it is released.
    downed,
    awaiting,  ///< At a job whose work is done, for the game's `Decide`.
};

/// What a worker has been assigned.
enum class Task : std::uint8_t {
    none,
    job,   ///< It leads a job: it fetches the inputs and finishes it.
    help,  ///< It helps with a job that another leads.
    haul,
    use,  ///< It uses items, such as a meal and a bed.
};

/// The command that gave an order.
enum class OrderKind : std::uint8_t { none, walk, job, haul, equip };

/// Why a task was abandoned, an order or a job ended, a use failed, or a need changed.
enum class Cause : std::uint8_t {
    none,

    job_cancelled,
    interrupted,        ///< By the command `Interrupt`. A use also fails while the worker is away.
    removed,            ///< The worker is leaving the world.
    ordered,            ///< An order or a `Use` gave the worker or the job to another.
    retrained,          ///< The worker no longer does such work.
    zone_changed,       ///< The work is no longer in the worker's zone.
    items_changed,      ///< What it had claimed or delivered was removed, moved or forbidden.
    stockpile_changed,  ///< The stockpile that it was bound for is gone, or was replaced.
    unreachable,        ///< There is no longer a way.
    too_far,            ///< The way is a longer detour than `ColonyOptions::detour` allows.
    would_trap,         ///< The wall would shut in a worker or a job.
    made_way,           ///< The worker had to get out of the way of another's wall.
    mind,               ///< The worker's mind chose another action, or stopped.
    taken_over,         ///< A much nearer worker took the work.
    team_broke_up,      ///< Another worker of the job gave it up.
    claim_lost,         ///< The items or the room that it had claimed are no longer to be had.
    missing_items,      ///< What a use needs is not unclaimed, in reach and in the worker's zone.
    busy,               ///< The worker is still on an earlier use.

    satisfied,  ///< The need fell.
    wanted,     ///< The need rose to its `above`, from which the worker wants to satisfy it.
    full,       ///< The need rose to 100.

    better_plan,    ///< A more urgent job turned up on the way.
    needed,         ///< Another worker needs what it was to haul.
    danger,         ///< The work lies in a danger, or beyond one.
    no_partner,     ///< It has waited long enough for the rest of its team.
    put_off,        ///< It could not get there and back between two meals.
    already_built,  ///< Of a job that is cancelled: its wall stands.
    no_support,     ///< The block would now hang in the air.

    replaced,       ///< A later order took the place of this one.
    released,       ///< By the command `Release`, or a `Force` with no worker.
    downed,         ///< The worker was downed.
    restrained,     ///< Another worker's job keeps the worker still.
    no_room,        ///< No stockpile has room for what the worker was ordered to haul.
    job_changed,    ///< The job has other terms or another place now.
    target_gone,    ///< The job's target has left, or has got up.
    failed,         ///< The game decided that the job fails.
    another_round,  ///< The game decided that the job starts over.
    spoiled,        ///< What the worker had claimed or carried has spoiled.
    owner_changed,  ///< The worker, its job or its items have another owner now.
    blocked,        ///< Other workers have barred its way for too long.
};

/// What keeps units of one kind apart. `Colony::owner_name` and `material_name` give the names, and
/// 0 is nobody and none.
struct Traits {
    std::uint8_t owner = 0;
    std::uint8_t quality = 0;
    std::uint16_t material = 0;
    Tick made = 0;  ///< When their age was 0, for a kind that has an age.

    friend bool operator==(const Traits&, const Traits&) = default;
};

/// The members that a kind of event has no use for are 0.
struct Event {
    Tick tick = 0;
    std::uint64_t worker = 0;  ///< A `WorkerId`. 0 for `tile`.
    Position at{};
    EventKind kind = EventKind::join;
    nav::Tile tile{};  ///< For `tile`.

    JobId job{};
    /// 0 for units that are in a worker's hands, or lie on the tile as delivered inputs of `job`.
    StackId stack{};
    StockpileId stockpile{};
    /// The game's values on the worker, on the job, and on the stack or the stockpile.
    std::uint64_t worker_user = 0;
    std::uint64_t job_user = 0;
    std::uint64_t user = 0;

    /// Units of items; a job's ticks of work, in all (`posted`) or so far (`progressed`); a need's
    /// level; how many tiles a stockpile now has; a link's cost; or a danger's radius.
    std::int64_t quantity = 0;
    /// The tick at which the step, the work or the danger ends, or the need reaches 100.
    Tick until = 0;
    Position from{};            ///< Where units or a stack were, or where a link starts.
    std::int32_t priority = 0;  ///< Of the job or the stockpile.
    std::uint32_t movers = 0;   ///< Of a link, as in `nav::Link`.
    std::uint16_t type = 0;     ///< The job's type. See `Colony::job_type_name`.
    std::uint16_t item = 0;     ///< The kind of item. See `Colony::kind_name`.
    std::uint8_t need = 0;      ///< In the order of definition. See `Colony::need_name`.
    std::uint8_t fraction =
        0;                   ///< The hundredths of a tick of work that are done beyond `quantity`.
    std::uint16_t rate = 0;  ///< The hundredths that the job gains in each tick from now on.
    Mover mover{};           ///< Of a worker that joins or is updated.
    Activity activity = Activity::idle;
    Task task = Task::none;
    Cause cause = Cause::none;
    bool repeats = false;    ///< The job is a bill, and stays open when it is done.
    bool carried = false;    ///< The units are in the worker's hands, and not on the tile.
    bool forbidden = false;  ///< Of a stack.
    bool one_way = false;    ///< Of a link.
    OrderKind order = OrderKind::none;
    /// The number of the command that gave the order, or the id of a script's call.
    std::uint64_t number = 0;
    WorkerId target{};  ///< Of the job, or the worker that blocks.
    /// Of the units; or else the owner of a worker, a job or a stockpile that is added or changed.
    Traits traits{};

    friend bool operator==(const Event&, const Event&) = default;
};

// The name of each enumerator, such as "picked_up".
[[nodiscard]] std::string_view to_string(EventKind kind);
[[nodiscard]] std::string_view to_string(Activity activity);
[[nodiscard]] std::string_view to_string(Task task);
[[nodiscard]] std::string_view to_string(Cause cause);
[[nodiscard]] std::string_view to_string(OrderKind order);

}  // namespace throng::colony
