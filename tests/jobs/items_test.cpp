// Variants, filters, weights, shelves, owners, kits, and the judge's say on items and sites.
#include <set>

#include "game.hpp"

namespace throng::jobs {
namespace {

constexpr WorkerId first_hand{1};
constexpr Owner red{1};
constexpr Owner blue{2};
constexpr std::array hauls{JobType::haul};

class Items : public BoardTest {
public:
    Kind variant(std::uint16_t number, Traits traits, Kind base = ore, bool set_aside = false) {
        board.set_kind(Kind{number}, {.base = base, .traits = traits, .set_aside = set_aside})
            .value();
        return Kind{number};
    }
    /// The stacks that an assignment fetches from, in order.
    std::vector<std::uint64_t> sources(const Step& first) {
        std::vector<std::uint64_t> stacks;
        for (const Step& step : finish(first)) {
            if (step.action == Action::fetch)
                stacks.push_back(static_cast<std::uint64_t>(step.stack));
        }
        return stacks;
    }
    void post_bill(std::uint64_t id, Kind product, Units keep) {
        post(id, {.makes = std::array{Amount{product}}, .keep = keep});
    }
};

using Stacks = std::vector<std::uint64_t>;

TEST_F(Items, ANeedTakesTheOldestOfTheVariantsThatPassAlsoIfTheyComeLater) {
    hire(1, 0);
    post(1, 0, {{.kind = ore, .quantity = 2, .filter = {.min_quality = 2}, .oldest_first = true}});
    put(1, 1, ore, 9);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).missing, ore);
    put(2, 2, variant(10, {.quality = 2, .made = 0}), 9);
    put(3, 3, variant(11, {.quality = 1, .made = -9}), 9);
    put(4, 9, variant(12, {.quality = 3, .made = -5}), 1);
    EXPECT_EQ(board.available(first_hand, {}, ore), 28);
    EXPECT_EQ(board.available(first_hand, {}, Need{.kind = ore, .filter = {.min_quality = 2}}), 10);
    EXPECT_EQ(sources(step().at(1)), (Stacks{2, 4}));
    EXPECT_EQ(board.holding(StackId{2}).quantity, 8);
}

TEST_F(Items, AgeingMakesAJobReadyAndAStackLoose) {
    const Kind wine = variant(10, {.made = 0});
    board.set_site(SiteId{1}, {.filter = {.max_age = 1}}).value();
    put(1, 0, wine, 2, SiteId{1});
    hire(1, 0);
    post(1, 0, {{.kind = ore, .filter = {.min_age = 3}}});
    step();
    EXPECT_EQ(board.take_aged_kind(), std::nullopt);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(board.take_aged_kind(), wine);
    std::vector<bool> stored;
    board.for_each_stack_of(wine,
                            [&](const StackView& stack) { stored.push_back(stack.is_stored); });
    EXPECT_EQ(stored, std::vector{false});
    EXPECT_EQ(step().at(1).kind, wine);
}

TEST_F(Items, WhatIsSetAsideIsOnlyForTheNeedThatNamesIt) {
    const Kind carcass = variant(10, {}, ore, true);
    hire(1, 0, {craft, JobType::haul});
    board.set_site(SiteId{1}, {.at = {5, 0}}).value();
    put(1, 1, carcass, 1);
    post(1, 0, {{ore}});
    EXPECT_TRUE(step().empty());
    post(2, 0, {{carcass}});
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));

    board.transfer(StackId{1}, StackId{2}, 1, ore).value();
    EXPECT_EQ(revoked(), first_hand);
    EXPECT_EQ(explain(2).missing, ore);
    board.request_work(first_hand, {}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
    EXPECT_TRUE(succeeds(board.forget_kind(carcass)));
}

TEST_F(Items, ABillCountsVariantsAndKitsButNotAnotherOwnersGoods) {
    hire(1, {.owner = red});
    post_bill(1, ore, 3);
    put(1, 1, variant(10, {.owner = red}), 2);
    put(2, 1, variant(11, {.owner = blue}), 9);
    board.set_kit(first_hand, std::array{Amount{ore}}).value();
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::in_stock);
    EXPECT_TRUE(board.has_bill_for(Kind{10}));
    board.set_kit(first_hand, {}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
}

