// A game that does anything at any time.
#pragma once

#include "model.hpp"

namespace throng::jobs {

/// Ids come from small ranges, so they are often stale, reused or not there yet.
class Model : public Books {
public:
    Model(std::uint64_t seed, const Judge& judge, RuleSet rules_off = {})
        : Books({.ageing = seed % 3 == 0 ? 20U : 0U,
                 .matching = seed % 2 == 0 ? Matching::least_walking : Matching::nearest_first,
                 .judge = seed % 5 == 4 ? &judge : nullptr,
                 .takeover = seed % 4 < 2 ? 4U : 0U,
                 .back_off = 2,
                 .rules_off = rules_off,
                 .keep_for = 20}),
          dice(seed) {
        draw_zone();
    }

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    virtual ~Model() = default;

    void act() {
        const int roll = pick(dice, 0, 99);
        if (roll < 12) {
            const int changes = revoked + redirected;
            step();
            // What a change of plan frees is handed out in the next step.
            if (roll == 0 && changes == revoked + redirected) expect_no_sleeper_to_find_work();
        } else if (roll < 60) {
            const auto id = any<WorkerId>(most_workers);
            if (workers.contains(id)) {
                act_as(id, roll - 12);
            } else {
                ASSERT_FALSE(board.interrupt(id));
            }
        } else if (roll < 63) {
            repeat_a_report();
        } else if (roll < 71) {
            post();
        } else if (roll < 79) {
            change_a_job(any<JobId>(most_jobs));
        } else {
            change_a_fact(roll - 79);
        }
        follow_changes();
    }

    /// Lets the workers finish what they can. False if they never stop.
    bool goes_quiet() {
        constexpr int longest_back_off = 256;
        for (int round = 0, quiet = 0; round < 5000; ++round) {
            step();
            for (const auto& [id, worker] : workers) {
                if (!worker.step) continue;
                quiet = 0;
                if (worker.step->action != Action::assist) report(id);
                follow_changes();
            }
            if (++quiet > longest_back_off) return true;
        }
        return false;
    }

    void expect_no_sleeper_to_find_work() {
        for (const auto& [id, worker] : workers) {
            const WorkerState state = board.explain(id)->state;
            if (worker.step || state == WorkerState::asking || has_takeover_to_offer()) continue;
            ASSERT_FALSE(board.claim(id, worker.at).value()) << "a worker slept beside work";
            board.request_work(id, worker.at).value();
        }
    }

    std::map<Action, int> interrupted;
    bool has_takeover = false;

protected:
    // A game with more features adds them to what is about to be given to the board.
    virtual Kind vary(Kind base) { return base; }
    virtual void adorn(Need& /*need*/) {}
    virtual void adorn(Job& /*job*/) {}
    virtual void adorn(Site& /*site*/) {}
    virtual void adorn(Hand& /*hand*/) {}

    static constexpr std::uint32_t most_workers = 10;
    static constexpr std::uint32_t most_jobs = 40;
    static constexpr Kind bench{3};

    template <class Id>
    Id any(std::uint32_t count) {
        return static_cast<Id>(dice.below(count));
    }
    Position any_place() { return {pick(dice, 0, 20), pick(dice, 0, 5)}; }

    /// A sleeper is not woken when another sets out for somewhere near it.
    [[nodiscard]] bool has_takeover_to_offer() const {
        return has_takeover && std::ranges::any_of(workers, [](const auto& w) {
                   return w.second.step.has_value();
               });
    }

    void act_as(WorkerId id, int roll) {
        Hand& worker = workers.at(id);
        const Step current = worker.step.value_or(Step{});
        if (current.optional && roll < 8) {
            worker.step = board.skip(current.ticket).next;
            return;
        }
        if (roll < 35) return report(id);
        if (roll < 36) return change_its_mind(id);
        if (roll < 40) {
            if (worker.step) ++interrupted[current.action];
            board.interrupt(id).value();
            return stand_down(id);
        }
        if (roll < 42) return decline(id);
        if (roll < 44) return reserve(id);
        if (roll < 46) return board.move_worker(id, worker.at = any_place()).value();
        ASSERT_EQ(board.advance(current.ticket, 3).has_value(), worker.step.has_value());
    }

    void change_its_mind(WorkerId id) {
        const Hand& worker = workers.at(id);
        const Ticket ticket = worker.step.value_or(Step{}).ticket;
        const std::array meal{Need{bar, pick(dice, 1, 3)}};
        if (chance(dice, 50))
            return board.want(id, worker.at, std::span(meal).first(dice.below(2))).value();
        chance(dice, 50) ? board.avoid(ticket, 9) : board.put_off(ticket, 9);
    }

