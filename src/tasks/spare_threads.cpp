#include "spare_threads.hpp"

#include <limits>

#include "thread_pool.hpp"

namespace throng::detail {

class SpareThreads::SpareTask final : public Task {
public:
    explicit SpareTask(SpareThreads& owner) : owner_(&owner) {
        until_.add();
        join = &until_;
        placement = {.name = "", .length = Length::lengthy};
    }

    FollowUp run(Runtime& runtime, bool refused) override {
        SpareThreads& owner = *owner_;
        if (!refused) {
            ThreadContext& context = *current_context;
            PlaceQueue* queue =
                std::exchange(context.queue, nullptr);  // It takes no second SpareTask.
            owner.pool_->work_until(context, until_);
            context.queue = queue;
        }
        destroy_pooled(runtime, *this);
        --owner.active_;
        return {};
    }

private:
    SpareThreads* owner_;
    JoinCounter until_;
};

SpareThreads::SpareThreads(Runtime& runtime, ThreadPool& pool, Memory* memory)
    : runtime_(&runtime),
      pool_(&pool),
      threads_(pool, memory, "spare", {.threads = std::numeric_limits<std::uint32_t>::max()}) {}

JoinCounter* SpareThreads::request_spare(Urgency urgency) {
    SpareTask* task = nullptr;
    if ((active_++ >= eager_spare_limit && urgency != Urgency::stalled) ||
        guarded([&] { task = &make_pooled<SpareTask>(*runtime_, *this); })) {
        --active_;
        return nullptr;
    }
    JoinCounter* until = task->join;
    if (threads_.push(*task)) return until;
    task->run(*runtime_, true);
    return nullptr;
}

void SpareThreads::close() {
    is_closed_ = true;
    threads_.close();
}

}  // namespace throng::detail
