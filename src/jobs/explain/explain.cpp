#include "explain/explain.hpp"

#include "explain/rule_reasons.hpp"
#include "explain/shortages.hpp"
#include "search/candidate_filter.hpp"

namespace throng::jobs {
namespace {

Explanation explain_taken(const BoardData& data, const JobRecord& job) {
    const auto lacking =
        data.recipes[job.recipe].staffing.least - 1 - std::ssize(data.jobs.extras(job).helpers);
    return {.reason = Reason::taken,
            .worker = data.workers[job.worker].id,
            .workers_lacking = static_cast<std::uint8_t>(std::max<std::ptrdiff_t>(lacking, 0))};
}

template <class Visit>
void for_each_area_of(const BoardData& data, const WorkerRecord& worker, Visit visit) {
    const ReachableSet own = in_zone(data.workers.reachable_from(worker), Zone{});
    if (own != ReachableSet::none) return visit(own);
    if (worker.duty != Duty::busy) return;
    // Its last known tile has been built over since.
    const auto visit_own = [&](ReachableSet reachable) {
        if (mover_of(reachable) == worker.mover) visit(for_owner(reachable, worker.owner()));
    };
    data.places.for_each_reachable({worker.at, Access::beside}, visit_own, InZones::no);
}

Explanation explain_supply(const BoardData& data, const JobRecord& job) {
    if (job.leaders > 0) return {Reason::after};
    if (const Explanation why = explain_lack(data, job); why.missing) return why;
    if (const std::optional<StackId> station = data.jobs.extras(job).station) {
        const Slot slot = data.inventory.find(*station);
        if (slot == no_slot || !data.inventory.stack(slot).fixed ||
            data.inventory.stack(slot).forbidden || !data.jobs.owner_of(job)) {
            return {Reason::no_station};
        }
    }
    return {};
}

Explanation explain_order(const BoardData& data, const JobRecord& job, const WorkerRecord& worker) {
    if (data.is_barred(worker, job)) return {Reason::not_allowed};
    Explanation why{Reason::unreachable};
    for_each_area_of(data, worker, [&](ReachableSet reachable) {
        if (data.places.has_access(reachable, job.spot()))
            why = explain_stock(data, job, reachable,
                                data.kits.meets(worker.id, data.recipes[job.recipe]));
    });
    return why;
}

/// Explains a job. Calls `explain_staffing()` only if the answer depends on who could take it.
Explanation explain_job(const BoardData& data, const JobRecord& job,
                        FunctionRef<Explanation()> explain_staffing) {
    if (job.worker != no_slot) return explain_taken(data, job);
    const JobExtras& extras = data.jobs.extras(job);
    if (const std::optional<WorkerId> supplier = supplier_of(data, job))
        return {Reason::being_supplied, supplier};
    Explanation why = explain_supply(data, job);
    if (why.reason == Reason::queued) {
        why = extras.forced_on != no_slot ? explain_order(data, job, data.workers[extras.forced_on])
                                          : explain_staffing();
    }
    if (extras.forced_on != no_slot) why.worker = data.workers[extras.forced_on].id;
    if (why.reason != Reason::queued) return why;
    if (extras.on_shelf != no_slot) {
        why = explain_shelved(data, job, why);
    } else if (job.held) {
        why.reason = Reason::held;
    } else if (extras.forced_on == no_slot && is_in_danger(data.options, job.at)) {
        why.reason = Reason::in_danger;
    } else if (job.resting) {
        why.reason = Reason::backed_off;
    } else if (extras.station && !data.inventory.is_free_station(*extras.station)) {
        why.reason = Reason::station_busy;
    }
    return why;
}

/// Finds out who could take one job, and stops reading workers once no other can change the answer.
/// The answer is the same as from a `Staff` of all workers.
class StaffSearch {
public:
    StaffSearch(const BoardData& data, const JobRecord& job)
        : data_(data),
          job_(job),
          owner_(data.jobs.owner_of(job).value_or(Owner{})),
          open_(data.memory) {}

