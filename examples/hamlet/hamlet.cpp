// A small game that keeps its own EnTT entities in step with a colony, by events alone. Queries
// serve only the player's selection and inspector.
#include <iostream>

#include "check.hpp"
#include "game.hpp"

namespace hamlet {
namespace {

// From events to entities.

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
        progress = {progress.work, 100 * event.quantity + event.fraction, event.tick, event.rate};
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

}  // namespace
}  // namespace hamlet

int main() {
    using namespace hamlet;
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

    game.selection = game.colony.workers_in(Box{{6, 14}, {0, 10}});  // A drag of the mouse.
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
