// Changes to several refs and agents as one, with the result at once.
//
//     Result<Blow> blow = state::transact(hero, troll, [](Fighter& a, Fighter& b) {
//         return strike(a, b);
//     });
//
//     // Where the identities are only found on the way:
//     state::transact(store, [&](state::Transaction& all) {
//         for (const Ref<Unit>& unit : all.read(squad).members) all.write(unit).morale += 1;
//     }).value();
//
// The function runs exactly once, on the caller, and edits copies. If it throws or returns an
// error, or a validator refuses, nothing changes and its sends are dropped. Otherwise all take
// effect at one instant, then the watches are called, and then the sends go out. Transactions are
// serializable, and neither deadlock nor starve.
//
// To an agent a transaction comes between two actions. It waits for the one that is running, and
// goes ahead of those that are queued, even the caller's own. It fails on a failed agent, and
// inside an action, another transaction or one of their watches, where it could deadlock.
#pragma once

#include <array>
#include <span>
#include <tuple>

#include "throng/state/identity.hpp"

namespace throng::state {

/// An identity that a transaction can change: a Ref or an Agent.
template <class T>
class Coordinated : public Identity<T> {
protected:
    using Identity<T>::Identity;
};

/// Changes only in transactions.
template <class T>
class Ref : public Coordinated<T> {
public:
    Ref() = default;
    Ref(Store& store, T value) : Coordinated<T>(store, std::move(value), false) {}
};

class Transaction;

namespace detail {

class Commit;

/// Takes hold of the cell if that is new. Its draft if it has one, and else its value.
const Version& read(Commit& commit, Cell& cell);
/// Null if it has none yet.
Version* find_draft(Commit& commit, Cell& cell);
Version& add_draft(Commit& commit, Cell& cell, Construct construct);

/// With `cells`, it takes hold of just those. With none, the body may ask for any of the store's.
Result<> run_transaction(Clock& store, std::span<Cell* const> cells,
                         FunctionRef<Result<>(Commit&)> body);
Clock& clock_of(Store& store);

struct TransactionOpener;

}  // namespace detail

/// What these return is valid until the transaction's function does.
class Transaction {
public:
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction() = default;

    /// The value, with this transaction's changes so far. Nobody else changes it until the end.
    template <class T>
    const T& read(const Coordinated<T>& identity) {
        return detail::value_of<T>(detail::read(commit_, detail::Access::cell(identity)));
    }

    /// The copy that will replace the value.
    template <class T>
    T& write(const Coordinated<T>& identity) {
        detail::Cell& cell = detail::Access::cell(identity);
        if (detail::Version* draft = detail::find_draft(commit_, cell))
            return detail::value_of<T>(*draft);
        const T& current = read(identity);
        return detail::value_of<T>(
            detail::add_draft(commit_, cell, detail::constructing<T>([&] { return current; })));
    }

private:
    friend detail::TransactionOpener;

    explicit Transaction(detail::Commit& commit) : commit_(commit) {}

    detail::Commit& commit_;
};

/// For `transact`: an identity that must not change meanwhile, and that the function only reads.
template <class T>
struct ReadOnly {
    explicit ReadOnly(const Coordinated<T>& read) : identity(read) {}

    const Coordinated<T>& identity;
};

namespace detail {

struct TransactionOpener {
    static Transaction open(Commit& commit) { return Transaction(commit); }
};

template <class F>
auto transact_on(Clock& store, std::span<Cell* const> cells, F body) {
    using Answer = typename ResultFor<std::invoke_result_t<F&, Transaction&>>::Type;
    std::optional<Answer> answer;
    const Result<> done = run_transaction(store, cells, [&](Commit& commit) -> Result<> {
        Transaction transaction = TransactionOpener::open(commit);
        const Answer& given = answer.emplace(call(body, transaction));
        return given ? Result<>() : given.error();
    });
    return done && answer ? std::move(*answer) : Answer(done.error());
}

template <class T>
Cell* cell_of(const Coordinated<T>& identity) {
    return &Access::cell(identity);
}
template <class T>
Cell* cell_of(const ReadOnly<T>& read) {
    return cell_of(read.identity);
}

template <class T>
T& open(Transaction& transaction, const Coordinated<T>& identity) {
    return transaction.write(identity);
}
template <class T>
const T& open(Transaction& transaction, const ReadOnly<T>& read) {
    return transaction.read(read.identity);
}

template <class Arguments, std::size_t... index>
auto transact_all(Arguments arguments, std::index_sequence<index...> /*indices*/) {
    const std::array cells{cell_of(std::get<index>(arguments))...};
    return transact_on(*cells.front()->store, cells, [&](Transaction& transaction) {
        return std::get<sizeof...(index)>(arguments)(
            open(transaction, std::get<index>(arguments))...);
    });
}

}  // namespace detail

/// `transact(a, b, ..., function)` calls `function(A&, B&, ...)`, and gives what that returns as a
/// Result. An identity that is named twice is one value. Those on different identities run in
/// parallel.
template <class First, class... Rest>
    requires requires(const First& first) { detail::cell_of(first); }
auto transact(const First& first, Rest&&... rest) {
    return detail::transact_all(std::forward_as_tuple(first, std::forward<Rest>(rest)...),
                                std::index_sequence_for<Rest...>());
}

/// Calls `function(Transaction&)`. In one store, transactions of this form run one at a time.
template <class F>
auto transact(Store& store, F function) {
    return detail::transact_on(detail::clock_of(store), {}, std::move(function));
}

}  // namespace throng::state
