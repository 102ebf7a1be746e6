#include "assign/matcher.hpp"

#include "assign/team_forming.hpp"
#include "search/neighbours.hpp"
#include "search/search_prefetch.hpp"
#include "search/wall_guard.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t searches_per_batch = 32;
constexpr std::size_t rejoins_per_round = 16'384;
constexpr std::size_t rejoins_per_seeker = 4;

}  // namespace

Matcher::Matcher(BoardData& data, Tickets& tickets, RequestThrottle& throttle, BidTable& bids,
                 Memory* memory)
    : data_(data),
      tickets_(tickets),
      throttle_(throttle),
      bids_(bids),
      executor_(data.batch.executor()),
      exchange_(data, tickets, executor_, memory),
      lanes_(memory),
      seekers_(memory),
      waker_(data, seekers_, memory),
      second_look_(data, tickets, waker_, memory),
      proposals_(memory),
      recruiter_(data, proposals_, memory),
      lookalikes_(data, proposals_, memory),
      winners_(memory),
      line_(memory),
      rejoined_(memory),
      ring_(memory),
      assigned_(memory) {
    do {
        lanes_.acquire();
    } while (lanes_.extent() < executor_.concurrency());
}

std::span<const Step> Matcher::step() {
    assigned_.clear();
    data_.advance_clock();
    tickets_.revoke_overdrawn_sites();
    data_.inventory.settle();
    if (data_.backoffs.is_time_to_review()) review_forming_teams(data_, tickets_);
    data_.flush();
    data_.workers.take_seekers(seekers_);
    waker_.allow(throttle_.admit(seekers_));
    match(0);
    second_look_.far_goods().run(assigned_);
    match(assigned_.size());  // For the hauls that this has replaced.
    if (data_.options.matching == Matching::least_walking) exchange_.run(assigned_);
    if (data_.options.takeover != 0) {
        detail::pipeline(
            assigned_.size(),
            [&](std::size_t i) { data_.workers.prefetch(assigned_[i].ticket.index); },
            [&](std::size_t i) { tickets_.takeovers().begin(assigned_[i]); });
    }
    second_look_.plan_changes().run();
    data_.flush();

    return assigned_;
}

/// A round that wakes anyone assigns someone, shelves a job or leaves a stack. A second look
/// changes each job only a few times. So this ends.
void Matcher::match(std::size_t reviewed) {
    for (;;) {
        for (waker_.wake(); !seekers_.empty(); waker_.wake()) {
            search_all();
            commit_all();
        }
        if (reviewed == assigned_.size()) return;
        const std::size_t chosen = assigned_.size();
        second_look_.review(assigned_, reviewed, seekers_);
        if (assigned_.size() != chosen)
            std::erase_if(assigned_,
                          [&](const Step& step) { return !tickets_.is_current(step.ticket); });
        reviewed = assigned_.size();
    }
}

std::optional<Step> Matcher::claim(Slot worker) {
    lanes_[0].takes.clear();
    data_.inventory.settle();
    Proposal proposal;
    do {
        data_.settle();
        proposal = propose(data_, worker, lanes_[0].takes);
    } while (proposal.target.found() && !can_commit(proposal));
    const Slot holder = tickets_.takeovers().find_better(proposal);
    if (holder == no_slot && !proposal.target.found()) return std::nullopt;
    const Step first = holder != no_slot ? tickets_.take_over(holder, worker)
                                         : second_look_.review_alone(open(proposal));
    tickets_.takeovers().begin(first);
    return first;
}

