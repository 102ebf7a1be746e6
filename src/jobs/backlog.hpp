// The posted jobs: their order (`after`), their age, and which of them the index offers.
#pragma once

#include "index.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

struct alignas(detail::cache_line) JobRecord {
    JobId id{};
    Position at{};
    std::int32_t priority = 0;
    std::uint64_t posted_at = 0;
    Slot recipe = no_slot;  ///< `no_slot` until it is posted: another job may name it before that.
    Slot worker = no_slot;
    Listings buckets{};
    Slot first_follower = no_slot;
    std::uint32_t leaders = 0;     ///< Jobs that it still comes after.
    std::uint32_t generation = 0;  ///< Changes when the slot is freed.
    JobType type{};
    bool beside : 1 = false;
    bool held : 1 = false;
    bool aged : 1 = false;
    bool finished_once : 1 = false;

    [[nodiscard]] bool is_posted() const { return recipe != no_slot; }
    [[nodiscard]] bool is_free() const {
        return is_posted() && worker == no_slot && leaders == 0 && !held;
    }
    [[nodiscard]] Rank rank() const { return {aged ? ~posted_at : 0, priority}; }
    [[nodiscard]] Spot spot() const {
        return {at, beside ? Access::beside : Access::on_or_else_beside};
    }
};
static_assert(sizeof(JobRecord) == detail::cache_line);

class Backlog {
public:
    Backlog(Index& index, Places& places, Recipes& recipes, std::uint64_t ageing, Memory* memory);

    /// Also finds jobs that are only named by others.
    [[nodiscard]] Slot find(JobId id) const { return slots_.value_or(id, no_slot); }
    const JobRecord& operator[](Slot slot) const { return jobs_[slot]; }
    void prefetch(Slot slot) const { jobs_.prefetch(slot); }
    void prefetch(JobId id) const { slots_.prefetch(id); }
    [[nodiscard]] bool has_ageing() const { return ageing_ != 0; }

    Result<> post(JobId id, const Job& job);
    /// Removes a job and its followers. `revoke` must end the assignment of the worker it is given.
    std::span<const JobId> cancel(Slot job, FunctionRef<void(Slot worker)> revoke);
    /// Nobody has taken it.
    void hold(Slot job, bool held);

    void take(Slot job, Slot worker);
    void give_back(Slot job);
    void finish(Slot job);

    /// After the map changed near it.
    void relist(Slot job);
    /// Starts a new step, and promotes the jobs that have now aged.
    void advance_clock();

    struct Census {
        std::size_t listings = 0;
        std::size_t posted = 0;
        std::size_t taken = 0;
    };
    Census audit(detail::Findings& findings) const;
    [[nodiscard]] std::uint64_t hash() const;

private:
    /// Names a job that may have been removed since.
    struct Reference {
        Slot job = no_slot;
        std::uint32_t generation = 0;
    };
    struct Follower {
        Reference job{};
        Slot next = no_slot;
    };
    struct Posting {
        Reference job{};
        std::uint64_t at = 0;
    };

    [[nodiscard]] bool is_live(Reference reference) const {
        return jobs_[reference.job].generation == reference.generation;
    }
    [[nodiscard]] Record record_of(Slot slot) const;
    [[nodiscard]] bool is_listed_right(const JobRecord& job) const;
    [[nodiscard]] Result<> check_for_cycle(JobId id, std::span<const JobId> after) const;
    template <class Visit>
    void for_each_follower(Slot job, Visit visit) const;
    Slot find_or_add(JobId id);
    void remove(Slot job);
    void drop_followers(Slot job);
    void start_waiting(Slot job);
    void count_products(const JobRecord& job, Units sign);
    void list(Slot job);
    void unlist(Slot job);

    Index& index_;
    Places& places_;
    Recipes& recipes_;
    std::uint64_t ageing_;
    std::uint64_t clock_ = 0;
    Pool<JobRecord> jobs_;
    Pool<Follower> followers_;
    detail::FlatMap<JobId, Slot> slots_;
    std::pmr::vector<Posting> young_;  ///< Oldest first, from `first_young_` on.
    std::size_t first_young_ = 0;
    std::pmr::vector<JobId> cancelled_;
    std::pmr::vector<Reference> doomed_;
};

}  // namespace throng::jobs
