// Pathfinders and pursuits.
#include <deque>

#include "path_queries.hpp"
#include "throng/nav/pursuit.hpp"
#include "throng/tasks/parallel_for.hpp"

using namespace throng;
using namespace throng::c;

namespace {

/// A pathfinder for each lane.
struct Searcher : Object {
    Searcher(const throng_grid* map, const throng_executor* threads)
        : executor(executor_of(threads)) {
        const std::shared_ptr<GridObject> object = find<GridObject>(map);
        const Hold hold(*object, Use::read);
        basis = object;
        grid = &object->grid;
        while (finders.size() < executor->concurrency()) finders.emplace_back(*grid);
    }

    /// Calls `search(index, finder)` in parallel, and refuses the first that fails.
    void search_all(std::size_t count,
                    FunctionRef<Result<>(std::size_t, nav::Pathfinder&)> search) {
        outcomes.resize(count);
        parallel_for(*executor, count, 2, [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i)
                outcomes[i] = search(i, finders[batch.lane]);
        });
        for_each(count, [&](std::size_t i) { check(std::move(outcomes[i])); });
    }

    std::shared_ptr<Executor> executor;
    const nav::Grid* grid = nullptr;
    std::vector<nav::Pathfinder> finders;
    std::vector<Result<>> outcomes;
};

struct FinderObject final : Searcher {
    using Handle = throng_pathfinder;
    static constexpr const char* noun = "pathfinder";
    using Searcher::Searcher;

    std::vector<std::vector<Position>> tiles;
    std::vector<throng_path> paths;
};

struct PursuitObject final : Searcher {
    using Handle = throng_pursuit;
    static constexpr const char* noun = "pursuit";
    using Searcher::Searcher;

    struct Hunter {
        SharedOverlay costs;
        std::optional<nav::Pursuit> pursuit;
    };
    std::deque<Hunter> hunters;
};

/// What a query and a pursuit must agree on.
auto terms_of(const auto& x) {
    return std::tuple(x.beside, x.range, x.fast, x.mover, x.sight, x.away, x.costs);
}

}  // namespace

throng_status throng_pathfinder_create(throng_grid* grid, throng_executor* executor,
                                       throng_pathfinder** finder) {
    return create(finder, [&] { return std::make_shared<FinderObject>(grid, executor); });
}

throng_status throng_pathfinder_find(throng_pathfinder* finder, const throng_query* queries,
                                     size_t count, const throng_path** paths) {
    return throng_pathfinder_find_with(finder, nullptr, queries, count, paths);
}

throng_status throng_pathfinder_find_with(throng_pathfinder* finder,
                                          const throng_query_options* options,
                                          const throng_query* queries, size_t count,
                                          const throng_path** paths) {
    return call<FinderObject>(finder, [&](FinderObject& self) {
        given(paths, "paths") = nullptr;
        const QueryOptions terms(options);
        const std::span all = array(queries, count, "queries");
        self.tiles.resize(std::max(count, self.tiles.size()));
        self.paths.resize(count);
        self.search_all(count, [&](std::size_t i, nav::Pathfinder& own) -> Result<> {
            Result<nav::Path> path = own.find(terms.query_of(all[i]));
            if (!path) return path.error();
            self.tiles[i].assign(path->tiles.begin(), path->tiles.end());
            path->tiles = self.tiles[i];
            self.paths[i] = path_of(*path);
            return {};
        });
        *paths = self.paths.data();
    });
}

throng_status throng_pursuit_create(throng_grid* grid, throng_executor* executor,
                                    throng_pursuit** pursuit) {
    return create(pursuit, [&] { return std::make_shared<PursuitObject>(grid, executor); });
}

throng_status throng_pursuit_step(throng_pursuit* pursuit, const throng_query* queries,
                                  size_t count, throng_chase* chases) {
    return throng_pursuit_step_with(pursuit, nullptr, queries, count, chases);
}

throng_status throng_pursuit_step_with(throng_pursuit* pursuit, const throng_query_options* options,
                                       const throng_query* queries, size_t count,
                                       throng_chase* chases) {
    return call<PursuitObject>(pursuit, [&](PursuitObject& self) {
        const QueryOptions terms(options);
        const std::span all = array(queries, count, "queries");
        const std::span out = array(chases, count, "chases");
        self.hunters.resize(count);
        self.search_all(count, [&](std::size_t i, nav::Pathfinder& own) -> Result<> {
            const nav::PathQuery query = terms.query_of(all[i]);
            auto& [costs, hunter] = self.hunters[i];
            if (!hunter || terms_of(hunter->options()) != terms_of(query)) {
                hunter.emplace(*self.grid, nav::PursuitOptions{
                                               query.beside, query.range, query.fast, query.mover,
                                               nullptr, query.sight, query.away, query.costs});
                costs = terms.overlay();
            }
            const Result<nav::Chase> chase = hunter->step(own, query.from, query.to);
            if (!chase) return chase.error();
            out[i] = {to_c(chase->next), static_cast<std::int32_t>(chase->state)};
            return {};
        });
    });
}

throng_status throng_pursuit_save(throng_pursuit* pursuit, size_t hunter, const void** bytes,
                                  size_t* size) {
    return call<PursuitObject>(pursuit, [&](PursuitObject& self) {
        const Output out(bytes, size);
        if (hunter >= self.hunters.size())
            refuse("there is no hunter " + std::to_string(hunter) + ": the last step had " +
                   std::to_string(self.hunters.size()));
        const auto& [costs, own] = self.hunters[hunter];
        const BorrowedOverlay overlay(costs);
        out.set(self.text = own.value_or(nav::Pursuit(*self.grid)).save());
    });
}

throng_status throng_pursuit_load(throng_pursuit* pursuit, size_t hunter,
                                  throng_cost_overlay* costs, const void* bytes, size_t size) {
    return call<PursuitObject>(pursuit, [&](PursuitObject& self) {
        if (hunter > self.hunters.size())
            refuse("load the hunters in order: the next is " + std::to_string(self.hunters.size()));
        const BorrowedOverlay overlay(overlay_of(costs));
        nav::Pursuit loaded =
            check(nav::Pursuit::load(*self.grid, bytes_of(bytes, size), overlay.costs()));
        self.hunters.resize(std::max(hunter + 1, self.hunters.size()));
        self.hunters[hunter] = {overlay.object(), std::move(loaded)};
    });
}