    Explanation run() {
        const WorkerGroups& groups = data_.workers.groups();
        const std::span<const WorkerGroups::Entry> entries = groups.of_type(job_.type);
        const std::uint8_t skill = data_.recipes[job_.recipe].staffing.skill;
        const auto has_workers = [&](const WorkerGroups::Entry& entry) {
            return may_use(entry.owner, owner_) && groups.first(entry.group) != no_slot;
        };
        const auto is_qualified = [&](const WorkerGroups::Entry& entry) {
            return entry.skill >= skill && has_workers(entry);
        };
        if (std::ranges::none_of(entries, is_qualified)) {
            return {.reason = std::ranges::any_of(entries, has_workers) ? Reason::no_skill
                                                                        : Reason::no_worker,
                    .owner = owner_};
        }
        list_outcomes();
        for (const WorkerGroups::Entry& entry : entries) {
            if (open_.empty()) break;
            if (entry.skill < skill || !could_matter(entry)) continue;
            for (Slot slot = groups.first(entry.group); slot != no_slot; slot = groups.next(slot)) {
                if (read(data_.workers[slot]) && !could_matter(entry)) break;
            }
        }
        return answer_;
    }

private:
    /// An answer that holds if a qualified worker in `reachable` would take the job.
    struct Outcome {
        ReachableSet reachable = ReachableSet::none;
        Explanation why{};

        /// `not_allowed` only needs a qualified worker in the area, of any zone, willing or not.
        [[nodiscard]] bool needs_only_reach() const { return why.reason == Reason::not_allowed; }
    };

    /// `queued` in any set prevails. Otherwise the last set in which a worker is willing or has
    /// backed off decides, and failing that, whether any is in reach.
    void list_outcomes() {
        data_.places.for_each_reachable(job_.spot(), owner_, [&](ReachableSet reachable) {
            auto place = std::ranges::find_if(
                open_, [](const Outcome& outcome) { return outcome.why.reason != Reason::queued; });
            if (is_shunned_in(reachable)) {
                answer_ = {Reason::backed_off};
                place = open_.erase(place, open_.end());
            }
            open_.insert(place, {reachable, explain_stock(data_, job_, reachable)});
            if (answer_.reason == Reason::unreachable && reachable == in_zone(reachable, Zone{})) {
                open_.push_back({reachable, {Reason::not_allowed}});
            }
        });
    }

    [[nodiscard]] bool is_shunned_in(ReachableSet reachable) const {
        bool found = false;
        for (const WorkerId id : data_.backoffs.shunners(subject_of(job_.id))) {
            const Slot slot = data_.workers.find(id);
            if (slot == no_slot) continue;
            const WorkerRecord& worker = data_.workers[slot];
            if (data_.workers.trade(worker, job_.type) == nullptr) continue;
            for_each_area_of(data_, worker, [&](ReachableSet area) {
                found = found || in_zone(area, worker.zone) == reachable;
            });
        }
        return found;
    }

    [[nodiscard]] bool could_matter(const WorkerGroups::Entry& entry) const {
        return std::ranges::any_of(open_, [&](const Outcome& outcome) {
            return mover_of(outcome.reachable) == entry.mover &&
                   owner_of(outcome.reachable) == entry.owner &&
                   (outcome.needs_only_reach() ||
                    in_zone(outcome.reachable, entry.zone) == outcome.reachable);
        });
    }

    /// Reads a qualified worker. Returns true if that changed the answer.
    bool read(const WorkerRecord& worker) {
        const std::size_t before = open_.size();
        for_each_area_of(data_, worker, [&](ReachableSet area) {
            const ReachableSet reachable = in_zone(area, worker.zone);
            const auto met = std::ranges::find_if(open_, [&](const Outcome& outcome) {
                if (outcome.needs_only_reach()) return outcome.reachable == area;
                return outcome.reachable == reachable && would_take(data_, worker, job_);
            });
            if (met == open_.end()) return;
            answer_ = met->why;
            open_.erase(met, open_.end());
            while (!open_.empty() && repeats_answer(open_.back().why)) open_.pop_back();
        });
        return open_.size() != before;
    }

    /// Compares the fields in which two results of `explain_stock` can differ.
    [[nodiscard]] bool repeats_answer(const Explanation& why) const {
        return why.reason == answer_.reason && why.missing == answer_.missing &&
               why.has_substitutes == answer_.has_substitutes && why.job == answer_.job &&
               why.lack == answer_.lack;
    }