void Matcher::search_all() {
    for (Slot lane = 0; lane < lanes_.extent(); ++lane) lanes_[lane].takes.clear();
    // The order in which they asked is not saved, so nothing may depend on it.
    if (!std::ranges::is_sorted(seekers_)) std::ranges::sort(seekers_);
    proposals_.resize(bidders_ = seekers_.size());
    bids_.reset(bidders_);

    const auto search = [&](Batch batch) {
        const std::span<const Slot> some =
            std::span(seekers_).subspan(batch.begin, batch.end - batch.begin);
        const std::span<Proposal> own = std::span(proposals_).subspan(batch.begin, some.size());
        std::pmr::vector<Take>& takes = lanes_[batch.lane].takes;
        const auto bid = [&](std::size_t i) {
            if (complete_if_nearest(own[i], takes) &&
                tickets_.takeovers().find_better(own[i]) == no_slot) {
                tickets_.bid_for(own[i], static_cast<Slot>(batch.begin + i), bids_);
            }
        };
        detail::pipeline(
            some.size(),
            [&](std::size_t i) {
                data_.workers.prefetch(some[i]);
                detail::prefetch_all<Proposal>({&own[i], 1});
                bids_.prefetch(static_cast<Slot>(batch.begin + i));
            },
            [&](std::size_t i) { prefetch_shards_near(data_, some[i]); },
            [&](std::size_t i) { prefetch_work_near(data_, some[i]); },
            [&](std::size_t i) {
                own[i] = choose_target(data_, some[i], Guess{std::ssize(seekers_) / 2}, takes);
            },
            [&](std::size_t i) { prefetch_target(data_, own[i]); },
            [&](std::size_t i) { prefetch_supplies(data_, own[i]); }, bid,
            [&](std::size_t i) { bids_.find_rivals(static_cast<Slot>(batch.begin + i)); });
    };
    parallel_for(executor_, seekers_.size(), searches_per_batch, search, "search for jobs");
    rejoins_left_ = rejoins_per_round + rejoins_per_seeker * seekers_.size();
    seekers_.clear();
}

bool Matcher::complete_if_nearest(Proposal& proposal, std::pmr::vector<Take>& takes) const {
    if (!proposal.target.found()) return false;
    // The shortest trip starts at its first input, so that must be known.
    const bool needs_inputs = data_.preferences.size() != 0 && proposal.depth == Depth::chosen;
    if (needs_inputs) complete(data_, proposal, takes);
    read_id(data_, proposal.thing, proposal.target);
    if (proposal.is_scarce || waker_.nearer_sleeper(proposal) != no_slot) return false;
    if (proposal.depth == Depth::guessed) {
        proposal = choose_target(data_, proposal.worker, Guess::never, takes);
        return complete_if_nearest(proposal, takes);
    }
    if (!needs_inputs) complete(data_, proposal, takes);
    return true;
}

void Matcher::commit_all() {
    commit_line();
    commit_winners();
}

void Matcher::commit_line() {
    const TraceScope scope(executor_.tracer(), "settle rival claims");
    for (Slot i = 0; i < proposals_.size(); ++i) {
        if (bids_.is_winning(i)) continue;
        if (proposals_[i].target.found()) {
            line_.push_back(turn_of(i));
        } else {
            take_over_or_sleep(proposals_[i]);
        }
    }
    std::ranges::sort(line_);  // No two turns are equal, so any sort gives one order.
    while (!line_.empty() || !rejoined_.empty()) {
        const bool from_line =
            rejoined_.empty() || (!line_.empty() && rejoined_.front() < line_.back());
        const Slot proposal = (from_line ? line_.back() : rejoined_.front()).proposal;
        // It may have been recruited meanwhile.
        const bool is_seeking = data_.workers[proposals_[proposal].worker].duty == Duty::seeking;
        if (is_seeking && challenge(proposals_[proposal])) continue;
        if (!from_line) std::ranges::pop_heap(rejoined_);
        (from_line ? line_ : rejoined_).pop_back();
        data_.flush();
        if (!is_seeking || commit(proposal)) call_lookalikes_of(proposal);
    }
    recruiter_.clear();
    data_.flush();
}

bool Matcher::depends_on_all(const Proposal& proposal) const {
    if (proposal.is_haul()) return false;
    // Its inputs are yet to be chosen, or its helpers.
    const JobRecord& job = data_.jobs[proposal.target.record.slot];
    return !proposal.is_planned || data_.recipes[job.recipe].staffing.most > 1;
}

bool Matcher::challenge(const Proposal& proposal) {
    const std::size_t before = rejoined_.size();
    if (depends_on_all(proposal)) {
        for (Slot bidder = 0; bidder < bidders_; ++bidder) {
            if (!bids_.is_winning(bidder)) continue;
            bids_.withdraw(bidder);
            line_up(bidder);
        }
        bidders_ = 0;
    }
    if (bidders_ == 0) return rejoined_.size() != before;
    const auto challenge_for = [&](Thing thing, Slot target) {
        if (const Slot rival = bids_.withdraw_rival(thing, target); rival != no_slot)
            line_up(rival);
    };
    for (const Take& take : proposal.takes()) challenge_for(Thing::stack, take.stack);
    challenge_for(proposal.thing, proposal.target.record.slot);
    if (proposal.site != no_slot) challenge_for(Thing::site, proposal.site);
    return rejoined_.size() != before;
}