    void decline(WorkerId id) {
        const Hand& worker = workers.at(id);
        ASSERT_EQ(board.decline(worker.step.value_or(Step{}).ticket), worker.step.has_value());
        let_go(id);
        if (const std::optional<Step> next = board.claim(id, worker.at).value())
            return begin(*next);
        stand_down(id);
    }

    void reserve(WorkerId id) {
        std::array needs{Need{any<Kind>(3), pick(dice, 1, 3)}, Need{bench}};
        adorn(needs[0]);
        const Position at = workers.at(id).at;
        const std::uint64_t before = board.hash();
        const std::optional<Step> first =
            stacks.empty() || chance(dice, 60)
                ? board.reserve(id, at, std::span(needs).first(1 + dice.below(2))).value()
                : board.reserve(id, at, std::array{Portion{any_of(dice, stacks).first, 2}}).value();
        if (!first) {
            ASSERT_EQ(board.hash(), before);
            return;
        }
        let_go(id);
        begin(*first);
    }

    void repeat_a_report() {
        const std::uint64_t before = board.hash();
        ASSERT_FALSE(board.report(spent).accepted || board.advance(spent, 1) ||
                     board.decline(spent));
        static_cast<void>(board.count_reasons());
        ASSERT_EQ(board.hash(), before);
    }

    /// Products are of a later kind than their inputs, or bills would feed each other for ever.
    void post(bool updates = false) {
        static constexpr std::array substitute{log};
        const auto id = any<JobId>(most_jobs);
        Order order{{}, {}, chance(dice, 10)};
        for (int i = pick(dice, 0, 2); i > 0; --i) {
            order.needs.push_back({any<Kind>(2), pick(dice, 1, 5),
                                   std::span(substitute).first(dice.below(2)), chance(dice, 80),
                                   chance(dice, 20)});
            adorn(order.needs.back());
        }
        if (order.is_bill || chance(dice, 30)) order.makes.push_back({bar, pick(dice, 1, 3)});
        const std::array leader{any<JobId>(most_jobs)};
        Job job{any<JobType>(2),  any_place(), pick(dice, 0, 1),
                chance(dice, 20), order.needs, order.makes};
        if (chance(dice, 20)) job.after = leader;
        if (order.is_bill) job.keep = pick(dice, 0, 6);
        if (chance(dice, 15)) job.skill = 1;
        if (chance(dice, 15)) job.station = any<StackId>(3);
        if (chance(dice, 15)) job.min_workers = static_cast<std::uint8_t>(pick(dice, 2, 3));
        if (chance(dice, 15)) job.max_workers = 3;
        order.is_for_several = job.min_workers > 1;
        adorn(job);
        order.terms = job;
        if (updates) {
            if (board.update(id, job)) orders.at(id) = order;
        } else if (board.post(id, job)) {
            ASSERT_TRUE(orders.emplace(id, order).second) << "an id was posted twice";
        }
    }

    void change_a_job(JobId id) {
        const int roll = pick(dice, 0, 9);
        const bool exists = orders.contains(id);
        if (roll < 5) {
            const auto cancelled = board.cancel(id);
            for (const JobId gone : cancelled ? *cancelled : std::span<const JobId>{})
                orders.erase(gone);
        } else if (roll < 8) {
            ASSERT_EQ(bool{board.hold(id, chance(dice, 30))}, exists);
        } else if (roll < 9) {
            ASSERT_EQ(bool{board.set_priority(id, pick(dice, 0, 2))}, exists);
        } else {
            const auto worker = any<WorkerId>(most_workers);
            const bool lifts = chance(dice, 25);
            ASSERT_EQ(bool{board.force(id, lifts ? std::nullopt : std::optional(worker))},
                      exists && (lifts || (workers.contains(worker) && may_take(worker, id))));
        }
    }

