// A C++ coroutine as a program.
//
//     Action guard(Self& self) {
//         for (int round = 0; round < 3; ++round) {
//             const Reply walked = co_await self.call("walk_to", 12, 3);
//             if (!walked.succeeded()) co_return false;
//             co_await self.wait(60);
//         }
//         co_return true;
//     }
//     const auto program = make_program("guard", guard);
//
// It is paused only where it awaits, and destroyed there if it is stopped. To be loaded from a save
// it must learn and change everything through `self`: see program.hpp.
//
// g++ before 12.3 miscompiles a coroutine that has no local variable and awaits in the condition of
// an `if` or a loop. Put the result in a variable.
#pragma once

#include <array>
#include <coroutine>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "throng/minds/program.hpp"

namespace throng::minds {

class ActionProcess;

/// An action's way to the world. Await what each call gives at once, in the same expression.
class Self {
    struct Pause {
        [[nodiscard]] bool await_ready() const noexcept { return goes_on; }
        void await_suspend(std::coroutine_handle<> action) const noexcept {
            self->paused_ = action;
        }
        void await_resume() const noexcept {}

        Self* self;
        bool goes_on;
    };
    struct Answer : Pause {
        Reply await_resume() const { return self->reply_; }
    };

public:
    [[nodiscard]] Who who() const { return slice_->who(); }
    Random& random() { return slice_->random(); }

    /// Gives the `Reply`. A refusal ends the action with a fault. It pauses if the turn is over.
    template <class... Arguments>
    [[nodiscard]] Answer call(std::string_view function, const Arguments&... arguments) {
        const std::array<Value, sizeof...(Arguments)> values{Value(arguments)...};
        return {{this, make_call(function, values)}};
    }
    [[nodiscard]] Pause wait(Tick ticks);
    /// Charges for work that has been done, and pauses if the turn is over.
    [[nodiscard]] Pause spend(Work work, std::string_view piece = {});

private:
    friend class Action;
    friend class ActionProcess;
    explicit Self(std::pmr::memory_resource* memory) : memory_(memory) {}

    bool make_call(std::string_view function, std::span<const Value> arguments);
    void take(const Reply& reply);

    std::pmr::memory_resource* memory_;
    Slice* slice_ = nullptr;
    std::coroutine_handle<> paused_{};
    std::size_t called_ = 0;
    bool awaits_reply_ = false;
    Reply reply_{};
};

/// Ends with `co_return true` or `false`. It may await another action, which gives that.
class [[nodiscard]] Action {
    struct Any {
        Any() = default;
        template <class T>
        Any(const T& /*argument*/) {}
    };

public:
    class Promise {
        struct Return : std::suspend_always {
            std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> done) noexcept {
                return done.promise().caller_;
            }
        };

    public:
        // A frame comes from the runner's memory if `Self` is the first of up to four parameters.
        static void* operator new(std::size_t size, Self& self, Any = {}, Any = {}, Any = {});
        static void* operator new(std::size_t size, Any object, Self& self, Any = {}, Any = {},
                                  Any = {});
        static void* operator new(std::size_t size);
        static void operator delete(void* frame);

        Action get_return_object() {
            return Action(std::coroutine_handle<Promise>::from_promise(*this));
        }
        std::suspend_always initial_suspend() noexcept { return {}; }
        Return final_suspend() noexcept { return {}; }
        void return_value(bool succeeded) { succeeded_ = succeeded; }
        void unhandled_exception() { exception_ = std::current_exception(); }

    private:
        friend class Action;

        std::coroutine_handle<> caller_ = std::noop_coroutine();
        std::exception_ptr exception_;
        bool succeeded_ = false;
    };
    using promise_type = Promise;

    Action(Action&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    Action& operator=(Action&&) = delete;
    ~Action() {
        if (frame_) frame_.destroy();
    }

    [[nodiscard]] bool await_ready() const noexcept { return false; }
    [[nodiscard]] std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) const {
        frame_.promise().caller_ = caller;
        return frame_;
    }
    /// Passes on what it has thrown. Out of the outermost action, that is a fault.
    bool await_resume() const;

private:
    friend class ActionProcess;
    explicit Action(std::coroutine_handle<Promise> frame) : frame_(frame) {}

    std::coroutine_handle<Promise> frame_;
};

/// Raise `version` when the code changes, so that older saves start it anew.
std::shared_ptr<const Program> make_program(std::string_view name,
                                            std::function<Action(Self&)> action,
                                            std::uint64_t version = 0);

}  // namespace throng::minds
