#include "explain.hpp"

#include "taste.hpp"

namespace throng::jobs {
namespace {

/// `queued` if the stock is enough.
Explanation explain_shortage(const Ledger& ledger, const JobRecord& job,
                             FunctionRef<Units(Kind)> stock) {
    const Recipe& recipe = ledger.recipes[job.recipe];
    const NeedSet missing = ledger.recipes.shortage(recipe, stock);
    if (missing == 0) return {};
    const std::span<const Kind> kinds = ledger.recipes.kinds(recipe.needs[first_of(missing)].kinds);
    Explanation why{.reason = Reason::missing_input,
                    .missing = kinds.front(),
                    .has_substitutes = kinds.size() > 1};
    for (const Kind kind : kinds) {
        if (ledger.inventory.has_forbidden(kind)) why.lack = std::min(why.lack, Lack::forbidden);
        if (ledger.index.coming(kind) > 0) why.lack = Lack::coming;
    }
    return why;
}

Explanation explain_taken(const Ledger& ledger, const JobRecord& job) {
    const auto lacking = ledger.recipes[job.recipe].staffing.least - 1 -
                         std::ssize(ledger.backlog.extras(job).helpers);
    return {.reason = Reason::taken,
            .worker = ledger.crew[job.worker].id,
            .workers_lacking = static_cast<std::uint8_t>(std::max<std::ptrdiff_t>(lacking, 0))};
}

/// Which types of job have a worker, and in which realms.
class Staff {
public:
    /// Where more than `most_asked` picky workers could take a job, one is taken to be willing.
    Staff(const Ledger& ledger, std::size_t most_asked)
        : ledger_(ledger),
          most_asked_(most_asked),
          anywhere_(ledger.memory),
          in_reach_(ledger.memory),
          posts_(ledger.memory),
          picky_(ledger.memory) {}

    void add(const WorkerRecord& worker) {
        for (const Trade& trade : ledger_.crew.trades(worker)) {
            raise(anywhere_.find_or_add(trade.type, nobody), trade);
            for_each_area_of(worker, [&](Realm realm) {
                raise(in_reach_.find_or_add(key_of(realm, trade.type), nobody), trade);
                Post& post =
                    posts_.find_or_add(key_of(in_zone(realm, worker.zone), trade.type), {});
                if (Taste(ledger_, worker, &trade).is_picky()) {
                    picky_.push_back({&worker, std::exchange(post.first_picky, picky_.size())});
                } else {
                    raise(post.skill, trade);
                }
            });
        }
    }

    void add_all(std::optional<JobType> type) {
        for (Slot slot = 0; slot < ledger_.crew.extent(); ++slot) {
            const WorkerRecord& worker = ledger_.crew[slot];
            if (worker.profile == no_slot) continue;
            if (!type || ledger_.crew.trade(worker, *type) != nullptr) add(worker);
        }
    }

    [[nodiscard]] Explanation explain(const JobRecord& job) const {
        if (job.worker != no_slot) return explain_taken(ledger_, job);
        const JobExtras& extras = ledger_.backlog.extras(job);
        Explanation why = explain_supply(job);
        if (why.reason == Reason::queued) {
            why = extras.forced_on != no_slot ? explain_order(job, ledger_.crew[extras.forced_on])
                                              : explain_staffing(job);
        }
        if (extras.forced_on != no_slot) why.worker = ledger_.crew[extras.forced_on].id;
        if (why.reason != Reason::queued) return why;
        if (extras.on_shelf != no_slot) {
            why.reason = Reason::too_few;
        } else if (job.held) {
            why.reason = Reason::held;
        } else if (job.resting) {
            why.reason = Reason::backed_off;
        } else if (extras.station && !ledger_.inventory.is_free_station(*extras.station)) {
            why.reason = Reason::station_busy;
        }
        return why;
    }

private:
    static constexpr int nobody = -1;
    static constexpr std::size_t no_more = ~std::size_t{0};

    struct Post {
        int skill = nobody;  ///< The best of those who take anything.
        std::size_t first_picky = no_more;
    };
    struct Picky {
        const WorkerRecord* worker;
        std::size_t next;
    };

    static void raise(int& skill, const Trade& trade) { skill = std::max<int>(skill, trade.skill); }

