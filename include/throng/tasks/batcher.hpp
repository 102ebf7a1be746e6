// Many small updates, gathered from any thread and applied in one go.
//
//     Batcher<Hit> hits(scheduler, {.name = "damage"}, [&](std::span<Hit> batch) {
//         for (const Hit& hit : batch) health[hit.target] -= hit.damage;
//     });
//     hits.add({target, 5});  // From any task.
//     scheduler.end_frame();  // Applies them.
//
// Each thread's updates keep their order, but the order between threads varies. Where it matters,
// sort the batch. Nothing is allocated once the batches have reached their usual size.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "throng/core/detail/function.hpp"
#include "throng/tasks/detail/frame_hook.hpp"
#include "throng/tasks/scheduler.hpp"
#include "throng/tasks/trace.hpp"

namespace throng {

struct BatcherOptions {
    /// Shown in traces. It is not copied.
    const char* name = "batch";
    bool flush_at_frame_end = true;
    /// The `add` that brings it to this many updates flushes, on its own thread. 0 for never.
    std::size_t flush_at_count = 0;
};

namespace detail {
/// A small number that the calling thread keeps, and that the scheduler's threads do not share.
std::size_t thread_number(Runtime& runtime);
}  // namespace detail

template <class T>
class Batcher final : detail::FrameHook {
public:
    /// `apply` is never called with an empty batch, nor twice at once. It may add updates, which go
    /// into the next batch. If it throws, `Scheduler::end_frame` rethrows.
    template <detail::Procedure<std::span<T>> F>
    Batcher(Scheduler& scheduler, const BatcherOptions& options, F apply)
        : scheduler_(&scheduler),
          options_(options),
          apply_(memory(), std::move(apply)),
          shards_(scheduler.concurrency(), memory()),
          batch_(memory()) {
        if (options.flush_at_frame_end) detail::add_hook(runtime(), *this);
    }
    Batcher(const Batcher&) = delete;
    Batcher& operator=(const Batcher&) = delete;

    /// Applies what is left, and what that adds.
    ~Batcher() {
        detail::remove_hook(runtime(), *this);
        do {
            flush();
        } while (std::ranges::any_of(shards_, [](const Shard& s) { return !s.updates.empty(); }));
    }

    void add(T update) {
        Shard& shard = shards_[detail::thread_number(runtime()) % shards_.size()];
        std::unique_lock lock(shard.mutex);
        shard.updates.push_back(std::move(update));
        if (options_.flush_at_count == 0) return;
        const std::size_t count = count_.fetch_add(1, std::memory_order_relaxed) + 1;
        lock.unlock();
        if (count < options_.flush_at_count) return;
        // If a batch is being applied, perhaps by this very thread, a later `add` flushes instead.
        if (const std::unique_lock turn(applying_, std::try_to_lock); turn) apply_all();
    }

    /// Applies, on the calling thread, every update that was added before the call.
    void flush() {
        const std::lock_guard turn(applying_);
        apply_all();
    }

private:
    struct alignas(detail::cache_line) Shard {
        using allocator_type = std::pmr::polymorphic_allocator<>;
        explicit Shard(const allocator_type& allocator) : updates(allocator) {}

        std::mutex mutex;
        std::pmr::vector<T> updates;
    };

    [[nodiscard]] detail::Runtime& runtime() const { return detail::runtime_of(*scheduler_); }
    [[nodiscard]] detail::Memory* memory() const { return detail::memory_of(runtime()); }

    void on_frame_end() override { flush(); }

    void apply_all() {
        if (!batch_.empty()) return;  // Called from `apply`.
        detail::run_or_report(runtime(), [&] {
            for (Shard& shard : shards_) gather(shard);
            if (batch_.empty()) return;
            const TraceScope scope(scheduler_->tracer(), options_.name);
            apply_(batch_);
        });
        batch_.clear();
    }

    void gather(Shard& shard) {
        const std::lock_guard lock(shard.mutex);
        for (T& update : shard.updates) batch_.push_back(std::move(update));
        count_.fetch_sub(shard.updates.size(), std::memory_order_relaxed);
        shard.updates.clear();
    }

    Scheduler* scheduler_;
    BatcherOptions options_;
    detail::Function<void(std::span<T>)> apply_;
    std::pmr::vector<Shard> shards_;
    /// Meaningful only with `flush_at_count`. Relaxed: the shards' locks order the updates.
    std::atomic<std::size_t> count_{0};
    std::recursive_mutex applying_;
    std::pmr::vector<T> batch_;
};

}  // namespace throng
