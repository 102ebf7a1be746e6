// A ready-made colony: a map, items, stockpiles, and workers who find their own jobs.
//
//     Scheduler scheduler;
//     Colony colony = Colony::create({.map = {.size = {64, 64}}, .executor = &scheduler}).value();
//     colony.submit(Workers{.where = {.count = 20}, .does = {"gather", "haul"}}).value();
//     colony.submit(Jobs{.where = {.count = 99}, .type = "gather"}).value();
//     while (playing) {
//         colony.tick();
//         for (const Event& event : colony.events()) show(event);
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
#include "throng/colony/views.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::colony {

/// Rises when a change to Throng alters what the same commands do. Hashes compare within one.
inline constexpr std::uint32_t rules_version = 3;

struct Kind {
    std::string name{};
    std::vector<std::string> tags{};
    /// A bed or a workbench: each unit is a place for one worker, and is never carried.
    bool fixed = false;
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
    std::int32_t takeover = 0;
    std::int32_t gather = 8;
    std::int32_t back_off = 30;
    std::int32_t spread = 240;
    /// A worker with empty hands declines a walk of over 16 steps that is more than this many times
    /// the Manhattan distance, unless its goal has been declined twice. 0 for never.
    std::int32_t detour = 0;
    std::vector<Bias> biases{};
    /// Must outlive the colony.
    const Judge* judge = nullptr;
    Behaviour behaviour{};
    /// Whether `events` includes every step. The other events are always there.
    bool step_events = false;
    /// Whether each tick publishes a snapshot, at the cost of what has changed in it.
    bool publish = false;
    Limits limits{};
    /// Null to run on the calling thread. Must outlive the colony.
    Executor* executor = nullptr;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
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
};

struct Simulation;

class Colony {
public:
    static Result<Colony> create(const ColonyOptions& options);
    /// Of what `save` gave. It goes on with the same hashes as the colony that was saved.
    static Result<Colony> load(std::string_view saved, const LoadOptions& options = {});
    Colony(Colony&&) noexcept;
    Colony& operator=(Colony&&) noexcept;
    ~Colony();

    /// Checks a command and queues it. Returns its number, which counts from 0.
    Result<std::uint64_t> submit(const Command& command, Schedule schedule = {});

    void tick();
    /// Has every idle worker ask the judge again in the next tick, and every mind its tree.
    void reconsider();

    /// How many ticks have run, which is also the number of the next.
    [[nodiscard]] Tick now() const;
    /// Of the last tick, in the order in which they happened. Valid until the next.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] std::span<const Warning> warnings() const;
    [[nodiscard]] std::span<const Notice> notices() const;
    [[nodiscard]] Totals totals() const;
    /// How many minds a fault has stopped, that have not come back since.
    [[nodiscard]] std::size_t stopped_minds() const;
    [[nodiscard]] const nav::Grid& grid() const;
    /// With `publish`, any thread may call this at any time, even during a tick, and it takes no
    /// lock. Without, it reads the whole world. Its memory is from the colony's resource.
    [[nodiscard]] Snapshot snapshot() const;

    // The rest read the whole world, so they are not for every tick of a large one.
    [[nodiscard]] Report report() const;
    /// Of the worker and the job of that name.
    [[nodiscard]] Result<std::vector<Explanation>> explain(std::string_view name) const;
    /// Of the workers, jobs and items on a tile.
    [[nodiscard]] Result<std::vector<Explanation>> explain(Position at) const;
    /// Of every open job, in no order, as `Report::reasons` counts them.
    [[nodiscard]] std::vector<JobReason> job_reasons() const;
    /// Of all simulation state, queued commands included.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Hashes hashes() const;
    /// The same, as versioned bytes with a checksum. io/save.hpp puts them in a file.
    [[nodiscard]] std::string save() const;
    /// Checks that items are conserved, that nothing is in a wall, that every busy worker has a
    /// live assignment and will wake, and all that `jobs::Board::audit` does.
    [[nodiscard]] Result<> audit() const;

private:
    explicit Colony(detail::Owned<Simulation> simulation);

    detail::Owned<Simulation> simulation_;
};

}  // namespace throng::colony
