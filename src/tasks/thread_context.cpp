#include "thread_context.hpp"

namespace throng::detail {

ThreadContexts::ThreadContexts(Runtime& runtime, Memory* memory)
    : runtime_(&runtime), memory_(memory), main_(runtime, memory, 0) {}

ThreadContexts::~ThreadContexts() {
    for (ThreadContext* context = main_.next.load(); context != &main_;) {
        Destroy<ThreadContext>{memory_}(std::exchange(context, context->next.load()));
    }
}

ThreadContext& ThreadContexts::borrow() {
    for (ThreadContext* context = main_.next.load(); context != &main_;
         context = context->next.load()) {
        if (!context->is_taken.load(std::memory_order_relaxed) &&
            !context->is_taken.exchange(true, std::memory_order_acquire)) {
            return *context;
        }
    }
    // At the front, so that a borrower need not pass the contexts of the workers, which came first.
    const std::lock_guard lock(adding_);
    ThreadContext* context =
        make_owned<ThreadContext>(memory_, *runtime_, memory_, count_).release();
    ++count_;
    context->next.store(main_.next.load());
    main_.next.store(context);
    return *context;
}

std::size_t ThreadContexts::count_tasks() const {
    std::size_t count = 0;
    const ThreadContext* context = &main_;
    do {
        for (const TaskDeque& deque : context->deques) count += deque.size();
        context = context->next.load();
    } while (context != &main_);
    return count;
}

}  // namespace throng::detail
