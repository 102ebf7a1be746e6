// Tasks that pause, written as straight-line code.
//
//     Coroutine<> patrol(Scheduler& scheduler, Guard& guard) {
//         while (true) {
//             const Result<Path> path = co_await spawn(scheduler, [&] { return plan(guard); });
//             while (guard.step_along(*path)) co_await next_frame();
//             co_await sleep_for(2s);
//         }
//     }
//     Routine<> routine = start(scheduler, patrol(scheduler, guard));
//     routine.pause();
//
// A coroutine can await another Coroutine, a Future, a TaskGroup, `Mailbox::receive`,
// `FrameBudget::spend` and the functions below. While it waits it holds no thread. After any await
// it may be on another thread of its Place, so hold no lock and no thread-local across one.
//
// g++ before 13 miscopies a lambda that captures an object with a destructor by value, if it is
// written inside a `co_await` expression. Name the future first, and await it on the next line.
#pragma once

#include <concepts>
#include <coroutine>
#include <cstddef>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/tasks/detail/waits.hpp"
#include "throng/tasks/future.hpp"

namespace throng {

template <class T>
class Coroutine;

namespace detail {

template <class T>
class CallWait;

struct PromiseBase {
    struct Return : std::suspend_always {
        template <class P>
        void await_suspend(std::coroutine_handle<P> coroutine) const noexcept {
            coroutine.promise().routine->go_to(coroutine.promise().caller);
        }
    };

    // NOLINTNEXTLINE(misc-new-delete-overloads): the sized delete below is its partner.
    static void* operator new(std::size_t size) { return allocate_frame(size); }
    static void operator delete(void* frame, std::size_t size) { deallocate_frame(frame, size); }

    [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
    [[nodiscard]] Return final_suspend() const noexcept { return {}; }
    void unhandled_exception() noexcept { error = std::current_exception(); }

    // Nothing else can be awaited, because only the routine may resume its coroutines.
    template <std::derived_from<Wait> W>
    W await_transform(W wait) const {
        return wait;
    }
    template <class T>
    CallWait<T> await_transform(Coroutine<T> callee) const {
        return CallWait<T>(std::move(callee));
    }
    template <class T>
    FutureWait<T> await_transform(Future<T>&& future) const {
        return FutureWait<T>(std::move(future));
    }
    template <class T>
    FutureWait<T> await_transform(Future<T>& future) const {
        return FutureWait<T>(std::move(future));
    }
    GroupWait await_transform(TaskGroup& group) const { return GroupWait(group); }

    RoutineState* routine = nullptr;
    std::coroutine_handle<> caller;
    std::exception_ptr error;
};

template <class T>
struct CoroutinePromise : PromiseBase {
    Coroutine<T> get_return_object() { return Coroutine<T>(*this); }
    void return_value(T result) { value.emplace(std::move(result)); }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it has returned, since it did not throw.
    T take() { return std::move(*value); }

    std::optional<T> value;
};

template <>
struct CoroutinePromise<void> : PromiseBase {
    Coroutine<void> get_return_object();
    void return_void() const {}
    void take() const {}
};

}  // namespace detail

/// The return type of a coroutine. It does nothing until it is started or awaited. Awaiting it
/// gives its value, or throws what it threw.
template <class T = void>
class [[nodiscard]] Coroutine {
public:
    using promise_type = detail::CoroutinePromise<T>;

