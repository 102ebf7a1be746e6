#include "reader_slots.hpp"

namespace throng::state::detail {

ReaderSlots::~ReaderSlots() {
    collect();
    for (ReaderSlot* slot = first_.load(); slot != nullptr;) {
        throng::detail::Destroy<ReaderSlot>{memory_}(std::exchange(slot, slot->next));
    }
}

Reclaimer& ReaderSlots::take_reclaimer() {
    return borrow([](ReaderSlot& slot) { return slot.reclaimer.try_take(); }).reclaimer;
}

void ReaderSlots::collect() {
    for (ReaderSlot* slot = first_.load(); slot != nullptr; slot = slot->next) {
        if (!slot->reclaimer.try_take()) continue;
        slot->reclaimer.sweep();
        slot->reclaimer.give_back();
    }
}

}  // namespace throng::state::detail