    void change_a_fact(int roll) {
        if (roll < 4) {
            change_a_worker(any<WorkerId>(most_workers));
        } else if (roll < 8) {
            if (stacks.size() < 30) create({any_place(), vary(any<Kind>(2)), pick(dice, 1, 9)});
        } else if (roll < 13) {
            if (!stacks.empty()) change_a_stack(any_of(dice, stacks).first);
        } else if (roll < 16) {
            if (!stacks.empty()) transfer(any_of(dice, stacks).first);
        } else if (roll < 18) {
            change_a_site(any<SiteId>(8));
        } else if (roll < 19) {
            const auto id = any<StackId>(3);
            units += 2 - (stacks.contains(id) ? stacks.at(id).quantity : 0);
            board.set_stack(id, stacks[id] = {any_place(), vary(bench), 2, {}, false, true})
                .value();
        } else if (roll < 20) {
            fence.closed = !fence.closed;
            board.map_changed(Fence::box);
        } else if (chance(dice, 25)) {
            const Position corner = any_place();
            if (!fire.burns) fire.box = {corner, corner + Position{3, 3}};
            fire.burns = !fire.burns;
            board.danger_changed(fire.box);
        } else if (chance(dice, 50)) {
            draw_zone();
        } else {
            board.set_preference(chance(dice, 50) ? JobType::haul : craft, {any<Prefer>(3)})
                .value();
        }
    }

    void draw_zone() {
        const Position corner = any_place();
        board.set_zone(Zone{1}, std::array{Box{{}, corner}, Box{corner, corner + Position{6, 3}}})
            .value();
    }

    void change_a_worker(WorkerId id) {
        if (chance(dice, 25)) {
            ASSERT_EQ(bool{board.remove_worker(id)}, workers.contains(id));
            if (!workers.contains(id)) return;
            let_go(id);
            for (const auto& [kind, quantity] : workers.at(id).kit) units -= quantity;
            workers.erase(id);
            return;
        }
        std::array does{craft, dig, JobType::haul};
        std::swap(does.front(), any_of(dice, does));
        const std::array ranks{any<std::uint16_t>(2), any<std::uint16_t>(2), any<std::uint16_t>(2)};
        const std::array skills{any<std::uint8_t>(2), any<std::uint8_t>(2), any<std::uint8_t>(2)};
        const std::size_t count = 1 + dice.below(3);
        const auto [hand, is_new] = workers.try_emplace(id, Hand{any_place()});
        Worker worker{
            hand->second.at, std::span(does).first(count),  pick(dice, 1, 6),
            any<Mover>(2),   std::span(ranks).first(count), std::span(skills).first(count)};
        if (chance(dice, 20)) worker.zone = Zone{1};
        if (chance(dice, 20)) worker.range = 10;
        adorn(hand->second);
        const std::vector<Amount> kit = hand->second.kit_list();
        worker.owner = hand->second.owner;
        worker.kit = kit;
        board.set_worker(id, worker).value();
        if (is_new) board.request_work(id, worker.at).value();
    }

    void change_a_stack(StackId id) {
        Stack& stack = stacks.at(id);
        const Units quantity = chance(dice, 50) ? 0 : pick(dice, 1, 9);
        units += quantity - std::exchange(stack.quantity, quantity);
        if (quantity == 0) {
            stacks.erase(id);
            board.remove_stack(id).value();
            ASSERT_FALSE(board.remove_stack(id));
            return;
        }
        if (chance(dice, 50)) std::tie(stack.at, stack.site) = std::pair(any_place(), std::nullopt);
        stack.forbidden = chance(dice, 15);
        board.set_stack(id, stack).value();
    }

    void transfer(StackId from) {
        const StackId to = chance(dice, 25) ? StackId{++stacks_made} : any_of(dice, stacks).first;
        Stack moved = stacks.at(from);
        const Units quantity = std::min<Units>(moved.quantity, pick(dice, 1, 9));
        const bool fits = to != from && (!stacks.contains(to) ||
                                         base_of(stacks.at(to).kind) == base_of(moved.kind));
        ASSERT_EQ(bool{board.transfer(from, to, quantity)}, fits);
        if (!fits) return;
        moved.quantity = 0;
        stacks.try_emplace(to, moved).first->second.quantity += quantity;
        stacks.at(from).quantity -= quantity;
        if (stacks.at(from).quantity == 0) stacks.erase(from);
    }

    void change_a_site(SiteId id) {
        if (chance(dice, 75)) {
            const std::array accepts{any<Kind>(3)};
            const Position at{3 * static_cast<int>(id), 2};
            Site site{at, std::span(accepts).first(dice.below(2)), pick(dice, 1, 12),
                      pick(dice, 0, 2)};
            adorn(site);
            board.set_site(id, site).value();
        } else if (board.remove_site(id)) {
            for (auto& [stack_id, stack] : stacks) {
                if (stack.site == id) stack.site.reset();
            }
        }
    }

    Random dice;
};

}  // namespace throng::jobs