    explicit Coroutine(promise_type& promise) : handle_(Handle::from_promise(promise)) {}
    Coroutine(Coroutine&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Coroutine& operator=(Coroutine&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Coroutine() {
        if (handle_) handle_.destroy();
    }

private:
    friend class detail::CallWait<T>;
    using Handle = std::coroutine_handle<promise_type>;

    Handle handle_;
};

namespace detail {

inline Coroutine<> CoroutinePromise<void>::get_return_object() {
    return Coroutine<>(*this);
}

/// A call goes through the routine's loop, so the stack stays flat without the compiler's help.
template <class T>
class CallWait : public std::suspend_always {
public:
    explicit CallWait(Coroutine<T>&& callee) : callee_(std::move(callee)) {}

    void enter(RoutineState& routine, std::coroutine_handle<> caller) {
        if (!callee_.handle_) misuse("this Coroutine is empty: it has been moved from");
        callee_.handle_.promise().routine = &routine;
        callee_.handle_.promise().caller = caller;
        routine.go_to(callee_.handle_);
    }

    template <class P>
    void await_suspend(std::coroutine_handle<P> caller) {
        enter(*caller.promise().routine, caller);
    }

    T await_resume() {
        auto& promise = callee_.handle_.promise();
        if (promise.error) std::rethrow_exception(promise.error);
        return promise.take();
    }

private:
    Coroutine<T> callee_;
};

template <class C>
struct CoroutineValue {};
template <class T>
struct CoroutineValue<Coroutine<T>> {
    using Type = T;
};

/// What the coroutine that `F` makes returns.
template <class F>
using MadeBy = typename CoroutineValue<std::invoke_result_t<F&>>::Type;

template <class F>
class RoutineOf final : public RoutineState {
public:
    RoutineOf(Runtime& runtime, const TaskOptions& options, F&& make)
        : RoutineState(runtime, options, &outcome_), make_(std::move(make)) {}

private:
    // NOLINTBEGIN(bugprone-unchecked-optional-access): RoutineState calls these in this order.
    void begin() override {
        fail(guarded([&] { call_.emplace((*make_)()).enter(*this, nullptr); }));
    }
    void collect() override {
        if (call_) fail(guarded([&] { store(outcome_, [&] { return call_->await_resume(); }); }));
    }
    // NOLINTEND(bugprone-unchecked-optional-access)
    void drop_work() override {
        call_.reset();
        make_.reset();
    }
    void destroy() override { destroy_pooled(runtime(), *this); }

    std::optional<F> make_;
    std::optional<CallWait<MadeBy<F>>> call_;
    Outcome<ValueOf<MadeBy<F>>> outcome_;
};

}  // namespace detail

/// A running coroutine. Each of these calls returns at once, and takes effect at the await that the
/// coroutine is in or comes to next. Any number of threads may make them. Dropping a Routine lets
/// it run on, so stop it and wait before destroying what it uses.
template <class T = void>
class Routine : public Future<T> {
public:
    Routine() = default;
    explicit Routine(detail::RoutineState& state) : Future<T>(state) {}

    /// Its timers run on meanwhile, and its messages stay in their mailbox.
    void pause() const { state().set_paused(true); }
    void resume() const { state().set_paused(false); }

    /// The same as `cancel`. Destroys the coroutine's variables, on its own Place, and gives
    /// `ErrorCode::cancelled`. Tasks that it is awaiting are cancelled, and waited for first.
    void stop() const { this->cancel(); }

private:
    [[nodiscard]] detail::RoutineState& state() const {
        return static_cast<detail::RoutineState&>(detail::FutureAccess::state(*this));
    }
};

/// Runs the coroutine that `make()` returns, and keeps `make` until it ends, so a lambda that is a
/// coroutine may use its captures. The coroutine's frame is pooled.
template <class F>
Routine<detail::ValueOf<detail::MadeBy<F>>> start(Scheduler& scheduler, const TaskOptions& options,
                                                  F make) {
    detail::Runtime& runtime = detail::runtime_of(scheduler);
    auto& state =
        detail::make_pooled<detail::RoutineOf<F>>(runtime, runtime, options, std::move(make));
    state.launch();
    return Routine<detail::ValueOf<detail::MadeBy<F>>>(state);
}

/// Runs a coroutine that has been made already. If that was outside any task, its frame came from
/// the default memory resource.
template <class T>
Routine<detail::ValueOf<T>> start(Scheduler& scheduler, const TaskOptions& options,
                                  Coroutine<T> coroutine) {
    return start(scheduler, options,
                 [made = std::move(coroutine)]() mutable { return std::move(made); });
}

template <class Work>
auto start(Scheduler& scheduler, Work work) {
    return start(scheduler, {}, std::move(work));
}

/// Goes on after the next `Scheduler::end_frame`.
[[nodiscard]] inline detail::FrameWait next_frame() {
    return {};
}

/// Goes on when the scheduler's clock has reached the time.
[[nodiscard]] inline detail::SleepWait sleep_until(Time time) {
    return detail::SleepWait(time);
}
[[nodiscard]] inline detail::SleepWait sleep_for(Duration span) {
    return detail::SleepWait(span);
}

/// Lets other tasks go first. A routine also does this by itself after 64 awaits without a pause.
[[nodiscard]] inline detail::RequeueWait yield() {
    return detail::RequeueWait(std::nullopt);
}

/// Goes on at another place, and stays there. `Place{}` is any thread.
[[nodiscard]] inline detail::RequeueWait move_to(Place place) {
    return detail::RequeueWait(place);
}

}  // namespace throng
