// A ready-made colony: a map, items, stockpiles, and workers who find their own jobs.
//
//     Scheduler scheduler;
//     Colony colony = Colony::create({.map = {.size = {64, 64}}, .executor = &scheduler}).value();
//     colony.submit(Workers{.where = {.count = 20}, .does = {"gather", "haul"}}).value();
//     colony.submit(Jobs{.where = {.count = 99}, .type = "gather", .makes = {{"berry",
//     1}}}).value(); while (playing) {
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

#include "throng/colony/commands.hpp"
#include "throng/colony/views.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::colony {

/// Rises when a change to Throng alters what the same commands do. Hashes compare within one.
inline constexpr std::uint32_t rules_version = 1;

struct Kind {
    std::string name{};
    std::vector<std::string> tags{};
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
    /// Whether `events` includes every step. The other events are always there.
    bool step_events = false;
    Limits limits{};
    /// Null to run on the calling thread. Must outlive the colony.
    Executor* executor = nullptr;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct Simulation;

class Colony {
public:
    static Result<Colony> create(const ColonyOptions& options);
    Colony(Colony&&) noexcept;
    Colony& operator=(Colony&&) noexcept;
    ~Colony();

    /// Checks a command and queues it. Returns its number, which counts from 0.
    Result<std::uint64_t> submit(const Command& command, Schedule schedule = {});

    void tick();

    /// How many ticks have run, which is also the number of the next.
    [[nodiscard]] Tick now() const;
    /// Of the last tick, in the order in which they happened. Valid until the next.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] std::span<const Warning> warnings() const;
    [[nodiscard]] Totals totals() const;
    [[nodiscard]] const nav::Grid& grid() const;

    // The rest read the whole world, so they are not for every tick of a large one.
    [[nodiscard]] Snapshot snapshot() const;
    [[nodiscard]] Report report() const;
    /// Of all simulation state, queued commands included.
    [[nodiscard]] std::uint64_t hash() const;
    /// Checks that items are conserved, that nothing is in a wall, that every busy worker has a
    /// live assignment and will wake, and all that `jobs::Board::audit` does.
    [[nodiscard]] Result<> audit() const;

private:
    explicit Colony(detail::Owned<Simulation> simulation);

    detail::Owned<Simulation> simulation_;
};

}  // namespace throng::colony
