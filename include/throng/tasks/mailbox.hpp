// Messages for a task that owns some state, so that the state needs no lock.
//
//     Mailbox<Order> orders(scheduler);
//     Routine<> shop = serve(orders, [&stock](Order order) { stock.fill(order); });
//     orders.send(Order{"nails", 40});  // From any thread.
//     orders.close();
//     shop.wait();  // It has handled every order.
//
// A coroutine can also `co_await orders.receive()`. Between plain threads, use the queues in core.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "throng/core/fifo.hpp"
#include "throng/tasks/coroutine.hpp"

namespace throng {

struct MailboxOptions {
    /// How many messages may wait, of all priorities together.
    std::size_t capacity = (std::numeric_limits<std::size_t>::max)();
};

enum class Delivery : std::uint8_t { sent, full, closed };

/// A handle: copies are the same mailbox, and any thread may use them. Each message goes to one
/// receiver. Higher priorities come first, and within one, messages keep the order of their `send`.
template <class T>
class Mailbox {
    struct Shared;
    class Receive;

public:
    explicit Mailbox(Scheduler& scheduler, const MailboxOptions& options = {})
        : shared_(std::allocate_shared<Shared>(
              std::pmr::polymorphic_allocator<>(detail::memory_of(detail::runtime_of(scheduler))),
              scheduler, options)) {}

    /// Never waits. A message that is not sent is not moved from.
    Delivery send(T&& message, Priority priority = Priority::normal) const {
        std::unique_lock lock(shared_->mutex);
        if (shared_->is_closed) return Delivery::closed;
        if (shared_->size >= shared_->capacity) return Delivery::full;
        shared_->levels[static_cast<std::size_t>(priority)].emplace(std::move(message));
        ++shared_->size;
        detail::wake_all(shared_->receivers, lock);
        return Delivery::sent;
    }
    Delivery send(const T& message, Priority priority = Priority::normal) const {
        return send(T(message), priority);
    }

    /// Await this for a `std::optional<T>`, which is empty once the mailbox is closed and drained.
    /// A routine that is stopped while it waits takes no message with it.
    [[nodiscard]] Receive receive() const { return Receive(shared_); }

    [[nodiscard]] std::optional<T> try_receive() const {
        std::optional<T> message;
        const std::lock_guard lock(shared_->mutex);
        shared_->take(message);
        return message;
    }

    /// Refuses further messages. Those that were sent can still be received.
    void close() const {
        std::unique_lock lock(shared_->mutex);
        shared_->is_closed = true;
        detail::wake_all(shared_->receivers, lock);
    }

    [[nodiscard]] Scheduler& scheduler() const { return *shared_->scheduler; }

private:
    struct Shared {
        Shared(Scheduler& owner, const MailboxOptions& options)
            : scheduler(&owner), capacity(options.capacity), levels{level(), level(), level()} {}

        [[nodiscard]] Fifo<T> level() const {
            return Fifo<T>(detail::memory_of(detail::runtime_of(*scheduler)));
        }

        bool take(std::optional<T>& message) {
            for (Fifo<T>& messages : levels) {
                if (messages.empty()) continue;
                message.emplace(messages.pop());
                --size;
                return true;
            }
            return false;
        }

        Scheduler* scheduler;
        std::size_t capacity;
        std::mutex mutex;
        std::array<Fifo<T>, 3> levels;
        std::size_t size = 0;
        bool is_closed = false;
        detail::WaitList receivers;
    };

    class Receive final : public detail::Wait {
    public:
        explicit Receive(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

        bool poll(detail::RoutineState& routine) override {
            const std::lock_guard lock(shared_->mutex);
            if (shared_->take(message_) || shared_->is_closed) return true;
            shared_->receivers.push_back(routine);
            return false;
        }
        bool withdraw(detail::RoutineState& routine) override {
            const std::lock_guard lock(shared_->mutex);
            return routine.leave_wait_list();
        }
        std::optional<T> await_resume() { return std::move(message_); }

    private:
        std::shared_ptr<Shared> shared_;
        std::optional<T> message_;
    };

    std::shared_ptr<Shared> shared_;
};

namespace detail {

template <class T, class F>
Coroutine<> handle_each(Mailbox<T> mailbox, F& handle) {
    while (true) {
        std::optional<T> message = co_await mailbox.receive();
        if (!message) co_return;
        if constexpr (std::is_same_v<std::invoke_result_t<F&, T>, Coroutine<>>) {
            co_await handle(std::move(*message));
        } else {
            static_assert(Procedure<F, T>, "a handler returns nothing, or a Coroutine<>");
            handle(std::move(*message));
        }
    }
}

}  // namespace detail

/// Calls `handle(message)` for one message at a time, until the mailbox is closed and drained. The
/// handler may be a `Coroutine<>`. If it throws, the routine ends with that exception, and later
/// messages stay in the mailbox.
template <class T, class F>
Routine<> serve(const Mailbox<T>& mailbox, const TaskOptions& options, F handle) {
    return start(mailbox.scheduler(), options, [mailbox, handle = std::move(handle)]() mutable {
        return detail::handle_each(mailbox, handle);
    });
}

template <class T, class F>
Routine<> serve(const Mailbox<T>& mailbox, F handle) {
    return serve(mailbox, {}, std::move(handle));
}

}  // namespace throng
