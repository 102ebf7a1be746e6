// A task with a result, and what follows from it.
//
//     Future<Mesh> mesh = spawn(scheduler, {.on = scheduler.io_lane()}, [] { return read_file(); })
//                             .then([](Bytes bytes) { return parse(bytes); });
//     ...
//     if (mesh.is_ready()) show(mesh.get().value());
//
// A task fails by throwing or by returning a Result that holds an error. Its continuations are then
// skipped, and the failure reaches whoever gets the last of them.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/core/result.hpp"
#include "throng/tasks/detail/future_state.hpp"
#include "throng/tasks/detail/when_all_state.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng {

/// A task that takes one as its last parameter can ask whether its future has been cancelled.
class CancelToken {
public:
    explicit CancelToken(const std::atomic<bool>& flag) : flag_(&flag) {}
    [[nodiscard]] bool is_cancelled() const { return flag_->load(std::memory_order_relaxed); }

private:
    const std::atomic<bool>* flag_;
};

template <class T>
class Future;

namespace detail {

template <class F, class... Args>
decltype(auto) call_with_token(F& work, CancelToken token, Args&&... args) {
    if constexpr (std::is_invocable_v<F&, Args...>) {
        return work(std::forward<Args>(args)...);
    } else {
        return work(std::forward<Args>(args)..., token);
    }
}

/// Calls `work` with the value of a success.
template <class F, class T>
decltype(auto) call_with_value(F& work, CancelToken token, Result<T>&& input) {
    if constexpr (std::is_void_v<T>) {
        return call_with_token(work, token);
    } else {
        return call_with_token(work, token, std::move(*input));
    }
}

template <class F, class T = void>
using ValueAfter = ValueOf<decltype(call_with_value(std::declval<F&>(), std::declval<CancelToken>(),
                                                    std::declval<Result<T>>()))>;

struct FutureAccess {
    template <class T>
    static FutureState& state(const Future<T>& future) {
        return future.state();
    }

    template <class T>
    static FutureHandle take(Future<T>& future) {
        static_cast<void>(future.state());
        return std::move(future.state_);
    }
};

}  // namespace detail

/// The right to a task's result. One thread at a time may use it. Dropping it lets the task run on,
/// and sends an exception to `Scheduler::end_frame`.
template <class T = void>
class Future {
public:
    Future() = default;
    explicit Future(detail::FutureState& state) : state_(&state) {}

    /// False if it is empty: default-made, moved from, or used up by `get` or `then`. Any other
    /// call on an empty future aborts.
    explicit operator bool() const { return state_ != nullptr; }

    /// Whether `get` would return at once.
    [[nodiscard]] bool is_ready() const { return state().end().is_done(); }
    void wait() const { state().wait(); }

    /// Waits, and gives the value, the task's error, or `ErrorCode::cancelled`. Rethrows what the
    /// task threw.
    Result<T> get() {
        wait();
        const detail::FutureHandle used = std::move(state_);
        return used->take<T>();
    }

    /// Skips this task and those that it continues, unless they have started. One that has runs to
    /// its end, so wait before destroying what it uses.
    void cancel() const { state().cancel_chain(); }

    /// Runs `work(value)`, or `work()` for `Future<>`, after this task has succeeded.
    template <class F>
    Future<detail::ValueAfter<F, T>> then(const TaskOptions& options, F work) && {
        using Next = detail::ValueAfter<F, T>;
        detail::FutureState& next = detail::make_call<Next>(
            state().runtime(), options, [work = std::move(work)](auto& self) mutable {
                Result<T> input = self.antecedent().template take<T>();
                if (!input) {
                    self.outcome().emplace(input.error());
                    return;
                }
                detail::store(self.outcome(), [&]() -> decltype(auto) {
                    return detail::call_with_value(work, CancelToken(self.cancelled()),
                                                   std::move(input));
                });
            });
        next.launch_after(*state_.release());
        return Future<Next>(next);
    }

    /// The same, at this task's priority and on any thread.
    template <class F>
    Future<detail::ValueAfter<F, T>> then(F work) && {
        return std::move(*this).then({.priority = state().priority()}, std::move(work));
    }

private:
    friend struct detail::FutureAccess;

    [[nodiscard]] detail::FutureState& state() const {
        if (!state_) detail::misuse("this Future is empty: it has been moved from or used up");
        return *state_;
    }

    detail::FutureHandle state_;
};

/// Queues `work()` or `work(CancelToken)`. The callable and its result are kept in a pooled block.
template <class F>
Future<detail::ValueAfter<F>> spawn(Scheduler& scheduler, const TaskOptions& options, F work) {
    using T = detail::ValueAfter<F>;
    detail::FutureState& state = detail::make_call<T>(
        detail::runtime_of(scheduler), options, [work = std::move(work)](auto& self) mutable {
            detail::store(self.outcome(), [&]() -> decltype(auto) {
                return detail::call_with_token(work, CancelToken(self.cancelled()));
            });
        });
    state.launch();
    return Future<T>(state);
}

template <class F>
Future<detail::ValueAfter<F>> spawn(Scheduler& scheduler, F work) {
    return spawn(scheduler, {}, std::move(work));
}

namespace detail {

template <class T>
using AllOf = std::conditional_t<std::is_void_v<T>, void, std::vector<T>>;

template <class T>
class AllState final : public WhenAllState {
public:
    AllState(Runtime& runtime, std::vector<Future<T>>& futures) : WhenAllState(runtime, &outcome_) {
        inputs().reserve(futures.size());
        for (Future<T>& future : futures) inputs().push_back(FutureAccess::take(future));
    }

private:
    Result<AllOf<T>> values() {
        std::conditional_t<std::is_void_v<T>, Result<>, std::vector<T>> all;
        for (const FutureHandle& input : inputs()) {
            // NOLINTNEXTLINE(misc-const-correctness): it is moved from unless T is void.
            Result<T> result = input->template take<T>();
            if (!result) return result.error();
            if constexpr (!std::is_void_v<T>) all.push_back(std::move(*result));
        }
        return all;
    }

    void gather() override { outcome_.emplace(values()); }
    void destroy() override { destroy_pooled(runtime(), *this); }

    Outcome<AllOf<T>> outcome_;
};

}  // namespace detail

/// Is ready when all of `futures` are: with their values in order, or with the first failure in
/// that order. Cancelling it cancels them.
template <class T>
Future<detail::AllOf<T>> when_all(Scheduler& scheduler, std::vector<Future<T>> futures) {
    detail::Runtime& runtime = detail::runtime_of(scheduler);
    auto& state = detail::make_pooled<detail::AllState<T>>(runtime, runtime, futures);
    state.launch();
    return Future<detail::AllOf<T>>(state);
}

}  // namespace throng
