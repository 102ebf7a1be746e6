// Compares the game's entities with what the colony's queries say. A real game would keep this for
// its tests.
#pragma once

#include <iostream>

#include "game.hpp"

namespace hamlet {

inline constexpr Box whole_map{{0, 0}, {23, 15}};

inline bool matches(const Game& game, entt::entity entity, WorkerId id) {
    const WorkerView worker = game.colony.worker(id).value();
    std::map<std::string, Units> units;
    for (const Amount& load : worker.cargo) units[load.kind] = load.quantity;
    const auto [at, cargo] = game.registry.get<Position, Cargo>(entity);
    return entity == entity_of(worker.user) && at == worker.at && cargo.units == units;
}

inline bool matches(const Game& game, entt::entity entity, JobId id) {
    const JobView job = game.colony.job(id).value();
    const auto [at, progress] = game.registry.get<Position, Progress>(entity);
    return at == job.at && progress.at(game.colony.now()) == job.progress;
}

inline bool matches(const Game& game, entt::entity entity, StackId id) {
    const StackView stack = game.colony.stack(id).value();
    const auto [at, pile] = game.registry.get<Position, Pile>(entity);
    return at == stack.at && pile.kind == stack.kind && pile.quantity == stack.quantity;
}

template <class Id>
bool all_match(const Game& game, const std::vector<Id>& expected) {
    std::size_t count = 0;
    for (const auto [entity, id] : game.registry.view<Id>().each()) {
        if (!std::ranges::binary_search(expected, id) || !matches(game, entity, id)) return false;
        ++count;
    }
    return count == expected.size();
}

inline bool stockpiles_match(const Game& game) {
    std::map<Position, StockpileId> ours;
    std::map<Position, StockpileId> theirs;
    for (const auto [entity, id, at] : game.registry.view<StockpileId, Position>().each())
        ours[at] = id;
    for (const StockpileId id : game.colony.stockpiles_in(whole_map)) {
        for (const Position at : game.colony.stockpile(id).value().tiles) theirs[at] = id;
    }
    return ours == theirs;
}

inline bool is_in_step(const Game& game) {
    const bool same = all_match(game, game.colony.workers_in(whole_map)) &&
                      all_match(game, game.colony.jobs_in(whole_map)) &&
                      all_match(game, game.colony.stacks_in(whole_map)) && stockpiles_match(game);
    if (!same) std::cout << "the entities differ at tick " << game.colony.now() << '\n';
    return same;
}

}  // namespace hamlet
