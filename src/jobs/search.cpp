#include "search.hpp"

#include <ranges>

#include "taste.hpp"

namespace throng::jobs {
namespace {

struct Choice {
    Rank rank{};
    Nearest target{};
    const Bucket* bucket = nullptr;
    std::optional<Position> anchor{};  ///< What its inputs are nearest to, if not the job.
};

/// Visits the stacks that could meet the first need of a bucket of jobs.
template <class Visit>
void for_each_first_pile(const Ledger& ledger, const Bucket& bucket, Visit visit) {
    const Index& index = ledger.index;
    ledger.recipes.for_each_kind(ledger.recipes[bucket.gate], 1, [&](Kind kind) {
        for (const Slot pile : index.find_stock(index.realm_of(bucket), kind)->piles) {
            visit(index.bucket(pile).records);
        }
    });
}

class Search {
public:
    Search(const Ledger& ledger, Slot worker, std::pmr::vector<Take>& takes)
        : ledger_(ledger),
          index_(ledger.index),
          slot_(worker),
          worker_(ledger.crew[worker]),
          realm_(ledger.crew.realm_of(worker_)),
          takes_(takes) {}

    Proposal run() {
        const Choice choice = choose();
        Proposal proposal{
            .rank = choice.rank,
            .musters_begun = static_cast<std::uint32_t>(ledger_.backlog.musters_begun()),
            .target = choice.target,
            .worker_id = worker_.id,
            .worker = slot_,
            .buffer = &takes_,
            .first_take = static_cast<std::uint32_t>(takes_.size())};
        if (choice.bucket == nullptr) return proposal;

        const Bucket& bucket = *choice.bucket;
        const Record& target = choice.target.record;
        if (choice.rank.seniority != Rank::forced) {
            proposal.stage = ledger_.crew.precedence().stage(index_.queue(bucket.queue).type());
        }
        if (bucket.is_pile()) {
            proposal.site = best_site(ledger_, bucket, target.at);
            const Units units = haulable_to(ledger_, target.slot, proposal.site);
            takes_.push_back({.stack = target.slot, .quantity = std::min(units, worker_.carry)});
        } else if (bucket.first_use != no_slot || ledger_.backlog.has_extras()) {
            // Most jobs need nothing, and then their record is not even read.
            const JobRecord& job = ledger_.backlog[target.slot];
            proposal.helps = job.worker != no_slot;
            if (!proposal.helps) proposal.is_planned = plan(bucket, job, choice.anchor);
            if (!proposal.is_planned) takes_.resize(proposal.first_take);
        }
        proposal.take_count = static_cast<std::uint32_t>(takes_.size()) - proposal.first_take;
        return proposal;
    }

private:
    /// By seniority, the worker's rank of the type, priority and distance.
    Choice choose() {
        Choice best;
        if (ledger_.backlog.has_orders(slot_)) {
            best = choose_in(index_.find_queue(in_zone(realm_, Zone{}), orders_for(slot_)), nullptr,
                             std::nullopt);
            if (best.bucket != nullptr) return best;
        }
        std::uint16_t best_rank = 0;
        for (const Trade& trade : ledger_.crew.trades(worker_)) {
            std::optional<Rank> floor;
            if (best.bucket != nullptr) floor = best.rank;
            if (floor && trade.rank != best_rank) {
                if (!ledger_.backlog.has_seniority()) break;
                floor = {best.rank.seniority + 1, std::numeric_limits<std::int32_t>::min()};
            }
            const Choice choice =
                choose_in(index_.find_queue(realm_, list_of(trade.type)), &trade, floor);
            if (choice.bucket == nullptr) continue;
            if (choice.rank != best.rank || choice.target.distance < best.target.distance) {
                best = choice;
                best_rank = trade.rank;
            }
        }
        return best;
    }

