// A future that code outside the scheduler completes: a callback of the system, a GPU fence.
//
//     Promise<Pixels> readback(scheduler);
//     Future<> saved = readback.future().then({.on = scheduler.io_lane()}, write_png);
//     gpu.on_finished([readback = std::move(readback)](Pixels pixels) { readback.set(pixels); });
#pragma once

#include <optional>
#include <utility>

#include "throng/tasks/mailbox.hpp"

namespace throng {

/// If it is destroyed without being set, its future fails with `ErrorCode::cancelled`.
template <class T = void>
class Promise {
public:
    explicit Promise(Scheduler& scheduler)
        : slot_(std::in_place, scheduler),
          future_(start(scheduler, {.name = "promise", .length = Length::tiny},
                        [slot = *slot_] { return await_result(slot); })) {}
    Promise(Promise&& other) noexcept
        : slot_(std::exchange(other.slot_, std::nullopt)), future_(std::move(other.future_)) {}
    Promise& operator=(Promise&& other) noexcept {
        std::swap(slot_, other.slot_);
        std::swap(future_, other.future_);
        return *this;
    }
    ~Promise() {
        if (slot_) slot_->close();
    }

    /// Empty from the second call on.
    [[nodiscard]] Future<T> future() { return std::move(future_); }

    /// Gives the future a value or an error; `set({})` for a `Promise<>`. Any thread may call it,
    /// and only the first call counts.
    void set(Result<T> result) const {
        if (!slot_) detail::misuse("this Promise is empty: it has been moved from");
        slot_->send(std::move(result));
        slot_->close();
    }

private:
    static Coroutine<Result<T>> await_result(Mailbox<Result<T>> slot) {
        std::optional<Result<T>> result = co_await slot.receive();
        if (!result) result.emplace(Error{ErrorCode::cancelled, "the promise was dropped unset"});
        co_return std::move(*result);
    }

    std::optional<Mailbox<Result<T>>> slot_;
    Future<T> future_;
};

}  // namespace throng
