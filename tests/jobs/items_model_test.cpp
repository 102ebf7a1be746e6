// Plays the game of random_play.hpp with variants, owners, kits, direct orders and jobs that
// change.
#include "random_play.hpp"

namespace throng::jobs {
namespace {

/// Refuses a third of all stacks and sites to each worker, and which third it can change.
struct Tastes final : Judge {
    [[nodiscard]] bool allows_items(const ItemCandidate& c) const override {
        return likes(c.worker, static_cast<std::uint64_t>(c.stack) +
                                   static_cast<std::uint64_t>(c.job.value_or(JobId{})));
    }
    [[nodiscard]] bool allows_site(const SiteCandidate& c) const override {
        return likes(c.worker, static_cast<std::uint64_t>(c.site));
    }
    [[nodiscard]] bool likes(WorkerId worker, std::uint64_t thing) const {
        return (static_cast<std::uint64_t>(worker) + thing + mood) % 3 != 0;
    }

    std::uint64_t mood = 0;
};

/// A base class, so that the judge is made before the board.
struct WithTastes {
    Tastes tastes;
};

class RichModel final : WithTastes, public Model {
public:
    /// Every other one has a judge.
    explicit RichModel(std::uint64_t number)
        : RichModel(number, number % 2 == 0 ? 5 * number / 2 + 4 : 5 * number + 1) {}

    void act_richly() {
        const int roll = pick(dice, 0, 99);
        const auto worker = any<WorkerId>(most_workers);
        const auto job = any<JobId>(most_jobs);
        if (roll < 75) {
            act();
        } else if (roll < 77) {
            for (int i = 0; i < 4; ++i) step_and_check();
        } else if (roll < 79) {
            describe(any_variant());
        } else if (roll < 82) {
            chance(dice, 50) ? describe(any_variant()) : stock_a_site();
        } else if (roll < 86) {
            ASSERT_EQ(bool{board.move_job(job, any_place())}, orders.contains(job));
        } else if (roll < 88) {
            chance(dice, 50) ? post(true) : retouch(job);
        } else if (roll < 89) {
            chance(dice, 80) ? turn_a_stack() : change_mood();
        } else if (workers.contains(worker)) {
            act_richly_as(worker, job, roll - 89);
        }
        follow_changes();
    }

    void reload() {
        Result<Board> loaded = Board::load(
            board.save(),
            {.areas = &fence, .judge = is_judged_ ? &tastes : nullptr, .dangers = &fire});
        ASSERT_TRUE(succeeds(loaded));
        board = *std::move(loaded);
    }

    int jobs_ordered = 0;
    int hauls_ordered = 0;

private:
    RichModel(std::uint64_t number, std::uint64_t seed)
        : Model(seed, tastes, number % 7 == 3 ? RuleSet{Rule::bills_count_reach} : RuleSet{}),
          is_judged_(seed % 5 == 4),
          owners_(number % 3 == 0 ? 1 : 3) {
        has_takeover = seed % 4 < 2;
        board.set_kind(log, {.weight = 2}).value();
        board.set_kind(bar, {.weight = 7}).value();
    }

    /// The last two are benches.
    Kind any_variant() { return static_cast<Kind>(pick(dice, 4, 15)); }
    Owner any_owner() { return chance(dice, 50) ? Owner{} : any<Owner>(owners_); }

    Kind vary(Kind base) override {
        for (int tries = 0; tries < 4; ++tries) {
            if (const Kind kind = any_variant(); base_of(kind) == base) return kind;
        }
        return base;
    }
    Filter any_filter() {
        static constexpr std::array<std::uint16_t, 1> oak{1};
        switch (pick(dice, 0, 9)) {
            case 0:
                return {.min_quality = 1};
            case 1:
                return {.materials = oak};
            case 2:
                return {.min_age = 12};
            case 3:
                return {.max_age = 25};
            default:
                return {};
        }
    }

    void adorn(Need& need) override {
        if (chance(dice, 15)) need.kind = static_cast<Kind>(pick(dice, 4, 13));
        need.filter = any_filter();
        need.oldest_first = chance(dice, 30);
        need.from_map = chance(dice, 15);
    }
    void adorn(Job& job) override {
        job.moves = chance(dice, 25);
        job.owner = any_owner();
        if (chance(dice, 15)) job.excluded = any<WorkerId>(most_workers);
    }
    void adorn(Site& site) override {
        site.filter = any_filter();
        site.mixed = chance(dice, 40);
        site.owner = any_owner();
    }
    void adorn(Hand& hand) override {
        if (chance(dice, 40)) hand.owner = any<Owner>(owners_);
    }

    void act_richly_as(WorkerId id, JobId job, int roll) {
        const Hand& worker = workers.at(id);
        if (roll < 2) return report(id, true);
        if (roll < 5) return pack(id);
        const std::uint64_t before = board.hash();
        std::optional<Step> first;
        if (roll < 8 && orders.contains(job)) {
            first = board.claim(id, worker.at, job).value();
            jobs_ordered += int{first.has_value()};
        } else if (!stacks.empty()) {
            const auto site = any<SiteId>(8);
            const bool names_site = chance(dice, 40) && board.site(site);
            first = board
                        .claim(id, worker.at, any_of(dice, stacks).first,
                               names_site ? std::optional(site) : std::nullopt)
                        .value();
            hauls_ordered += int{first.has_value()};
        }
        if (!first) {
            ASSERT_EQ(board.hash(), before);
            return;
        }
        ASSERT_TRUE(board.is_forced(id));
        let_go(id);
        begin(*first);
    }

