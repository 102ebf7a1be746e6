// A pool that can say which records may have changed, so that publishing costs only those.
#pragma once

#include <vector>

#include "data/names.hpp"

namespace throng::colony {

/// Any access that could write counts, so no rule has to remember to say so.
template <class T>
class Tracked : public Pool<T> {
public:
    explicit Tracked(Memory* memory) : Pool<T>(memory), touched_(memory), is_touched_(memory) {}

    T& operator[](Slot slot) {
        touch(slot);
        return Pool<T>::operator[](slot);
    }
    const T& operator[](Slot slot) const { return Pool<T>::operator[](slot); }
    Slot add(const T& record) {
        const Slot slot = Pool<T>::add(record);
        touch(slot);
        return slot;
    }

    void touch(Slot slot) {
        if (!is_on_) return;
        if (slot >= is_touched_.size()) is_touched_.resize(this->extent());
        if (!is_touched_[slot]) touched_.push_back(slot);
        is_touched_[slot] = true;
    }

    /// Visits those that were touched since the last call. Before the first, none is recorded.
    template <class Visit>
    void take_touched(Visit visit) {
        is_on_ = true;
        for (const Slot slot : touched_) {
            is_touched_[slot] = false;
            visit(slot);
        }
        touched_.clear();
    }

private:
    bool is_on_ = false;
    std::pmr::vector<Slot> touched_;
    std::pmr::vector<bool> is_touched_;
};

}  // namespace throng::colony
