// The colony.
#include <cmath>

#include "call.hpp"
#include "commands.hpp"

using namespace throng;
using namespace throng::c;

namespace {

using World = colony::Snapshot;

struct ColonyObject final : Object {
    using Handle = throng_colony;
    static constexpr const char* noun = "colony";

    ColonyObject(std::shared_ptr<Executor> threads, colony::Colony made)
        : executor(std::move(threads)), colony(std::move(made)) {}

    std::shared_ptr<Executor> executor;
    colony::Colony colony;
    std::vector<throng_event> events;
    std::vector<throng_colonist> workers;
    std::vector<throng_mark> marks;
};

bindings::Record record_of(const throng_field* fields, size_t count) {
    bindings::Record record;
    for (const throng_field& field : array(fields, count, "fields")) {
        std::vector<bindings::Datum>& values = record.values(&given(field.key, "key"));
        if (field.count > std::size(field.numbers)) refuse("a field has at most 4 numbers");
        if (field.text != nullptr) values.emplace_back(field.text);
        for (const std::int64_t number : std::span(field.numbers, field.count))
            values.emplace_back(number);
    }
    return record;
}

void list_marks(const World& world, int32_t things, std::vector<throng_mark>& marks) {
    if (things == THRONG_STACKS) {
        for (const auto* stacks : {&world.stacks, &world.deliveries}) {
            for (const World::Stack& x : *stacks)
                marks.push_back(
                    {x.quantity, to_c(x.at), x.kind, static_cast<uint8_t>(x.forbidden), 0});
        }
    } else if (things == THRONG_JOBS) {
        for (const World::Job& x : world.jobs)
            marks.push_back({0, to_c(x.at), 0, 0, static_cast<uint8_t>(x.taken)});
    } else if (things == THRONG_SITES) {
        for (const Position at : world.stockpiles) marks.push_back({0, to_c(at), 0, 0, 0});
    } else {
        refuse("'things' must be THRONG_STACKS, THRONG_JOBS or THRONG_SITES");
    }
}

}  // namespace

throng_status throng_colony_create(const throng_colony_options* options, throng_colony** colony) {
    return create(colony, [&] {
        const throng_colony_options own = options_of(options);
        const std::shared_ptr<Executor> executor = executor_of(own.executor);
        const std::shared_ptr<GridObject> map = find<GridObject>(own.grid);
        const Hold hold(*map, Use::read);
        bindings::Record settings = record_of(own.settings, own.setting_count);
        return std::make_shared<ColonyObject>(
            executor, bindings::found_colony(map->grid, settings,
                                             {.step_events = own.step_events != 0,
                                              .publish = own.headless == 0,
                                              .executor = executor.get()}));
    });
}

throng_status throng_colony_load(const throng_colony_options* options, const void* bytes,
                                 size_t size, throng_colony** colony) {
    return create(colony, [&] {
        const throng_colony_options own = options_of(options);
        const std::shared_ptr<Executor> executor = executor_of(own.executor);
        return std::make_shared<ColonyObject>(
            executor,
            check(colony::Colony::load(bytes_of(bytes, size), {.step_events = own.step_events != 0,
                                                               .publish = own.headless == 0,
                                                               .executor = executor.get()})));
    });
}

throng_status throng_colony_submit(throng_colony* colony, const char* table,
                                   const throng_field* fields, size_t count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const bindings::Record record = record_of(fields, count);
        bindings::submit(self.colony, &given(table, "table"), record);
    });
}

throng_status throng_colony_tick(throng_colony* colony) {
    return call<ColonyObject>(colony, [](ColonyObject& self) { self.colony.tick(); });
}

throng_status throng_colony_totals(throng_colony* colony, throng_totals* totals) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const colony::Totals x = self.colony.totals();
        given(totals, "totals") = {self.colony.now(), x.workers,      x.jobs_open,
                                   x.jobs_done,       x.units_hauled, x.tiles_walked};
    });
}

throng_status throng_colony_events(throng_colony* colony, const throng_event** events,
                                   size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.events.clear();
        for (const colony::Event& x : self.colony.events())
            self.events.push_back(
                {x.worker, to_c(x.at), static_cast<uint8_t>(x.kind), to_c(x.tile)});
        Output(events, count).set(self.events);
    });
}

throng_status throng_colony_warnings(throng_colony* colony, const char** text) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.text.clear();
        for (const colony::Warning& warning : self.colony.warnings())
            self.text.append(warning.message).append("\n");
        given(text, "text") = self.text.c_str();
    });
}

throng_status throng_colony_workers(throng_colony* colony, float blend,
                                    const throng_colonist** workers, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        if (std::isnan(blend) || blend < 0 || blend > 1) refuse("'blend' must be from 0 to 1");
        const World world = self.colony.snapshot();
        self.workers.clear();
        for (const World::Worker& worker : world.workers) {
            const auto [x, y] = worker.place_at(static_cast<double>(world.tick - 1) + blend);
            self.workers.push_back({worker.id, worker.cargo, to_c(worker.at), x, y,
                                    static_cast<int16_t>(worker.profession.value_or(UINT16_MAX)),
                                    static_cast<uint8_t>(worker.activity),
                                    static_cast<uint8_t>(worker.mover)});
        }
        Output(workers, count).set(self.workers);
    });
}

throng_status throng_colony_marks(throng_colony* colony, int32_t things, const throng_mark** marks,
                                  size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const Output out(marks, count);
        self.marks.clear();
        list_marks(self.colony.snapshot(), things, self.marks);
        out.set(self.marks);
    });
}

throng_status throng_colony_tiles(throng_colony* colony, const throng_position* at, size_t count,
                                  throng_tile* tiles) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const std::span out = array(tiles, count, "tiles");
        for (std::size_t i = 0; const throng_position p : array(at, count, "at"))
            out[i++] = to_c(self.colony.grid().tile(from_c(p)));
    });
}

throng_status throng_colony_name(throng_colony* colony, int32_t things, uint32_t number,
                                 const char** name) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        if (things != THRONG_STACKS && things != THRONG_JOBS)
            refuse("'things' must be THRONG_STACKS or THRONG_JOBS");
        const World world = self.colony.snapshot();
        const std::string* found =
            (things == THRONG_JOBS ? world.job_types : world.kinds).find(number);
        if (found == nullptr)
            throw Denial{THRONG_NOT_FOUND, "none has the number " + std::to_string(number)};
        given(name, "name") = (self.text = *found).c_str();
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

throng_status throng_colony_audit(throng_colony* colony) {
    return call<ColonyObject>(colony, [](ColonyObject& self) { check(self.colony.audit()); });
}

throng_status throng_colony_hash(throng_colony* colony, uint64_t* hash) {
    return call<ColonyObject>(
        colony, [&](ColonyObject& self) { given(hash, "hash") = self.colony.hash(); });
}

throng_status throng_colony_save(throng_colony* colony, const void** bytes, size_t* size) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        Output(bytes, size).set(self.text = self.colony.save());
    });
}
