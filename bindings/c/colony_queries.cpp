// A colony's queries about one thing or one place.
#include "colony.hpp"
#include "colony_views.hpp"

using namespace throng;
using namespace throng::c;

namespace {

/// The colony whose search is calling `accept` on this thread, and so has it to itself already.
struct RunningSearch {
    const throng_colony* handle = nullptr;
    ColonyObject* object = nullptr;
};
thread_local RunningSearch running_search;

class SearchScope {
public:
    explicit SearchScope(RunningSearch search) : outer_(std::exchange(running_search, search)) {}
    SearchScope(const SearchScope&) = delete;
    SearchScope& operator=(const SearchScope&) = delete;
    ~SearchScope() { running_search = outer_; }

private:
    RunningSearch outer_;
};

/// As `call`, for work that changes nothing in the colony, which an `accept` function may ask for.
template <class Work>
throng_status run_query(throng_colony* colony, Work work) noexcept {
    ColonyObject* searched = running_search.handle == colony ? running_search.object : nullptr;
    if (searched == nullptr) return call<ColonyObject>(colony, work);
    return guard([&] { work(*searched); }, searched);
}

[[noreturn]] void refuse_things() {
    refuse("'things' must be THRONG_WORKERS, THRONG_JOBS, THRONG_STACKS or THRONG_STOCKPILES");
}

/// Returns "" if nothing has the number.
std::string_view name_for(const colony::Colony& colony, int32_t things, uint32_t number) {
    if (things == THRONG_STACKS)
        return number <= UINT16_MAX ? colony.kind_name(static_cast<uint16_t>(number)) : "";
    if (things == THRONG_JOBS)
        return number <= UINT16_MAX ? colony.job_type_name(static_cast<uint16_t>(number)) : "";
    if (things == THRONG_NEEDS)
        return number <= UINT8_MAX ? colony.need_name(static_cast<uint8_t>(number)) : "";
    if (things == THRONG_OWNERS)
        return number <= UINT8_MAX ? colony.owner_name(static_cast<uint8_t>(number)) : "";
    if (things == THRONG_MATERIALS)
        return number <= UINT16_MAX ? colony.material_name(static_cast<uint16_t>(number)) : "";
    refuse(
        "'things' must be THRONG_STACKS, THRONG_JOBS, THRONG_NEEDS, THRONG_OWNERS or "
        "THRONG_MATERIALS");
}

throng_stock stock_of(const colony::StockCount& count) {
    return {count.total, count.stored, count.forbidden, count.in_use};
}

void list_in(const colony::Colony& colony, int32_t things, const colony::Shape& shape,
             std::string_view matching, Answer& answer, const Output<uint64_t>& out) {
    const auto give = [&](const auto& found) { out.set(answer.renew().ids(found), found.size()); };
    switch (things) {
        case THRONG_WORKERS:
            return give(colony.workers_in(shape, matching));
        case THRONG_JOBS:
            return give(colony.jobs_in(shape, matching));
        case THRONG_STACKS:
            return give(colony.stacks_in(shape, matching));
        case THRONG_STOCKPILES:
            return give(colony.stockpiles_in(shape, matching));
        default:
            refuse_things();
    }
}

template <class Id>
colony::NearestQuery<Id> nearest_query_of(const throng_nearest_options& options,
                                          const std::string& matching) {
    colony::NearestQuery<Id> query{.to = from_c(options.to), .matching = matching};
    if (options.within != 0) query.within = options.within;
    if (options.accept != nullptr)
        query.accept = [&options](Id id) { return options.accept(options.context, id) != 0; };
    return query;
}

std::uint64_t find_nearest(const colony::Colony& colony, const throng_nearest_options& options) {
    // A copy, since the text may be part of an answer that `accept` renews.
    const std::string matching = text_or_empty(options.matching);
    switch (options.things) {
        case THRONG_WORKERS:
            return colony.nearest_worker(nearest_query_of<colony::WorkerId>(options, matching));
        case THRONG_JOBS:
            return colony.nearest_job(nearest_query_of<colony::JobId>(options, matching));
        case THRONG_STACKS:
            return colony.nearest_stack(nearest_query_of<colony::StackId>(options, matching));
        case THRONG_STOCKPILES:
            return colony.nearest_stockpile(
                nearest_query_of<colony::StockpileId>(options, matching));
        default:
            refuse_things();
    }
}

Result<colony::Explanation> explain_thing(const colony::Colony& colony, int32_t things,
                                          uint64_t id) {
    switch (things) {
        case THRONG_WORKERS:
            return colony.explain(colony::WorkerId{id});
        case THRONG_JOBS:
            return colony.explain(colony::JobId{id});
        case THRONG_STACKS:
            return colony.explain(colony::StackId{id});
        case THRONG_STOCKPILES:
            return colony.explain(colony::StockpileId{id});
        default:
            refuse_things();
    }
}

}  // namespace

throng_status throng_colony_find(throng_colony* colony, int32_t things, const char* name,
                                 uint64_t* id) {
    return run_query(colony, [&](ColonyObject& self) {
        uint64_t& found = given(id, "id") = 0;
        const std::string wanted = &given(name, "name");
        if (wanted.empty()) refuse("'name' is empty");
        if (things == THRONG_WORKERS) {
            found = check(self.colony.worker(wanted)).id;
        } else if (things == THRONG_JOBS) {
            found = check(self.colony.job(wanted)).id;
        } else {
            refuse("'things' must be THRONG_WORKERS or THRONG_JOBS");
        }
    });
}

