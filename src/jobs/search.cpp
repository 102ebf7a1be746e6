#include "search.hpp"

#include <ranges>

namespace throng::jobs {
namespace {

struct Choice {
    Rank rank{};
    Nearest target{};
    const Bucket* bucket = nullptr;
};

/// Visits the ready buckets of the best rank. `queue` is null, or has some.
template <class Visit>
void for_each_best_bucket(const Index& index, const Queue* queue, Visit visit) {
    if (queue == nullptr) return;
    const Rank best = index.bucket(queue->ready.back()).rank;
    for (const Slot slot : queue->ready | std::views::reverse) {
        if (index.bucket(slot).rank != best) return;
        visit(index.bucket(slot));
    }
}

/// That of the first job type with work, unless another has an older job that has aged.
const Queue* choose_queue(const Ledger& ledger, const WorkerRecord& worker, Realm realm) {
    const Index& index = ledger.index;
    const Queue* first = nullptr;
    std::uint64_t seniority = 0;
    for (const JobType type : ledger.crew.does(worker)) {
        const Queue* queue = index.find_queue(realm, type);
        if (queue == nullptr || queue->ready.empty()) continue;
        const std::uint64_t oldest = index.bucket(queue->ready.back()).rank.seniority;
        if (first == nullptr || oldest > seniority) {
            first = queue;
            seniority = oldest;
        }
        if (!ledger.backlog.has_ageing()) break;
    }
    return first;
}

/// Picks a job's inputs, the nearest to it first.
class InputPlanner {
public:
    InputPlanner(const Ledger& ledger, Realm realm, const JobRecord& job,
                 std::pmr::vector<Take>& takes)
        : ledger_(ledger),
          realm_(realm),
          at_(job.at),
          recipe_(ledger.recipes[job.recipe]),
          takes_(takes),
          first_(takes.size()) {}

    /// Asks for one stack after another. That is quadratic, so it gives up after a few.
    bool plan_if_few() {
        constexpr std::size_t few = 8;
        for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
            Nearest last;
            Units wanted = recipe_.needs[i].quantity;
            for (std::size_t tries = 0; wanted > 0; ++tries) {
                if (tries == few) return false;
                Nearest best;
                for_each_pile(i, [&](const Tree& pile) {
                    ledger_.forest.improve(pile, at_, best, tries > 0 ? &last : nullptr);
                });
                if (!best.found()) detail::misuse("a job was offered without its inputs");
                wanted -= take(i, best.record.slot, wanted);
                last = best;
            }
        }
        return true;
    }

    /// Sorts the stacks in rings of doubling radius.
    void plan_by_rings(std::pmr::vector<Nearest>& ring) {
        for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
            Units wanted = recipe_.needs[i].quantity;
            for (std::int32_t inner = -1, outer = 8; wanted > 0;
                 inner = std::exchange(outer, 2 * outer)) {
                if (inner > 6 * max_coordinate) {
                    detail::misuse("a job was offered without its inputs");
                }
                const Position reach{outer, outer, outer};
                ring.clear();
                for_each_pile(i, [&](const Tree& pile) {
                    ledger_.forest.for_each_in(
                        pile, {at_ - reach, at_ + reach}, [&](const Record& stack) {
                            const std::int64_t distance = manhattan(stack.at, at_);
                            if (distance > inner && distance <= outer) {
                                ring.push_back({static_cast<std::uint32_t>(distance), stack});
                            }
                        });
                });
                std::ranges::sort(ring, &Nearest::is_before);
                for (auto stack = ring.begin(); wanted > 0 && stack != ring.end(); ++stack) {
                    wanted -= take(i, stack->record.slot, wanted);
                }
            }
        }
    }

private:
    template <class Visit>
    void for_each_pile(std::size_t need, Visit visit) const {
        for (const Kind kind : ledger_.recipes.kinds(recipe_.needs[need].kinds)) {
            for (const Slot pile : ledger_.index.find_stock(realm_, kind)->piles) {
                visit(ledger_.index.bucket(pile).records);
            }
        }
    }

    Units take(std::size_t need, Slot stack, Units wanted) {
        const bool overlaps = (recipe_.overlapping >> need & 1U) != 0;
        const Units units = std::min(
            wanted, overlaps ? spare_for(need, stack) : ledger_.inventory.stack(stack).unclaimed());
        if (units > 0) takes_.push_back({stack, units});
        return units;
    }

    /// How much of a stack need `i` can take and still leave enough for the needs after it.
    [[nodiscard]] Units spare_for(std::size_t i, Slot slot) const {
        const std::span<const Take> taken = std::span(takes_).subspan(first_);
        const auto left = [&](Kind kind) {
            Units units = ledger_.index.available(realm_, kind);
            for (const Take& take : taken) {
                if (ledger_.inventory.stack(take.stack).kind == kind) units -= take.quantity;
            }
            return units;
        };
        const StackRecord& stack = ledger_.inventory.stack(slot);
        Units spare = stack.unclaimed();
        for (const Take& take : taken) spare -= take.stack == slot ? take.quantity : 0;
        const NeedSet later = recipe_.overlapping & ~NeedSet{1} << i;
        const NeedSet rivals = ledger_.recipes.accepting(recipe_, later, stack.kind);
        for (NeedSet group = later; group != 0; group = (group - 1) & later) {
            if ((group & rivals) != 0) {
                spare = std::min(spare, ledger_.recipes.surplus(recipe_, group, left));
            }
        }
        return spare;
    }

    const Ledger& ledger_;
    Realm realm_;
    Position at_;
    const Recipe& recipe_;
    std::pmr::vector<Take>& takes_;
    std::size_t first_;
};

