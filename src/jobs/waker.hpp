// Wakes sleepers, and only for work that they are likely to get.
#pragma once

#include "search.hpp"

namespace throng::jobs {

class Waker {
public:
    Waker(Ledger& ledger, std::pmr::vector<Slot>& seekers, Memory* memory);

    /// About how many the calls of `wake` may add from now on. The rest of the work stays news.
    void allow(Units sleepers) { budget_ = sleepers; }
    /// Adds to the seekers as many as the new work can employ. They need not be the right ones: a
    /// proposal asks for `nearer_sleeper` before it commits.
    void wake();
    /// One that would take the proposal's work and is nearer to it, or `no_slot`.
    [[nodiscard]] Slot nearer_sleeper(const Proposal& proposal) const;

private:
    enum class Benches : std::uint8_t { plain, picky, all };

    [[nodiscard]] Units share_of_a_bucket() const;
    void wake_plain(const Bucket& bucket, Units most);
    void wake_picky(Slot slot, Units most);
    void follow_up_news();
    /// By the distance to `at`. Picky sleepers are asked about `work`.
    void find_sleeper(const Bucket& bucket, Benches benches, const Record& work, Position at,
                      Nearest& best) const;
    [[nodiscard]] std::int64_t count_sleepers(const Bucket& bucket, bool picky) const;
    bool rouse(Slot sleeper);

    Ledger& ledger_;
    std::pmr::vector<Slot>& seekers_;
    Units budget_ = 0;
    std::pmr::vector<Slot> queues_;
    std::pmr::vector<News> news_;
    std::pmr::vector<Record> beacons_;
    std::pmr::vector<Nearest> ring_;
};

}  // namespace throng::jobs
