#include "matcher.hpp"

#include <ranges>

#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t searches_per_batch = 24;
constexpr std::size_t rejoins_per_round = 16'384;
constexpr std::size_t rejoins_per_seeker = 4;

/// How many of a bucket's records could be served at most, and the set that limits them.
struct Supply {
    Units count = 0;
    const Tree* source = nullptr;
};

Supply supply_of(const Ledger& ledger, const Bucket& bucket) {
    const Index& index = ledger.index;
    Supply supply{bucket.records.size, &bucket.records};
    if (bucket.is_pile()) {
        Supply sites;
        index.for_each_best_shelf(bucket, [&](const Shelf& shelf) {
            sites = {sites.count + shelf.sites.size, &shelf.sites};
        });
        return sites.count < supply.count ? sites : supply;
    }
    const Recipe& recipe = ledger.recipes[bucket.gate];
    if (recipe.keep) supply.count = 1;
    for (const Demand& need : recipe.needs) {
        Supply inputs;
        for (const Kind kind : ledger.recipes.kinds(need.kinds)) {
            const Stock* stock = index.find_stock(index.realm_of(bucket), kind);
            if (stock == nullptr || stock->piles.empty()) continue;
            inputs = {inputs.count + stock->available, &index.bucket(stock->piles.front()).records};
        }
        inputs.count /= need.quantity;
        if (inputs.count < supply.count) supply = inputs;
    }
    return supply;
}

}  // namespace

Matcher::Matcher(Ledger& ledger, Tickets& tickets, Executor* executor, Memory* memory)
    : ledger_(ledger),
      tickets_(tickets),
      executor_(executor != nullptr ? *executor : serial_),
      lanes_(memory),
      seekers_(memory),
      proposals_(memory),
      line_(memory),
      rejoined_(memory),
      beacons_(memory),
      ring_(memory),
      assigned_(memory) {
    do {
        lanes_.acquire();
    } while (lanes_.extent() < executor_.concurrency());
}

std::span<const Step> Matcher::step() {
    assigned_.clear();
    ledger_.backlog.advance_clock();
    ledger_.inventory.settle();
    ledger_.crew.take_seekers(seekers_);
    // A round that wakes anyone assigns someone, so this ends.
    for (wake_sleepers(); !seekers_.empty(); wake_sleepers()) {
        search_all();
        commit_all();
    }
    return assigned_;
}

void Matcher::wake_sleepers() {
    ledger_.index.settle();
    for (const Slot slot : ledger_.index.contested()) {
        const Queue& queue = ledger_.index.queue(slot);
        for (const Slot bucket : queue.ready | std::views::reverse) {
            if (queue.sleepers.size == 0) break;
            wake_for(queue, ledger_.index.bucket(bucket));
        }
    }
}

/// Wakes as many sleepers as the bucket can employ. They need not be the right ones: a proposal
/// wakes any sleeper that is nearer before it commits.
void Matcher::wake_for(const Queue& queue, const Bucket& bucket) {
    Forest& forest = ledger_.forest;
    forest.flush();
    const Supply supply = supply_of(ledger_, bucket);
    if (supply.count == bucket.records.size && supply.count < queue.sleepers.size) {
        beacons_.clear();
        forest.for_each(bucket.records, [&](const Record& record) { beacons_.push_back(record); });
        std::ranges::sort(beacons_, {}, &Record::id);
        for (const Record& beacon : beacons_) wake_nearest(queue, beacon.at);
        return;
    }
    const Position source = forest.nearest(*supply.source, {}).record.at;
    for (Units left = supply.count; left > 0 && wake_nearest(queue, source);) --left;
}

bool Matcher::wake_nearest(const Queue& queue, Position at) {
    ledger_.forest.flush();
    const Nearest sleeper = ledger_.forest.nearest(queue.sleepers, at);
    if (!sleeper.found()) return false;
    ledger_.crew.set_duty(sleeper.record.slot, Duty::seeking);
    seekers_.push_back(sleeper.record.slot);
    return true;
}

void Matcher::search_all() {
    for (Slot lane = 0; lane < lanes_.extent(); ++lane) lanes_[lane].takes.clear();
    proposals_.resize(seekers_.size());
    ledger_.forest.flush();
    const auto search = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) {
            if ((i - batch.begin) % searches_per_batch == 0) {
                prefetch_searches(ledger_, std::span(seekers_).subspan(
                                               i, std::min(searches_per_batch, batch.end - i)));
            }
            proposals_[i] = propose(ledger_, seekers_[i], lanes_[batch.lane].takes);
        }
    };
    parallel_for(executor_, seekers_.size(), searches_per_batch, search, "search for jobs");
    rejoins_left_ = rejoins_per_round + rejoins_per_seeker * seekers_.size();
    seekers_.clear();
}

