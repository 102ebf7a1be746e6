#include "seats.hpp"

namespace throng::detail {

Seats::Seats(Runtime& runtime, Memory* memory)
    : runtime_(&runtime), memory_(memory), main_(runtime, memory, 0) {}

Seats::~Seats() {
    for (Seat* seat = main_.next.load(); seat != &main_;) {
        Destroy<Seat>{memory_}(std::exchange(seat, seat->next.load()));
    }
}

Seat& Seats::borrow() {
    for (Seat* seat = main_.next.load(); seat != &main_; seat = seat->next.load()) {
        if (!seat->is_taken.load(std::memory_order_relaxed) &&
            !seat->is_taken.exchange(true, std::memory_order_acquire)) {
            return *seat;
        }
    }
    // At the front, so that a borrower need not pass the seats of the workers, which came first.
    const std::lock_guard lock(adding_);
    Seat* seat = make_owned<Seat>(memory_, *runtime_, memory_, count_).release();
    ++count_;
    seat->next.store(main_.next.load());
    main_.next.store(seat);
    return *seat;
}

std::size_t Seats::count_tasks() const {
    std::size_t count = 0;
    const Seat* seat = &main_;
    do {
        for (const TaskDeque& deque : seat->deques) count += deque.size();
        seat = seat->next.load();
    } while (seat != &main_);
    return count;
}

}  // namespace throng::detail
