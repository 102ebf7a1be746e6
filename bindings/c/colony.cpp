// Making, ticking, checking and saving a colony.
#include "colony.hpp"

#include "host_actions.hpp"

using namespace throng;
using namespace throng::c;

throng_status throng_colony_create(const throng_colony_options* options, throng_colony** colony) {
    return create(colony, [&] {
        const throng_colony_options own = options_of(options);
        const EventFilter filter = event_filter_of(own);
        const std::shared_ptr<Executor> executor = executor_of(own.executor);
        const std::shared_ptr<GridObject> map = find<GridObject>(own.grid);
        const Hold hold(*map, Use::read);
        bindings::Record settings = record_of(own.settings, own.setting_count);
        colony::ColonyOptions host{
            .publish = own.headless == 0, .executor = executor.get(), .events = filter.recorded()};
        return std::make_shared<ColonyObject>(
            executor, bindings::found_colony(map->grid, settings, std::move(host)), filter);
    });
}

throng_status throng_colony_load(const throng_colony_options* options, const void* bytes,
                                 size_t size, throng_colony** colony) {
    return throng_colony_load_with_scripts(options, bytes, size, nullptr, 0, colony);
}

throng_status throng_colony_load_with_scripts(const throng_colony_options* options,
                                              const void* bytes, size_t size,
                                              const throng_script* scripts, size_t count,
                                              throng_colony** colony) {
    return create(colony, [&] {
        const throng_colony_options own = options_of(options);
        const EventFilter filter = event_filter_of(own);
        const std::shared_ptr<Executor> executor = executor_of(own.executor);
        colony::LoadOptions host{
            .publish = own.headless == 0, .executor = executor.get(), .events = filter.recorded()};
        const auto programs =
            convert<std::shared_ptr<const minds::Program>>(scripts, count, "scripts", program_of);
        host.programs = [&](std::string_view name) {
            const auto found = std::ranges::find(programs, name, &minds::Program::name);
            return found != programs.end() ? *found : nullptr;
        };
        bindings::allow_host_actions(host);
        return std::make_shared<ColonyObject>(
            executor, check(colony::Colony::load(bytes_of(bytes, size), host)), filter);
    });
}

throng_status throng_colony_tick(throng_colony* colony) {
    return call<ColonyObject>(colony, [](ColonyObject& self) {
        self.colony.tick();
        self.filter.renew();
    });
}

throng_status throng_colony_totals(throng_colony* colony, throng_totals* totals) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const colony::Totals x = self.colony.totals();
        given(totals, "totals") = {self.colony.now(), x.workers,      x.jobs_open,
                                   x.jobs_done,       x.units_hauled, x.tiles_walked};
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