void Matcher::commit_all() {
    const TraceScope scope(executor_.tracer(), "commit claims");
    for (Slot i = 0; i < proposals_.size(); ++i) {
        if (proposals_[i].target.found()) {
            line_.push_back(turn_of(i));
        } else {
            ledger_.crew.sleep(proposals_[i].worker);
        }
    }
    std::ranges::sort(line_);  // No two turns are equal, so any sort gives one order.
    while (!line_.empty() || !rejoined_.empty()) {
        const bool from_line =
            rejoined_.empty() || (!line_.empty() && rejoined_.front() < line_.back());
        if (!from_line) std::ranges::pop_heap(rejoined_);
        std::pmr::vector<Turn>& turns = from_line ? line_ : rejoined_;
        const Slot proposal = turns.back().proposal;
        turns.pop_back();
        if (from_line) look_ahead();
        commit(proposal);
    }
}

/// Prefetches for the turns to come, each link of a chain a few turns after the one before.
void Matcher::look_ahead() const {
    constexpr std::size_t stage = 4;
    const auto ahead = [&](std::size_t stages) {
        return line_.size() > stages * stage
                   ? &proposals_[line_[line_.size() - 1 - stages * stage].proposal]
                   : nullptr;
    };
    if (const Proposal* far = ahead(3)) detail::prefetch_all<Proposal>({far, 1});
    if (const Proposal* mid = ahead(2)) {
        ledger_.crew.prefetch(mid->worker);
        if (mid->take_count != 0) detail::prefetch_all(mid->takes());
        mid->is_haul() ? ledger_.inventory.prefetch_site(mid->site)
                       : ledger_.backlog.prefetch(mid->target.record.slot);
    }
    if (const Proposal* near = ahead(1)) {
        for (const Take& take : near->takes()) ledger_.inventory.prefetch_stack(take.stack);
    }
}

void Matcher::commit(Slot slot) {
    if (!can_commit(proposals_[slot])) {
        proposals_[slot] = search_again(proposals_[slot].worker);
        if (rejoins_left_ > 0 || !proposals_[slot].target.found()) {
            rejoins_left_ -= std::min<std::size_t>(rejoins_left_, 1);
            return line_up(slot);
        }
    }
    if (const Slot sleeper = nearer_sleeper(proposals_[slot]); sleeper != no_slot) {
        ledger_.crew.set_duty(sleeper, Duty::seeking);
        proposals_.push_back(search_again(sleeper));
        line_up(static_cast<Slot>(proposals_.size() - 1));
        return line_up(slot);
    }
    if (!proposals_[slot].is_planned) {
        ledger_.forest.flush();
        plan_in_full(ledger_, proposals_[slot], lanes_[0].takes, ring_);
    }
    assigned_.push_back(tickets_.open(proposals_[slot]));
}

bool Matcher::can_commit(const Proposal& proposal) {
    if (!still_stands(ledger_, proposal)) return false;
    if (proposal.is_haul()) return true;
    const JobRecord& job = ledger_.backlog[proposal.target.record.slot];
    if (proposal.is_planned && !ledger_.recipes[job.recipe].keep) return true;
    // Others may just have taken the inputs, or started to make what this bill was wanted for.
    ledger_.index.settle();
    const WorkerRecord& worker = ledger_.crew[proposal.worker];
    const Realm realm = ledger_.places.realm_at(worker.at, worker.mover);
    bool wanted = false;
    ledger_.places.for_each(job.buckets, [&](Slot slot) {
        const Bucket& bucket = ledger_.index.bucket(slot);
        if (ledger_.index.realm_of(bucket) == realm) wanted = bucket.state == Readiness::ready;
    });
    return wanted;
}

Proposal Matcher::search_again(Slot worker) {
    ledger_.index.settle();
    ledger_.forest.flush();
    return propose(ledger_, worker, lanes_[0].takes);
}

void Matcher::line_up(Slot proposal) {
    if (!proposals_[proposal].target.found()) {
        return ledger_.crew.sleep(proposals_[proposal].worker);
    }
    rejoined_.push_back(turn_of(proposal));
    std::ranges::push_heap(rejoined_);
}

Matcher::Turn Matcher::turn_of(Slot slot) const {
    const Proposal& proposal = proposals_[slot];
    return {proposal.rank.seniority,
            ~proposal.stage,
            proposal.rank.priority,
            ~proposal.target.distance,
            ~static_cast<std::uint64_t>(proposal.worker_id),
            slot};
}

Slot Matcher::nearer_sleeper(const Proposal& proposal) {
    const Record& target = proposal.target.record;
    const Listings listings = proposal.is_haul() ? ledger_.inventory.stack(target.slot).piles
                                                 : ledger_.backlog[target.slot].buckets;
    Nearest best{proposal.target.distance, {static_cast<std::uint64_t>(proposal.worker_id)}};
    ledger_.places.for_each(listings, [&](Slot slot) {
        const Bucket& bucket = ledger_.index.bucket(slot);
        const Tree& sleepers = ledger_.index.queue(bucket.queue).sleepers;
        if (bucket.state != Readiness::ready || sleepers.size == 0) return;
        ledger_.forest.flush();
        ledger_.forest.improve(sleepers, target.at, best);
    });
    return best.record.slot;
}

}  // namespace throng::jobs