void Matcher::commit_winners() {
    winners_.clear();
    for (Slot bidder = 0; bidder < bidders_; ++bidder) {
        if (bids_.is_winning(bidder)) winners_.push_back(bidder);
    }
    if (winners_.empty()) return;
    bids_.award();
    const std::size_t first = assigned_.size();
    assigned_.resize(first + winners_.size());
    data_.batch.run_each(
        "open assignments", winners_.size(),
        [&](std::size_t i) { detail::prefetch_all<Proposal>({&proposals_[winners_[i]], 1}); },
        [&](std::size_t i) {
            const Proposal& proposal = proposals_[winners_[i]];
            data_.workers.prefetch(proposal.worker);
            data_.prefetch(proposal.thing, proposal.target.record.slot);
            bids_.prefetch(winners_[i]);
        },
        [&](std::size_t i) { bids_.prefetch_claims(winners_[i]); },
        [&](std::size_t i) {
            assigned_[first + i] =
                tickets_.open_awarded(proposals_[winners_[i]], winners_[i], bids_);
        });
}

void Matcher::call_lookalikes_of(Slot proposal) {
    while ((proposal = lookalikes_.leave(proposal)) != no_slot) {
        const Slot worker = proposals_[proposal].worker;
        if (data_.workers[worker].duty != Duty::seeking) continue;
        proposals_[proposal] = search_again(worker);
        if (line_up(proposal)) return;
    }
}

Matcher::Verdict Matcher::deepen(Slot slot) {
    if (proposals_[slot].depth == Depth::complete) {
        return can_commit(proposals_[slot]) ? Verdict::stands : Verdict::is_lost;
    }
    data_.settle();
    if (!is_still_offered(data_, proposals_[slot])) return Verdict::is_lost;
    if (proposals_[slot].depth == Depth::chosen) {
        if (data_.preferences.size() == 0 && wake_nearer_sleeper(slot)) return Verdict::waits;
        complete(data_, proposals_[slot], lanes_[0].takes);
        return challenge(proposals_[slot]) ? Verdict::waits : Verdict::has_grown;
    }
    if (wake_nearer_sleeper(slot)) return Verdict::waits;
    proposals_[slot] = search_again(proposals_[slot].worker, Guess::never);
    return rejoins_left_ > 0 || !proposals_[slot].target.found() ? Verdict::waits
                                                                 : Verdict::has_grown;
}

bool Matcher::wake_nearer_sleeper(Slot proposal) {
    const Slot sleeper = waker_.nearer_sleeper(proposals_[proposal]);
    if (sleeper == no_slot) return false;
    data_.workers.set_duty(sleeper, Duty::seeking);
    proposals_.push_back(search_again(sleeper));
    line_up(static_cast<Slot>(proposals_.size() - 1));
    return true;
}

bool Matcher::commit(Slot slot) {
    for (Verdict verdict = deepen(slot); verdict != Verdict::stands; verdict = deepen(slot)) {
        if (verdict == Verdict::waits) return !line_up(slot);
        if (verdict == Verdict::has_grown) continue;
        if (lookalikes_.queue_up(slot)) return false;
        proposals_[slot] = search_again(proposals_[slot].worker);
        if (rejoins_left_ > 0 || !proposals_[slot].target.found()) {
            rejoins_left_ -= std::min<std::size_t>(rejoins_left_, 1);
            return !line_up(slot);
        }
    }
    if (const Slot holder = tickets_.takeovers().find_better(proposals_[slot]); holder != no_slot) {
        assigned_.push_back(tickets_.take_over(holder, proposals_[slot].worker));
        return true;
    }
    if (wake_nearer_sleeper(slot)) return !line_up(slot);
    assigned_.push_back(open(proposals_[slot]));
    const std::span<const Slot> forming_teams = data_.jobs.forming_teams();
    if (!forming_teams.empty() && !proposals_[slot].helps &&
        forming_teams.back() == data_.workers[proposals_[slot].worker].job) {
        recruit(forming_teams.back());
    }
    return true;
}