    template <class Visit>
    void for_each_area_of(const WorkerRecord& worker, Visit visit) const {
        const Realm own = ledger_.places.realm_at(worker.at, worker.mover);
        if (own != Realm::none) return visit(own);
        if (worker.duty != Duty::busy) return;
        // Its last known tile has been built over since.
        ledger_.places.for_each_realm({worker.at, Access::beside, false}, [&](Realm realm) {
            if (mover_of(realm) == worker.mover) visit(realm);
        });
    }

    [[nodiscard]] Explanation explain_supply(const JobRecord& job) const {
        if (job.leaders > 0) return {Reason::after};
        const auto anywhere = [&](Kind kind) { return ledger_.index.unclaimed(kind); };
        if (const Explanation why = explain_shortage(ledger_, job, anywhere); why.missing)
            return why;
        if (const std::optional<StackId> station = ledger_.backlog.extras(job).station) {
            const Slot slot = ledger_.inventory.find(*station);
            if (slot == no_slot || !ledger_.inventory.stack(slot).fixed ||
                ledger_.inventory.stack(slot).forbidden) {
                return {Reason::no_station};
            }
        }
        return {};
    }

    [[nodiscard]] Explanation explain_stock(const JobRecord& job, Realm realm) const {
        const Index& index = ledger_.index;
        Explanation why =
            explain_shortage(ledger_, job, [&](Kind kind) { return index.available(realm, kind); });
        if (why.missing) {
            why.lack = Lack::out_of_reach;
            return why;
        }
        ledger_.places.for_each(job.buckets, [&](Slot slot) {
            const Bucket& bucket = index.bucket(slot);
            if (index.realm_of(bucket) == realm && bucket.state == Readiness::resting) {
                why.reason = Reason::in_stock;
            }
        });
        return why;
    }

    [[nodiscard]] Explanation explain_order(const JobRecord& job,
                                            const WorkerRecord& worker) const {
        Explanation why{Reason::unreachable};
        for_each_area_of(worker, [&](Realm realm) {
            if (ledger_.places.has_access(realm, job.spot())) why = explain_stock(job, realm);
        });
        return why;
    }

    [[nodiscard]] Explanation explain_staffing(const JobRecord& job) const {
        const int skill = ledger_.recipes[job.recipe].staffing.skill;
        const int best = anywhere_.value_or(job.type, nobody);
        if (best < skill) return {best == nobody ? Reason::no_worker : Reason::no_skill};
        Explanation why{Reason::unreachable};
        ledger_.places.for_each_realm(job.spot(), [&](Realm realm) {
            const std::uint64_t key = key_of(realm, job.type);
            if (why.reason == Reason::unreachable && in_reach_.value_or(key, nobody) >= skill) {
                why.reason = Reason::not_allowed;
            }
            if (why.reason == Reason::queued) return;
            const Post post = posts_.value_or(key, {});
            const Reason willing = post.skill >= skill ? Reason::queued : ask(post, job);
            if (willing == Reason::queued) why = explain_stock(job, realm);
            if (willing == Reason::backed_off) why = {willing};
        });
        return why;
    }

    [[nodiscard]] Reason ask(Post post, const JobRecord& job) const {
        Reason reason = Reason::not_allowed;
        std::size_t asked = 0;
        for (std::size_t i = post.first_picky; i != no_more; i = picky_[i].next) {
            const WorkerRecord& worker = *picky_[i].worker;
            if (asked++ == most_asked_ || would_take(ledger_, worker, job)) return Reason::queued;
            if (ledger_.setbacks.shuns(worker.id, subject_of(job.id))) reason = Reason::backed_off;
        }
        return reason;
    }

