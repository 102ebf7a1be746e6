// Lists of jobs or stacks by a key, such as their station or their kind, with removal in constant
// time.
#pragma once

#include "model/category.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

template <class Key>
class JobLists {
public:
    explicit JobLists(Memory* memory) : places_(memory), heads_(memory) {}

    /// Returns its place, which `remove` takes.
    Slot add(Key key, Slot job) {
        const Slot place = places_.add({{}, key, job});
        link_front(places_, heads_.find_or_add(key, no_slot), place);
        return place;
    }

    /// Does nothing for `no_slot`, which `place` is afterwards.
    void remove(Slot& place) {
        if (place == no_slot) return;
        const Key key = places_[place].key;
        Slot& head = *heads_.find(key);
        unlink(places_, head, place);
        if (head == no_slot) heads_.erase(key);
        places_.release(std::exchange(place, no_slot));
    }

    [[nodiscard]] bool empty() const { return heads_.size() == 0; }
    /// `no_slot` if there is none.
    [[nodiscard]] Slot first(Key key) const {
        const Slot place = heads_.value_or(key, no_slot);
        return place != no_slot ? places_[place].job : no_slot;
    }

    /// `visit(job)` may remove that job, and no other.
    template <class Visit>
    void for_each(Key key, Visit visit) const {
        for_each_linked(places_, heads_.value_or(key, no_slot),
                        [&](Slot place) { visit(places_[place].job); });
    }

    template <class Visit>
    void for_each_key(Visit visit) const {
        heads_.for_each([&](Key key, Slot) { visit(key); });
    }

private:
    struct Place {
        detail::Hook hook{};
        Key key{};
        Slot job = no_slot;
    };

    Pool<Place> places_;
    detail::FlatMap<Key, Slot> heads_;
};

}  // namespace throng::jobs