    /// The best of a queue, if its rank is at least `floor`.
    Choice choose_in(const Queue* queue, const Trade* trade, std::optional<Rank> floor) {
        Choice best;
        if (queue == nullptr) return best;
        const Taste taste(ledger_, worker_, trade);
        const auto [prefer, centre] =
            trade != nullptr ? ledger_.preference(trade->type) : Preference{};
        const bool from_worker = prefer != Prefer::furthest && !centre;
        const Scoring scoring =
            taste.scoring(centre.value_or(worker_.at), prefer == Prefer::furthest);
        for (const Slot slot : queue->ready | std::views::reverse) {
            const Bucket& bucket = index_.bucket(slot);
            if (floor && bucket.rank < *floor) break;
            if (trade != nullptr && bucket.skill > trade->skill) continue;
            const Slot before = best.target.record.slot;
            if (prefer == Prefer::shortest_trip) {
                shorten_trip(bucket, taste, best);
            } else if (from_worker && !taste.is_picky()) {
                ledger_.forest.improve(bucket.records, worker_.at, best.target);
            } else {
                ledger_.forest.improve(bucket.records, scoring, taste, best.target);
            }
            if (best.target.record.slot == before) continue;
            best.bucket = &bucket;
            floor = best.rank = bucket.rank;
        }
        if (best.bucket != nullptr && !from_worker) {
            const Position at = best.target.record.at;
            best.target.distance += Scoring{worker_.at}.of(at) - scoring.of(at);
        }
        return best;
    }

    /// No bound on a whole trip is tight enough to prune by, so this compares a few candidates:
    /// the nearest work, which wins where inputs are plenty, and that by the nearest inputs.
    void shorten_trip(const Bucket& bucket, const Taste& taste, Choice& best) {
        const auto consider = [&](Nearest work, Position from, std::optional<Position> anchor) {
            work.distance += trip(bucket, work.record, anchor) - Scoring{from}.of(work.record.at);
            if (!work.is_before(best.target)) return;
            best.target = work;
            best.anchor = anchor;
        };
        for_the_nearest_few(
            [&](Nearest& next, const Nearest* after) {
                ledger_.forest.improve(bucket.records, taste.scoring(worker_.at), taste, next,
                                       after);
            },
            [&](const Nearest& work) { consider(work, worker_.at, std::nullopt); });
        if (bucket.first_use == no_slot) return;
        for_the_nearest_few(
            [&](Nearest& next, const Nearest* after) {
                for_each_first_pile(ledger_, bucket, [&](const Tree& pile) {
                    ledger_.forest.improve(pile, worker_.at, next, after);
                });
            },
            [&](const Nearest& stack) {
                Nearest job;
                ledger_.forest.improve(bucket.records, taste.scoring(stack.record.at), taste, job);
                if (job.found()) consider(job, stack.record.at, stack.record.at);
            });
    }

    template <class Improve, class Visit>
    static void for_the_nearest_few(Improve improve, Visit visit) {
        constexpr int few = 8;
        Nearest last;
        for (int i = 0; i < few; ++i) {
            Nearest next;
            improve(next, i > 0 ? &last : nullptr);
            if (!next.found()) return;
            visit(last = next);
        }
    }

    std::uint32_t trip(const Bucket& bucket, const Record& work, std::optional<Position> anchor) {
        constexpr std::int64_t longest = 1 << 30;
        std::int64_t length = 0;
        Position at = worker_.at;
        const auto go = [&](Position to) { length += manhattan(std::exchange(at, to), to); };
        if (bucket.first_use != no_slot) {
            const std::size_t first = takes_.size();
            plan(bucket, ledger_.backlog[work.slot], anchor);
            for (const Take& take : std::span(takes_).subspan(first)) {
                const StackRecord& stack = ledger_.inventory.stack(take.stack);
                if (!stack.fixed) go(stack.at);
            }
            takes_.resize(first);
        }
        go(work.at);
        if (bucket.is_pile()) go(ledger_.inventory.site(best_site(ledger_, bucket, work.at)).at);
        return static_cast<std::uint32_t>(std::min(length, longest));
    }

    /// False if it has only begun.
    bool plan(const Bucket& bucket, const JobRecord& job, std::optional<Position> anchor) {
        Planner planner(ledger_, index_.realm_of(bucket), ledger_.recipes[job.recipe],
                        anchor.value_or(job.at), takes_);
        const bool is_whole = planner.plan_if_few();
        planner.add_station(job);
        planner.order(worker_.at);
        return is_whole;
    }