    const BoardData& data_;
    const JobRecord& job_;
    Owner owner_;
    Explanation answer_{Reason::unreachable};
    std::pmr::vector<Outcome> open_;  ///< What would overrule `answer_`, the strongest first.
};

/// Which types of job have a worker, and in which reachable sets.
class Staff {
public:
    /// Where more than `most_asked` picky workers could take a job, one is taken to be willing,
    /// unless they sleep and so are known to have refused.

    Staff(const BoardData& data, std::size_t most_asked)
        : data_(data),
          most_asked_(most_asked),
          anywhere_(data.memory),
          in_reach_(data.memory),
          posts_(data.memory),
          picky_(data.memory) {}

    void add(const WorkerRecord& worker) {
        for (const Trade& trade : data_.workers.trades(worker)) {
            raise(anywhere_.find_or_add(owned_key(worker.owner(), trade.type), nobody), trade);
            for_each_area_of(data_, worker, [&](ReachableSet reachable) {
                raise(in_reach_.find_or_add(key_of(reachable, trade.type), nobody), trade);
                Post& post =
                    posts_.find_or_add(key_of(in_zone(reachable, worker.zone), trade.type), {});
                if (CandidateFilter(data_, worker, &trade).is_picky()) {
                    std::size_t& first =
                        worker.duty == Duty::asleep ? post.first_asleep : post.first_awake;
                    picky_.push_back({&worker, std::exchange(first, picky_.size())});

                } else {
                    raise(post.skill, trade);
                }
            });
        }
    }

    void add_all() {
        for (Slot slot = 0; slot < data_.workers.extent(); ++slot) {
            const WorkerRecord& worker = data_.workers[slot];
            if (worker.profile != no_slot) add(worker);
        }
    }

    [[nodiscard]] Explanation explain(const JobRecord& job) const {
        return explain_job(data_, job, [&] { return explain_staffing(job); });
    }

private:
    static constexpr int nobody = -1;
    static constexpr std::size_t no_more = ~std::size_t{0};

    struct Post {
        int skill = nobody;                 ///< The best of those who take anything.
        std::size_t first_awake = no_more;  ///< Of the picky.
        std::size_t first_asleep = no_more;
    };
    struct Picky {
        const WorkerRecord* worker;
        std::size_t next;
    };

    static void raise(int& skill, const Trade& trade) { skill = std::max<int>(skill, trade.skill); }

    [[nodiscard]] Explanation explain_staffing(const JobRecord& job) const {
        const int skill = data_.recipes[job.recipe].staffing.skill;
        const Owner owner = data_.jobs.owner_of(job).value_or(Owner{});
        int best = nobody;
        data_.places.for_each_user(owner, [&](Owner user) {
            best = std::max(best, anywhere_.value_or(owned_key(user, job.type), nobody));
        });
        if (best < skill)
            return {.reason = best == nobody ? Reason::no_worker : Reason::no_skill,
                    .owner = owner};
        Explanation why{Reason::unreachable};
        data_.places.for_each_reachable(job.spot(), owner, [&](ReachableSet reachable) {
            const SetKey key = key_of(reachable, job.type);
            if (why.reason == Reason::unreachable && in_reach_.value_or(key, nobody) >= skill) {
                why.reason = Reason::not_allowed;
            }
            if (why.reason == Reason::queued) return;
            const Post post = posts_.value_or(key, {});
            const Reason willing = post.skill >= skill ? Reason::queued : ask(post, job, reachable);
            if (willing == Reason::queued) why = explain_inputs(post, job, reachable);
            if (willing == Reason::backed_off) why = {willing};
        });
        return why;
    }

