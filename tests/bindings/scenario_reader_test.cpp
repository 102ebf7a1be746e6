// The add-on's reader of scenarios, as it is compiled for the add-on.
#include "scenario_reader.hpp"

#include "host_actions.hpp"
#include "refusal.hpp"
#include "support/checks.hpp"

namespace throng::godot {
namespace {

ScenarioContents read_for_game(std::string_view text) {
    const std::vector<std::string> movers{"person", "boat", "swimmer"};
    const std::vector<std::string> surfaces{"grass", "sand", "water", "gate"};
    return read_scenario(text, "res://a.toml", movers, surfaces);
}

std::string refusal_of(std::string_view text,
                       ScenarioContents (*read)(std::string_view) = read_for_game) {
    try {
        read(text);
    } catch (const bindings::Refusal& refusal) {
        return refusal.error.message;
    }
    return "accepted";
}

TEST(ScenarioReader, GivesCommandsInTheirOrderWithAnyLineEnding) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text = "\xef\xbb\xbf";
        for (const char* line : {"seed = 7", "[[jobs]]", "type = 'chop'", "tick = 5", "[[workers]]",
                                 "name = 'Zoë'", "at = [2, 3]", "does = []"})
            text += line + end;
        const ScenarioContents contents = read_for_game(text);
        EXPECT_EQ(contents.options.seed, 7U);
        EXPECT_TRUE(contents.warnings.empty());
        ASSERT_EQ(contents.commands.size(), 2U);
        const auto& workers = std::get<colony::Workers>(contents.commands[0].command);
        EXPECT_EQ(workers.name, "Zoë");
        EXPECT_EQ(workers.where.at, (Position{2, 3}));
        EXPECT_EQ(contents.commands[0].place, "res://a.toml:5");
        EXPECT_EQ(contents.commands[1].schedule.tick, 5);
    }
}

TEST(ScenarioReader, NumbersMoversAndSurfacesAsTheGameDoes) {
    const ScenarioContents contents = read_for_game(R"(
        surfaces.gate = { symbol = "G", owner = "red" }
        surfaces.water = { symbol = "~", cost = 3 }
        movers.swimmer = {}
        edits = [{ at = [1, 1], tile = "~" }]
        workers = [{ does = [], mover = "swimmer" }, { does = [], mover = "boat" },
                   { does = [], mover = "walker" }])");
    EXPECT_TRUE(contents.warnings.empty());
    ASSERT_EQ(contents.options.doors.size(), 1U);
    EXPECT_EQ(contents.options.doors[0].surface, 3);
    ASSERT_EQ(contents.commands.size(), 4U);
    const nav::Tile tile = std::get<colony::Edit>(contents.commands[0].command).tile;
    EXPECT_EQ(tile.surface, 2);
    EXPECT_EQ(tile.cost, 3);
    for (std::size_t i = 1; i <= 3; ++i)
        EXPECT_EQ(std::get<colony::Workers>(contents.commands[i].command).mover,
                  static_cast<Mover>(3 - i));
}

TEST(ScenarioReader, MakesHostActionsOfScripts) {
    const ScenarioContents contents = read_for_game(R"([[trees.hunter]]
        name = "hunt"
        steps = ["minds/stalk.lua", "idle", { script = "beasts.lua", function = "skin" }]
        [[trees.hunter]]
        name = "again"
        steps = ['minds\stalk.lua'])");
    const std::map<std::string, std::string> actions{{"skin", "res://a.toml:3"},
                                                     {"stalk", "res://a.toml:3"}};
    EXPECT_EQ(contents.actions, actions);
    const auto name_at = [&](std::size_t node, std::size_t step) {
        const colony::Node& tree = contents.options.behaviour.trees.at(0);
        return std::string(std::get<colony::steps::Run>(tree.children.at(node).steps.at(step).what)
                               .program->name());
    };
    EXPECT_EQ(name_at(0, 0), bindings::host_action("stalk")->name());
    EXPECT_EQ(name_at(0, 2), bindings::host_action("skin")->name());
    EXPECT_EQ(name_at(1, 0), name_at(0, 0));
}

