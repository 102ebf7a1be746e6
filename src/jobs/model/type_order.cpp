#include "model/type_order.hpp"

#include <algorithm>

namespace throng::jobs {
namespace {

constexpr std::uint32_t earlier(std::uint32_t pair) {
    return pair >> 16U;
}

constexpr std::uint32_t later(std::uint32_t pair) {
    return pair & 0xffffU;
}

}  // namespace

void TypeOrder::count(std::span<const Trade> trades, int change) {
    const auto count_pair = [&](JobType first, JobType second) {
        const Pair pair = static_cast<Pair>(first) << 16U | static_cast<Pair>(second);
        const std::int64_t workers = workers_.find_or_add(pair, 0) += change;
        if (workers == 0) workers_.erase(pair);
        stale_ = stale_ || workers == 0 || workers == change;
    };
    for (std::size_t i = 1; i < trades.size(); ++i) {
        count_pair(trades[i - 1].type, trades[i].type);
        if (trades[i - 1].rank == trades[i].rank) count_pair(trades[i].type, trades[i - 1].type);
    }
}

void TypeOrder::update() {
    if (!std::exchange(stale_, false)) return;
    for (const Pair pair : pairs_) stages_.erase(static_cast<JobType>(later(pair)));
    pairs_.clear();
    workers_.for_each([&](Pair pair, std::int64_t) { pairs_.push_back(pair); });
    std::ranges::sort(pairs_);

    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const std::uint32_t source = earlier(pairs_[i]);
        if (i > 0 && earlier(pairs_[i - 1]) == source) continue;
        for (frontier_.assign(1, source); !frontier_.empty();) {
            const std::uint32_t type = frontier_.back();
            frontier_.pop_back();
            for (const Pair pair : std::ranges::equal_range(pairs_, type, {}, earlier)) {
                Stage& stage = stages_.find_or_add(static_cast<JobType>(later(pair)), {});
                if (later(pair) == source || std::exchange(stage.counted_for, source) == source) {
                    continue;
                }
                ++stage.preferred;
                frontier_.push_back(later(pair));
            }
        }
    }
}

}  // namespace throng::jobs