    /// Answers for the willing worker that is best off: one that could supply the job, or else the
    /// one whose kit meets the most needs.
    [[nodiscard]] Explanation explain_inputs(Post post, const JobRecord& job,
                                             ReachableSet reachable) const {
        Explanation best = explain_stock(data_, job, reachable);
        if (!do_inputs_depend_on_worker(data_, job)) return best;
        const Recipe& recipe = data_.recipes[job.recipe];
        if (post.skill >= recipe.staffing.skill && best.reason == Reason::queued) return best;
        std::optional<std::pair<int, WorkerId>> least;
        std::size_t asked = 0;
        for (const std::size_t first : {post.first_awake, post.first_asleep}) {
            for (std::size_t i = first; i != no_more; i = picky_[i].next) {
                const WorkerRecord& worker = *picky_[i].worker;
                if (asked++ == most_asked_)
                    return first == post.first_awake ? explain_hopefully(job, reachable) : best;
                if (!would_take(data_, worker, job)) continue;
                const Explanation why = explain_stock(data_, job, reachable, worker);
                if (why.reason == Reason::queued) return why;
                const std::pair place(-std::popcount(data_.kits.meets(worker.id, recipe)),
                                      worker.id);
                if (least && *least < place) continue;
                least = place;
                best = why;
            }
        }
        return best;
    }

    /// Assumes that a worker has all that any kit has.
    [[nodiscard]] Explanation explain_hopefully(const JobRecord& job,
                                                ReachableSet reachable) const {
        return explain_stock(
            data_, job, reachable,
            data_.index.buckets.needs_in_kits(data_.recipes[job.recipe], owner_of(reachable)));
    }

    [[nodiscard]] Reason ask(Post post, const JobRecord& job, ReachableSet reachable) const {
        Reason reason = Reason::not_allowed;
        const auto has_taker = [&](std::size_t first, bool assumes_one) {
            std::size_t asked = 0;
            for (std::size_t i = first; i != no_more; i = picky_[i].next) {
                const WorkerRecord& worker = *picky_[i].worker;
                if (asked++ == most_asked_) return assumes_one;
                if (would_take(data_, worker, job)) return true;
                if (data_.backoffs.shuns(worker.id, subject_of(job.id)))
                    reason = Reason::backed_off;
            }
            return false;
        };
        const bool is_wanted = has_taker(post.first_awake, true) ||
                               has_taker(post.first_asleep, !sleepers_have_seen(job, reachable));
        return is_wanted ? Reason::queued : reason;
    }

    [[nodiscard]] bool sleepers_have_seen(const JobRecord& job, ReachableSet reachable) const {
        bool is_on_offer = false;
        data_.index.for_each_bucket(job.buckets, job.at, [&](Slot slot) {
            const Bucket& bucket = data_.index.buckets[slot];
            if (bucket.reachable == reachable)
                is_on_offer = bucket.state == Readiness::ready && !bucket.is_news;
        });
        return is_on_offer && !job.is_news;
    }

