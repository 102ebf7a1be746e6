// What stands behind a colony's handle, and what the files of its calls share.
#pragma once

#include <set>

#include "answer.hpp"
#include "commands.hpp"

namespace throng::c {

/// Which events each of the two calls gives. The colony records the kinds that either wants.
struct EventFilter {
    colony::EventKinds basic;       ///< Those of `throng_colony_events`, which never change.
    colony::EventKinds subscribed;  ///< Those of `throng_colony_full_events`.
    /// The kinds in `Colony::events` that are there only for `throng_colony_events`.
    colony::EventKinds hidden{};

    [[nodiscard]] colony::EventKinds recorded() const { return basic | subscribed; }
    /// Call it whenever the colony renews its events.
    void renew() { hidden = basic - subscribed; }
};

struct ColonyObject final : Object {
    using Handle = throng_colony;
    static constexpr const char* noun = "colony";

    ColonyObject(std::shared_ptr<Executor> threads, colony::Colony made, EventFilter kinds)
        : executor(std::move(threads)), colony(std::move(made)), filter(kinds) {}

    std::shared_ptr<Executor> executor;
    colony::Colony colony;
    EventFilter filter;

    std::vector<throng_event> events;
    std::vector<throng_colonist> workers;
    std::vector<throng_mark> marks;
    std::set<std::string> names;  ///< Those that `throng_colony_name` has given.
    /// One for each function, so that a game can query and command while it goes through a list.
    struct {
        Answer apply, result, results, pack;
        Answer full_events, state_as_events;
        Answer worker, job, stack, stockpile, tile, in_box, in_radius, explanation;
        Answer worker_rows, stack_rows, job_rows, cargo_rows, stockpile_rows, danger_rows;
        Answer turns, calls, recall, notices, verdicts;
    } answers;
};

bindings::Record record_of(const throng_field* fields, std::size_t count);
std::vector<colony::ScriptValue> values_of(const throng_value* values, std::size_t count,
                                           const char* name);
std::shared_ptr<const minds::Program> program_of(const throng_script& script);
EventFilter event_filter_of(const throng_colony_options& options);

template <class Enum>
    requires std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>
constexpr std::uint8_t number_of(Enum value) {
    return static_cast<std::uint8_t>(value);
}

constexpr std::uint8_t flag_of(bool value) {
    return value ? 1 : 0;
}

constexpr throng_traits traits_of(const colony::Traits& traits) {
    return {.made = traits.made,
            .material = traits.material,
            .owner = traits.owner,
            .quality = traits.quality,
            .reserved = {}};
}

}  // namespace throng::c
