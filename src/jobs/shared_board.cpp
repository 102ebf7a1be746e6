#include "throng/jobs/shared_board.hpp"

#include <deque>
#include <ranges>

#include "board_state.hpp"
#include "shared_list.hpp"

namespace throng::jobs {

struct SharedLists {
    SharedLists(BoardOptions options, std::span<const JobType> apart, Memory* resource)
        : memory(resource), lists(memory), boards(memory), by_type(memory) {
        options.executor = nullptr;
        // These need to know where workers are, or to keep them beyond one assignment.
        options.takeover = 0;
        for (const Rule rule :
             {Rule::leave_inputs, Rule::full_loads, Rule::supply_jobs, Rule::fetch_far_goods})
            options.rules_off.add(rule);
        const auto add = [&] { boards.push_back(&lists.emplace_back(options, memory).locked()); };
        add();
        for (const JobType type : apart) {
            if (type == JobType::haul || by_type.find(type) != nullptr) continue;
            by_type.find_or_add(type, lists.size());
            add();
        }
    }

    SharedList& list_for(JobType type) { return lists[by_type.value_or(type, 0)]; }

    Memory* memory;
    std::pmr::deque<SharedList> lists;  ///< The common one first.
    std::pmr::vector<LockedList*> boards;
    detail::FlatMap<JobType, std::size_t> by_type;
};

Assignment::Assignment(Assignment&& other) noexcept
    : list_(std::exchange(other.list_, nullptr)), step_(other.step_) {}

Assignment& Assignment::operator=(Assignment&& other) noexcept {
    Assignment taken(std::move(other));
    std::swap(list_, taken.list_);
    std::swap(step_, taken.step_);
    return *this;
}

Assignment::~Assignment() {
    if (list_ != nullptr) list_->give_up(*this, false);
}

bool Assignment::report(FunctionRef<void(const Step&, LockedList&)> apply) {
    return list_ != nullptr && list_->report(*this, apply);
}

bool Assignment::report() {
    return report([](const Step&, LockedList&) {});
}

std::optional<Units> Assignment::advance(std::uint32_t work) {
    return list_ != nullptr ? list_->advance(*this, work) : std::nullopt;
}

void Assignment::decline() {
    if (list_ != nullptr) list_->give_up(*this, true);
}

SharedBoard::SharedBoard(const BoardOptions& options, std::span<const JobType> apart)
    : lists_(detail::make_owned<SharedLists>(detail::or_default(options.memory), options, apart,
                                             detail::or_default(options.memory))) {}
SharedBoard::SharedBoard(SharedBoard&&) noexcept = default;
SharedBoard& SharedBoard::operator=(SharedBoard&&) noexcept = default;
SharedBoard::~SharedBoard() = default;

Result<Posting> SharedBoard::post(JobId id, const Job& job) {
    if (job.min_workers > 1) {
        return detail::invalid("min_workers",
                               "a shared board knows no idle workers, so 'min_workers' must be 1");
    }
    if (lists_->by_type.find(job.type) != nullptr &&
        (!job.needs.empty() || job.station || job.keep)) {
        return detail::invalid("type", "job type " + number_of(job.type) +
                                           " is apart from the stacks, so its jobs can have no "
                                           "needs, station or 'keep'");
    }
    return lists_->list_for(job.type).post(id, job);
}

Result<Assignment> SharedBoard::claim(WorkerId id, const Worker& worker) {
    THRONG_TRY(check_trades(worker));
    std::array<std::byte, 1024> room;  // NOLINT(*-member-init): raw storage.
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size(), lists_->memory);
    std::pmr::vector<Trade> trades(&memory);
    list_trades(worker, trades);
    std::pmr::vector<JobType> does(&memory);
    std::pmr::vector<std::uint16_t> ranks(&memory);
    std::pmr::vector<std::uint8_t> skills(&memory);
    for (std::size_t next = 0; next < trades.size();) {
        SharedList& list = lists_->list_for(trades[next].type);
        for (; next < trades.size() && &lists_->list_for(trades[next].type) == &list; ++next) {
            does.push_back(trades[next].type);
            ranks.push_back(trades[next].rank);
            skills.push_back(trades[next].skill);
        }
        const Worker part{worker.at, does,        worker.carry, worker.mover, ranks,
                          skills,    worker.zone, worker.range, worker.owner, worker.kit};
        Result<Assignment> work =
            list.assign(id, part, [&](Board& board) { return board.claim(id, worker.at); });
        if (!work || *work) return work;
        does.clear();
        ranks.clear();
        skills.clear();
    }
    return Assignment();
}

Result<Assignment> SharedBoard::reserve(WorkerId id, const Worker& worker,
                                        std::span<const Need> needs) {
    return lists_->lists.front().assign(
        id, worker, [&](Board& board) { return board.reserve(id, worker.at, needs); });
}

Result<Assignment> SharedBoard::reserve(WorkerId id, const Worker& worker,
                                        std::span<const Portion> stacks) {
    return lists_->lists.front().assign(
        id, worker, [&](Board& board) { return board.reserve(id, worker.at, stacks); });
}

void SharedBoard::tick() {
    for (SharedList& list : lists_->lists) list.tick();
}

void SharedBoard::with_list(JobType type, FunctionRef<void(LockedList&)> use) {
    SharedList& list = lists_->list_for(type);
    const std::scoped_lock guard(list);
    use(list.locked());
}

void SharedBoard::with_all(FunctionRef<void(std::span<LockedList* const>)> use) {
    struct Everything {
        std::pmr::deque<SharedList>& lists;

        void lock() {
            for (SharedList& list : lists) list.lock();
        }
        void unlock() {
            for (SharedList& list : lists | std::views::reverse) list.unlock();
        }
    } everything{lists_->lists};
    const std::scoped_lock guard(everything);
    use(lists_->boards);
}

}  // namespace throng::jobs
