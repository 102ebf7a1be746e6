#include "jobs_peers.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "harness.hpp"

namespace throng::bench {

void FlatLists::post(jobs::JobType type, Entry job) {
    const auto index = static_cast<std::size_t>(type);
    lists_.resize(std::max(lists_.size(), index + 1));
    lists_[index].push_back(job);
}

FlatLists::Entry FlatLists::take(std::span<const jobs::JobType> does, Position from) {
    for (const jobs::JobType type : does) {
        std::vector<Entry>& list = lists_.at(static_cast<std::size_t>(type));
        Entry* best = nullptr;
        int least = std::numeric_limits<int>::max();
        for (Entry& job : list) {
            const Position d = job.at - from;
            if (const int distance = std::abs(d.x) + std::abs(d.y) + std::abs(d.z);
                distance < least) {
                least = distance;
                best = &job;
            }
        }
        if (best == nullptr) continue;
        const Entry taken = std::exchange(*best, list.back());
        list.pop_back();
        return taken;
    }
    require(false, "there is a job for every worker");
    return {};
}

/// Bertsekas's auction. With distances scaled past the number of workers, the last round, whose
/// bids rise by 1, ends at the optimum.
std::int64_t least_total_distance(std::span<const Position> workers,
                                  std::span<const Position> jobs) {
    const std::size_t size = workers.size();
    const std::int64_t scale = std::ssize(workers) + 1;
    std::vector<std::int64_t> prices(size);
    std::vector<std::size_t> owners(size);
    // Returns whom the bidder displaces, or `size`.
    const auto bid = [&](std::size_t bidder, std::int64_t rise) {
        std::size_t best = 0;
        std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
        std::int64_t second = lowest;
        for (std::size_t job = 0; job < size; ++job) {
            const std::int64_t cost = scale * manhattan(workers[bidder], jobs[job]) + prices[job];
            second = std::min(second, std::max(lowest, cost));
            if (cost < lowest) best = job;
            lowest = std::min(lowest, cost);
        }
        prices[best] += second - lowest + rise;
        return std::exchange(owners[best], bidder);
    };
    for (std::int64_t rise = std::int64_t{1} << 18; rise >= 1; rise /= 4) {
        std::ranges::fill(owners, size);
        for (std::size_t first = 0; first < size; ++first) {
            for (std::size_t bidder = first; bidder != size;) bidder = bid(bidder, rise);
        }
    }
    std::int64_t total = 0;
    for (std::size_t job = 0; job < size; ++job)
        total += manhattan(workers[owners[job]], jobs[job]);
    return total;
}

}  // namespace throng::bench
