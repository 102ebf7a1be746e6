#include "desks.hpp"

namespace throng::state::detail {

Desks::~Desks() {
    collect();
    for (Desk* desk = first_.load(); desk != nullptr;) {
        throng::detail::Destroy<Desk>{memory_}(std::exchange(desk, desk->next));
    }
}

Bin& Desks::take_bin() {
    return borrow([](Desk& desk) { return desk.bin.try_take(); }).bin;
}

void Desks::collect() {
    for (Desk* desk = first_.load(); desk != nullptr; desk = desk->next) {
        if (!desk->bin.try_take()) continue;
        desk->bin.sweep();
        desk->bin.give_back();
    }
}

}  // namespace throng::state::detail
