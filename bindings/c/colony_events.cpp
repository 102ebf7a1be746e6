// A colony's events.
#include "colony.hpp"

using namespace throng;
using namespace throng::c;

namespace {

colony::EventKinds kinds_of(std::uint64_t bits) {
    if ((bits & ~colony::all_events.bits) != 0)
        refuse("a kind of event is asked for that needs a later release than " THRONG_VERSION);
    colony::EventKinds kinds;
    kinds.bits = bits;
    return kinds;
}

throng_full_event full_event_of(const colony::Event& event) {
    return {.tick = event.tick,
            .worker = event.worker,
            .job = event.job,
            .stack = event.stack,
            .stockpile = event.stockpile,
            .worker_user = event.worker_user,
            .job_user = event.job_user,
            .user = event.user,
            .quantity = event.quantity,
            .until = event.until,
            .number = event.number,
            .target = event.target,
            .traits = traits_of(event.traits),
            .at = to_c(event.at),
            .from = to_c(event.from),
            .priority = event.priority,
            .movers = event.movers,
            .type = event.type,
            .item = event.item,
            .rate = event.rate,
            .kind = number_of(event.kind),
            .tile = to_c(event.tile),
            .need = event.need,
            .fraction = event.fraction,
            .mover = number_of(event.mover),
            .activity = number_of(event.activity),
            .task = number_of(event.task),
            .cause = number_of(event.cause),
            .order = number_of(event.order),
            .repeats = flag_of(event.repeats),
            .is_carried = flag_of(event.carried),
            .is_forbidden = flag_of(event.forbidden),
            .one_way = flag_of(event.one_way),
            .reserved = {}};
}

}  // namespace

EventFilter c::event_filter_of(const throng_colony_options& options) {
    const colony::EventKinds steps =
        kinds_of(options.step_events != 0 ? THRONG_EVENT_BIT(THRONG_EVENT_STEP) : 0);
    const colony::EventKinds wanted =
        options.events != 0 ? kinds_of(options.events) : colony::default_events;
    return {.basic = colony::default_events | steps, .subscribed = wanted | steps};
}

throng_status throng_colony_subscribe(throng_colony* colony, uint64_t kinds) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.filter.subscribed = kinds_of(kinds);
        self.colony.subscribe(self.filter.recorded());
    });
}

throng_status throng_colony_subscriptions(throng_colony* colony, uint64_t* kinds) {
    return call<ColonyObject>(
        colony, [&](ColonyObject& self) { given(kinds, "kinds") = self.filter.subscribed.bits; });
}

throng_status throng_colony_events(throng_colony* colony, const throng_event** events,
                                   size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.events.clear();
        for (const colony::Event& event : self.colony.events()) {
            if (!self.filter.basic.has(event.kind)) continue;
            self.events.push_back(
                {event.worker, to_c(event.at), number_of(event.kind), to_c(event.tile)});
        }
        Output(events, count).set(self.events);
    });
}

throng_status throng_colony_full_events(throng_colony* colony, size_t struct_size,
                                        const throng_full_event** events, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.full_events, struct_size, events, count);
        for (const colony::Event& event : self.colony.events()) {
            if (!self.filter.hidden.has(event.kind)) out.add(full_event_of(event));
        }
        out.finish();
    });
}

throng_status throng_colony_state_as_events(throng_colony* colony, size_t struct_size,
                                            const throng_full_event** events, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.state_as_events, struct_size, events, count);
        for (const colony::Event& event : self.colony.state_as_events()) {
            if (self.filter.subscribed.has(event.kind)) out.add(full_event_of(event));
        }
        out.finish();
    });
}
