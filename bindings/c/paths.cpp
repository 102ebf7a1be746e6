// Pathfinders, path services and pursuits.
#include <deque>
#include <map>
#include <set>

#include "cost_overlay.hpp"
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
        SharedOverlay costs;
        std::optional<nav::Pursuit> pursuit;
    };
    std::deque<Hunter> hunters;
};

struct ServiceObject final : GridListener {
    using Handle = throng_path_service;
    static constexpr const char* noun = "path service";

    /// `make(grid, options)` returns the service.
    template <class Make>
    ServiceObject(const std::shared_ptr<GridObject>& map, const throng_path_service_options& own,
                  Make make)
        : executor(executor_of(own.executor)),
          service(make(map->grid, nav::PathServiceOptions{
                                      executor.get(),
                                      own.expansions_a_step != 0 ? own.expansions_a_step : 100'000,
                                      own.searches != 0 ? own.searches : 16})) {
        basis = map;
    }

    /// Holds every overlay that a pending request may read.
    [[nodiscard]] std::deque<BorrowedOverlay> borrow_overlays() const {
        std::set<SharedOverlay> all(loaded_overlays.begin(), loaded_overlays.end());
        for (const auto& [ticket, overlay] : overlays) all.insert(overlay);
        return {all.begin(), all.end()};
    }

    void map_changed(Position at, std::span<const Box> /*boxes*/) override {
        service.map_changed(at);
    }

    std::shared_ptr<Executor> executor;
    nav::PathService service;
    std::vector<throng_path_event> events;
    std::map<std::uint64_t, SharedOverlay> overlays;  ///< Of pending requests, by ticket.
    std::vector<SharedOverlay> loaded_overlays;       ///< Kept until no request is pending.
};

template <class Make>
std::shared_ptr<ServiceObject> make_service(const throng_path_service_options* options, Make make) {
    const throng_path_service_options own = options_of(options);
    const std::shared_ptr<GridObject> map = find<GridObject>(own.grid);
    const Hold hold(*map, Use::read);
    auto object = std::make_shared<ServiceObject>(map, own, make);
    map->add_listener(object);
    return object;
}

/// The overlays that a save or a load names.
struct OverlayList {
    OverlayList(throng_cost_overlay* const* handles, std::size_t count) {
        for (const throng_cost_overlay* handle : array(handles, count, "overlays")) {
            costs.push_back(borrowed.emplace_back(overlay_of(handle)).costs());
        }
    }

    std::deque<BorrowedOverlay> borrowed;
    std::vector<const nav::CostOverlay*> costs;
};

/// What a call's options add to each of its queries.
class QueryOptions {
public:
    explicit QueryOptions(const throng_query_options* options)
        : own_(options != nullptr ? options_of(options) : throng_query_options{}),
          sight_(sight_of(own_.sight)),
          overlay_(overlay_of(own_.costs)) {}

    [[nodiscard]] const SharedOverlay& overlay() const { return overlay_.object(); }
    [[nodiscard]] nav::PathQuery query_of(const throng_query& query) const {
        return {.from = from_c(query.from),
                .to = from_c(query.to),
                .beside = query.beside != 0,
                .closest = query.closest != 0,
                .fast = query.fast != 0,
                .range = query.range,
                .mover = Mover{query.mover},
                .sight = sight_,
                .away = own_.away != 0,
                .costs = overlay_.costs()};
    }

private:
    throng_query_options own_;
    nav::Sight sight_;
    BorrowedOverlay overlay_;
};

/// What a query and a pursuit must agree on.
auto terms_of(const auto& x) {
    return std::tuple(x.beside, x.range, x.fast, x.mover, x.sight, x.away, x.costs);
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

throng_status throng_path_service_create(const throng_path_service_options* options,
                                         throng_path_service** service) {
    return create(service, [&] {
        return make_service(options, [](const nav::Grid& grid, const nav::PathServiceOptions& own) {
            return nav::PathService(grid, own);
        });
    });
}

throng_status throng_path_service_request(throng_path_service* service, const throng_query* queries,
                                          size_t count, int32_t priority, uint64_t* tickets) {
    return throng_path_service_request_with(service, nullptr, queries, count, priority, tickets);
}

throng_status throng_path_service_request_with(throng_path_service* service,
                                               const throng_query_options* options,
                                               const throng_query* queries, size_t count,
                                               int32_t priority, uint64_t* tickets) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const QueryOptions terms(options);
        const std::span all = array(queries, count, "queries");
        const std::span out = array(tickets, count, "tickets");
        for_each(count, [&](std::size_t i) {
            out[i] = std::bit_cast<std::uint64_t>(
                check(self.service.request(terms.query_of(all[i]), priority)));
            if (terms.overlay()) self.overlays.emplace(out[i], terms.overlay());
        });
    });
}

throng_status throng_path_service_step(throng_path_service* service,
                                       const throng_path_event** events, size_t* count) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const Output out(events, count);
        const std::deque<BorrowedOverlay> borrowed = self.borrow_overlays();
        self.events.clear();
        for (const auto& [ticket, kind] : self.service.step()) {
            self.events.push_back({std::bit_cast<std::uint64_t>(ticket),
                                   kind == nav::PathEventKind::found
                                       ? path_of(check(self.service.path(ticket)))
                                       : throng_path{}});
            self.overlays.erase(self.events.back().ticket);
        }
        if (self.service.pending() == 0) self.loaded_overlays.clear();
        out.set(self.events);
    });
}

throng_status throng_path_service_release(throng_path_service* service, const uint64_t* tickets,
                                          size_t count) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const std::span all = array(tickets, count, "tickets");
        for_each(count, [&](std::size_t i) {
            check(self.service.release(std::bit_cast<nav::PathTicket>(all[i])));
            self.overlays.erase(all[i]);
        });
    });
}

throng_status throng_path_service_path(throng_path_service* service, uint64_t ticket,
                                       throng_path* path) {
    const auto work = [&](const ServiceObject& self) {
        given(path, "path") =
            path_of(check(self.service.path(std::bit_cast<nav::PathTicket>(ticket))));
    };
    return call<ServiceObject>(service, work, Use::read);
}

throng_status throng_path_service_save(throng_path_service* service,
                                       throng_cost_overlay* const* overlays, size_t overlay_count,
                                       const void** bytes, size_t* size) {
    return call<ServiceObject>(service, [&](ServiceObject& self) {
        const Output out(bytes, size);
        out.set(self.text = check(self.service.save(OverlayList(overlays, overlay_count).costs)));
    });
}

throng_status throng_path_service_load(const throng_path_service_options* options,
                                       throng_cost_overlay* const* overlays, size_t overlay_count,
                                       const void* bytes, size_t size,
                                       throng_path_service** service) {
    return create(service, [&] {
        const OverlayList list(overlays, overlay_count);
        auto object =
            make_service(options, [&](const nav::Grid& grid, const nav::PathServiceOptions& own) {
                return check(nav::PathService::load(grid, bytes_of(bytes, size), own, list.costs));
            });
        for (const BorrowedOverlay& overlay : list.borrowed)
            object->loaded_overlays.push_back(overlay.object());
        return object;
    });
}
