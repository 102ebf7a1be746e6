// Making a board, and telling it what there is.
#include "board.hpp"

using namespace throng;
using namespace throng::c;
using namespace throng::jobs;

namespace {

std::shared_ptr<BoardObject> open_board(const throng_board_options* options,
                                        FunctionRef<Board(const BoardOptions&)> make) {
    auto self = std::make_shared<BoardObject>();
    const throng_board_options& own = self->areas.options = options_of(options);
    if (own.grid != nullptr && own.area_at != nullptr) refuse("give 'grid' or 'area_at', not both");
    if (own.grid != nullptr && own.distance != nullptr)
        refuse("give 'grid' or 'distance', not both");
    if ((own.rules_off & ~all_rules.bits) != 0) refuse("'rules_off' has a bit that is no rule");
    if (own.movers > UINT8_MAX) refuse("'movers' must be at most 255");
    self->executor = executor_of(own.executor);
    BoardOptions rules{
        .executor = self->executor.get(),
        .areas = own.area_at != nullptr || own.distance != nullptr ? &self->areas : nullptr,
        .movers = static_cast<std::uint8_t>(own.movers),
        .ageing = own.ageing,
        .matching = own.least_walking != 0 ? Matching::least_walking : Matching::nearest_first,

        .spread = static_cast<std::uint32_t>(std::min<std::uint64_t>(own.spread, UINT32_MAX))};
    if (own.gather != 0) rules.gather = std::max(own.gather, 0);
    if (own.back_off != 0) rules.back_off = own.back_off;
    if (own.takeover != 0) rules.takeover = own.takeover != UINT32_MAX ? own.takeover : 0;
    if (own.keep_for != 0) rules.keep_for = own.keep_for;
    if (own.is_dangerous != nullptr) rules.dangers = &self->areas;
    rules.rules_off.bits = own.rules_off;
    if (own.grid == nullptr) {
        self->board = make(rules);
        return self;
    }
    const std::shared_ptr<GridObject> map = find<GridObject>(own.grid);
    const Hold hold(*map, Use::read);
    rules.areas = &map->grid;
    rules.movers = static_cast<std::uint8_t>(map->grid.movers().size());
    self->basis = map;
    self->board = make(rules);
    map->add_listener(self);
    return self;
}

Result<> set_worker(BoardObject& self, const throng_worker_ex& all) {
    const throng_worker& x = all.worker;
    return self.board.set_worker(WorkerId{x.id},
                                 {from_c(x.at),
                                  ids_of<JobType>(x.does, x.type_count, "does"),
                                  x.carry != 0 ? x.carry : Worker{}.carry,
                                  Mover{x.mover},
                                  {x.ranks, x.ranks != nullptr ? x.type_count : 0},
                                  {x.skills, x.skills != nullptr ? x.type_count : 0},
                                  Zone{x.zone},
                                  only_if(x.range, x.range),
                                  Owner{all.owner},
                                  kit_of(self, all.kit, all.kit_count)});
}

Result<> set_site(BoardObject& self, const throng_site_ex& all) {
    const throng_site& x = all.site;
    return self.board.set_site(SiteId{x.id},
                               {from_c(x.at), ids_of<Kind>(x.accepts, x.kind_count, "accepts"),
                                x.capacity != 0 ? x.capacity : Site{}.capacity, x.priority,
                                filter_of(all.filter), all.mixed != 0, Owner{all.owner}});
}

Job job_of(BoardObject& self, const throng_job_ex& all) {
    const throng_job& x = all.job;
    self.makes.clear();
    for (const throng_need& product : array(x.makes, x.make_count, "makes"))
        self.makes.push_back({Kind{product.kind}, product.quantity});
    needs_of(self, x.needs, x.need_count);
    for (const throng_need_ex& need : array(all.needs, all.need_count, "needs"))
        self.needs.push_back(need_of(need));
    return {JobType{x.type},
            from_c(x.at),
            x.priority,
            x.beside != 0,
            self.needs,
            self.makes,
            ids_of<JobId>(x.after, x.after_count, "after"),
            only_if(x.is_bill, x.keep),
            x.skill,
            only_if(x.has_station, StackId{x.station}),
            std::max<std::uint8_t>(x.min_workers, 1),
            x.max_workers,
            all.moves != 0,
            only_if(all.has_excluded, WorkerId{all.excluded}),
            Owner{all.owner}};
}

Box box_of(const throng_box& box) {
    return {from_c(box.min), from_c(box.max)};
}

}  // namespace

throng_status throng_board_create(const throng_board_options* options, throng_board** board) {
    return create(board, [&] {
        return open_board(options, [](const BoardOptions& rules) { return Board(rules); });
    });
}

throng_status throng_board_load(const throng_board_options* options, const void* bytes, size_t size,
                                throng_board** board) {
    return create(board, [&] {
        return open_board(options, [&](const BoardOptions& rules) {
            return check(Board::load(bytes_of(bytes, size), rules));
        });
    });
}

throng_status throng_board_set_workers(throng_board* board, const throng_worker* workers,
                                       size_t count) {
    return call_for_each(board, workers, count, "workers",
                         [](BoardObject& self, const throng_worker& x, size_t) {
                             throng_worker_ex all{};
                             all.worker = x;
                             return set_worker(self, all);
                         });
}

throng_status throng_board_set_workers_ex(throng_board* board, const throng_worker_ex* workers,
                                          size_t count) {
    return call_for_each(
        board, workers, count, "workers",
        [](BoardObject& self, const throng_worker_ex& x, size_t) { return set_worker(self, x); });
}

