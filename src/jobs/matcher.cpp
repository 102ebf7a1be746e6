#include "matcher.hpp"

#include "muster.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t searches_per_batch = 24;
constexpr std::size_t rejoins_per_round = 16'384;
constexpr std::size_t rejoins_per_seeker = 4;

}  // namespace

Matcher::Matcher(Ledger& ledger, Tickets& tickets, Turnstile& turnstile, Memory* memory)
    : ledger_(ledger),
      tickets_(tickets),
      turnstile_(turnstile),
      executor_(ledger.options.executor != nullptr ? *ledger.options.executor : serial_),
      exchange_(ledger, tickets, executor_, memory),
      lanes_(memory),
      seekers_(memory),
      waker_(ledger, seekers_, memory),
      proposals_(memory),
      recruiter_(ledger, proposals_, memory),
      twins_(ledger, proposals_, memory),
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
    ledger_.advance_clock();
    ledger_.inventory.settle();
    if (ledger_.setbacks.is_time_to_review()) review_musters(ledger_, tickets_);
    ledger_.crew.take_seekers(seekers_);
    waker_.allow(turnstile_.admit(seekers_));
    // A round that wakes anyone assigns someone or shelves a job, so this ends.
    for (waker_.wake(); !seekers_.empty(); waker_.wake()) {
        search_all();
        commit_all();
    }
    if (ledger_.options.matching == Matching::least_walking) exchange_.run(assigned_);
    if (ledger_.options.takeover != 0) {
        for (const Step& first : assigned_) tickets_.journeys().begin(first);
    }
    return assigned_;
}

std::optional<Step> Matcher::claim(Slot worker) {
    lanes_[0].takes.clear();
    ledger_.inventory.settle();
    Proposal proposal = search_again(worker);
    while (proposal.target.found() && !can_commit(proposal)) proposal = search_again(worker);
    const Slot holder = tickets_.journeys().find_better(proposal);
    if (holder == no_slot && !proposal.target.found()) return std::nullopt;
    const Step first = holder != no_slot ? tickets_.take_over(holder, worker) : open(proposal);
    tickets_.journeys().begin(first);
    return first;
}

void Matcher::search_all() {
    for (Slot lane = 0; lane < lanes_.extent(); ++lane) lanes_[lane].takes.clear();
    // Those who find nothing take over in this order.
    if (ledger_.options.takeover != 0) std::ranges::sort(seekers_);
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
            take_over_or_sleep(proposals_[i]);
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
        // It may have been recruited meanwhile.
        if (ledger_.crew[proposals_[proposal].worker].duty != Duty::seeking || commit(proposal)) {
            call_twins_of(proposal);
        }
    }
    recruiter_.clear();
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

void Matcher::call_twins_of(Slot proposal) {
    while ((proposal = twins_.leave(proposal)) != no_slot) {
        const Slot worker = proposals_[proposal].worker;
        if (ledger_.crew[worker].duty != Duty::seeking) continue;
        proposals_[proposal] = search_again(worker);
        if (line_up(proposal)) return;
    }
}

bool Matcher::commit(Slot slot) {
    while (!can_commit(proposals_[slot])) {
        if (twins_.queue_up(slot)) return false;
        proposals_[slot] = search_again(proposals_[slot].worker);
        if (rejoins_left_ > 0 || !proposals_[slot].target.found()) {
            rejoins_left_ -= std::min<std::size_t>(rejoins_left_, 1);
            return !line_up(slot);
        }
    }
    if (const Slot holder = tickets_.journeys().find_better(proposals_[slot]); holder != no_slot) {
        assigned_.push_back(tickets_.take_over(holder, proposals_[slot].worker));
        return true;
    }
    if (const Slot sleeper = waker_.nearer_sleeper(proposals_[slot]); sleeper != no_slot) {
        ledger_.crew.set_duty(sleeper, Duty::seeking);
        proposals_.push_back(search_again(sleeper));
        line_up(static_cast<Slot>(proposals_.size() - 1));
        return !line_up(slot);
    }
    assigned_.push_back(open(proposals_[slot]));
    const std::span<const Slot> musters = ledger_.backlog.musters();
    if (!musters.empty() && !proposals_[slot].helps &&
        musters.back() == ledger_.crew[proposals_[slot].worker].job) {
        recruit(musters.back());
    }
    return true;
}

/// Fills a new muster with the nearest idle workers. Left open, it would draw whoever searched
/// next.
void Matcher::recruit(Slot slot) {
    const JobRecord& job = ledger_.backlog[slot];
    while (ledger_.backlog.extras(job).muster != 0) {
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
        ledger_.crew.set_duty(help.worker, Duty::seeking);
        assigned_.push_back(tickets_.open(help));
    }
}

Step Matcher::open(Proposal& proposal) {
    if (!proposal.is_planned) {
        ledger_.forest.flush();
        plan_in_full(ledger_, proposal, lanes_[0].takes, ring_);
    }
    return tickets_.open(proposal);
}

void Matcher::take_over_or_sleep(const Proposal& nothing) {
    const Slot holder = tickets_.journeys().find_better(nothing);
    if (holder == no_slot) return ledger_.sleep(nothing.worker);
    assigned_.push_back(tickets_.take_over(holder, nothing.worker));
}

bool Matcher::can_commit(const Proposal& proposal) {
    if (!still_stands(ledger_, proposal)) return false;
    if (proposal.is_haul() || proposal.helps) return true;
    Backlog& backlog = ledger_.backlog;
    const Slot target = proposal.target.record.slot;
    const Recipe& recipe = ledger_.recipes[backlog[target].recipe];
    if (recipe.staffing.least > 1) {
        // It may not start a muster if it should have joined one.
        if (!backlog.musters().empty() &&
            proposal.musters_begun != static_cast<std::uint32_t>(backlog.musters_begun())) {
            return false;
        }
        if (!can_muster(ledger_, target, proposal.worker)) {
            backlog.shelve(target);
            return false;
        }
    }
    if (proposal.is_planned && !recipe.keep) return true;
    // Others may just have taken the inputs, or started to make what this bill was wanted for.
    ledger_.settle();
    const Realm realm = realm_of(ledger_, proposal);
    bool wanted = false;
    ledger_.places.for_each(backlog[target].buckets, [&](Slot slot) {
        const Bucket& bucket = ledger_.index.bucket(slot);
        if (ledger_.index.realm_of(bucket) == realm) wanted = bucket.state == Readiness::ready;
    });
    return wanted;
}

Proposal Matcher::search_again(Slot worker) {
    ledger_.settle();
    return propose(ledger_, worker, lanes_[0].takes);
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

Matcher::Turn Matcher::turn_of(Slot slot) const {
    const Proposal& proposal = proposals_[slot];
    return {proposal.rank.seniority,
            ~proposal.stage,
            proposal.rank.priority,
            ~proposal.target.distance,
            ~static_cast<std::uint64_t>(proposal.worker_id),
            slot};
}

}  // namespace throng::jobs
