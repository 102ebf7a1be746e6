#include "assign/exchange.hpp"

#include "search/candidate_filter.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::jobs {
namespace {

constexpr int passes = 4;

/// Where a pairing counts as being. Each pass differs, so that the blocks do.
Position centre_of(const Pairing& pairing, int pass) {
    if (pass % 2 == 0) return pairing.worker_at + pairing.work_at;
    return pass % 4 == 1 ? pairing.worker_at : pairing.work_at;
}

}  // namespace

Exchange::Exchange(BoardData& data, Tickets& tickets, Executor& executor, Memory* memory)
    : data_(data),
      tickets_(tickets),
      executor_(executor),
      order_(memory),
      pairings_(memory),
      groups_(memory),
      blocks_(memory),
      before_(memory) {}

Exchange::Terms Exchange::terms_of(const Step& step) const {
    const WorkerRecord& worker = data_.workers[step.ticket.index];
    Terms terms{data_.workers.reachable_from(worker), JobType::haul, {}, worker.carry};
    bool keeps_its_own = false;
    if (worker.job != no_slot) {
        const JobRecord& job = data_.jobs[worker.job];
        const Staffing staffing = data_.recipes[job.recipe].staffing;
        // What it can carry changes only the number of trips.
        terms = {terms.reachable, job.type, job.rank(), 0, staffing.skill};
        keeps_its_own = worker.role == Role::supplier || staffing.most > 1 ||
                        data_.jobs.extras(job).forced_on != no_slot;
    }
    if (keeps_its_own ||
        CandidateFilter(data_, worker, data_.workers.trade(worker, terms.type)).is_picky()) {
        terms.only = step.ticket.index;
    }
    return terms;
}

void Exchange::run(std::span<Step> assigned) {
    order_.clear();
    before_.clear();
    for (Slot i = 0; i < assigned.size(); ++i) {
        order_.emplace_back(terms_of(assigned[i]), i);
        before_.push_back(data_.workers[assigned[i].ticket.index]);
    }
    std::ranges::sort(order_);
    pairings_.resize(order_.size());
    groups_.clear();
    for (std::size_t i = 0, first = 0; i < order_.size(); ++i) {
        const Slot index = order_[i].second;
        pairings_[i] = {before_[index].at, index, assigned[index].at, index};
        if (i + 1 < order_.size() && order_[i + 1].first == order_[i].first) continue;
        if (i > first) groups_.push_back(std::span(pairings_).subspan(first, i + 1 - first));
        first = i + 1;
    }

    const auto walk = [&](const Pairing& worker, const Pairing& work) {
        const WorkerRecord& walker = before_[worker.worker];
        const bool is_to_job =
            before_[work.work].job != no_slot && assigned[work.work].action != Action::fetch;
        return data_.places.walk(
            data_.workers.reachable_from(walker), start_of(walker),
            is_to_job ? data_.jobs[before_[work.work].job].spot() : Spot{work.work_at});
    };
    for (int pass = 0; pass < passes; ++pass) {
        blocks_.clear();
        for (const std::span<Pairing> group : groups_) {
            if (pass == 0 || group.size() > most_pairings) split(group, pass);
        }
        const auto pair_blocks = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) pair_exactly(blocks_[i], walk);
        };
        parallel_for(executor_, blocks_.size(), 4, pair_blocks, "exchange work");
    }

    for (const Pairing& pairing : pairings_) {
        if (pairing.work == pairing.worker) continue;
        Step& step = assigned[pairing.worker];
        step = tickets_.hand_over(before_[pairing.work], step.ticket.index);
    }
}

/// Halves the group along its widest axis until the blocks are small enough.
void Exchange::split(std::span<Pairing> group, int pass) {
    std::size_t next = blocks_.size();
    blocks_.push_back(group);
    while (next < blocks_.size()) {
        const std::span<Pairing> block = blocks_[next];
        if (block.size() <= most_pairings) {
            std::ranges::sort(block, {}, &Pairing::worker);  // `nth_element` leaves any order.
            ++next;
            continue;
        }
        const auto along = [&](std::int32_t Position::* axis) {
            return [=](const Pairing& p) { return std::pair(centre_of(p, pass).*axis, p.worker); };
        };
        const auto widest = std::ranges::max(
            {&Position::x, &Position::y, &Position::z}, {}, [&](std::int32_t Position::* axis) {
                const auto [low, high] = std::ranges::minmax(block, {}, along(axis));
                return along(axis)(high).first - along(axis)(low).first;
            });
        // Later passes cut off centre, across the borders of the earlier ones.
        const std::size_t blocks = (block.size() + most_pairings - 1) / most_pairings;
        const std::size_t cut =
            block.size() * std::max<std::size_t>(blocks / (pass < 2 ? 2 : 3), 1) / blocks;
        std::ranges::nth_element(block, block.begin() + static_cast<std::ptrdiff_t>(cut), {},
                                 along(widest));
        blocks_[next] = block.first(cut);
        blocks_.push_back(block.subspan(cut));
    }
}

}  // namespace throng::jobs
