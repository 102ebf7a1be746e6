#include "assign/request_throttle.hpp"

#include "throng/core/detail/archive.hpp"

namespace throng::jobs {
namespace {

constexpr Units least_extra = 512;
constexpr Units steps_remembered = 16;

}  // namespace

Units RequestThrottle::admit(std::pmr::vector<Slot>& seekers) {
    WorkerStore& workers = data_.workers;
    const Units spread = data_.options.spread;
    if (spread == 0 || !data_.is_large()) return max_units;
    const Units extra = std::max(least_extra, (workers.extent() + spread - 1) / spread);
    const Units usual = recent_ / steps_remembered;
    const Units allowance = usual + extra;

    if (waiting().empty() && std::ssize(seekers) <= allowance && !data_.jobs.has_any_orders()) {
        recent_ += std::ssize(seekers) - usual;
        return std::max(allowance - std::ssize(seekers), extra / 4);
    }

    // Orders do not wait.
    const std::size_t first_newcomer = line_.size();
    std::erase_if(seekers, [&](Slot slot) {
        if (data_.jobs.has_orders(slot)) return false;
        if (workers.in_line().contains(slot)) return true;
        line_.push_back(slot);
        workers.in_line().insert(slot);
        return true;
    });
    recent_ += std::min(static_cast<Units>(line_.size() - first_newcomer), allowance) - usual;
    if (std::ssize(waiting()) > allowance) hold_up(first_newcomer);

    Units left = allowance;
    for (; left > 0 && first_ < line_.size(); ++first_) {
        const Slot slot = line_[first_];
        if (first_ + 8 < line_.size()) workers.prefetch(line_[first_ + 8]);
        workers.in_line().erase(slot);
        if (workers[slot].duty != Duty::seeking || data_.jobs.has_orders(slot)) continue;
        seekers.push_back(slot);
        --left;
    }
    if (first_ > line_.size() / 2) {
        line_.erase(line_.begin(), line_.begin() + static_cast<std::ptrdiff_t>(first_));
        first_ = 0;
    }
    return std::max(left, extra / 4);
}

void RequestThrottle::hold_up(std::size_t first_newcomer) {
    const auto newcomers = line_.begin() + static_cast<std::ptrdiff_t>(first_newcomer);
    // Scarce work should go to the nearest and not to the first in line, so it does the choosing.
    data_.settle();
    if (data_.index.buckets.offers_less_than(line_.end() - newcomers)) {
        line_.erase(std::remove_if(newcomers, line_.end(),
                                   [&](Slot worker) { return sleep_unasked(worker); }),
                    line_.end());
    }
    // By lot, so that no kind of worker is served last for having joined last.
    const std::span<Slot> held = std::span(line_).subspan(first_newcomer);
    std::ranges::sort(held, {}, [](Slot slot) { return detail::scramble(slot); });
}

/// False for one that has to search for itself.
bool RequestThrottle::sleep_unasked(Slot slot) {
    const WorkerRecord& worker = data_.workers[slot];
    const auto has_range = [](const Trade& trade) { return trade.range != Trade::any_range; };
    if (data_.is_picky(worker) || std::ranges::any_of(data_.workers.trades(worker), has_range)) {
        return false;
    }
    data_.workers.in_line().erase(slot);
    data_.sleep(slot);
    data_.flush();
    Buckets& buckets = data_.index.buckets;
    data_.index.for_each_bucket(worker.queues, worker.at,
                                [&](Slot sleepers) { buckets.contest(buckets[sleepers].queue); });
    return true;
}

std::uint64_t RequestThrottle::hash() const {
    if (recent_ == 0 && waiting().empty()) return 0;
    return detail::Hasher().add(data_.options.spread, recent_).add_all(waiting()).value();
}

void RequestThrottle::save(detail::Writer& out) const {
    out(recent_, waiting());
}

void RequestThrottle::load(detail::Reader& in) {
    in(recent_, line_);
    in.expect(recent_ >= 0 && recent_ <= max_units);
    detail::SlotSet& in_line = data_.workers.in_line();
    for (const Slot slot : line_) {
        if (!in.expect(slot < data_.workers.extent() && !in_line.contains(slot))) return;
        in_line.insert(slot);
    }
}

}  // namespace throng::jobs