    const Ledger& ledger_;
    std::size_t most_asked_;
    // The best skill in a type.
    detail::FlatMap<JobType, int> anywhere_;
    detail::FlatMap<std::uint64_t, int> in_reach_;  ///< By realm in zone 0.
    detail::FlatMap<std::uint64_t, Post> posts_;
    std::pmr::vector<Picky> picky_;
};

constexpr std::size_t ask_everyone = ~std::size_t{0};

std::optional<JobId> job_of(const Ledger& ledger, const WorkerRecord& worker) {
    return worker.job != no_slot ? std::optional(ledger.backlog[worker.job].id) : std::nullopt;
}

const JobRecord* nearest_free_job(const Ledger& ledger,
                                  FunctionRef<bool(const JobRecord&)> is_wanted, Position from) {
    const JobRecord* best = nullptr;
    const auto place = [&](const JobRecord& job) {
        return std::pair(manhattan(job.at, from), job.id);
    };
    ledger.backlog.for_each_posted([&](const JobRecord& job) {
        if (job.worker != no_slot || !is_wanted(job)) return;
        if (best == nullptr || place(job) < place(*best)) best = &job;
    });
    return best;
}

std::optional<Kind> lowest_loose_kind(const Index& index, Realm realm) {
    const Queue* hauls = index.find_queue(realm, list_of(JobType::haul));
    std::optional<Kind> lowest;
    for (const Slot slot : hauls != nullptr ? hauls->piles : std::span<const Slot>{}) {
        const Bucket& pile = index.bucket(slot);
        if (pile.floor != loose || pile.state == Readiness::ready) continue;
        const Kind kind = index.stock(pile.stock).kind;
        lowest = std::min(lowest.value_or(kind), kind);
    }
    return lowest;
}

}  // namespace

Explanation explain(const Ledger& ledger, const JobRecord& job) {
    Staff staff(ledger, ask_everyone);
    if (job.worker == no_slot && job.leaders == 0) staff.add_all(job.type);
    return staff.explain(job);
}

WorkerExplanation explain(const Ledger& ledger, const WorkerRecord& worker) {
    if (worker.role == Role::user) return {WorkerState::reserving};
    if (worker.job != no_slot) {
        return {WorkerState::busy, job_of(ledger, worker),
                explain_taken(ledger, ledger.backlog[worker.job])};
    }
    if (worker.duty == Duty::busy) return {WorkerState::busy};
    if (worker.duty == Duty::off) return {WorkerState::not_asking};
    if (worker.duty == Duty::seeking) return {WorkerState::asking};
    const Realm realm = ledger.crew.realm_of(worker);
    if (realm == Realm::none) return {WorkerState::no_footing};

    Staff alone(ledger, ask_everyone);
    alone.add(worker);
    const Slot slot = ledger.crew.find(worker.id);
    const auto blocked_by = [&](auto is_wanted) -> std::optional<WorkerExplanation> {
        const JobRecord* job = nearest_free_job(ledger, is_wanted, worker.at);
        if (job == nullptr) return std::nullopt;
        return WorkerExplanation{WorkerState::blocked, job->id, alone.explain(*job)};
    };
    if (ledger.backlog.has_orders(slot)) {
        const auto why = blocked_by(
            [&](const JobRecord& job) { return ledger.backlog.extras(job).forced_on == slot; });
        if (why) return *why;
    }
    for (const Trade& trade : ledger.crew.trades(worker)) {
        if (trade.type == JobType::haul) {
            const std::optional<Kind> kind = lowest_loose_kind(ledger.index, realm);
            if (kind) return {.state = WorkerState::no_room, .kind = kind};
        } else if (const auto why = blocked_by([&](const JobRecord& job) {
                       return job.type == trade.type &&
                              ledger.backlog.extras(job).forced_on == no_slot;
                   })) {
            return *why;
        }
    }
    return {WorkerState::no_work};
}

std::vector<Holder> explain(const Ledger& ledger, const StackRecord& stack) {
    std::vector<Holder> holders;
    for (Slot slot = stack.first_claim; slot != no_slot;) {
        const Claim& claim = ledger.inventory.claim(slot);
        const WorkerRecord& worker = ledger.crew[claim.worker];
        holders.push_back(
            {worker.id, job_of(ledger, worker), claim.quantity, worker.role == Role::user});
        slot = claim.hook.next;
    }
    return holders;
}

void explain_all(const Ledger& ledger, FunctionRef<void(JobId, const Explanation&)> visit) {
    constexpr std::size_t most_asked = 64;
    Staff staff(ledger, most_asked);
    staff.add_all(std::nullopt);
    ledger.backlog.for_each_posted(
        [&](const JobRecord& job) { visit(job.id, staff.explain(job)); });
}

std::vector<ReasonCount> count_reasons(const Ledger& ledger) {
    std::vector<ReasonCount> counts;
    explain_all(ledger, [&](JobId, const Explanation& why) {
        auto count = std::ranges::find(counts, why.reason, &ReasonCount::reason);
        if (count == counts.end()) count = counts.insert(count, {why.reason});
        ++count->jobs;
    });
    std::ranges::sort(counts, {}, [](ReasonCount c) { return std::pair(-c.jobs, c.reason); });
    return counts;
}

}  // namespace throng::jobs
