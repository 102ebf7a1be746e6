// The calls that the public templates make.
#include "runtime.hpp"

#include <algorithm>
#include <functional>

#include "throng/tasks/batcher.hpp"

namespace throng::detail {

Runtime::Runtime(const SchedulerOptions& options, Memory* resource)
    : memory(resource),
      tracer(options.tracer),
      max_tasks(options.max_tasks),
      blocks(resource),
      pool(*this, options, resource),
      main_thread(pool, resource, "main", {.threads = 0}),
      background(pool, resource, "background", {pool.concurrency(), true}),
      io(pool, resource, "io", {std::clamp(options.io_threads, 1U, 1024U), true}),
      timers(pool, resource, options.manual_time),
      dedicated(resource) {
    pool.contexts().main().queue = &main_thread;
    pool.start_workers();
}

Memory* memory_of(Runtime& runtime) {
    return runtime.memory;
}

Time now(Runtime& runtime) {
    return runtime.timers.now();
}

Placement place(Runtime& runtime, const TaskOptions& options) {
    Placement placement{
        .name = options.name, .length = options.length, .queue = PlaceQueue::of(options.on)};
    if (options.priority) {
        placement.priority = *options.priority;
        if (index_of(placement.priority) >= priority_count) misuse("there is no such Priority");
    } else if (const ThreadContext* context = runtime.pool.contexts().find()) {
        placement.priority = context->running.priority;
    }
    if (placement.queue == nullptr) {
        if (placement.length == Length::lengthy) placement.queue = &runtime.background;
    } else if (&placement.queue->pool() != &runtime.pool) {
        misuse("this Place belongs to another Scheduler");
    } else if (placement.queue == &runtime.io) {
        placement.length = Length::lengthy;
    }
    return placement;
}

void* take_block(Runtime& runtime, std::size_t size_class) {
    if (ThreadContext* context = runtime.pool.contexts().find())
        return context->blocks.take(runtime.blocks, size_class);
    void* block = nullptr;
    runtime.blocks.take(size_class, {&block, 1});
    return block;
}

void put_block(Runtime& runtime, std::size_t size_class, void* block) noexcept {
    if (ThreadContext* context = runtime.pool.contexts().find()) {
        return context->blocks.put(runtime.blocks, size_class, block);
    }
    runtime.blocks.put(size_class, {&block, 1});
}

void submit(Runtime& runtime, Task& task) {
    runtime.pool.submit(*ContextScope(runtime.pool.contexts()), task);
}

void enqueue(Runtime& runtime, Task& task) {
    runtime.pool.enqueue(*ContextScope(runtime.pool.contexts()), task);
}

void wait(Runtime& runtime, JoinCounter& join, Priority priority) {
    if (runtime.tracer == nullptr && join.is_done()) return;
    runtime.pool.wait(*ContextScope(runtime.pool.contexts()), join, priority);
}

void report(Runtime& runtime, std::exception_ptr error) noexcept {
    const std::lock_guard lock(runtime.mutex);
    if (!runtime.unreceived) std::swap(runtime.unreceived, error);
}

void add_hook(Runtime& runtime, FrameHook& hook) {
    runtime.frames.add(hook);
}

void remove_hook(Runtime& runtime, FrameHook& hook) {
    runtime.frames.remove(hook);
}

std::size_t thread_number(Runtime& runtime) {
    // A borrowed context would change from call to call. The workers' contexts were the first to be
    // made.
    const ThreadContext* context = runtime.pool.contexts().find();
    if (context != nullptr && context->number < runtime.pool.concurrency()) return context->number;
    return std::hash<std::thread::id>{}(std::this_thread::get_id());
}

}  // namespace throng::detail