    const Ledger& ledger_;
    const Index& index_;
    Slot slot_;
    const WorkerRecord& worker_;
    Realm realm_;
    std::pmr::vector<Take>& takes_;
};

/// The first of the worker's types that has work.
const Queue* likely_queue(const Ledger& ledger, const WorkerRecord& worker) {
    const Realm realm = ledger.crew.realm_of(worker);
    for (const Trade& trade : ledger.crew.trades(worker)) {
        const Queue* queue = ledger.index.find_queue(realm, list_of(trade.type));
        if (queue != nullptr && !queue->ready.empty()) return queue;
    }
    return nullptr;
}

}  // namespace

Proposal propose(const Ledger& ledger, Slot worker, std::pmr::vector<Take>& takes) {
    return Search(ledger, worker, takes).run();
}

void plan_in_full(const Ledger& ledger, Proposal& proposal, std::pmr::vector<Take>& takes,
                  std::pmr::vector<Nearest>& scratch) {
    const WorkerRecord& worker = ledger.crew[proposal.worker];
    const JobRecord& job = ledger.backlog[proposal.target.record.slot];
    proposal.buffer = &takes;
    proposal.first_take = static_cast<std::uint32_t>(takes.size());
    Planner planner(ledger, realm_of(ledger, proposal), ledger.recipes[job.recipe], job.at, takes);
    planner.plan_all(scratch);
    planner.add_station(job);
    planner.order(worker.at);
    proposal.take_count = static_cast<std::uint32_t>(takes.size()) - proposal.first_take;
}

Realm realm_of(const Ledger& ledger, const Proposal& proposal) {
    const Realm realm = ledger.crew.realm_of(ledger.crew[proposal.worker]);
    return proposal.rank.seniority == Rank::forced ? in_zone(realm, Zone{}) : realm;
}

Slot best_site(const Ledger& ledger, const Bucket& pile, Position stack) {
    Nearest site;
    ledger.index.for_each_best_shelf(
        pile, [&](const Shelf& shelf) { ledger.forest.improve(shelf.sites, stack, site); });
    return site.record.slot;
}

Units haulable_to(const Ledger& ledger, Slot stack, Slot site) {
    const StackRecord& from = ledger.inventory.stack(stack);
    const SiteRecord& to = ledger.inventory.site(site);
    if (to.kind && to.kind != from.kind) return 0;
    return std::min(ledger.inventory.haulable(from, to.priority), to.room());
}

void prefetch_searches(const Ledger& ledger, std::span<const Slot> workers) {
    for (const Slot slot : workers) ledger.crew.prefetch(slot);
    Forest::Probes probes(ledger.forest);
    for (const Slot slot : workers) {
        const WorkerRecord& worker = ledger.crew[slot];
        const Queue* queue = likely_queue(ledger, worker);
        if (queue == nullptr) continue;
        for (const Slot ready : queue->ready | std::views::reverse) {
            const Bucket& bucket = ledger.index.bucket(ready);
            if (bucket.rank != ledger.index.bucket(queue->ready.back()).rank) break;
            probes.add(bucket.records, worker.at);
            // The job is likely to be near the worker, and so are its inputs.
            if (bucket.first_use == no_slot) continue;
            for_each_first_pile(ledger, bucket,
                                [&](const Tree& pile) { probes.add(pile, worker.at); });
        }
    }
    probes.send();
}

bool still_stands(const Ledger& ledger, const Proposal& proposal) {
    const std::span<const Take> takes = proposal.takes();
    const Slot target = proposal.target.record.slot;
    if (proposal.is_haul()) {
        return takes.front().quantity == std::min(haulable_to(ledger, target, proposal.site),
                                                  ledger.crew[proposal.worker].carry);
    }
    const JobRecord& job = ledger.backlog[target];
    if (proposal.helps) return ledger.backlog.wants_helper(job);
    if (!job.is_free()) return false;
    const bool may_repeat = ledger.recipes[job.recipe].overlapping != 0;
    return std::ranges::all_of(takes, [&](const Take& take) {
        Units wanted = may_repeat ? 0 : take.quantity;
        for (const Take& other : takes.first(may_repeat ? takes.size() : 0)) {
            if (other.stack == take.stack) wanted += other.quantity;
        }
        return wanted <= ledger.inventory.stack(take.stack).unclaimed();
    });
}

}  // namespace throng::jobs