TEST_F(Items, AFirstCallKeepsOnlyWhatItsJobCouldUse) {
    hire(1, 0);
    post(1, {.priority = 1,
             .needs = std::array{Need{.kind = ore, .quantity = 5, .filter = {.min_quality = 1}}}});
    post(2, 0, {{ore}});
    put(1, 1, variant(10, {.quality = 1}), 2);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(2).reason, Reason::inputs_kept);
    put(2, 0, ore, 1);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
}

TEST_F(Items, WeightLimitsATripButOneUnitCanAlwaysBeLifted) {
    board.set_kind(ore, {.weight = 4}).value();
    board.set_kind(log, {.weight = 50}).value();
    hire(1, 0);
    put(1, 1, variant(10, {}), 3);
    put(2, 2, log, 1);
    post(1, 2, {{ore, 3}, {log}});
    std::vector<std::pair<Action, Units>> steps;
    for (const Step& done : finish(step().at(1))) steps.emplace_back(done.action, done.quantity);
    using enum Action;
    EXPECT_EQ(steps,
              (decltype(steps){
                  {fetch, 2}, {deliver, 2}, {fetch, 1}, {deliver, 1}, {fetch, 1}, {work, 0}}));
}

TEST_F(Items, AShelfHoldsSeveralKindsUnderOneCapacity) {
    board.set_site(SiteId{1}, {.at = {5, 0}, .capacity = 5, .mixed = true}).value();
    put(1, 1, ore, 3);
    put(2, 2, log, 3);
    hire(1, 0, {JobType::haul});
    std::map<Kind, Units> stored;
    for (const Step& done : finish(step().at(1))) {
        if (done.action == Action::store) stored[done.kind] += done.quantity;
    }
    EXPECT_EQ(stored, (std::map<Kind, Units>{{ore, 3}, {log, 2}}));
}

TEST_F(Items, RedDoesNotSpendBluesGold) {
    const Kind gold = variant(10, {.owner = blue});
    put(1, 1, gold, 5);
    post(1, 0, {{ore}});
    post(2, {.owner = blue});
    hire(1, {.owner = red});
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).lack, Lack::owned);
    EXPECT_EQ(to_string(explain(2)), "It is of a type that no worker of its owner does.");
    EXPECT_EQ(board.available(first_hand, {}, ore), 0);
    EXPECT_FALSE(board.reserve(first_hand, {}, std::array{Portion{StackId{1}}}).value());
    EXPECT_FALSE(board.claim(first_hand, {}, JobId{1}).value());
    EXPECT_EQ(board.force(JobId{2}, first_hand).error().field, "worker");

    hire(1, {.owner = blue});
    const Step fetch = step().at(1);
    EXPECT_EQ(fetch.kind, gold);
    board.report(fetch.ticket);
    board.set_worker(first_hand, {.does = std::array{craft}, .owner = red}).value();
    EXPECT_EQ(revoked(), std::nullopt) << "the job is nobody's, and nothing is left to fetch";
}

TEST_F(Items, AKitMakesAJobReadyForItsWorkerAlone) {
    hire(1, 0);
    hire(2, 20);
    post(1, 1, {{.kind = bar, .tool = true}, {log, 2}, {ore}});
    put(1, 2, ore, 1);
    step();
    board.set_kit(WorkerId{2}, std::array{Amount{bar}, Amount{log, 3}}).value();
    EXPECT_EQ(explain(1).reason, Reason::queued);
    const std::vector<Step> steps = finish(step().at(2));
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_EQ(std::tuple(steps[0].from_kit, steps[0].kind, steps[0].quantity, steps[0].at),
              std::tuple(true, log, 2, Position{20, 0}));
    EXPECT_EQ(steps[1].stack, StackId{1});
    EXPECT_EQ(board.training(WorkerId{2}).value().kit, (std::vector<Amount>{{log, 1}, {bar, 1}}));

    post(2, 1, {{.kind = bar, .tool = true}, {ore}});
    EXPECT_EQ(explain(2).missing, ore);
    EXPECT_EQ(board.available(WorkerId{2}, {}, log), 1);
    EXPECT_FALSE(
        board.reserve(WorkerId{2}, {}, std::array{Need{.kind = log, .from_map = true}}).value());
    EXPECT_TRUE(board.reserve(WorkerId{2}, {}, std::array{Need{log}}).value());
    board.set_kit(WorkerId{2}, std::array{Amount{bar}}).value();
    EXPECT_EQ(revoked(), WorkerId{2});
}