TEST(ScenarioReader, AWorkerAsksTheGameToRunItsAction) {
    ScenarioContents contents = read_scenario_with_map(R"(tiles = "..."
        workers = [{ at = [0, 0], does = [], tree = "hunter" }]
        trees.hunter = [{ name = "hunt", priority = 1, steps = ["stalk.lua", "stalk.lua"] }])",
                                                       "a.toml");
    const ScenarioMap map = contents.map.value_or(ScenarioMap{});
    contents.options.map = map.grid_options();
    colony::Colony colony = colony::Colony::create(contents.options).value();
    ASSERT_TRUE(succeeds(colony.submit(contents.commands.at(0).command)));
    while (colony.now() < 5) colony.tick();
    const auto calls = colony.calls();
    ASSERT_EQ(calls.size(), 1U);
    EXPECT_EQ(bindings::host_turn_of(calls[0]).value_or(bindings::HostTurn{}).action, "stalk");
}

TEST(ScenarioReader, RefusesWhatItWouldLose) {
    for (const auto& [text, start] : std::initializer_list<std::pair<std::string, std::string>>{
             {"map = 'town.TMX'", "the add-on reads no Tiled map"},
             {"map = 'town'\nwalls = 'rock'", "the add-on reads no Tiled map"},
             {"scripts = ['common.lua']", "the add-on runs no Lua"},
             {"[movers.bird]",
              "the game's map has no mover named 'bird'; it has 'person', 'boat', 'swimmer'"},
             {"workers = [{ does = [], mover = 'swimer' }]",
              "the game's map has no mover named 'swimer'; did you mean"},
             {"surfaces.lava.symbol = 'L'", "the game's map has no surface named 'lava'"},
             {"trees.t = [{ name = 'n', steps = ['a/go.lua', 'b/go.lua'] }]",
              "this script and that on line 2 would both be the action 'go'"},
             {"trees.t = [{ name = 'n', steps = [{ script = 'minds/' }] }]",
              "'minds/' is a folder"},
             {"jobs = [{ type = 'sow', after = ['till'] }]", "there is no job named 'till'"},
             {"sed = 1", "a scenario has no key 'sed'"}}) {
        const std::string refusal = refusal_of("\n" + text);
        EXPECT_TRUE(refusal.starts_with("res://a.toml:2: " + start)) << refusal;
    }
    const auto read_alone = [](std::string_view text) {
        return read_scenario_with_map(text, "é.toml");
    };
    EXPECT_TRUE(
        refusal_of("map = 'a.txt'", read_alone).starts_with("é.toml:1: the add-on reads no map"));
    EXPECT_TRUE(refusal_of("seed = 1", read_alone)
                    .starts_with("é.toml:1: a scenario needs 'map' or 'tiles'"));
}

TEST(ScenarioReader, RefusesWhatIsNotToml) {
    for (const char* text :
         {"é = 1", "seed = 1 ж", "あ = 1", "[", "[[\n", "[=", "seed = '\xe9'", "\xff\xfes"}) {
        const std::string refusal = refusal_of(text);
        EXPECT_TRUE(refusal.starts_with("res://a.toml:1: this is not valid TOML")) << refusal;
    }
}

TEST(ScenarioReader, WarnsOfLikelyMistakesOnly) {
    const auto warnings_of = [](std::string_view text) { return read_for_game(text).warnings; };
    EXPECT_TRUE(
        warnings_of("map = 'a.txt'\njobs = [{ type = 'dig' }]\ncancels = [{ at = [9, 9] }]\n"
                    "items = [{ kind = 'log', tick = 5000 }]")
            .empty());
    for (const auto& [text, part] : std::initializer_list<std::pair<const char*, const char*>>{
             {"neighbours = 4", "'neighbours' has no effect here"},
             {"voxel = true", "'voxel' has no effect here"},
             {"movers.boat.size = 2", "[movers.boat] has no effect here"},
             {"items = [{ kind = 'log' }, { kind = 'Log' }]", "did you mean 'log'?"},
             {"items = [{ kind = 'pure\xcc\x81' }]", "an accent is stored apart"},
             {"cancels = [{ at = [9, 9] }]", "no job is there by then"}}) {
        const std::vector<std::string> warnings = warnings_of(text);
        ASSERT_EQ(warnings.size(), 1U) << text;
        EXPECT_NE(warnings[0].find(part), std::string::npos) << warnings[0];
    }
}

TEST(ScenarioReader, LocatesWhatTheColonyRefusesOfItsOptions) {
    ScenarioContents contents = read_for_game("seed = 1\n[needs.food]\nticks = -5");
    contents.options.map.size = {4, 4};
    const auto colony = colony::Colony::create(contents.options);
    ASSERT_FALSE(colony);
    EXPECT_EQ(contents.locate(colony.error()).message, "res://a.toml:3: " + colony.error().message);
}

}  // namespace
}  // namespace throng::godot
