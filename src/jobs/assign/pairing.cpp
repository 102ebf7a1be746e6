#include "assign/pairing.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace throng::jobs {
namespace {

/// Adds one worker at a time, along the cheapest chain of exchanges that ends at free work. Prices
/// on both sides keep every cost from being negative, so Dijkstra's search finds that chain.
class Hungarian {
public:
    explicit Hungarian(std::span<const Pairing> pairings) : pairings_(pairings) {
        owner_.fill(nobody);
        for (std::size_t worker = 0; worker < pairings.size(); ++worker) add(worker);
    }

    [[nodiscard]] std::size_t owner(std::size_t work) const { return owner_[work]; }

private:
    static constexpr std::size_t nobody = most_pairings;
    template <class T>
    using Each = std::array<T, most_pairings>;

    void add(std::size_t newcomer) {
        const std::size_t size = pairings_.size();
        Each<std::int64_t> reach{};
        reach.fill(std::numeric_limits<std::int64_t>::max());
        Each<std::size_t> before{};  // The work whose owner would take this.
        Each<std::size_t> order{};   // Settled work first.
        for (std::size_t i = 0; i < size; ++i) order[i] = i;

        std::size_t settled = 0;
        std::size_t last = nobody;
        for (std::size_t worker = newcomer; worker != nobody; worker = owner_[last]) {
            const Position from = pairings_[worker].worker_at;
            const std::int64_t base =
                last == nobody
                    ? 0
                    : reach[last] - manhattan(from, pairings_[last].work_at) + price_[last];
            std::size_t best = settled;
            for (std::size_t i = settled; i < size; ++i) {
                const std::size_t work = order[i];
                const std::int64_t cost =
                    base + manhattan(from, pairings_[work].work_at) - price_[work];
                before[work] = cost < reach[work] ? last : before[work];
                reach[work] = std::min(reach[work], cost);
                best = reach[work] < reach[order[best]] ? i : best;
            }
            std::swap(order[settled], order[best]);
            last = order[settled++];
        }
        for (const std::size_t work : std::span(order).first(settled)) {
            price_[work] += reach[work] - reach[last];
        }
        for (; last != nobody; last = before[last]) {
            owner_[last] = before[last] == nobody ? newcomer : owner_[before[last]];
        }
    }

    std::span<const Pairing> pairings_;
    Each<std::size_t> owner_{};   ///< By work.
    Each<std::int64_t> price_{};  ///< By work. A worker's follows from that of the work it owns.
};

}  // namespace

void pair_exactly(std::span<Pairing> pairings, WalkBetween walk) {
    const Hungarian best(pairings);
    std::array<Pairing, most_pairings> old{};
    std::ranges::copy(pairings, old.begin());
    std::array<bool, most_pairings> is_seen{};
    for (std::size_t first = 0; first < pairings.size(); ++first) {
        if (is_seen[first] || best.owner(first) == first) continue;
        Distance saved = 0;
        for (std::size_t i = first; !std::exchange(is_seen[i], true); i = best.owner(i)) {
            saved += walk(old[i], old[i]) - walk(old[best.owner(i)], old[i]);
        }
        if (saved <= 0) continue;
        std::size_t i = first;
        do {
            pairings[best.owner(i)].work_at = old[i].work_at;
            pairings[best.owner(i)].work = old[i].work;
        } while ((i = best.owner(i)) != first);
    }
}

}  // namespace throng::jobs