    const BoardData& data_;
    std::size_t most_asked_;
    // The best skill in a type.
    detail::FlatMap<OwnedKey, int> anywhere_;
    detail::FlatMap<SetKey, int> in_reach_;  ///< By the set of zone 0.
    detail::FlatMap<SetKey, Post> posts_;
    std::pmr::vector<Picky> picky_;
};

constexpr std::size_t ask_everyone = ~std::size_t{0};

std::optional<JobId> job_of(const BoardData& data, const WorkerRecord& worker) {
    return worker.job != no_slot ? std::optional(data.jobs[worker.job].id) : std::nullopt;
}

const JobRecord* nearest_free_job(const BoardData& data,
                                  FunctionRef<bool(const JobRecord&)> is_wanted, Position from) {
    const JobRecord* best = nullptr;
    const auto place = [&](const JobRecord& job) {
        return std::pair(manhattan(job.at, from), job.id);
    };
    data.jobs.for_each_posted([&](const JobRecord& job) {
        if (job.worker != no_slot || !is_wanted(job)) return;
        if (best == nullptr || place(job) < place(*best)) best = &job;
    });
    return best;
}

std::optional<Kind> lowest_loose_kind(const BoardData& data, ReachableSet reachable) {
    const Buckets& buckets = data.index.buckets;
    const Queue* hauls = buckets.find_queue(reachable, list_of(JobType::haul));
    std::optional<Kind> lowest;
    for (const Slot slot : hauls != nullptr ? hauls->piles : std::span<const Slot>{}) {
        const Bucket& pile = buckets[slot];
        if (pile.category.floor() != loose || pile.state == Readiness::ready) continue;
        const Kind kind = data.kinds.base_of(pile.category.kind());
        lowest = std::min(lowest.value_or(kind), kind);
    }
    return lowest;
}

}  // namespace

Explanation explain(const BoardData& data, const JobRecord& job) {
    if (job.worker != no_slot || !do_inputs_depend_on_worker(data, job))
        return explain_job(data, job, [&] { return StaffSearch(data, job).run(); });
    Staff staff(data, ask_everyone);
    const WorkerGroups& groups = data.workers.groups();
    for (const WorkerGroups::Entry& entry : groups.of_type(job.type)) {
        for (Slot slot = groups.first(entry.group); slot != no_slot; slot = groups.next(slot))
            staff.add(data.workers[slot]);
    }
    return staff.explain(job);
}

WorkerExplanation explain(const BoardData& data, const WorkerRecord& worker) {
    if (worker.role == Role::user) return {WorkerState::reserving};
    if (worker.role == Role::supplier) return {WorkerState::supplying, job_of(data, worker)};
    if (worker.job != no_slot) {
        return {WorkerState::busy, job_of(data, worker),
                explain_taken(data, data.jobs[worker.job])};
    }
    if (worker.duty == Duty::busy) return {WorkerState::busy};
    if (worker.duty == Duty::off) return {WorkerState::not_asking};
    if (worker.duty == Duty::seeking) return {WorkerState::asking};
    const ReachableSet reachable = data.workers.reachable_from(worker);
    if (reachable == ReachableSet::none) return {WorkerState::no_footing};

    Staff alone(data, ask_everyone);
    alone.add(worker);
    const Slot slot = data.workers.find(worker.id);
    const auto blocked_by = [&](auto is_wanted) -> std::optional<WorkerExplanation> {
        const JobRecord* job = nearest_free_job(data, is_wanted, worker.at);
        if (job == nullptr) return std::nullopt;
        return WorkerExplanation{WorkerState::blocked, job->id, alone.explain(*job)};
    };
    if (data.jobs.has_orders(slot)) {
        const auto why = blocked_by(
            [&](const JobRecord& job) { return data.jobs.extras(job).forced_on == slot; });
        if (why) return *why;
    }
    for (const Trade& trade : data.workers.trades(worker)) {
        if (trade.type == JobType::haul) {
            const std::optional<Kind> kind = lowest_loose_kind(data, reachable);
            if (kind) return {.state = WorkerState::no_room, .kind = kind};
        } else if (const auto why = blocked_by([&](const JobRecord& job) {
                       return job.type == trade.type &&
                              data.jobs.extras(job).forced_on == no_slot &&
                              !data.is_barred(worker, job);
                   })) {
            return *why;
        }
    }
    return {WorkerState::no_work};
}

std::vector<Holder> explain(const BoardData& data, const StackRecord& stack) {
    std::vector<Holder> holders;
    for (Slot slot = stack.first_claim; slot != no_slot;) {
        const Claim& claim = data.inventory.claim(slot);
        const WorkerRecord& worker = data.workers[claim.worker];
        holders.push_back(
            {worker.id, job_of(data, worker), claim.quantity, worker.role == Role::user});
        slot = claim.hook.next;
    }
    return holders;
}

void explain_all(const BoardData& data, FunctionRef<void(JobId, const Explanation&)> visit) {
    constexpr std::size_t most_asked = 64;
    Staff staff(data, most_asked);
    staff.add_all();
    data.jobs.for_each_posted([&](const JobRecord& job) { visit(job.id, staff.explain(job)); });
}

std::vector<ReasonCount> count_reasons(const BoardData& data) {
    std::vector<ReasonCount> counts;
    explain_all(data, [&](JobId, const Explanation& why) {
        auto count = std::ranges::find(counts, why.reason, &ReasonCount::reason);
        if (count == counts.end()) count = counts.insert(count, {why.reason});
        ++count->jobs;
    });
    std::ranges::sort(counts, {}, [](ReasonCount c) { return std::pair(-c.jobs, c.reason); });
    return counts;
}

}  // namespace throng::jobs
