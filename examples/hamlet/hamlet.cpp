// A small game that keeps its own EnTT entities in step with a colony, by events alone. Queries
// serve only the player's selection and inspector, and the check that the entities are right.
#include <algorithm>
#include <cstdint>
#include <entt/entt.hpp>
#include <iostream>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "throng/colony/colony.hpp"

namespace {

using namespace throng::colony;
using throng::Box;
using throng::Position;

constexpr Box whole_map{{0, 0}, {23, 15}};

// Components. Every entity also has a Position, and the colony's id for it.
struct Cargo {
    std::map<std::string, Units> units;
};
struct Progress {
    Tick work = 0;
    Tick done = 0;  // At the tick `since`. Events come only when the rate changes.
    Tick since = 0;
    Tick rate = 0;

    // A team's last tick can add more work than was left.
    [[nodiscard]] Tick at(Tick now) const { return std::min(done + rate * (now - since), work); }
};
struct Pile {
    std::string kind;
    Units quantity = 0;
};

struct Game {
    Colony colony;
    entt::registry registry{};
    // A worker's entity is the game's value on it. Jobs and stacks need maps: one command can post
    // many jobs with the same value, and workers make stacks that have none.
    std::unordered_map<JobId, entt::entity> jobs{};
    std::unordered_map<StackId, entt::entity> stacks{};
    std::map<Position, entt::entity> stockpile_tiles{};
    std::vector<WorkerId> selection{};
    bool paused = false;
};

// From events to entities.

entt::entity entity_of(std::uint64_t user) {
    return static_cast<entt::entity>(user);
}

template <class... Components>
entt::entity attach(Game& game, entt::entity entity, const Components&... components) {
    (game.registry.emplace_or_replace<Components>(entity, components), ...);
    return entity;
}

void destroy(Game& game, auto& entities, const auto& key) {
    game.registry.destroy(entities.at(key));
    entities.erase(key);
}

void update_worker(Game& game, const Event& event) {
    const entt::entity worker = entity_of(event.worker_user);
    if (event.kind == EventKind::join)
        attach(game, worker, WorkerId{event.worker}, event.at, Cargo{});
    if (event.kind == EventKind::step || event.kind == EventKind::moved)
        attach(game, worker, event.at);
    if (event.kind == EventKind::left) game.registry.destroy(worker);
}

void update_cargo(Game& game, const Event& event) {
    const bool gains =
        event.kind == EventKind::picked_up || (event.kind == EventKind::created && event.carried);
    const bool loses =
        event.kind == EventKind::put_down || (event.kind == EventKind::destroyed && event.carried);
    if (!gains && !loses) return;
    auto& units = game.registry.get<Cargo>(entity_of(event.worker_user)).units;
    const std::string kind{game.colony.kind_name(event.item)};
    units[kind] += gains ? event.quantity : -event.quantity;
    if (units[kind] == 0) units.erase(kind);
}

void update_job(Game& game, const Event& event) {
    if (event.kind == EventKind::posted) {
        const Progress progress{.work = event.quantity};
        game.jobs[event.job] = attach(game, game.registry.create(), event.job, event.at, progress);
    } else if (event.kind == EventKind::progressed) {
        auto& progress = game.registry.get<Progress>(game.jobs.at(event.job));
        progress = {progress.work, event.quantity, event.tick, event.rate};
    } else if (event.kind == EventKind::done && event.repeats) {
        auto& progress = game.registry.get<Progress>(game.jobs.at(event.job));
        progress = {.work = progress.work};
    } else if (event.kind == EventKind::done || event.kind == EventKind::cancelled) {
        destroy(game, game.jobs, event.job);
    }
}

void update_stack(Game& game, const Event& event) {
    if (event.kind == EventKind::stack_added) game.stacks[event.stack] = game.registry.create();
    if (event.kind == EventKind::stack_added || event.kind == EventKind::stack_changed) {
        const Pile pile{std::string{game.colony.kind_name(event.item)}, event.quantity};
        attach(game, game.stacks.at(event.stack), event.stack, event.at, pile);
    }
    if (event.kind == EventKind::stack_removed) destroy(game, game.stacks, event.stack);
}

void update_stockpile(Game& game, const Event& event) {
    if (event.kind == EventKind::stockpile_added) {
        game.stockpile_tiles[event.at] =
            attach(game, game.registry.create(), event.stockpile, event.at);
    }
    if (event.kind == EventKind::stockpile_removed) destroy(game, game.stockpile_tiles, event.at);
}

void handle(Game& game, std::span<const Event> events) {
    for (const Event& event : events) {
        update_worker(game, event);
        update_cargo(game, event);
        update_job(game, event);
        update_stack(game, event);
        update_stockpile(game, event);
    }
}

void run_frames(Game& game, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        if (game.paused) {
            game.colony.apply_commands();
        } else {
            game.colony.tick();
        }
        handle(game, game.colony.events());
    }
}

// Starting and loading.

void hire(Game& game, Position at) {
    const Workers worker{.where = {.at = at},
                         .does = {"saw", "chop", "haul"},
                         .needs = {"hunger"},
                         .user = entt::to_integral(game.registry.create())};
    game.colony.submit(worker).value();
}