/// Fills a new team with the nearest idle workers. Left open, it would draw whoever searched
/// next.
void Matcher::recruit(Slot slot) {
    const JobRecord& job = data_.jobs[slot];
    while (data_.jobs.extras(job).forming != 0) {
        data_.flush();
        Proposal help{
            .target = {Nearest{}.distance, {static_cast<std::uint64_t>(job.id), job.at, slot}},
            .buffer = &lanes_[0].takes,
            .helps = true};
        const Nearest seeker = recruiter_.nearest_seeker(job);
        help.target.distance = seeker.distance;
        help.worker_id = WorkerId{seeker.record.id};
        const Slot sleeper = waker_.nearer_sleeper(help);
        help.worker = sleeper != no_slot ? sleeper : seeker.record.slot;
        if (help.worker == no_slot) return;
        data_.workers.set_duty(help.worker, Duty::seeking);
        assigned_.push_back(tickets_.open(help));
    }
}

Step Matcher::open(Proposal& proposal) {
    if (!proposal.is_planned) {
        data_.flush();
        plan_in_full(data_, proposal, lanes_[0].takes, ring_);
    }
    return tickets_.open(proposal);
}

void Matcher::take_over_or_sleep(const Proposal& nothing) {
    const Slot holder = tickets_.takeovers().find_better(nothing);
    if (holder == no_slot) {
        if (nothing.has_lacked_supplies) data_.index.buckets.note_refusal();
        return data_.sleep(nothing.worker);
    }
    assigned_.push_back(tickets_.take_over(holder, nothing.worker));
}

bool Matcher::can_commit(const Proposal& proposal) {
    if (!still_stands(data_, proposal)) {
        if (proposal.is_haul() && proposal.takes().front().quantity <= 0)
            data_.inventory.leave_in_place(proposal.target.record.slot);
        return false;
    }
    if (proposal.is_haul() || proposal.helps) return true;
    JobStore& jobs = data_.jobs;
    const Slot target = proposal.target.record.slot;
    const Recipe& recipe = data_.recipes[jobs[target].recipe];
    if (recipe.staffing.least > 1) {
        // It may not start a team if it should have joined one.
        if (!jobs.forming_teams().empty() &&
            proposal.teams_begun != static_cast<std::uint32_t>(jobs.teams_begun())) {
            return false;
        }
        if (!can_form_team(data_, target, proposal.worker)) {
            jobs.shelve(target);
            return false;
        }
    }
    if (jobs.extras(jobs[target]).is_wall) {
        data_.settle();
        if (WallGuard(data_, target).must_wait()) {
            jobs.shelve(target);
            return false;
        }
    }
    const ReachableSet reachable = reachable_from(data_, proposal);
    const auto is_kept = [&](const Take& take) {
        return data_.index.buckets.is_kept_and_scarce(reachable,
                                                      data_.inventory.stack(take.stack).kind);
    };
    if (proposal.is_planned && !recipe.keep && std::ranges::none_of(proposal.takes(), is_kept))
        return true;

    // Others may just have taken the inputs, or started to make what this bill was wanted for.
    data_.settle();
    const Bucket* bucket = bucket_in(data_, reachable, jobs[target].buckets, jobs[target].at);
    return bucket != nullptr && is_ready_for(data_, proposal, *bucket);
}

Proposal Matcher::search_again(Slot worker, Guess guess) {
    data_.settle();
    Proposal proposal = choose_target(data_, worker, guess, lanes_[0].takes);
    if (proposal.target.found()) read_id(data_, proposal.thing, proposal.target);
    return proposal;
}

bool Matcher::line_up(Slot proposal) {
    if (!proposals_[proposal].target.found()) {
        take_over_or_sleep(proposals_[proposal]);
        return false;
    }
    rejoined_.push_back(turn_of(proposal));
    std::ranges::push_heap(rejoined_);
    return true;
}

Matcher::Turn Matcher::turn_of(Slot slot) {
    Proposal& proposal = proposals_[slot];
    measure_closely(data_, proposal);
    Distance distance = proposal.target.distance;
    if (proposal.depth == Depth::guessed) {
        // Whoever is within the tolerance of the least that its walk can be may go first.
        const bool is_bound =
            !data_.places.distances()->has_short_cuts(data_.workers[proposal.worker].mover);
        const Distance line = data_.places.line().between(data_.workers[proposal.worker].at,
                                                          proposal.target.record.at);
        distance = is_bound ? distance + std::min(distance, line) / 8 + 3 * step_distance : 0;
    }
    return {proposal.rank.seniority,
            ~proposal.stage,
            proposal.rank.priority,
            -distance,
            ~static_cast<std::uint64_t>(proposal.worker_id),
            slot};
}

}  // namespace throng::jobs
