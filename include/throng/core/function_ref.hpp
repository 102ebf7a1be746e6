// A borrowed callable, for parameters: two pointers, no allocation. The callable must outlive it.
#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace throng {

template <class Signature>
class FunctionRef;

namespace detail {
/// A number that is the same for all callables of one type.
struct CallableType {
    template <class Signature>
    static std::uintptr_t of(FunctionRef<Signature> callable) {
        return reinterpret_cast<std::uintptr_t>(callable.call_);
    }
};
}  // namespace detail

template <class R, class... Args>
class FunctionRef<R(Args...)> {
public:
    template <class F>
        requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> &&
                 std::is_object_v<std::remove_reference_t<F>> &&
                 std::is_invocable_r_v<R, F&, Args...>)
    FunctionRef(F&& callable)
        : object_(const_cast<std::remove_cvref_t<F>*>(std::addressof(callable))),
          call_([](void* object, Args... args) -> R {
              auto& target = *static_cast<std::remove_reference_t<F>*>(object);
              return static_cast<R>(target(std::forward<Args>(args)...));
          }) {}

    R operator()(Args... args) const { return call_(object_, std::forward<Args>(args)...); }

private:
    friend struct detail::CallableType;

    void* object_;
    R (*call_)(void*, Args...);
};

}  // namespace throng
