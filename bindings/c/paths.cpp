// Pathfinders, path services, pursuits and flow fields.
#include <deque>

#include "call.hpp"
#include "throng/nav/flow_field.hpp"
#include "throng/nav/path_service.hpp"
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
        std::tuple<bool, std::int32_t, bool, Mover> terms;
        std::optional<nav::Pursuit> pursuit;
    };
    std::deque<Hunter> hunters;
};

struct ServiceObject final : GridListener {
    using Handle = throng_path_service;
    static constexpr const char* noun = "path service";

    ServiceObject(const std::shared_ptr<GridObject>& map, const throng_path_service_options& own)
        : executor(executor_of(own.executor)),
          service(map->grid,
                  {executor.get(), own.expansions_a_step != 0 ? own.expansions_a_step : 100'000,
                   own.searches != 0 ? own.searches : 16}) {
        basis = map;
    }

    void map_changed(Position at, std::span<const Box> /*boxes*/) override {
        service.map_changed(at);
    }

    std::shared_ptr<Executor> executor;
    nav::PathService service;
    std::vector<throng_path_event> events;
};

struct FlowObject final : Object {
    using Handle = throng_flow_field;
    static constexpr const char* noun = "flow field";

    explicit FlowObject(const std::shared_ptr<GridObject>& map) : field(map->grid) { basis = map; }

    nav::FlowField field;
};

nav::PathQuery query_of(const throng_query& query) {
    return {.from = from_c(query.from),
            .to = from_c(query.to),
            .beside = query.beside != 0,
            .closest = query.closest != 0,
            .fast = query.fast != 0,
            .range = query.range,
            .mover = Mover{query.mover}};
}

throng_path path_of(const nav::Path& path) {
    return {reinterpret_cast<const throng_position*>(path.tiles.data()),
            static_cast<std::uint32_t>(path.tiles.size()), static_cast<std::uint32_t>(path.reached),
            path.length()};
}

}  // namespace

throng_status throng_pathfinder_create(throng_grid* grid, throng_executor* executor,
                                       throng_pathfinder** finder) {
    return create(finder, [&] { return std::make_shared<FinderObject>(grid, executor); });
}

throng_status throng_pathfinder_find(throng_pathfinder* finder, const throng_query* queries,
                                     size_t count, const throng_path** paths) {
    return call<FinderObject>(finder, [&](FinderObject& self) {
        given(paths, "paths") = nullptr;
        const std::span all = array(queries, count, "queries");
        self.tiles.resize(std::max(count, self.tiles.size()));
        self.paths.resize(count);
        self.search_all(count, [&](std::size_t i, nav::Pathfinder& own) -> Result<> {
            Result<nav::Path> path = own.find(query_of(all[i]));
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
    return call<PursuitObject>(pursuit, [&](PursuitObject& self) {
        const std::span all = array(queries, count, "queries");
        const std::span out = array(chases, count, "chases");
        self.hunters.resize(count);
        self.search_all(count, [&](std::size_t i, nav::Pathfinder& own) -> Result<> {
            const nav::PathQuery query = query_of(all[i]);
            auto& [terms, hunter] = self.hunters[i];
            const std::tuple wanted{query.beside, query.range, query.fast, query.mover};
            if (std::exchange(terms, wanted) != wanted || !hunter)
                hunter.emplace(*self.grid, nav::PursuitOptions{query.beside, query.range,
                                                               query.fast, query.mover});
            const Result<nav::Chase> chase = hunter->step(own, query.from, query.to);
            if (!chase) return chase.error();
            out[i] = {to_c(chase->next), static_cast<std::int32_t>(chase->state)};
            return {};
        });
    });
}

throng_status throng_path_service_create(const throng_path_service_options* options,
                                         throng_path_service** service) {
    return create(service, [&] {
        const throng_path_service_options own = options_of(options);
        const std::shared_ptr<GridObject> map = find<GridObject>(own.grid);
        const Hold hold(*map, Use::read);
        auto object = std::make_shared<ServiceObject>(map, own);
        map->add_listener(object);
        return object;
    });
}

throng_status throng_path_service_request(throng_path_service* service, const throng_query* queries,
                                          size_t count, int32_t priority, uint64_t* tickets) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const std::span all = array(queries, count, "queries");
        const std::span out = array(tickets, count, "tickets");
        for_each(count, [&](std::size_t i) {
            out[i] = std::bit_cast<std::uint64_t>(
                check(self.service.request(query_of(all[i]), priority)));
        });
    });
}

throng_status throng_path_service_step(throng_path_service* service,
                                       const throng_path_event** events, size_t* count) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const Output out(events, count);
        self.events.clear();
        for (const auto& [ticket, kind] : self.service.step()) {
            self.events.push_back({std::bit_cast<std::uint64_t>(ticket),
                                   kind == nav::PathEventKind::found
                                       ? path_of(check(self.service.path(ticket)))
                                       : throng_path{}});
        }
        out.set(self.events);
    });
}

throng_status throng_path_service_release(throng_path_service* service, const uint64_t* tickets,
                                          size_t count) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const std::span all = array(tickets, count, "tickets");
        for_each(count, [&](std::size_t i) {
            check(self.service.release(std::bit_cast<nav::PathTicket>(all[i])));
        });
    });
}

throng_status throng_flow_field_create(throng_grid* grid, throng_flow_field** field) {
    return create(field, [&] {
        const std::shared_ptr<GridObject> map = find<GridObject>(grid);
        const Hold hold(*map, Use::read);
        return std::make_shared<FlowObject>(map);
    });
}

throng_status throng_flow_field_build(throng_flow_field* field, uint8_t mover,
                                      const throng_position* goals, size_t count,
                                      uint32_t max_length) {
    return call<FlowObject>(field, [&](FlowObject& self) {
        check(self.field.build({convert<Position>(goals, count, "goals", from_c),
                                max_length != 0 ? max_length : UINT32_MAX, Mover{mover}}));
    });
}

throng_status throng_flow_field_next(throng_flow_field* field, const throng_position* at,
                                     size_t count, throng_position* next) {
    const auto work = [&](const FlowObject& self) {
        const std::span out = array(next, count, "next");
        for (std::size_t i = 0; const throng_position p : array(at, count, "at"))
            out[i++] = to_c(self.field.next(from_c(p)).value_or(from_c(p)));
    };
    return call<FlowObject>(field, work, Use::read);
}
