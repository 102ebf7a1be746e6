// What one worker could take for a recipe, given its kit, its back-offs and the judge.
#pragma once

#include "search/nearest.hpp"

namespace throng::jobs {

/// A worker that looks for inputs.
struct Fetcher {  // NOLINT(*-member-init): it has a reference, so no default constructor.
    const WorkerRecord& worker;
    Position at;
    ReachableSet reachable;
    std::optional<JobId> job{};  ///< Empty for a reservation.
    bool is_judged = true;       ///< False for forced work.
};

inline SupplyRefusals supply_refusals(const BoardData& data) {
    const Judge* judge = data.options.judge;
    return judge != nullptr ? judge->supply_refusals() : SupplyRefusals::none;
}

/// Whether the judge, if there is one, lets a worker use a stack.
inline bool is_allowed(const BoardData& data, const Fetcher& fetcher, const StackRecord& stack) {
    const Judge* judge = data.options.judge;
    return judge == nullptr || !fetcher.is_judged ||
           judge->allows_items(
               {fetcher.worker.id, fetcher.at, fetcher.job, stack.id, stack.kind, stack.at});
}

/// It is valid until the index changes.
class InputStock {
public:
    /// When the stacks that the worker shuns are left out.
    enum class Shunning : std::uint8_t { never, if_others_do, always };

    InputStock(const BoardData& data, const Fetcher& fetcher, const Recipe& recipe,
               Shunning shunning);

    [[nodiscard]] ReachableSet reachable() const { return fetcher_.reachable; }
    /// Returns the needs that the worker's kit does not meet.
    [[nodiscard]] NeedSet needs() const { return needs_; }
    /// Whether `allows` may be false.
    [[nodiscard]] bool is_choosy() const { return shuns_ || is_judged_; }
    [[nodiscard]] bool allows(const StackRecord& stack) const {
        return !(shuns_ && data_.backoffs.shuns(fetcher_.worker.id, subject_of(stack.id))) &&
               is_allowed(data_, fetcher_, stack);
    }
    /// Returns the allowed units of exactly a kind. It may stop counting once that is more than the
    /// whole recipe needs.
    [[nodiscard]] Units units(Kind kind) const;
    [[nodiscard]] Units units(const KindMatch& match) const {
        return match.sum([&](Kind kind) { return units(kind); });
    }
    [[nodiscard]] bool is_enough() const {
        return data_.recipes.shortage(recipe_, needs_,
                                      [&](const KindMatch& match) { return units(match); }) == 0;
    }

private:
    [[nodiscard]] Units count_allowed(Kind kind) const;

    const BoardData& data_;
    Fetcher fetcher_;
    const Recipe& recipe_;
    NeedSet needs_;
    bool is_judged_;
    bool shuns_;
    // The latest answers of `count_allowed`.
    mutable std::array<Amount, 8> counted_{};
    mutable std::size_t counts_ = 0;
};

/// Returns the unclaimed units of exactly a kind in a set, less those that a worker shuns.
Units available_unshunned(const BoardData& data, WorkerId worker, ReachableSet reachable,
                          Kind kind);

/// Whether the judge, if there is one, leaves a worker enough for a job of a bucket that is ready
/// for it, or a site for a stack of such a pile.
bool are_supplies_allowed(const BoardData& data, const WorkerRecord& worker, const Bucket& bucket,
                          Slot thing);

/// Whether `taker` could go on with the very claims of `holder`, who has just been given them.
bool may_inherit_claims(const BoardData& data, const WorkerRecord& taker,
                        const WorkerRecord& holder);

}  // namespace throng::jobs
