// That C's kinds, needs, trees and scripts mean what C++'s do, and how wrong ones are refused.
#include "c_minds.hpp"
#include "throng/colony/colony.hpp"

namespace throng::colony {
namespace {

/// Loads a C colony in C++, and returns what its one call of `define` added, packed.
std::string definitions_in(const OwnColony& colony) {
    return pack_definitions(Colony::load(save_of(colony)).value().definitions()[0]);
}

TEST(CDefinitions, KindsAndNeedsHaveEveryMemberAndDefault) {
    const std::array tags{"tool", "iron"};
    const throng_amount chop{"chop", 50};
    const throng_amount axes{"axe", 2};
    std::array<throng_kind_definition, 3> kinds{};
    kinds[0].name = "plain";
    kinds[1] = {3, 900, 7, 0, "axe", "rust", "rack", tags.data(), &chop, nullptr, 2, 1, 0, 1, {}};
    kinds[2] = {0, 0, 0, 9, "rack", nullptr, nullptr, nullptr, nullptr, nullptr, 0, 0, 1, 0, {}};
    std::array<throng_need_definition, 2> needs{};
    needs[0].name = "rest";
    needs[1] = {500, 9, "greed", &axes, 1, 10, 20, 30, 40, 0};
    const throng_definitions all{sizeof all, 3, 2, 0, kinds.data(), needs.data(), nullptr, nullptr};
    const OwnColony colony;
    OK(throng_colony_define(colony, &all));
    OK(throng_colony_define(colony, &all));
    const Definitions expected{
        .kinds = {{"plain"},
                  {"axe", {"tool", "iron"}, false, 3, 900, "rust", 7, true, {{"chop", 50}}, "rack"},
                  {.name = "rack", .fixed = true, .holds = 9}},
        .needs = {{"rest"}, {"greed", 500, 10, 20, 30, 40, {{"axe", 2}}, 9}}};
    EXPECT_EQ(definitions_in(colony), pack_definitions(expected));
    EXPECT_EQ(colony.name(THRONG_NEEDS, 1), "greed");
}

TEST(CDefinitions, TreesHaveEveryStepAndMember) {
    Steps plain;
    for (std::uint8_t type = THRONG_DO_WORK; type <= THRONG_DO_USE; ++type)
        plain.push_back(step_of(type));
    const throng_amount meal{"meal", 2};
    plain[THRONG_DO_USE].use = &meal, plain[THRONG_DO_USE].use_count = 1;
    Steps given = plain;
    given[THRONG_DO_WORK].only_if = &meal, given[THRONG_DO_WORK].only_if_count = 1;
    given[THRONG_DO_FLEE].ticks = THRONG_ZERO;
    given[THRONG_DO_WAIT].ticks = 7, given[THRONG_DO_WAIT].satisfies = "rest";
    given[THRONG_DO_WANDER].radius = 2;
    given[THRONG_DO_WALK_TO].at = {3, 4, 0};
    given[THRONG_DO_USE].ticks = 8;
    Nodes nodes{action_of("plain", 1, plain), action_of("given", 50, given), {}};
    nodes[0].when = THRONG_WHEN_HAS_MAIL, nodes[0].retry = 4, nodes[0].hysteresis = 6;
    nodes[1].memory = "key", nodes[1].least = 5, nodes[1].retry = THRONG_ZERO,
    nodes[1].cooldown = 9;
    nodes[2].need = "rest", nodes[2].hysteresis = THRONG_ZERO;
    const throng_tree_node root = branch_of("root", nodes);
    throng_need_definition rest{};
    rest.name = "rest";
    const throng_definitions all{sizeof all, 0, 1, 1, nullptr, &rest, &root, nullptr};
    const OwnColony colony(OwnGrid(9, 9), {THRONG_TEXT("kinds", "meal")});
    OK(throng_colony_define(colony, &all));

    using namespace steps;
    const std::vector<Amount> meals{{"meal", 2}};
    const Node first{
        .name = "plain",
        .priority = 1,
        .when = When::has_mail,
        .hysteresis = 6,
        .retry = 4,
        .steps = {
            {Work{}}, {Idle{}}, {Flee{}}, {Wait{}}, {Wander{}}, {WalkTo{}}, {steps::Use{meals}}}};
    const Node second{.name = "given",
                      .priority = 50,
                      .memory = "key",
                      .least = 5,
                      .retry = 0,
                      .cooldown = 9,
                      .steps = {{Work{}, meals},
                                {Idle{}},
                                {Flee{0}},
                                {Wait{7}, {}, "rest"},
                                {Wander{2}},
                                {WalkTo{{3, 4}}},
                                {steps::Use{meals, 8}}}};
    const Node third{.name = "rest", .need = "rest", .hysteresis = 0};
    EXPECT_EQ(definitions_in(colony),
              pack_definitions({.needs = {{"rest"}},
                                .trees = {{.name = "root", .children = {first, second, third}}}}));
}

TEST(CDefinitions, AScriptOfBlocksCallsTheGameAndIsGivenAgainForALoad) {
    const std::array parts{"choose", "pause"};
    const Values dice{THRONG_NUMBER_VALUE(6), THRONG_TEXT_VALUE("red")};
    const Values won{THRONG_TEXT_VALUE("won")};
    const Values lost{THRONG_TEXT_VALUE("lost")};
    std::vector<throng_block> blocks;
    const auto add = [&](const char* name, std::uint8_t type) -> throng_block& {
        blocks.emplace_back().name = name, blocks.back().type = type;
        return blocks.back();
    };
    const auto add_call = [&](const char* name, const char* function, const Values& values) {
        add(name, THRONG_BLOCK_CALL).function = function;
        blocks.back().arguments = values.data(), blocks.back().argument_count = count_of(values);
    };
    add("thrice", THRONG_BLOCK_LOOP).body = "round", blocks.back().times = 3;
    add("round", THRONG_BLOCK_SEQUENCE).blocks = parts.data(), blocks.back().block_count = 2;
    add("pause", THRONG_BLOCK_WAIT).ticks = 5;
    add("choose", THRONG_BLOCK_BRANCH).condition = "roll";
    blocks.back().body = "win", blocks.back().otherwise = "lose";
    add_call("win", "print", won);
    add_call("lose", "print", lost);
    add_call("roll", "roll", dice);
    blocks.back().min = 4, blocks.back().max = 5, blocks.back().has_min = blocks.back().has_max = 1;
    const throng_script script{"gamble", "thrice", blocks.data(), nullptr, count_of(blocks), 0};
    Steps steps{step_of(THRONG_DO_SCRIPT), step_of(THRONG_DO_IDLE)};
    steps[0].script = &script;
    OwnColony colony(OwnGrid(4, 4), {THRONG_TEXT("functions", "roll")});
    OK(define_tree(colony, action_of("gambler", 1, steps)));
    OK(define_tree(colony, action_of("gambler", 1, steps)));
    colony.apply("workers", {THRONG_EMPTY("does"), THRONG_TEXT("tree", "gambler")});
    colony.tick();

    const std::string saved = save_of(colony);
    const std::uint64_t hash = colony.hash();
    const auto options = defaults<throng_colony_options>();
    EXPECT_TRUE(refused(throng_colony_load(&options, saved.data(), saved.size(), colony.out()),
                        THRONG_NOT_FOUND, "'gamble'"));
    OK(throng_colony_load_with_scripts(&options, saved.data(), saved.size(), &script, 1,
                                       colony.out()));
    EXPECT_EQ(colony.hash(), hash);
    EXPECT_TRUE(colony.list(throng_colony_turns).empty());
    std::string story;
    const std::array<std::int64_t, 3> rolls{3, 5, 6};
    std::size_t rolled_so_far = 0;
    for (int tick = 0; tick < 40; ++tick) {
        for (const throng_call& call : colony.list(throng_colony_calls)) {
            ASSERT_EQ(call.argument_count, 2U);
            story += std::string(call.function) + " " + call.arguments[1].text + ": ";
            EXPECT_TRUE(refused(throng_colony_end_action(colony, call.worker, call.call, 1),
                                THRONG_INVALID_ARGUMENT, "no turn"));
            const throng_value rolled = THRONG_NUMBER_VALUE(rolls.at(rolled_so_far++));
            OK(throng_colony_answer(colony, call.worker, call.call, &rolled, 1));
        }
        colony.tick();
        for (const throng_notice& notice : colony.list(throng_colony_notices))
            story += notice.text + (" at " + std::to_string(tick) + "; ");
    }
    EXPECT_EQ(story, "roll red: lost at 0; roll red: won at 6; roll red: lost at 12; ");
}

TEST(CDefinitions, WrongOnesAreRefusedAndChangeNothing) {
    const OwnColony colony;
    const std::string before = save_of(colony);
    const auto expect_refusal = [&](const throng_tree_step& step, const char* part) {
        const Steps steps{step};
        EXPECT_TRUE(
            refused(define_tree(colony, action_of("t", 1, steps)), THRONG_INVALID_ARGUMENT, part));
    };
    expect_refusal(step_of(99), "THRONG_DO_ constant");
    expect_refusal(step_of(THRONG_DO_HOST), "'action' is null");
    expect_refusal(step_of(THRONG_DO_HOST, ""), "needs a name");
    expect_refusal(step_of(THRONG_DO_WORK, "hunt"), "does not take");
    expect_refusal(step_of(THRONG_DO_SCRIPT), "'script' is null");
    throng_tree_step step = step_of(THRONG_DO_USE);
    step.use_count = 1;
    expect_refusal(step, "'use' is null");
    step = step_of(THRONG_DO_WAIT), step.ticks = -2;
    expect_refusal(step, "for the tree 't'");
    const throng_script impostor{"host:hunt", "a", nullptr, nullptr, 0, 0};
    step = step_of(THRONG_DO_SCRIPT), step.script = &impostor;
    expect_refusal(step, "'host:'");

    throng_tree_node circle{};
    circle.children = &circle, circle.child_count = 1;
    EXPECT_TRUE(refused(define_tree(colony, circle), THRONG_LIMIT, "32 deep"));
    std::array<Nodes, 30> levels{Nodes(2)};
    for (std::size_t i = 1; i < levels.size(); ++i)
        levels[i] = Nodes(2, branch_of("n", levels[i - 1]));
    EXPECT_TRUE(refused(define_tree(colony, levels.back()[0]), THRONG_LIMIT, "65534 nodes"));

    auto all = defaults<throng_definitions>();
    all.kind_count = 1;
    EXPECT_TRUE(
        refused(throng_colony_define(colony, &all), THRONG_INVALID_ARGUMENT, "'kinds' is null"));
    throng_kind_definition kind{};
    all.kinds = &kind;
    EXPECT_TRUE(
        refused(throng_colony_define(colony, &all), THRONG_INVALID_ARGUMENT, "'name' is null"));
    const throng_amount huge{"chop", (std::int64_t{1} << 32) + 5};
    kind.name = "axe", kind.bonuses = &huge, kind.bonus_count = 1;
    EXPECT_TRUE(
        refused(throng_colony_define(colony, &all), THRONG_INVALID_ARGUMENT, "'bonuses.chop'"));
    EXPECT_TRUE(refused(throng_colony_define(colony, nullptr), THRONG_INVALID_ARGUMENT, "null"));
    EXPECT_EQ(save_of(colony), before);
}

}  // namespace
}  // namespace throng::colony