struct Taboos final : Judge {
    [[nodiscard]] bool allows_items(const ItemCandidate& c) const override {
        return !stacks.contains(c.stack);
    }
    [[nodiscard]] bool allows_site(const SiteCandidate& c) const override {
        return !sites.contains(c.site);
    }

    std::set<StackId> stacks{StackId{1}};
    std::set<SiteId> sites{SiteId{1}};
};

class JudgedItems : public Items {
public:
    JudgedItems() { board = Board({.judge = &taboos}); }

    Taboos taboos;
};

TEST_F(JudgedItems, ARefusedInputLeadsToTheNextAsSoonAsThereIsOne) {
    hire(1, 0);
    put(1, 1, ore, 5);
    post(1, 0, {{ore}});
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::not_allowed);
    EXPECT_EQ(board.walk_to_nearest(first_hand, {}, {}, {ore}), no_way);
    EXPECT_FALSE(board.reserve(first_hand, {}, std::array{Need{ore}}).value());
    put(2, 9, ore, 1);
    EXPECT_EQ(sources(step().at(1)), Stacks{2});

    post(2, 0, {{ore}});
    board.request_work(first_hand, {}).value();
    EXPECT_TRUE(step().empty());
    taboos.stacks.clear();
    board.reconsider(StackId{1}).value();
    EXPECT_EQ(sources(step().at(1)), Stacks{1});
}

TEST_F(JudgedItems, ARefusedSiteLeadsToALowerOne) {
    hire(1, {.does = hauls});
    put(5, 1, ore, 1);
    board.set_site(SiteId{1}, {.at = {2, 0}, .priority = 1}).value();
    EXPECT_TRUE(step().empty());
    board.set_site(SiteId{2}, {.at = {9, 0}}).value();
    EXPECT_EQ(finish(step().at(1)).back().site, SiteId{2});

    put(6, 9, ore, 1, SiteId{2});
    board.request_work(first_hand, {}).value();
    EXPECT_TRUE(step().empty());
    taboos.sites.clear();
    board.reconsider(SiteId{1}).value();
    EXPECT_EQ(finish(step().at(1)).back().site, SiteId{1});
}

TEST_F(Items, BadInputIsNamedAndChangesNothing) {
    const Kind fine = variant(10, {.quality = 1});
    put(1, 0, fine, 1);
    put(2, 0, log, 1);
    hire(1, {.kit = std::array{Amount{bar}}});
    const std::uint64_t before = board.hash();
    const auto expect = [&](const Result<>& result, const char* field, const char* part) {
        ASSERT_FALSE(result) << part;
        EXPECT_EQ(result.error().field, field);
        EXPECT_NE(result.error().message.find(part), std::string::npos) << result.error().message;
        EXPECT_EQ(board.hash(), before);
    };
    expect(board.set_kind(Kind{11}, {.base = fine}), "base", "is a variant");
    expect(board.set_kind(Kind{11}, {.base = Kind{11}}), "base", "itself");
    expect(board.set_kind(Kind{11}, {.traits = {.quality = 1}}), "base", "only a variant");
    expect(board.set_kind(Kind{11}, {.weight = 0}), "weight", "weight");
    expect(board.set_kind(ore, {.base = log}), "kind", "has variants");
    expect(board.set_kind(ore, {.weight = 2}), "kind", "in a stack");
    expect(board.set_kind(bar, {.weight = 2}), "kind", "in a kit");
    expect(board.forget_kind(fine), "kind", "in a stack");
    expect(board.forget_kind(ore), "kind", "still has variants");
    expect(board.set_site(SiteId{1}, {.accepts = std::array{fine}}), "accepts", "name its base");
    expect(board.set_site(SiteId{1}, {.filter = {.min_age = 5, .max_age = 4}}), "max_age",
           "max_age");
    expect(board.post(JobId{1},
                      {.needs = std::array{Need{.filter = {.min_quality = 9, .max_quality = 8}}}}),
           "max_quality", "max_quality");
    expect(board.set_kit(first_hand, std::array{Amount{ore, 0}}), "kit", "kit");
    expect(board.set_kit(first_hand, std::vector<Amount>(max_kit + 1)), "kit", "at most 128");
    expect(board.set_kit(WorkerId{9}, {}), "id", "worker 9");
    expect(board.transfer(StackId{1}, StackId{2}, 1), "to", "differ in kind");
    expect(board.reconsider(SiteId{9}), "id", "site 9");
}

}  // namespace
}  // namespace throng::jobs
