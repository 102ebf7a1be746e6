#include "shared_list.hpp"

#include "board_state.hpp"

namespace throng::jobs {

bool Posting::cancel() const {
    std::uint64_t open = open_;
    // Pairs with the exchange in `retire` and the loads in SharedList: one of cancelling and
    // finishing wins, and a step that is reported after this returns sees the flag.
    if (flag_ == nullptr || !flag_->state.compare_exchange_strong(open, open_ + 1)) return false;
    // The flag is now this thread's until the list has taken it off the stack.
    std::atomic<PostingFlag*>& stack = *flag_->cancelled;
    PostingFlag* top = stack.load(std::memory_order_relaxed);
    do {
        flag_->next = top;  // Released to the acquire in `lock`.
    } while (!stack.compare_exchange_weak(top, flag_, std::memory_order_release,
                                          std::memory_order_relaxed));
    return true;
}

SharedList::SharedList(const BoardOptions& options, Memory* memory)
    : list_(options), flags_(memory), flag_slots_(memory), workers_(memory) {}

void SharedList::lock() {
    mutex_.lock();
    if (cancelled_.load(std::memory_order_relaxed) == nullptr) return;
    for (PostingFlag* flag = cancelled_.exchange(nullptr, std::memory_order_acquire);
         flag != nullptr; flag = flag->next) {
        // A report may have seen the flag first, and the id may be another job's by now.
        if (flag_slots_.value_or(flag->job, no_slot) == flag->slot) cancel(flag->job);
        ++flag->state;
        flags_.release(flag->slot);
    }
}

void SharedList::unlock() {
    hear_changes();
    mutex_.unlock();
}

void SharedList::hear_changes() {
    while (const std::optional<Change> change = board_.take_change()) {
        if (std::optional<Step>* step = workers_.find(change->worker)) *step = change->step;
    }
}

Result<Posting> SharedList::post(JobId id, const Job& job) {
    const std::scoped_lock guard(*this);
    THRONG_TRY(board_.post(id, job));
    const Slot slot = flags_.acquire();
    PostingFlag& flag = flags_[slot];
    if (flag.cancelled == nullptr) flag.cancelled = &cancelled_;
    flag.job = id;
    flag.slot = slot;
    flag.is_bill = job.keep.has_value();
    flag_slots_.find_or_add(id, slot);
    return Posting(&flag, flag.state.load());
}

Result<Assignment> SharedList::assign(WorkerId id, const Worker& worker,
                                      FunctionRef<Result<std::optional<Step>>(Board&)> find) {
    const std::scoped_lock guard(*this);
    if (workers_.find(id) != nullptr) {
        return detail::invalid("id", "worker " + number_of(id) + " already has an assignment");
    }
    THRONG_TRY(board_.set_worker(id, worker));
    while (true) {
        const Result<std::optional<Step>> found = find(board_);
        const std::optional<Step> first = found ? *found : std::nullopt;
        if (!first) {
            board_.remove_worker(id).value();
            return found ? Result<Assignment>(Assignment()) : found.error();
        }
        const PostingFlag* flag = flag_of(*first);
        if (flag == nullptr || flag->state.load() % 2 == 0) {
            workers_.find_or_add(id, std::nullopt);
            return Assignment(*this, *first);
        }
        cancel(flag->job);
    }
}

void SharedList::tick() {
    const std::scoped_lock guard(*this);
    board_.step();
}

PostingFlag* SharedList::flag_of(const Step& step) {
    const Slot slot = step.job ? flag_slots_.value_or(*step.job, no_slot) : no_slot;
    return slot != no_slot ? &flags_[slot] : nullptr;
}

bool SharedList::confirm(Assignment& work, bool finishing) {
    hear_changes();
    const std::optional<Step> changed = std::exchange(*workers_.find(work.step_.worker), {});
    if (changed) work.step_ = *changed;
    Step current;
    bool is_live = board_.steps(work.step_.ticket, {&current, 1}) == 1;
    if (const PostingFlag* flag = is_live ? flag_of(current) : nullptr) {
        const JobId job = flag->job;
        is_live =
            finishing && !changed && !flag->is_bill ? retire(job) : flag->state.load() % 2 == 0;
        if (!is_live) cancel(job);
    }
    if (!is_live) end(work);
    return is_live && !changed;
}

bool SharedList::report(Assignment& work, FunctionRef<void(const Step&, LockedList&)> apply) {
    const std::scoped_lock guard(*this);
    const Step done = work.step_;
    if (!confirm(work, done.action == Action::work)) return false;
    if (const std::optional<Step> next = board_.report(done.ticket).next) {
        work.step_ = *next;
    } else {
        end(work);
    }
    apply(done, list_);
    return true;
}

std::optional<Units> SharedList::advance(Assignment& work, std::uint32_t units) {
    const std::scoped_lock guard(*this);
    return confirm(work, false) ? board_.advance(work.step_.ticket, units) : std::nullopt;
}

void SharedList::give_up(Assignment& work, bool decline) {
    const std::scoped_lock guard(*this);
    if (decline) board_.decline(work.step_.ticket);
    end(work);
}

void SharedList::end(Assignment& work) {
    board_.remove_worker(work.step_.worker).value();
    workers_.erase(work.step_.worker);
    work.list_ = nullptr;
}

void SharedList::cancel(JobId id) {
    retire(id);
    const Result<std::span<const JobId>> ended = board_.cancel(id);
    for (const JobId follower : ended ? *ended : std::span<const JobId>{}) retire(follower);
}

bool SharedList::retire(JobId id) {
    const Slot slot = flag_slots_.value_or(id, no_slot);
    if (slot == no_slot) return true;
    flag_slots_.erase(id);
    std::atomic<std::uint64_t>& state = flags_[slot].state;
    std::uint64_t open = state.load() & ~std::uint64_t{1};
    // A cancelled flag is on its way to the stack, and is released from there.
    if (!state.compare_exchange_strong(open, open + 2)) return false;
    flags_.release(slot);
    return true;
}

}  // namespace throng::jobs
