// Making, saving, commanding and running a colony. colony_queries.cpp has what only reads it.
#include "throng/colony/colony.hpp"
#include "definitions.hpp"
#include "save/fields.hpp"
#include "save/rules_save.hpp"
#include "save/state_save.hpp"
#include "simulation.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

template <class Id>
Result<Ids<Id>> ids_added(Result<CommandResult> result, Ids<Id> CommandResult::* ids) {
    if (!result) return result.error();
    if (((*result).*ids).empty() && !result->warnings.empty()) {
        return Error{ErrorCode::invalid_argument, result->warnings.back()};
    }
    return std::move((*result).*ids);
}

}  // namespace

Result<Colony> Colony::create(const ColonyOptions& options) {
    nav::GridOptions map = options.map;
    if (map.neighbours == 6) {
        return detail::invalid("neighbours",
                               "a colony needs square tiles, so 'neighbours' must be 4 or 8; "
                               "hexagons are for a nav::Grid alone");
    }
    if (map.memory == nullptr) map.memory = options.memory;
    std::vector<nav::MoverClass> movers;
    std::vector<nav::Link> links;
    if (!options.doors.empty()) {
        Result<std::vector<nav::MoverClass>> copies = Doors::movers_for(options.doors, map.movers);
        if (!copies) return copies.error();
        const auto given = static_cast<unsigned>(std::max<std::size_t>(map.movers.size(), 1));
        for (const nav::Link& link : map.links) links.push_back(Doors::for_all_copies(link, given));
        map.movers = movers = *std::move(copies);
        map.links = links;
    }
    Result<nav::Grid> grid = nav::Grid::create(map);
    if (!grid) return grid.error();
    auto simulation = Simulation::create(*std::move(grid), options);
    if (!simulation) return simulation.error();
    return Colony(*std::move(simulation));
}

Result<Colony> Colony::load(std::string_view saved, const LoadOptions& host) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("colony", colony_format, oldest_colony_format));
    in.get<std::uint32_t>();  // Its rules version. A game goes on under the present rules.
    const Result<ColonyOptions> options = load_rules(in, host);
    if (!options) return options.error();
    Result<std::vector<Definitions>> definitions = load_later_definitions(in, host);
    if (!definitions) return definitions.error();
    Result<nav::Grid> grid = nav::Grid::load(in.take_text(), host.memory);
    if (!grid) return grid.error();
    auto simulation = Simulation::create(*std::move(grid), *options);
    if (!simulation) return simulation.error();
    Simulation& loaded = **simulation;
    loaded.state.definitions = *std::move(definitions);
    if (std::ranges::any_of(loaded.state.definitions, has_behaviour))
        THRONG_TRY(loaded.start_minds());
    std::vector<ActiveDanger> unheard;
    THRONG_TRY(load_state(in, loaded.state, loaded.ai.get(), *loaded.commands, unheard));
    loaded.restore_dangers(unheard);
    return Colony(*std::move(simulation));
}

std::string Colony::save() const {
    detail::SaveWriter out("colony", colony_format, detail::SaveTime::now,
                           simulation_->state.memory);
    save_state(out, simulation_->state, simulation_->ai_state(), simulation_->commands->queue);
    return out.seal();
}

PendingSave Colony::begin_save() const {
    detail::SaveWriter out("colony", colony_format, detail::SaveTime::later, nullptr);
    save_state(out, simulation_->state, simulation_->ai_state(), simulation_->commands->queue);
    return out.defer();
}

Colony::Colony(detail::Owned<Simulation> simulation) : simulation_(std::move(simulation)) {
    simulation_->start();
}
Colony::Colony(Colony&&) noexcept = default;
Colony& Colony::operator=(Colony&&) noexcept = default;
Colony::~Colony() = default;

Result<> Colony::define(const Definitions& definitions) {
    return add_definitions(*simulation_, definitions);
}

std::span<const Definitions> Colony::definitions() const {
    return simulation_->state.definitions;
}

Result<std::uint64_t> Colony::submit(const Command& command, Schedule schedule) {
    return simulation_->commands->submit(command, schedule);
}

Result<CommandResult> Colony::apply(const Command& command) {
    const Result<std::uint64_t> number = submit(command, {.at_once = true});
    return number ? result(*number) : number.error();
}

Result<Ids<WorkerId>> Colony::add(const Workers& workers) {
    return ids_added(apply(workers), &CommandResult::workers);
}

Result<Ids<JobId>> Colony::add(const Jobs& jobs) {
    return ids_added(apply(jobs), &CommandResult::jobs);
}

Result<Ids<StackId>> Colony::add(const Items& items) {
    return ids_added(apply(items), &CommandResult::stacks);
}

Result<Ids<StockpileId>> Colony::add(const Stockpile& stockpile) {
    return ids_added(apply(stockpile), &CommandResult::stockpiles);
}

void Colony::tick() {
    simulation_->tick();
}

std::size_t Colony::apply_commands() {
    return simulation_->apply_commands();
}

void Colony::reconsider() {
    simulation_->state.workers.for_each([&](Slot slot, const Worker& worker) {
        if (worker.has_mind) simulation_->ai->state.minds.wake(slot);
        simulation_->rules.progress.rerate(slot, simulation_->state.emit);
        if (worker.activity != Activity::idle || worker.on_hold) return;
        simulation_->rules.assignments.drop(slot, Cause::none);
        simulation_->rules.assignments.seek_work(slot);
        simulation_->rules.assignments.handle_changes();
    });
    simulation_->state.walkers.update_crowd();
}

std::span<const Event> Colony::events() const {
    return simulation_->events;
}

std::span<const CommandResult> Colony::results() const {
    return simulation_->results;
}

std::span<const Warning> Colony::warnings() const {
    return simulation_->warnings;
}

std::span<const Notice> Colony::notices() const {
    return simulation_->notices;
}

Result<CommandResult> Colony::result(std::uint64_t command) const {
    for (const auto* results : {&simulation_->commands->results, &simulation_->results}) {
        // Each list is of one tick, in which no command runs twice.
        const auto found =
            simulation_->commands->queue.runs_by_number()
                ? std::ranges::lower_bound(*results, command, {}, &CommandResult::command)
                : std::ranges::find(*results, command, &CommandResult::command);
        if (found == results->end() || found->command != command) continue;
        if (found->error) return *found->error;
        return *found;
    }
    return Error{ErrorCode::not_found,
                 "command " + std::to_string(command) + " has not run in the last tick or since",
                 "command"};
}

void Colony::subscribe(EventKinds kinds) {
    simulation_->subscribe(kinds);
}

EventKinds Colony::subscriptions() const {
    return simulation_->state.events.subscribed;
}

}  // namespace throng::colony
