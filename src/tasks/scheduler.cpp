#include "throng/tasks/scheduler.hpp"

#include "thread_pool.hpp"

namespace throng {

Scheduler::Scheduler(const SchedulerOptions& options) {
    detail::Memory* memory = detail::or_default(options.memory);
    pool_ = detail::make_owned<detail::ThreadPool>(memory, options, memory);
    pool_->start();
}

Scheduler::~Scheduler() = default;

unsigned Scheduler::concurrency() const {
    return pool_->size();
}

void Scheduler::run(unsigned lanes, FunctionRef<void(unsigned)> work) {
    if (lanes == 0) return;
    TaskGroup group(*this);
    for (unsigned lane = 1; lane < lanes; ++lane) group.run([work, lane] { work(lane); });
    detail::call_catching(group.join_, [&] { work(0); });
    group.wait();
}

TaskGroup::~TaskGroup() {
    pool_->wait(join_);
}

void TaskGroup::wait() {
    pool_->wait(join_);
    if (join_.failed.load(std::memory_order_relaxed)) {
        join_.failed.store(false, std::memory_order_relaxed);
        std::rethrow_exception(std::exchange(join_.error, nullptr));
    }
}

void TaskGroup::spawn(FunctionRef<void(void*)> construct, detail::TaskBody body) {
    pool_->spawn(join_, construct, body);
}

std::pmr::memory_resource* TaskGroup::memory() const {
    return pool_->memory();
}

}  // namespace throng
