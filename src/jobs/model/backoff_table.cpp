#include "model/backoff_table.hpp"

namespace throng::jobs {

BackoffTable::BackoffTable(std::uint32_t back_off, Memory* memory)
    : back_off_(std::max(back_off, 1U)),
      backoffs_(memory),
      slots_(memory),
      mentions_(memory),
      due_(memory) {}

const BackoffTable::Backoff* BackoffTable::find(Subject subject) const {
    const Slot* slot = slots_.find(subject);
    return slot != nullptr ? &backoffs_[*slot] : nullptr;
}

std::uint8_t BackoffTable::count(Subject subject) const {
    const Backoff* backoff = find(subject);
    return backoff != nullptr ? backoff->count : 0;
}

bool BackoffTable::rests(Subject subject) const {
    const Backoff* backoff = find(subject);
    return backoff != nullptr && clock_ < backoff->rests_until;
}

bool BackoffTable::shuns(WorkerId worker, Subject subject) const {
    const Backoff* backoff = find(subject);
    return backoff != nullptr && clock_ < backoff->shunned_until &&
           mentions_.contains({worker, subject});
}

std::span<const WorkerId> BackoffTable::shunners(Subject subject) const {
    const Backoff* backoff = find(subject);
    if (backoff == nullptr || clock_ >= backoff->shunned_until) return {};
    return backoff->workers;
}

BackoffTable::Backoff& BackoffTable::open(Subject subject) {
    Slot& slot = slots_.find_or_add(subject, no_slot);
    if (slot == no_slot) slot = backoffs_.acquire();
    return backoffs_[slot];
}

void BackoffTable::remind(Subject subject, std::uint64_t& until, std::uint64_t steps) {
    if (clock_ + steps <= until) return;
    due_.emplace_back(until = clock_ + steps, subject);
    std::ranges::push_heap(due_, std::greater{});
}

void BackoffTable::add_shunner(Subject subject, Backoff& backoff, WorkerId worker) {
    if (mentions_.emplace(worker, subject).second) backoff.workers.push_back(worker);
}

void BackoffTable::forget_shunners(Subject subject, Backoff& backoff) {
    for (const WorkerId worker : backoff.workers) mentions_.erase({worker, subject});
    backoff.workers.clear();
}

void BackoffTable::add(Subject subject, bool rest, std::optional<WorkerId> shunned_by) {
    constexpr std::uint8_t most_doublings = 6;
    Backoff& backoff = open(subject);
    const std::uint64_t wait = back_off_ << std::min(backoff.count, most_doublings);
    if (backoff.count < 255) ++backoff.count;
    if (rest) remind(subject, backoff.rests_until, wait);
    if (!shunned_by) return;
    remind(subject, backoff.shunned_until, 2 * wait);
    add_shunner(subject, backoff, *shunned_by);
}

void BackoffTable::shun(Subject subject, WorkerId worker, std::uint64_t steps) {
    Backoff& backoff = open(subject);
    if (clock_ >= backoff.shunned_until) forget_shunners(subject, backoff);
    remind(subject, backoff.shunned_until, steps);
    add_shunner(subject, backoff, worker);
}

void BackoffTable::reached(Subject subject) {
    const Backoff* backoff = find(subject);
    if (backoff != nullptr && clock_ >= std::max(backoff->rests_until, backoff->shunned_until)) {
        erase(subject);
    }
}

void BackoffTable::erase(Subject subject) {
    const Slot slot = slots_.value_or(subject, no_slot);
    if (slot == no_slot) return;
    Backoff& backoff = backoffs_[slot];
    forget_shunners(subject, backoff);
    backoff.count = 0;
    backoff.rests_until = backoff.shunned_until = 0;
    backoffs_.release(slot);
    slots_.erase(subject);
}

std::optional<Subject> BackoffTable::take_due() {
    if (due_.empty() || due_.front().first > clock_) return std::nullopt;
    std::ranges::pop_heap(due_, std::greater{});
    const Subject subject = due_.back().second;
    due_.pop_back();
    // What was only shunned leaves no trace, so its workers are picky no longer.
    if (const Backoff* backoff = find(subject); backoff != nullptr && backoff->count == 0)
        reached(subject);
    return subject;
}

std::uint64_t BackoffTable::hash() const {
    std::uint64_t sum = back_off_;
    slots_.for_each([&](Subject subject, Slot slot) {
        const Backoff& backoff = backoffs_[slot];
        sum += detail::Hasher()
                   .add(subject.hash(), backoff.count, backoff.rests_until, backoff.shunned_until)
                   .add_all(backoff.workers)
                   .value();
    });
    return sum;
}

}  // namespace throng::jobs