Game new_game() {
    const Need hunger{.name = "hunger", .ticks = 2400, .use = {{"berry", 1}}};
    Game game{Colony::create({.map = {.size = {24, 16}},
                              .kinds = {{"berry"}, {"log"}, {"plank"}},
                              .behaviour = {.needs = {hunger}},
                              .events = all_events})
                  .value()};
    for (const Position at : {Position{2, 2}, Position{3, 4}, Position{4, 12}}) hire(game, at);
    game.colony.submit(Items{.where = {.at = {{5, 8}}}, .kind = "berry", .quantity = 20}).value();
    game.colony.submit(Stockpile{.where = {.area = {{1, 7, 2, 2}}}, .accepts = {"plank"}}).value();
    const Jobs saw{.where = {.at = {{8, 8}}},
                   .type = "saw",
                   .needs = {{"log", 1}},
                   .makes = {{"plank", 2}},
                   .keep = 12};
    game.colony.submit(saw).value();
    return game;
}

Game load_game(const std::string& saved) {
    Game game{Colony::load(saved, {.events = all_events}).value()};
    const std::vector<Event> events = game.colony.state_as_events();
    // The save holds the workers' entities, so claim those before a job or a stack can take one.
    for (const Event& event : events) {
        if (event.kind == EventKind::join) (void)game.registry.create(entity_of(event.worker_user));
    }
    handle(game, events);
    return game;
}

// The player's tools.

void designate_tree(Game& game, Position at) {
    const Jobs chop{.where = {.at = at}, .type = "chop", .work = 120, .makes = {{"log", 2}}};
    game.colony.submit(chop).value();
}

// A drag can go in any direction, but a Box needs its lower corner first.
void select_workers(Game& game, Position press, Position release) {
    const Box box{{std::min(press.x, release.x), std::min(press.y, release.y)},
                  {std::max(press.x, release.x), std::max(press.y, release.y)}};
    game.selection = game.colony.workers_in(box);
}

// A click can miss, and a selected worker can have left, so an error here is for the player.
void order_selected(Game& game, Position at) {
    const std::vector<JobId> jobs = game.colony.jobs_in(Box{at, at});
    if (game.selection.empty() || jobs.empty()) return;
    const auto ordered = game.colony.apply(Force{.job = jobs[0], .worker = game.selection[0]});
    if (!ordered) std::cout << ordered.error().message << '\n';
}

void inspect(const Colony& colony, WorkerId id) {
    const auto worker = colony.worker(id);
    if (!worker) return;
    std::cout << "worker " << id << ": " << to_string(worker->activity);
    if (worker->job != 0) std::cout << ", " << worker->job_type << " job " << worker->job;
    for (const Amount& load : worker->cargo) std::cout << ", " << load.quantity << ' ' << load.kind;
    for (const NeedLevel& need : worker->needs) std::cout << ", " << need.need << ' ' << need.level;
    std::cout << '\n';
}

void inspect(const Colony& colony, JobId id) {
    const auto job = colony.job(id);
    if (!job) return;
    std::cout << job->type << " job " << id << ": " << job->progress << " of " << job->work << ". "
              << job->sentence << '\n';
}

// The check, which a real game would keep for its tests.

bool matches(const Game& game, entt::entity entity, WorkerId id) {
    const WorkerView worker = game.colony.worker(id).value();
    std::map<std::string, Units> units;
    for (const Amount& load : worker.cargo) units[load.kind] = load.quantity;
    const auto [at, cargo] = game.registry.get<Position, Cargo>(entity);
    return entity == entity_of(worker.user) && at == worker.at && cargo.units == units;
}

bool matches(const Game& game, entt::entity entity, JobId id) {
    const JobView job = game.colony.job(id).value();
    const auto [at, progress] = game.registry.get<Position, Progress>(entity);
    return at == job.at && progress.at(game.colony.now()) == job.progress;
}

bool matches(const Game& game, entt::entity entity, StackId id) {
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

bool stockpiles_match(const Game& game) {
    std::map<Position, StockpileId> ours;
    std::map<Position, StockpileId> theirs;
    for (const auto [entity, id, at] : game.registry.view<StockpileId, Position>().each())
        ours[at] = id;
    for (const StockpileId id : game.colony.stockpiles_in(whole_map)) {
        for (const Position at : game.colony.stockpile(id).value().tiles) theirs[at] = id;
    }
    return ours == theirs;
}

bool is_in_step(const Game& game) {
    const bool same = all_match(game, game.colony.workers_in(whole_map)) &&
                      all_match(game, game.colony.jobs_in(whole_map)) &&
                      all_match(game, game.colony.stacks_in(whole_map)) && stockpiles_match(game);
    if (!same) std::cout << "the entities differ at tick " << game.colony.now() << '\n';
    return same;
}

}  // namespace

int main() {
    constexpr Position far_tree{20, 3};
    Game game = new_game();

    game.paused = true;
    for (const Position tree : {Position{12, 4}, Position{14, 11}, far_tree})
        designate_tree(game, tree);
    run_frames(game, 1);
    game.colony.submit(Cancel{.where = {.at = far_tree}}).value();
    designate_tree(game, far_tree);
    run_frames(game, 1);
    std::cout << "paused at tick " << game.colony.now() << " with "
              << game.registry.view<JobId>().size() << " jobs\n";
    if (!is_in_step(game)) return 1;

    select_workers(game, {6, 14}, {0, 10});
    order_selected(game, far_tree);
    game.paused = false;
    run_frames(game, 340);
    inspect(game.colony, game.selection.at(0));
    inspect(game.colony, game.colony.nearest_job({.to = far_tree}));
    if (!is_in_step(game)) return 1;

    game = load_game(game.colony.save());
    if (!is_in_step(game)) return 1;
    run_frames(game, 2400);
    if (!is_in_step(game)) return 1;
    std::cout << "after loading: " << game.colony.stock("plank").value().stored
              << " planks stored, " << game.colony.stock("berry").value().total
              << " berries left\n";
}