/// Orders the first few fetches so that each is the nearest to the one before.
void order_fetches(const Inventory& inventory, Position from, std::span<Take> takes) {
    constexpr std::size_t most_ordered = 16;
    for (takes = takes.first(std::min(takes.size(), most_ordered)); takes.size() > 1;
         takes = takes.subspan(1)) {
        const auto distance = [&](const Take& take) {
            return manhattan(inventory.stack(take.stack).at, from);
        };
        std::swap(takes.front(), *std::ranges::min_element(takes, {}, distance));
        from = inventory.stack(takes.front().stack).at;
    }
}

Units haul_quantity(const Ledger& ledger, const Proposal& haul) {
    const StackRecord& stack = ledger.inventory.stack(haul.target.record.slot);
    const SiteRecord& site = ledger.inventory.site(haul.site);
    if (site.kind && site.kind != stack.kind) return 0;
    return std::min({ledger.inventory.haulable(stack, site.priority), site.room(),
                     ledger.crew[haul.worker].carry});
}

}  // namespace

Proposal propose(const Ledger& ledger, Slot slot, std::pmr::vector<Take>& takes) {
    const WorkerRecord& worker = ledger.crew[slot];
    const Realm realm = ledger.places.realm_at(worker.at, worker.mover);
    Choice choice;
    for_each_best_bucket(ledger.index, choose_queue(ledger, worker, realm),
                         [&](const Bucket& bucket) {
                             const Slot before = choice.target.record.slot;
                             ledger.forest.improve(bucket.records, worker.at, choice.target);
                             if (choice.target.record.slot != before) {
                                 choice = {bucket.rank, choice.target, &bucket};
                             }
                         });
    Proposal proposal{.rank = choice.rank,
                      .target = choice.target,
                      .worker_id = worker.id,
                      .worker = slot,
                      .buffer = &takes,
                      .first_take = static_cast<std::uint32_t>(takes.size())};
    if (choice.bucket == nullptr) return proposal;

    proposal.stage = ledger.crew.precedence().stage(ledger.index.queue(choice.bucket->queue).type);
    const Record& target = choice.target.record;
    if (choice.bucket->is_pile()) {
        Nearest site;
        ledger.index.for_each_best_shelf(*choice.bucket, [&](const Shelf& shelf) {
            ledger.forest.improve(shelf.sites, target.at, site);
        });
        proposal.site = site.record.slot;
        takes.push_back({target.slot, haul_quantity(ledger, proposal)});
    } else if (choice.bucket->first_use != no_slot) {
        proposal.is_planned =
            InputPlanner(ledger, realm, ledger.backlog[target.slot], takes).plan_if_few();
        if (!proposal.is_planned) takes.resize(proposal.first_take);
        order_fetches(ledger.inventory, worker.at, std::span(takes).subspan(proposal.first_take));
    }
    proposal.take_count = static_cast<std::uint32_t>(takes.size()) - proposal.first_take;
    return proposal;
}

void plan_in_full(const Ledger& ledger, Proposal& proposal, std::pmr::vector<Take>& takes,
                  std::pmr::vector<Nearest>& scratch) {
    const WorkerRecord& worker = ledger.crew[proposal.worker];
    proposal.buffer = &takes;
    proposal.first_take = static_cast<std::uint32_t>(takes.size());
    const JobRecord& job = ledger.backlog[proposal.target.record.slot];
    InputPlanner(ledger, ledger.places.realm_at(worker.at, worker.mover), job, takes)
        .plan_by_rings(scratch);
    order_fetches(ledger.inventory, worker.at, std::span(takes).subspan(proposal.first_take));
    proposal.take_count = static_cast<std::uint32_t>(takes.size()) - proposal.first_take;
}

void prefetch_searches(const Ledger& ledger, std::span<const Slot> workers) {
    for (const Slot slot : workers) ledger.crew.prefetch(slot);
    Forest::Probes probes(ledger.forest);
    for (const Slot slot : workers) {
        const WorkerRecord& worker = ledger.crew[slot];
        const Realm realm = ledger.places.realm_at(worker.at, worker.mover);
        for_each_best_bucket(
            ledger.index, choose_queue(ledger, worker, realm), [&](const Bucket& bucket) {
                probes.add(bucket.records, worker.at);
                // The job is likely to be near the worker, and so are its inputs.
                if (bucket.first_use == no_slot) return;
                ledger.recipes.for_each_kind(ledger.recipes[bucket.gate], 1, [&](Kind kind) {
                    for (const Slot pile : ledger.index.find_stock(realm, kind)->piles) {
                        probes.add(ledger.index.bucket(pile).records, worker.at);
                    }
                });
            });
    }
    probes.send();
}

bool still_stands(const Ledger& ledger, const Proposal& proposal) {
    const std::span<const Take> takes = proposal.takes();
    if (proposal.is_haul()) return haul_quantity(ledger, proposal) == takes.front().quantity;
    if (!ledger.backlog[proposal.target.record.slot].is_free()) return false;
    const bool may_repeat =
        ledger.recipes[ledger.backlog[proposal.target.record.slot].recipe].overlapping != 0;
    return std::ranges::all_of(takes, [&](const Take& take) {
        Units wanted = may_repeat ? 0 : take.quantity;
        for (const Take& other : takes.first(may_repeat ? takes.size() : 0)) {
            if (other.stack == take.stack) wanted += other.quantity;
        }
        return wanted <= ledger.inventory.stack(take.stack).unclaimed();
    });
}

}  // namespace throng::jobs
