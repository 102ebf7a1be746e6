#include "setbacks.hpp"

namespace throng::jobs {

Setbacks::Setbacks(std::uint32_t back_off, Memory* memory)
    : back_off_(std::max(back_off, 1U)),
      setbacks_(memory),
      slots_(memory),
      mentions_(memory),
      due_(memory) {}

const Setbacks::Setback* Setbacks::find(Subject subject) const {
    const Slot* slot = slots_.find(subject);
    return slot != nullptr ? &setbacks_[*slot] : nullptr;
}

std::uint8_t Setbacks::count(Subject subject) const {
    const Setback* setback = find(subject);
    return setback != nullptr ? setback->count : 0;
}

bool Setbacks::rests(Subject subject) const {
    const Setback* setback = find(subject);
    return setback != nullptr && clock_ < setback->rests_until;
}

bool Setbacks::shuns(WorkerId worker, Subject subject) const {
    const Setback* setback = find(subject);
    return setback != nullptr && clock_ < setback->shunned_until &&
           std::ranges::count(setback->workers, worker) != 0;
}

std::span<const WorkerId> Setbacks::shunners(Subject subject) const {
    const Setback* setback = find(subject);
    if (setback == nullptr || clock_ >= setback->shunned_until) return {};
    return setback->workers;
}

void Setbacks::add(Subject subject, bool rest, std::optional<WorkerId> shunned_by) {
    constexpr std::uint8_t most_doublings = 6;
    Slot& slot = slots_.find_or_add(subject, no_slot);
    if (slot == no_slot) slot = setbacks_.acquire();
    Setback& setback = setbacks_[slot];
    const std::uint64_t wait = back_off_ << std::min(setback.count, most_doublings);
    if (setback.count < 255) ++setback.count;
    const auto remind = [&](std::uint64_t& until, std::uint64_t steps) {
        due_.emplace_back(until = clock_ + steps, subject);
        std::ranges::push_heap(due_, std::greater{});
    };
    if (rest) remind(setback.rests_until, wait);
    if (!shunned_by) return;
    remind(setback.shunned_until, 2 * wait);
    if (std::ranges::count(setback.workers, *shunned_by) != 0) return;
    setback.workers.push_back(*shunned_by);
    ++mentions_.find_or_add(*shunned_by, 0);
}

void Setbacks::reached(Subject subject) {
    const Setback* setback = find(subject);
    if (setback != nullptr && clock_ >= std::max(setback->rests_until, setback->shunned_until)) {
        erase(subject);
    }
}

void Setbacks::erase(Subject subject) {
    const Slot slot = slots_.value_or(subject, no_slot);
    if (slot == no_slot) return;
    Setback& setback = setbacks_[slot];
    for (const WorkerId worker : setback.workers) {
        if (--*mentions_.find(worker) == 0) mentions_.erase(worker);
    }
    setback.workers.clear();
    setback.count = 0;
    setback.rests_until = setback.shunned_until = 0;
    setbacks_.release(slot);
    slots_.erase(subject);
}

std::optional<Subject> Setbacks::take_due() {
    if (due_.empty() || due_.front().first > clock_) return std::nullopt;
    std::ranges::pop_heap(due_, std::greater{});
    const Subject subject = due_.back().second;
    due_.pop_back();
    return subject;
}

std::uint64_t Setbacks::hash() const {
    std::uint64_t sum = back_off_;
    slots_.for_each([&](Subject subject, Slot slot) {
        const Setback& setback = setbacks_[slot];
        sum += detail::Hasher()
                   .add(subject.hash(), setback.count, setback.rests_until, setback.shunned_until)
                   .add_all(setback.workers)
                   .value();
    });
    return sum;
}

}  // namespace throng::jobs
