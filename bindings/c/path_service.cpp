#include "throng/nav/path_service.hpp"

#include <deque>
#include <map>
#include <set>

#include "path_queries.hpp"

using namespace throng;
using namespace throng::c;

namespace {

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

}  // namespace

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
