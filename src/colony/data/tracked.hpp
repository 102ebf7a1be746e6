// A pool that can say which records may have changed, so that publishing costs only those.
#pragma once

#include <vector>

#include "data/names.hpp"

namespace throng::colony {

/// Any access that could write counts, so no rule has to remember to say so.
template <class T>
class Tracked : public Pool<T> {
public:
    explicit Tracked(Memory* memory, detail::Reuse reuse = detail::Reuse::latest)
        : Pool<T>(memory, reuse), touched_(memory), is_touched_(memory) {}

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

    /// Until this is called with true, nothing is recorded.
    void set_tracking(bool is_on) { is_on_ = is_on; }
    [[nodiscard]] std::span<const Slot> touched() const { return touched_; }
    void clear_touched() {
        for (const Slot slot : touched_) is_touched_[slot] = false;
        touched_.clear();
    }

private:
    bool is_on_ = false;
    std::pmr::vector<Slot> touched_;
    std::pmr::vector<bool> is_touched_;
};

}  // namespace throng::colony
