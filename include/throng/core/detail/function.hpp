// An owned callable that may be move-only, in a memory resource.
#pragma once

#include <type_traits>
#include <utility>

#include "throng/core/detail/memory.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::detail {

template <class Signature>
class Function;

template <class R, class... Args>
class Function<R(Args...)> {
public:
    template <class F>
    Function(Memory* memory, F callable)
        : Function(make_owned<Box<F>>(memory, std::move(callable))) {}

    R operator()(Args... args) const { return call_(std::forward<Args>(args)...); }

private:
    template <class F>
    struct Box {
        explicit Box(F&& from) : callable(std::move(from)) {}
        F callable;
    };

    struct Free {
        Memory* memory;
        void (*destroy)(Memory*, void*);
        void operator()(void* box) const { destroy(memory, box); }
    };

    template <class F>
    explicit Function(Owned<Box<F>> box)
        : call_(box->callable), box_(nullptr, {box.get_deleter().memory, &destroy<Box<F>>}) {
        box_.reset(box.release());
    }

    template <class T>
    static void destroy(Memory* memory, void* box) {
        Destroy<T>{memory}(static_cast<T*>(box));
    }

    FunctionRef<R(Args...)> call_;
    std::unique_ptr<void, Free> box_;
};

}  // namespace throng::detail
