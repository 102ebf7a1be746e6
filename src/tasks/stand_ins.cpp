#include "stand_ins.hpp"

#include <limits>

#include "thread_pool.hpp"

namespace throng::detail {

class StandIns::Shift final : public Task {
public:
    explicit Shift(StandIns& owner) : owner_(&owner) {
        until_.add();
        join = &until_;
        placement = {.name = "", .length = Length::lengthy};
    }

    Sequel run(Runtime& runtime, bool refused) override {
        StandIns& owner = *owner_;
        if (!refused) {
            Seat& seat = *current_seat;
            BoundQueue* queue = std::exchange(seat.queue, nullptr);  // It takes no second shift.
            owner.pool_->work_until(seat, until_);
            seat.queue = queue;
        }
        destroy_pooled(runtime, *this);
        --owner.hired_;
        return {};
    }

private:
    StandIns* owner_;
    Join until_;
};

StandIns::StandIns(Runtime& runtime, ThreadPool& pool, Memory* memory)
    : runtime_(&runtime),
      pool_(&pool),
      threads_(pool, memory, "spare", {.threads = std::numeric_limits<std::uint32_t>::max()}) {}

Join* StandIns::hire(Need need) {
    Shift* shift = nullptr;
    if ((hired_++ >= ready_spares && need != Need::dire) ||
        guarded([&] { shift = &make_pooled<Shift>(*runtime_, *this); })) {
        --hired_;
        return nullptr;
    }
    Join* until = shift->join;
    if (threads_.push(*shift)) return until;
    shift->run(*runtime_, true);
    return nullptr;
}

void StandIns::close() {
    is_closed_ = true;
    threads_.close();
}

}  // namespace throng::detail
