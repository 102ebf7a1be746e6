// How a function that a user gives changes a value, and how it fails.
#pragma once

#include <new>
#include <type_traits>

#include "throng/core/function_ref.hpp"
#include "throng/core/result.hpp"
#include "throng/state/detail/cell.hpp"

namespace throng::state::detail {

/// Builds a version in the block that it is given.
using Construct = FunctionRef<Version&(void* block)>;

template <class T, class Make>
auto constructing(Make make) {
    return [make](void* block) mutable -> Version& {
        return *::new (block) Boxed<T>(std::in_place, make);
    };
}

template <class T>
struct ResultFor {
    using Type = Result<T>;
    using Value = T;
};

template <class T>
struct ResultFor<Result<T>> : ResultFor<T> {};

/// Calls `function`, whatever of nothing, a value or a Result it returns.
template <class F, class... Args>
typename ResultFor<std::invoke_result_t<F&, Args...>>::Type call(F& function, Args&&... args) {
    if constexpr (std::is_void_v<std::invoke_result_t<F&, Args...>>) {
        function(std::forward<Args>(args)...);
        return {};
    } else {
        return function(std::forward<Args>(args)...);
    }
}

/// Whether `F` edits a T in place, and does not return the next one.
template <class F, class T>
inline constexpr bool edits =
    std::is_void_v<typename ResultFor<std::invoke_result_t<F&, T&>>::Value>;

/// Has `change` work out what follows `current`, and passes a way to construct that to `keep`,
/// which returns the version.
template <class T, class F, class Keep>
Result<> apply_change(F& change, const T& current, Keep keep) {
    if constexpr (edits<F, T>) {
        return call(change, value_of<T>(keep(constructing<T>([&] { return current; }))));
    } else if constexpr (!std::is_invocable_v<F&, const T&>) {
        auto on_a_copy = [&](T copy) { return change(copy); };
        return apply_change(on_a_copy, current, keep);
    } else if constexpr (std::is_same_v<std::invoke_result_t<F&, const T&>, Result<T>>) {
        Result<T> next = change(current);
        if (!next) return next.error();
        keep(constructing<T>([&] { return std::move(*next); }));
        return {};
    } else {
        keep(constructing<T>([&]() -> T { return change(current); }));
        return {};
    }
}

}  // namespace throng::state::detail
