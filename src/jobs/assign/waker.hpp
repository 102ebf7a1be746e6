// Wakes sleepers, and only for work that they are likely to get.
#pragma once

#include "search/job_search.hpp"

namespace throng::jobs {

class Waker {
public:
    Waker(BoardData& data, std::pmr::vector<Slot>& seekers, Memory* memory);

    /// About how many the calls of `wake` may add from now on. The rest of the work stays news.
    void allow(Units sleepers) { budget_ = sleepers; }
    /// Adds to the seekers as many as the new work can employ. They need not be the right ones: a
    /// proposal asks for `nearer_sleeper` before it commits.
    void wake();
    /// One that would take the proposal's work and is nearer to it, or `no_slot`.
    [[nodiscard]] Slot nearer_sleeper(const Proposal& proposal) const;

    /// Improves on `best` with the sleeper nearest to a spot who has a skill and whom `accepts`
    /// takes.
    void find_sleeper(ReachableSet reachable, JobType type, std::uint8_t skill, Spot near,
                      FunctionRef<bool(Slot)> accepts, Nearest& best) const;

private:
    using Sleepers = Selection::Sleepers;

    [[nodiscard]] Units share_of_a_bucket() const;
    void wake_plain(Slot slot, Units most);
    void wake_picky(Slot slot, Units most);
    void follow_up_news();
    /// These improve on `best`. Picky sleepers are asked about `work`, and the result says whether
    /// the judge left one of them no inputs or no site for it.
    void find_plain(const Bucket& bucket, const NearestQuery& query, Nearest& best) const;
    bool find_picky(const Bucket& bucket, const Record& work, NearestQuery query,
                    Nearest& best) const;
    [[nodiscard]] Units count_sleepers(const Bucket& bucket, Sleepers which) const;
    bool rouse(Slot sleeper);

    BoardData& data_;
    std::pmr::vector<Slot>& seekers_;
    Units budget_ = 0;
    std::pmr::vector<Slot> queues_;
    std::pmr::vector<News> news_;
    std::pmr::vector<Slot> keen_;
    std::pmr::vector<Record> beacons_;
    std::pmr::vector<Nearest> ring_;
};

}  // namespace throng::jobs
