// A value that changes by the functions that are sent to it, one at a time and in the order sent.
//
//     state::Agent<Troll> troll(store, {.health = 30});
//     troll.send([](Troll& t) { t.health -= 5; }).value();
//     troll.send({.blocking = true}, [](Troll& t) { t.taunts = read_file("taunts"); }).value();
//     troll.await(1s).value();
//
// An action edits a copy through a `T&`, or takes the value and returns the next. Then the outcome
// is validated and published, the watches are called, and the sends that were made meanwhile on
// that thread go out. An action fails by throwing, by returning a Result with an error, or by being
// refused by the validator. The value then stays, and its sends are dropped.
#pragma once

#include <memory>
#include <optional>

#include "throng/state/transaction.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::state {

struct SendOptions {
    /// Runs on the scheduler's I/O lane, in its place in the order. A transaction on the agent
    /// waits for it; `send_after` avoids that.
    bool blocking = false;
    /// In a stepped store: who sends, such as an entity's id. Lower goes first. The order is the
    /// same at any thread count if no two threads use one number at once.
    std::uint64_t from = 0;
};

enum class ErrorMode : std::uint8_t {
    fail,   ///< The agent stops, keeps its queue and refuses sends, until `restart`.
    go_on,  ///< It goes on with the next action.
};

enum class Backlog : std::uint8_t { keep, clear };

namespace detail {

template <class T, class... Args>
T& make_action(Scheduler& pool, Args&&... args) {
    const auto undo = [&](void* block) { pool.deallocate(block, sizeof(T), alignof(T)); };
    std::unique_ptr<void, decltype(undo)> block(pool.allocate(sizeof(T), alignof(T)), undo);
    T* action = ::new (block.get()) T(std::forward<Args>(args)...);
    static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value): `action` has it.
    return *action;
}

template <class T>
void destroy_action(Scheduler& pool, T& action) {
    action.~T();
    pool.deallocate(&action, sizeof(T), alignof(T));
}

class Action {
public:
    /// Runs first, while transactions may still change the agent.
    virtual Result<> prepare() { return {}; }
    virtual Result<> run(Commit& commit, Cell& cell) = 0;
    virtual void destroy(Scheduler& pool) noexcept = 0;

    Action* next = nullptr;
    const void* earlier = nullptr;  ///< Probably some way along `next`. Only to prefetch.
    Handle target;                  ///< Only while it is held back, for a commit or a step.
    std::uint64_t sequence = 0;
    bool is_blocking = false;
    bool is_reply = false;   ///< An action of a step has sent it.
    bool is_marker = false;  ///< It stands for a thread in `await`.

protected:
    ~Action() = default;
};

template <class T, class F>
Result<> change_in(Commit& commit, Cell& cell, F& change) {
    return apply_change(
        change, value_of<T>(read(commit, cell)),
        [&](Construct construct) -> Version& { return add_draft(commit, cell, construct); });
}

template <class T, class F>
class PlainAction final : public Action {
public:
    explicit PlainAction(F&& change) : change_(std::move(change)) {}

    Result<> run(Commit& commit, Cell& cell) override {
        return change_in<T>(commit, cell, change_);
    }
    void destroy(Scheduler& pool) noexcept override { destroy_action(pool, *this); }

private:
    [[no_unique_address]] F change_;
};

template <class T, class Work, class F>
class SlowAction final : public Action {
public:
    SlowAction(Work&& work, F&& change) : work_(std::move(work)), change_(std::move(change)) {}

    Result<> prepare() override {
        const auto& found = found_.emplace(call(work_));
        return found ? Result<>() : found.error();
    }
    Result<> run(Commit& commit, Cell& cell) override {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `prepare` has succeeded.
        auto change = [&](T& value) { return change_(value, std::move(**found_)); };
        static_assert(edits<decltype(change), T>, "this function edits the value through a T&");
        return change_in<T>(commit, cell, change);
    }
    void destroy(Scheduler& pool) noexcept override { destroy_action(pool, *this); }

private:
    Work work_;
    F change_;
    std::optional<typename ResultFor<std::invoke_result_t<Work&>>::Type> found_;
};

using Handler = throng::detail::Function<void(const Error&)>;

Scheduler& pool_of(const Cell& agent);
Result<> send(Cell& agent, const SendOptions& options, Action& action);
Result<> await(Cell& agent, Duration timeout);
void set_error_mode(Cell& agent, ErrorMode mode, std::optional<Handler> handler);
std::optional<Error> error_of(Cell& agent);
Result<> restart(Cell& agent, Backlog backlog, Construct construct);

}  // namespace detail

/// While idle it takes no thread and no task. A busy one gives way to others after 256 actions.
template <class T>
class Agent : public Coordinated<T> {
public:
    Agent() = default;
    /// The store must have a scheduler.
    Agent(Store& store, T value) : Coordinated<T>(store, std::move(value), true) {}

    /// Never waits. Fails with `ErrorCode::failed` if the agent has. Inside an action or a
    /// transaction it always succeeds, and a failed agent queues it.
    template <class F>
    Result<> send(const SendOptions& options, F action) const {
        return post<detail::PlainAction<T, F>>(options, std::move(action));
    }
    template <class F>
    Result<> send(F action) const {
        return send({}, std::move(action));
    }

    /// In its turn, runs `work()` on the I/O lane, and then the action `apply(T&, found)` with what
    /// that returns. Later actions wait for both, but transactions only for the second.
    template <class Work, class F>
    Result<> send_after(Work work, F apply, std::uint64_t from = 0) const {
        return post<detail::SlowAction<T, Work, F>>({true, from}, std::move(work),
                                                    std::move(apply));
    }

    /// Waits until all that the caller has sent to it so far has run. Fails with
    /// `ErrorCode::timeout` after that long in real time, and with `ErrorCode::failed` once the
    /// agent has failed and its handler has run. It is refused inside an action, a handler or a
    /// transaction, and in a stepped store.
    Result<> await(Duration timeout) const { return detail::await(this->cell(), timeout); }

    /// The mode is `fail` until this is called. `handler(const Error&)` runs after each failure,
    /// and may send, transact and restart. What it throws is dropped.
    template <class F>
    void on_error(ErrorMode mode, F handler) const {
        detail::set_error_mode(
            this->cell(), mode,
            detail::Handler(detail::memory_of(this->cell()), std::move(handler)));
    }
    void on_error(ErrorMode mode) const {
        detail::set_error_mode(this->cell(), mode, std::nullopt);
    }

    /// Why it has stopped, if it has. For an exception, the message is its `what()`.
    [[nodiscard]] std::optional<Error> error() const { return detail::error_of(this->cell()); }

    /// Gives a failed agent a value, which must pass the validator, and has it go on. It calls no
    /// watch.
    Result<> restart(T value, Backlog backlog = Backlog::keep) const {
        return detail::restart(this->cell(), backlog,
                               detail::constructing<T>([&] { return std::move(value); }));
    }

private:
    template <class Action, class... Parts>
    Result<> post(const SendOptions& options, Parts&&... parts) const {
        detail::Cell& agent = this->cell();
        return detail::send(
            agent, options,
            detail::make_action<Action>(detail::pool_of(agent), std::forward<Parts>(parts)...));
    }
};

}  // namespace throng::state