    void pack(WorkerId id) {
        Hand& worker = workers.at(id);
        if (!worker.kit.empty() && chance(dice, 50)) {
            units -= worker.kit.extract(any_of(dice, worker.kit).first).mapped();
        } else {
            const Units quantity = pick(dice, 1, 6);
            worker.kit[vary(any<Kind>(2))] += quantity;
            units += quantity;
        }
        board.set_kit(id, worker.kit_list()).value();
    }

    void describe(Kind kind) {
        const auto is_of_kind = [&](const auto& entry) { return entry.second.kind == kind; };
        const auto has_in_hand = [&](const auto& entry) {
            return entry.second.load.contains(kind);
        };
        if (std::ranges::any_of(workers, has_in_hand)) return;
        if (board.forget_kind(kind)) {
            ASSERT_TRUE(std::ranges::none_of(stacks, is_of_kind));
            kinds.erase(kind);
        }
        KindInfo next{.base = kind > Kind{13} ? bench : any<Kind>(2),
                      .traits = {any_owner(), any<std::uint8_t>(2), any<std::uint16_t>(2)},
                      .set_aside = chance(dice, 15)};
        if (chance(dice, 70)) next.traits.made = board.step_count() - pick(dice, -2, 10);
        if (chance(dice, 90) && board.set_kind(kind, next)) kinds[kind] = next;
    }

    /// Changes what a job's workers may well keep.
    void retouch(JobId id) {
        if (!orders.contains(id)) return;
        Order& order = orders.at(id);
        Job& job = order.terms;
        job.needs = order.needs;
        job.makes = order.makes;
        job.at = any_place();
        job.min_workers = static_cast<std::uint8_t>(chance(dice, 80) ? 1 : 2);
        job.max_workers = static_cast<std::uint8_t>(pick(dice, job.min_workers, 3));
        order.is_for_several = job.min_workers > 1;
        adorn(job);
        board.update(id, job).value();
    }

    void stock_a_site() {
        const auto id = any<SiteId>(8);
        const Result<Site> site = board.site(id);
        if (!site || stacks.size() > 40) return;
        const auto kind = static_cast<Kind>(pick(dice, 4, 13));
        describe(kind);
        if (kinds.contains(kind)) create({site->at, kind, pick(dice, 1, 3), id});
    }

    void turn_a_stack() {
        if (stacks.empty()) return;
        auto& [id, stack] = any_of(dice, stacks);
        stack.kind = vary(base_of(stack.kind));
        board.set_stack(id, stack).value();
    }

    void change_mood() {
        ++tastes.mood;
        for (const auto& [id, stack] : stacks) board.reconsider(id).value();
        for (std::uint64_t id = 0; id < 8; ++id)
            ASSERT_EQ(bool{board.reconsider(SiteId{id})}, bool{board.site(SiteId{id})});
    }

    /// A game that counts stored units must hear of each stack that ageing has changed.
    void step_and_check() {
        std::map<StackId, bool> was_stored;
        for (const auto& [id, stack] : stacks)
            was_stored[id] = board.stack(id).value_or(StackView{}).is_stored;
        const int changes = revoked + redirected;
        step();
        while (const std::optional<Kind> kind = board.take_aged_kind()) {
            board.for_each_stack_of(*kind, [&](const StackView& stack) {
                ASSERT_EQ(stack.kind, *kind);
                was_stored[stack.id] = stack.is_stored;
            });
        }
        for (const auto& [id, is_stored] : was_stored)
            ASSERT_EQ(board.stack(id).value_or(StackView{}).is_stored, is_stored);
        board.explain_all([&](JobId id, const Explanation& why) {
            ASSERT_EQ(to_string(board.explain(id).value()), to_string(why));
        });
        if (chance(dice, 30) && changes == revoked + redirected) expect_no_sleeper_to_find_work();
    }

    bool is_judged_;
    std::uint32_t owners_;
};

TEST(Board, WithVariantsOwnersAndKitsLosesNothingAndThenGoesQuiet) {
    std::array<int, 3> seen{};
    for (std::uint64_t seed = 0; seed < seeds(8) && !HasFailure(); ++seed) {
        RichModel model(seed);
        for (int i = 0; i < 5000 && !HasFailure(); ++i) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", call " << i);
            model.act_richly();
            if (i % 8 == 0 || seed < 2) model.check();
        }
        SCOPED_TRACE(seed);
        EXPECT_TRUE(model.goes_quiet());
        model.expect_no_sleeper_to_find_work();
        model.check();
        std::ranges::transform(
            seen, std::array{model.jobs_ordered, model.hauls_ordered, model.taken_from_kits},
            seen.begin(), std::plus{});
    }
    for (const int count : seen) EXPECT_GT(count, 10);
}

TEST(Board, WithVariantsOwnersAndKitsGoesOnAlikeWhenLoadedAfterEachCall) {
    for (std::uint64_t seed = 0; seed < seeds(3) && !HasFailure(); ++seed) {
        RichModel straight(seed);
        RichModel loaded(seed);
        for (int i = 0; i < 700 && !HasFailure(); ++i) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", call " << i);
            straight.act_richly();
            loaded.act_richly();
            loaded.reload();
            ASSERT_EQ(loaded.board.hash(), straight.board.hash());
        }
    }
}

}  // namespace
}  // namespace throng::jobs
