#include "game.hpp"

namespace throng::godot {

Game::Game(std::shared_ptr<Executor> threads, colony::Colony made, CellMap cells,
           Variant colony_node)
    : executor(std::move(threads)),
      colony(std::move(made)),
      map(std::move(cells)),
      node(std::move(colony_node)),
      followers(map.layout.is_3d) {
    map.grid = &colony.grid();
}

bool Game::exists(Sort sort, std::uint64_t id) const {
    switch (sort) {
        case Sort::worker:
            return colony.worker(colony::WorkerId(id)).has_value();
        case Sort::job:
            return colony.job(colony::JobId(id)).has_value();
        case Sort::stack:
            return colony.stack(colony::StackId(id)).has_value();
        default:
            return colony.stockpile(colony::StockpileId(id)).has_value();
    }
}

Handle* Game::find_handle(Sort sort, std::uint64_t id) {
    auto& all = handles.at(static_cast<std::size_t>(sort));
    const auto found = all.find(id);
    return found != all.end() ? found->second.target : nullptr;
}

Variant Game::handle(Sort sort, std::uint64_t id) {
    if (id == 0) return {};
    if (const Handle* known = find_handle(sort, id)) return known->self();
    const Reference<Handle> made(singleton("ClassDB").call("instantiate", class_of(sort)));
    made->of_game = weak_from_this();
    made->id = id;
    made->type = types.resource(types.find(sort, id));
    if (!exists(sort, id)) {
        const auto ending = endings_.find({sort, id});
        if (ending == endings_.end()) return made.value;  // Nothing would drop it if it were kept.
        show_ending(*made, ending->second);
    } else if (sort == Sort::worker) {
        made->pose = pose_of(check(colony.worker(colony::WorkerId(id))).activity);
    }
    return (handles.at(static_cast<std::size_t>(sort))[id] = made).value;
}

void Game::show_ending(Handle& handle, Ending ending) const {
    handle.last_cell = map.layout.cell_of(ending.at);
    handle.last_level = map.layout.level_of(ending.at);
    if (handle.sort == Sort::job) handle.last_job_type = colony.job_type_name(ending.job_type);
}

void Game::note_ending(const colony::Event& event) {
    using enum colony::EventKind;
    std::pair<Sort, std::uint64_t> thing{};
    if (event.kind == left) thing = {Sort::worker, event.worker};
    if (event.kind == cancelled || (event.kind == done && !event.repeats))
        thing = {Sort::job, event.job};
    if (event.kind == stack_removed) thing = {Sort::stack, event.stack};
    if (event.kind == stockpile_removed && event.quantity == 0)
        thing = {Sort::stockpile, event.stockpile};
    if (thing.second == 0) return;
    const Ending ending = endings_[thing] = {event.at, event.type};
    if (Handle* known = find_handle(thing.first, thing.second)) show_ending(*known, ending);
}

std::int64_t Game::level_for(std::int64_t worker, std::int64_t level) const {
    if (level != auto_level || map.grid->is_voxel()) return level;
    return map.layout.level_of(map.check(colony.worker(colony::WorkerId(worker))).at);
}

void Game::stop_minds() {
    for (const auto& [worker, mind] : std::exchange(minds, {}))
        call_game(mind, "_stop", std::array{Variant(true)});
}

void Game::end(bool tells_game) {
    owner = nullptr;
    for (const auto& [worker, mind] : std::exchange(minds, {})) mind.call("_stop", false);
    for (const auto& [number, order] : std::exchange(orders, {}))
        tells_game ? order->end("released") : order->drop_handlers();
    for (const auto& sort : std::exchange(handles, {})) {
        for (const auto& [id, handle] : sort) handle->drop_handlers();
    }
}

void Game::forget_ended() {
    for (const auto& [thing, ending] : std::exchange(endings_, {})) {
        const auto [sort, id] = thing;
        // Taken out first, since freeing a handle may run the game's code.
        const auto handle = handles.at(static_cast<std::size_t>(sort)).extract(id);
        if (handle) handle.mapped()->drop_handlers();
        types.forget(sort, id);
        if (sort == Sort::worker) followers.erase(id);
    }
}

}  // namespace throng::godot
