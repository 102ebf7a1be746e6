// The events that have yet to be published.
#pragma once

#include <vector>
#include "data/catalog.hpp"
#include "throng/colony/events.hpp"

namespace throng::colony {

class EventLog {
public:
    EventLog(const Tick& now, EventKinds kinds, Memory* memory)
        : subscribed(kinds), pending(memory), now_(now) {}

    [[nodiscard]] bool wants(EventKind kind) const { return subscribed.has(kind); }

    /// Returns the new event for the caller to fill in, or null if nobody has subscribed to its
    /// kind. It is valid until the next is added.
    Event* add(EventKind kind, Position at) { return wants(kind) ? append(kind, at) : nullptr; }

    /// Moves another log's events to the end of this one.
    void take_from(EventLog& other) {
        if (other.pending.empty()) return;
        pending.insert(pending.end(), other.pending.begin(), other.pending.end());
        other.pending.clear();
    }

    /// Gives each event about a variant the number of its kind's name, and its traits. The rules
    /// write the board's number, so call this once, as the events are handed to the game.
    void name_variants(const Catalog& catalog) {
        if (!catalog.has_variants()) return;
        for (Event& event : pending) {
            const auto kind = static_cast<jobs::Kind>(event.item);
            event.item = catalog[kind].name;
            if (catalog.base_of(kind) != kind) event.traits = catalog.public_traits(kind);
        }
    }

    EventKinds subscribed;
    std::pmr::vector<Event> pending;

private:
    THRONG_NOINLINE Event* append(EventKind kind, Position at) {
        Event& event = pending.emplace_back();
        event.tick = now_;
        event.at = at;
        event.kind = kind;
        return &event;
    }

    const Tick& now_;
};

}  // namespace throng::colony
