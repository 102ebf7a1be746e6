// What atoms, refs and agents share: a value that any thread can read at any time, a validator and
// watches.
//
//     int health = hero.get();  // A copy.
//
//     state::ReadScope read(store);  // For many reads, or large values.
//     for (const auto& unit : units) draw(read(unit));
//
//     state::Instant now(store);  // For values that must agree with each other.
//     assert(now(purse) + now(chest) == 100);
//
// A value is never changed, only replaced. So reading takes no lock, and no writer waits for it.
#pragma once

#include <cstdint>
#include <utility>

#include "throng/core/detail/function.hpp"
#include "throng/state/detail/change.hpp"
#include "throng/state/store.hpp"

namespace throng::state {

enum class WatchId : std::uint64_t {};

template <class T>
class Identity;

namespace detail {

using Validator = throng::detail::Function<bool(const Version&)>;
using Watcher = throng::detail::Function<void(const Version&, const Version&)>;

Cell& make_cell(Store& store, const ValueType& type, bool is_agent, Construct construct);
Memory* memory_of(const Cell& cell);
Result<> set_validator(Cell& cell, Validator validator);
WatchId add_watch(Cell& cell, Watcher watcher);
bool remove_watch(Cell& cell, WatchId id);

struct Reservation;
struct ReadScopeAccess;

struct Access {
    template <class T>
    static Cell& cell(const Identity<T>& identity) {
        Cell* cell = identity.handle_.get();
        if (cell == nullptr) throng::detail::misuse("this atom, ref or agent is null");
        return *cell;
    }
};

}  // namespace detail

/// Reads the latest values, each in constant time and without writing to a cache line that another
/// thread writes. They stay valid until it ends, and so long it keeps in memory every value that
/// was current between its start and its last read. For one thread at a time.
class ReadScope {
public:
    explicit ReadScope(Store& store);
    ReadScope(const ReadScope&) = delete;
    ReadScope& operator=(const ReadScope&) = delete;
    ~ReadScope();

    template <class T>
    const T& operator()(const Identity<T>& identity) {
        return detail::value_of<T>(find(detail::Access::cell(identity)));
    }

protected:
    /// From here on, it sees what has been committed so far and no more.
    void freeze();

private:
    template <class T>
    friend class Identity;
    friend struct detail::ReadScopeAccess;

    explicit ReadScope(detail::Clock& store);

    const detail::Version& find(const detail::Cell& cell) {
        const detail::Version* head = cell.head.load();
        if (cell.store == store_ && store_->now.load() == seen_ &&
            head->timestamp.load() <= limit_) {
            return *head;
        }
        return find_slowly(cell);
    }
    const detail::Version& find_slowly(const detail::Cell& cell);

    detail::Clock* store_;
    detail::Reservation* reservation_;
    std::uint64_t seen_;  ///< The clock, as far as the reservation covers it.
    std::uint64_t limit_ = detail::last_time;
};

/// Reads every identity of a store as it was when this was made: all of a transaction, or none.
/// Making one writes to the store's clock, and a read takes a step for each later change of its
/// identity. No value is freed while it lasts, so keep it brief, and use a Table for what is held
/// long.
class Instant : public ReadScope {
public:
    explicit Instant(Store& store) : ReadScope(store) { freeze(); }
};

/// A handle: copies are the same identity, which lasts as long as any does, and any thread may use
/// them. A value may hold handles, but a cycle of them is never freed.
template <class T>
class Identity {
public:
    using Value = T;

    /// False if it is default-made or moved from. Any other call on it then aborts.
    explicit operator bool() const { return handle_.get() != nullptr; }
    bool operator==(const Identity&) const = default;

    /// Inside a transaction or an action, this is still the value from before it.
    [[nodiscard]] T get() const { return ReadScope(*cell().store)(*this); }

    /// A change fails unless `accepts(const T&)` is true of its outcome. This replaces an earlier
    /// validator, and fails if the current value does not pass.
    template <class F>
    Result<> set_validator(F accepts) const {
        return detail::set_validator(
            cell(), {detail::memory_of(cell()),
                     [accepts = std::move(accepts)](const detail::Version& version) -> bool {
                         return accepts(detail::value_of<T>(version));
                     }});
    }

    /// Calls `watcher(const T& before, const T& after)` after each change, on the thread that made
    /// it. For a ref or an agent that is one at a time, in order, and with the rules of an action.
    template <class F>
    WatchId watch(F watcher) const {
        return detail::add_watch(
            cell(), {detail::memory_of(cell()),
                     [watcher = std::move(watcher)](const detail::Version& before,
                                                    const detail::Version& after) mutable {
                         watcher(detail::value_of<T>(before), detail::value_of<T>(after));
                     }});
    }

    /// A change that is under way may still call it. False if there is no such watch.
    bool unwatch(WatchId id) const { return detail::remove_watch(cell(), id); }

protected:
    Identity() = default;
    Identity(Store& store, T value, bool is_agent)
        : handle_(detail::make_cell(store, detail::value_type<T>, is_agent,
                                    detail::constructing<T>([&] { return std::move(value); }))) {}

    [[nodiscard]] detail::Cell& cell() const { return detail::Access::cell(*this); }

private:
    friend struct detail::Access;

    detail::Handle handle_;
};

}  // namespace throng::state