throng_status throng_board_set_stacks(throng_board* board, const throng_stack* stacks,
                                      size_t count) {
    return call_for_each(
        board, stacks, count, "stacks", [](BoardObject& self, const throng_stack& x, size_t) {
            return self.board.set_stack(StackId{x.id}, {from_c(x.at), Kind{x.kind}, x.quantity,
                                                        only_if(x.is_in_site, SiteId{x.site}),
                                                        x.forbidden != 0, x.fixed != 0});
        });
}

throng_status throng_board_set_sites(throng_board* board, const throng_site* sites, size_t count) {
    return call_for_each(board, sites, count, "sites",
                         [](BoardObject& self, const throng_site& x, size_t) {
                             throng_site_ex all{};
                             all.site = x;
                             return set_site(self, all);
                         });
}

throng_status throng_board_set_sites_ex(throng_board* board, const throng_site_ex* sites,
                                        size_t count) {
    return call_for_each(
        board, sites, count, "sites",
        [](BoardObject& self, const throng_site_ex& x, size_t) { return set_site(self, x); });
}

throng_status throng_board_post(throng_board* board, const throng_job* jobs, size_t count) {
    return call_for_each(board, jobs, count, "jobs",
                         [](BoardObject& self, const throng_job& x, size_t) {
                             throng_job_ex all{};
                             all.job = x;
                             return self.board.post(JobId{x.id}, job_of(self, all));
                         });
}

throng_status throng_board_post_ex(throng_board* board, const throng_job_ex* jobs, size_t count) {
    return call_for_each(board, jobs, count, "jobs",
                         [](BoardObject& self, const throng_job_ex& x, size_t) {
                             return self.board.post(JobId{x.job.id}, job_of(self, x));
                         });
}

throng_status throng_board_update(throng_board* board, const throng_job_ex* jobs, size_t count) {
    return call_for_each(board, jobs, count, "jobs",
                         [](BoardObject& self, const throng_job_ex& x, size_t) {
                             return self.board.update(JobId{x.job.id}, job_of(self, x));
                         });
}

throng_status throng_board_move_jobs(throng_board* board, const uint64_t* jobs,
                                     const throng_position* at, size_t count) {
    return call_for_each(board, jobs, count, "jobs", [&](BoardObject& self, uint64_t id, size_t i) {
        return self.board.move_job(JobId{id}, from_c(array(at, count, "at")[i]));
    });
}

throng_status throng_board_remove(throng_board* board, int32_t things, const uint64_t* ids,
                                  size_t count) {
    return call_for_each(board, ids, count, "ids", [&](BoardObject& self, uint64_t id, size_t) {
        if (things == THRONG_WORKERS) return self.board.remove_worker(WorkerId{id});
        if (things == THRONG_STACKS) return self.board.remove_stack(StackId{id});
        if (things == THRONG_SITES) return self.board.remove_site(SiteId{id});
        refuse("'things' must be THRONG_WORKERS, THRONG_STACKS or THRONG_SITES");
    });
}

throng_status throng_board_cancel(throng_board* board, uint64_t job, const uint64_t** cancelled,
                                  size_t* count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const Output out(cancelled, count);
        self.ids.clear();
        const std::span<const JobId> ids = check(self.board.cancel(JobId{job}));
        for (const JobId id : ids) self.ids.push_back(static_cast<std::uint64_t>(id));
        out.set(self.ids);
    });
}

throng_status throng_board_transfer(throng_board* board, uint64_t from_stack, uint64_t to_stack,
                                    int64_t quantity) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.transfer(StackId{from_stack}, StackId{to_stack}, quantity));
    });
}

throng_status throng_board_hold(throng_board* board, uint64_t job, int32_t is_held) {
    return call<BoardObject>(
        board, [&](BoardObject& self) { check(self.board.hold(JobId{job}, is_held != 0)); });
}

throng_status throng_board_set_priority(throng_board* board, uint64_t job, int32_t priority) {
    return call<BoardObject>(
        board, [&](BoardObject& self) { check(self.board.set_priority(JobId{job}, priority)); });
}

throng_status throng_board_force(throng_board* board, uint64_t job, const uint64_t* worker) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.force(
            JobId{job}, worker != nullptr ? std::optional(WorkerId{*worker}) : std::nullopt));
    });
}

throng_status throng_board_set_preference(throng_board* board, uint16_t type, int32_t prefer,
                                          const throng_position* centre) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        if (prefer < THRONG_NEAREST || prefer > THRONG_SHORTEST_TRIP)
            refuse("'prefer' must be THRONG_NEAREST, THRONG_FURTHEST or THRONG_SHORTEST_TRIP");
        check(self.board.set_preference(
            JobType{type}, {static_cast<Prefer>(prefer),
                            centre != nullptr ? std::optional(from_c(*centre)) : std::nullopt}));
    });
}

throng_status throng_board_set_zone(throng_board* board, uint8_t zone, const throng_box* boxes,
                                    size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.set_zone(Zone{zone}, convert<Box>(boxes, count, "boxes", box_of)));
    });
}

throng_status throng_board_map_changed(throng_board* board, const throng_box* boxes, size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        for (const throng_box& box : array(boxes, count, "boxes"))
            self.board.map_changed(box_of(box));
    });
}

throng_status throng_board_danger_changed(throng_board* board, const throng_box* boxes,
                                          size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        for (const throng_box& box : array(boxes, count, "boxes"))
            self.board.danger_changed(box_of(box));
    });
}

throng_status throng_board_guard_walls(throng_board* board, const uint64_t* jobs, size_t count) {
    return call_for_each(board, jobs, count, "jobs", [](BoardObject& self, uint64_t id, size_t) {
        return self.board.guard_wall(JobId{id});
    });
}