throng_status throng_colony_view_worker(throng_colony* colony, uint64_t id, size_t struct_size,
                                        throng_worker_view* view) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, view, "view");
        const colony::WorkerView found = check(self.colony.worker(colony::WorkerId{id}));
        out.set(view_of(found, self.answers.worker.renew()));
    });
}

throng_status throng_colony_view_job(throng_colony* colony, uint64_t id, size_t struct_size,
                                     throng_job_view* view) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, view, "view");
        const colony::JobView found = check(self.colony.job(colony::JobId{id}));
        out.set(view_of(found, self.answers.job.renew()));
    });
}

throng_status throng_colony_view_stack(throng_colony* colony, uint64_t id, size_t struct_size,
                                       throng_stack_view* view) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, view, "view");
        const colony::StackView found = check(self.colony.stack(colony::StackId{id}));
        out.set(view_of(found, self.answers.stack.renew()));
    });
}

throng_status throng_colony_view_stockpile(throng_colony* colony, uint64_t id, size_t struct_size,
                                           throng_stockpile_view* view) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, view, "view");
        const colony::StockpileView found = check(self.colony.stockpile(colony::StockpileId{id}));
        out.set(view_of(found, self.answers.stockpile.renew()));
    });
}

throng_status throng_colony_view_tile(throng_colony* colony, const throng_position* at,
                                      size_t struct_size, throng_tile_view* view) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, view, "view");
        const colony::TileView found = check(self.colony.tile(from_c(given(at, "at"))));
        out.set(view_of(found, self.answers.tile.renew()));
    });
}

throng_status throng_colony_tiles(throng_colony* colony, const throng_position* at, size_t count,
                                  throng_tile* tiles) {
    return run_query(colony, [&](ColonyObject& self) {
        const std::span out = array(tiles, count, "tiles");
        for (std::size_t i = 0; const throng_position p : array(at, count, "at"))
            out[i++] = to_c(self.colony.grid().tile(from_c(p)));
    });
}

throng_status throng_colony_stock(throng_colony* colony, const char* kind, size_t struct_size,
                                  throng_stock* stock) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, stock, "stock");
        out.set(stock_of(check(self.colony.stock(&given(kind, "kind")))));
    });
}

throng_status throng_colony_owned_stock(throng_colony* colony, const char* kind, const char* owner,
                                        size_t struct_size, throng_stock* stock) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, stock, "stock");
        const std::string_view whose = &given(owner, "owner");
        out.set(stock_of(check(self.colony.stock(&given(kind, "kind"), whose))));
    });
}

throng_status throng_colony_in_box(throng_colony* colony, int32_t things, const throng_box* box,
                                   const char* matching, const uint64_t** ids, size_t* count) {
    return run_query(colony, [&](ColonyObject& self) {
        const Output out(ids, count);
        const auto [low, high] = given(box, "box");
        list_in(self.colony, things, Box{from_c(low), from_c(high)}, text_or_empty(matching),
                self.answers.in_box, out);
    });
}

throng_status throng_colony_in_radius(throng_colony* colony, int32_t things,
                                      const throng_position* centre, int32_t radius,
                                      const char* matching, const uint64_t** ids, size_t* count) {
    return run_query(colony, [&](ColonyObject& self) {
        const Output out(ids, count);
        if (radius < 0) refuse("'radius' must not be negative");
        list_in(self.colony, things, colony::Circle{from_c(given(centre, "centre")), radius},
                text_or_empty(matching), self.answers.in_radius, out);
    });
}

throng_status throng_colony_nearest(throng_colony* colony, const throng_nearest_options* options,
                                    uint64_t* id) {
    return run_query(colony, [&](ColonyObject& self) {
        uint64_t& found = given(id, "id") = 0;
        const throng_nearest_options own = options_of(options);
        if (own.within < 0) refuse("'within' must not be negative");
        const SearchScope scope({colony, &self});
        found = find_nearest(self.colony, own);
    });
}

throng_status throng_colony_explain(throng_colony* colony, const char* name,
                                    const throng_position* at, const char** text) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.text = bindings::to_text(check(name != nullptr
                                                ? self.colony.explain(name)
                                                : self.colony.explain(from_c(given(at, "at")))));
        given(text, "text") = self.text.c_str();
    });
}

throng_status throng_colony_explain_id(throng_colony* colony, int32_t things, uint64_t id,
                                       size_t struct_size, throng_explanation* explanation) {
    return run_query(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, explanation, "explanation");
        const colony::Explanation found = check(explain_thing(self.colony, things, id));
        out.set(view_of(found, self.answers.explanation.renew()));
    });
}

throng_status throng_colony_name(throng_colony* colony, int32_t things, uint32_t number,
                                 const char** name) {
    return run_query(colony, [&](ColonyObject& self) {
        const std::string_view found = name_for(self.colony, things, number);
        const bool means_none =
            number == 0 && (things == THRONG_OWNERS || things == THRONG_MATERIALS);
        if (found.empty() && !means_none)
            throw Denial{THRONG_NOT_FOUND, "none has the number " + std::to_string(number)};
        given(name, "name") = self.names.emplace(found).first->c_str();
    });
}
