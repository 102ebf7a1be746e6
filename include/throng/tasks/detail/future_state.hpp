// The shared state behind a Future, for each way of making one.
#pragma once

#include <atomic>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/core/result.hpp"
#include "throng/tasks/detail/task.hpp"

namespace throng::detail {

/// The value of a future whose task returns `R`. A task's own `Result` is not wrapped in another.
template <class R>
struct Unwrap {
    using Type = R;
};
template <class T>
struct Unwrap<Result<T>> {
    using Type = T;
};
template <class R>
    requires requires { typename R::promise_type; }
struct Unwrap<R> {
    static_assert(sizeof(R) == 0, "a coroutine is run by `start` or `co_await`, not by `spawn`");
};
template <class R>
using ValueOf = typename Unwrap<std::remove_cvref_t<R>>::Type;

template <class T>
using Outcome = std::optional<Result<T>>;

template <class T, class F>
void store(Outcome<T>& outcome, F&& produce) {
    if constexpr (std::is_void_v<std::invoke_result_t<F>>) {
        produce();
        outcome.emplace();
    } else {
        outcome.emplace(produce());
    }
}

/// Its consumer, a Future or a continuation, lets go of it only when it is done, or else leaves it
/// to free itself then. So a state outlasts the decrement that ends its task.
///
/// A future and its continuations form a chain, which is cancelled as one through its head.
class FutureState : public Task, public JoinWatcher {
public:
    FutureState(const FutureState&) = delete;
    FutureState& operator=(const FutureState&) = delete;

    /// Queues the task, or ends it at once if the scheduler takes no more.
    void launch();
    /// The same, when `antecedent` is done. Becomes its consumer.
    void launch_after(FutureState& antecedent);

    void wait();
    [[nodiscard]] Priority priority() const { return priority_; }
    void cancel_chain() { head_->cancel(); }
    [[nodiscard]] const std::atomic<bool>& cancelled() const { return head_->cancelled_; }
    [[nodiscard]] Runtime& runtime() const { return *runtime_; }
    [[nodiscard]] JoinCounter& end() { return end_; }

    /// The consumer's last call.
    void abandon();
    /// Keeps it in memory for another than its consumer.
    void hold() { holders_.fetch_add(1, std::memory_order_relaxed); }
    void release();
    void forget_exception() { error_ = nullptr; }

    /// Once it is done: throws its exception, or gives its result.
    template <class T>
    Result<T> take() {
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
        Outcome<T>& outcome = *static_cast<Outcome<T>*>(outcome_);
        if (!outcome) return why_not_run();
        return std::move(*outcome);
    }

    /// For tracing: this task could not have gone on before `done` was.
    void follow(const JoinCounter& done) {
        if (const TraceTime end = done.path_time.load(std::memory_order_relaxed); end > path_time)
            path_time = end;
    }

protected:
    /// `outcome` is the derived class's `Outcome<T>`.
    FutureState(Runtime& runtime, const TaskOptions& options, void* outcome);
    ~FutureState() = default;

    /// Counts it among the scheduler's unfinished work, or else ends it and returns false.
    bool admit();
    void admit_regardless();
    /// The last step of `run`.
    FollowUp conclude();

    virtual void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    /// For `when_all`: an input that is not done, which the caller must `release`, or null.
    virtual FutureState* hold_unfinished_input() { return nullptr; }
    /// Destroys the callable, so that what it captured is gone when a waiter goes on.
    virtual void drop_work() = 0;
    virtual void destroy() = 0;
    void notify(JoinCounter& ended) override;

    [[nodiscard]] bool is_cancelled() const { return cancelled().load(std::memory_order_relaxed); }
    [[nodiscard]] FutureState& antecedent() const { return *antecedent_; }
    void fail(std::exception_ptr error) { error_ = std::move(error); }

private:
    enum class Refusal : std::uint8_t { none, full, closed };

    [[nodiscard]] Error why_not_run() const;
    void release_abandoned();

    JoinCounter end_;
    Runtime* runtime_;
    void* outcome_;
    FutureState* head_ = this;
    FutureState* antecedent_ = nullptr;
    std::exception_ptr error_;
    /// The consumer, and for a head each later link. A decrement releases to the one that frees it.
    std::atomic<std::uint32_t> holders_{1};
    /// Relaxed: it guards no data.
    std::atomic<bool> cancelled_{false};
    Refusal refusal_ = Refusal::none;
    Priority priority_;  ///< For the consumer, which may not read the task's own placement.
};

/// `F` is called with the state, and fills in its outcome.
template <class T, class F>
class CallState final : public FutureState {
public:
    CallState(Runtime& runtime, const TaskOptions& options, F&& work)
        : FutureState(runtime, options, &outcome_), work_(std::move(work)) {}

    FollowUp run(Runtime& /*runtime*/, bool refused) override {
        if (!refused && work_ && !is_cancelled()) fail(guarded([&] { (*work_)(*this); }));
        return conclude();
    }

    using FutureState::antecedent;
    Outcome<T>& outcome() { return outcome_; }

private:
    void drop_work() override { work_.reset(); }
    void destroy() override { destroy_pooled(runtime(), *this); }

    std::optional<F> work_;
    Outcome<T> outcome_;
};

template <class T, class F>
FutureState& make_call(Runtime& runtime, const TaskOptions& options, F work) {
    return make_pooled<CallState<T, F>>(runtime, runtime, options, std::move(work));
}

struct Abandon {
    void operator()(FutureState* state) const { state->abandon(); }
};
using FutureHandle = std::unique_ptr<FutureState, Abandon>;

}  // namespace throng::detail
