// The places that workers have failed to get to, and for how long they are left alone.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <set>
#include "model/category.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

/// A job, a stack or a site, by the game's id.
struct Subject {
    Thing thing = Thing::job;
    std::uint64_t id = 0;

    [[nodiscard]] std::uint64_t hash() const { return detail::hash_of(thing, id); }
    friend auto operator<=>(const Subject&, const Subject&) = default;
};

constexpr Subject subject_of(JobId id) {
    return {Thing::job, static_cast<std::uint64_t>(id)};
}
constexpr Subject subject_of(StackId id) {
    return {Thing::stack, static_cast<std::uint64_t>(id)};
}
constexpr Subject subject_of(SiteId id) {
    return {Thing::site, static_cast<std::uint64_t>(id)};
}

/// A subject rests from all workers, so that a crowd does not fail there one after another. All who
/// have failed then shun it for as long again, so that one who is further but has a way gets a
/// turn.
class BackoffTable {
public:
    BackoffTable(std::uint32_t back_off, Memory* memory);

    [[nodiscard]] bool empty() const { return slots_.size() == 0; }
    [[nodiscard]] std::uint8_t count(Subject subject) const;
    [[nodiscard]] bool rests(Subject subject) const;
    [[nodiscard]] bool shuns(WorkerId worker, Subject subject) const;
    /// Returns the workers that now shun a subject. Some may have left the board.
    [[nodiscard]] std::span<const WorkerId> shunners(Subject subject) const;
    /// Whether it shuns anything, or may do so again without being told.
    [[nodiscard]] bool names(WorkerId worker) const {
        if (mentions_.empty()) return false;
        const auto pair = mentions_.lower_bound({worker, {}});
        return pair != mentions_.end() && pair->first == worker;
    }

    /// Calls `visit(subject)` for all that a worker now shuns.
    template <class Visit>
    void for_each_shunned(WorkerId worker, Visit visit) const {
        for (auto pair = mentions_.lower_bound({worker, {}});
             pair != mentions_.end() && pair->first == worker; ++pair) {
            if (shuns(worker, pair->second)) visit(pair->second);
        }
    }

    /// Calls `visit(subject)` for all that rests, in an order that no result may depend on.
    template <class Visit>
    void for_each_resting(Visit visit) const {
        if (empty()) return;
        slots_.for_each([&](Subject subject, Slot slot) {
            if (clock_ < backoffs_[slot].rests_until) visit(subject);
        });
    }

    void add(Subject subject, bool rest, std::optional<WorkerId> shunned_by);
    /// Has one worker shun a subject for so many steps. That counts as no failure.
    void shun(Subject subject, WorkerId worker, std::uint64_t steps);
    /// A worker has got there.
    void reached(Subject subject);
    void forget(Subject subject) {
        if (!empty()) erase(subject);
    }

    void advance_clock() { ++clock_; }
    /// Returns how many steps have begun.
    [[nodiscard]] std::uint64_t now() const { return clock_; }
    /// True once in every `back_off` steps.
    [[nodiscard]] bool is_time_to_review() const { return clock_ % back_off_ == 0; }
    /// The next subject whose rest or shunning may be over. It may be gone.
    std::optional<Subject> take_due();

    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

private:
    struct Backoff {
        explicit Backoff(Memory* memory) : workers(memory) {}

        std::uint8_t count = 0;
        std::uint64_t rests_until = 0;
        std::uint64_t shunned_until = 0;
        std::pmr::vector<WorkerId> workers;
    };

    [[nodiscard]] const Backoff* find(Subject subject) const;
    Backoff& open(Subject subject);
    void remind(Subject subject, std::uint64_t& until, std::uint64_t steps);
    void add_shunner(Subject subject, Backoff& backoff, WorkerId worker);
    void forget_shunners(Subject subject, Backoff& backoff);
    void erase(Subject subject);

    std::uint64_t back_off_;
    std::uint64_t clock_ = 0;
    Pool<Backoff> backoffs_;
    detail::FlatMap<Subject, Slot> slots_;
    std::pmr::set<std::pair<WorkerId, Subject>> mentions_;
    std::pmr::vector<std::pair<std::uint64_t, Subject>> due_;  ///< A heap.
};

}  // namespace throng::jobs
