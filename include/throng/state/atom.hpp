// One value that any thread replaces at once, without a lock.
//
//     state::Atom<Settings> settings(store, {});
//     settings.swap([](Settings& s) { s.volume += 1; }).value();
//     settings.compare_and_set(seen, defaults).value();
//
// An atom takes no part in transactions: a change inside one is not rolled back with it.
#pragma once

#include <optional>

#include "throng/state/identity.hpp"

namespace throng::state {

namespace detail {

/// Keeps a new version until it is published or dropped.
using Keep = FunctionRef<Version&(Construct)>;

/// Calls `attempt` with the current version until what it keeps replaces that one, and then `done`.
/// False if an attempt keeps nothing.
Result<bool> update_atom(Cell& cell, FunctionRef<Result<>(const Version&, Keep)> attempt,
                         FunctionRef<void(const Version&)> done);

}  // namespace detail

template <class T>
class Atom : public Identity<T> {
public:
    Atom() = default;
    Atom(Store& store, T value) : Identity<T>(store, std::move(value), false) {}

    /// `change` takes the value and returns the next, or edits a copy through a `T&`. It may return
    /// a Result, and fail. It runs again if another thread was first, so it should do nothing else.
    /// Returns the new value.
    template <class F>
    Result<T> swap(
        F change) const {  // NOLINT(*-noexcept-swap, bugprone-exception-escape): no such swap.
        std::optional<T> outcome;
        const Result<bool> changed = detail::update_atom(
            this->cell(),
            [&](const detail::Version& current, detail::Keep keep) {
                return detail::apply_change(change, detail::value_of<T>(current), keep);
            },
            [&](const detail::Version& next) { outcome.emplace(detail::value_of<T>(next)); });
        if (!outcome) return changed.error();
        return std::move(*outcome);
    }

    /// False, with nothing changed, unless the value equals `expected`.
    Result<bool> compare_and_set(const T& expected, const T& desired) const {
        return set_if(desired, [&](const T& current) { return current == expected; });
    }

    Result<> set(const T& value) const {
        const Result<bool> changed = set_if(value, [](const T&) { return true; });
        return changed ? Result<>() : changed.error();
    }

private:
    template <class Test>
    Result<bool> set_if(const T& value, Test test) const {
        return detail::update_atom(
            this->cell(),
            [&](const detail::Version& current, detail::Keep keep) {
                if (test(detail::value_of<T>(current)))
                    keep(detail::constructing<T>([&] { return value; }));
                return Result<>();
            },
            [](const detail::Version&) {});
    }
};

}  // namespace throng::state
