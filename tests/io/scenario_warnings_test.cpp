// What a scenario may say, but cannot have meant.
#include "folder.hpp"
#include "throng/io/scenario.hpp"

namespace throng::io {
namespace {

Result<Scenario> read_with_map(const std::string& text) {
    return Scenario::read(Folder().write("s.toml", "tiles = '.....'\n" + text));
}

/// Without the files' names, a line each.
std::string warnings_of(const std::string& text) {
    const Result<Scenario> scenario = read_with_map(text);
    if (!scenario) return scenario.error().message;
    std::string all;
    for (const std::string& line : scenario->warnings())
        all += line.substr(line.find("s.toml") + 6) + "\n";
    return all;
}

TEST(ScenarioWarnings, NameWhatCanHaveNoEffectAndAreGoneWhenItHasOne) {
    struct Case {
        std::string text;
        std::string warning;
        std::string mend;
    };
    const std::string tree = "trees.t = [{ name = 'a', priority = 1, steps = ['idle'] }]\n";
    const std::vector<Case> cases{
        {"jobs = [{ type = 'a', tick = 3600 }, { type = 'a', tick = 5000 }]\n",
         ":2: this command never runs, nor do 1 more: its tick is 3600", "ticks = 5001"},
        {"needs.rest = {}\n", ":2: no worker has the need 'rest'",
         "workers = [{ does = [], needs = ['rest'] }]"},
        {"needs.rest = {}\n", ":2: no worker has the need 'rest'",
         "trees.t = [{ need = 'rest' }]\nworkers = [{ does = [], tree = 't' }]"},
        {tree, ":2: no worker has the tree 't'", "workers = [{ does = [], tree = 't' }]"},
        {"dangers = [{}, {}]\n", ":2: this danger scares nobody",
         "needs.a = {}\nworkers = [{ does = [], needs = ['a'] }]"},
        {"zones = [{ name = 'z', areas = [] }]\n", ":2: no worker is kept to the zone 'z'",
         "workers = [{ does = [], zone = 'z' }]"},
        {"movers.cart = {}\n[[workers]]\ndoes = []\n", ":2: no worker has the mover 'cart'",
         "mover = 'cart'"},
        {"scripts = ['a.lua']\n", ":2: 'scripts' are only there to be required",
         "trees.t = [{ name = 'a', steps = ['b.lua'] }]\nworkers = [{ does = [], tree = 't' }]"},
        {"[[stockpiles]]\nat = [1, 0]\n[[stockpiles]]\narea = [0, 0, 3, 1]\n",
         ":2: a later stockpile replaces this one", "tick = 1"},
        {"cancels = [{ at = [1, 0] }]\n[[jobs]]\ntype = 'a'\ntick = 1\n",
         ":2: no job is there by then", "[[jobs]]\ntype = 'a'"},
        {"forbids = [{ at = [1, 0] }]\n", ":2: no item is there by then",
         "items = [{ kind = 'a' }]"},
        {"clearings = [{ at = [1, 0] }]\n", ":2: no stockpile is there by then",
         "stockpiles = [{}]"},
        {"cancels = [{ area = [0, 0, 2, 1] }]\n[[jobs]]\ntype = 'a'\nat = [2, 0]\n",
         ":2: no job is there by then", "[[jobs]]\ntype = 'a'\nat = [1, 0]"},
        {"items = [{ kind = 'Anvil' }]\njobs = [{ type = 'a', station = 'anvil' "
         "}]\nkinds.anvil.fixed = true\n",
         ":2: 'Anvil' is a new kind, which is not under [kinds]; did you mean 'anvil'?",
         "kinds.Anvil = {}"},
        {"items = [{ kind = 'lgo' }, { kind = 'log' }]\n[[jobs]]\ntype = 'a'\nneeds = { log = 1 "
         "}\n",
         ":2: 'lgo' is a new kind, which is not under [kinds]; did you mean 'log'?",
         "tools = { lgo = 1 }"},
        {"items = [{ kind = 'caf\u00e9' }]\n[[jobs]]\ntype = 'a'\nmakes = { cafe = 1 }\n",
         ":5: 'cafe' is a new kind", "needs = { 'caf\u00e9' = 1 }"},
        {"items = [{ kind = 'ore' }, { kind = 'ｏｒｅ' }]\n", ":2: 'ｏｒｅ' is a new kind",
         "kinds = { ore = {}, 'ｏｒｅ' = {} }"},
        {"kinds.a.tags = ['food']\nkinds.b.tags = ['fod']\n[[stockpiles]]\naccepts = ['food']\n",
         ":3: 'fod' is a new tag; did you mean 'food'?", "[[stockpiles]]\naccepts = ['fod']"},
        {"jobs = [{ type = 'dig' }, { type = 'dgi' }]\n[[workers]]\ndoes = ['dig']\n",
         ":2: no worker does 'dgi'; did you mean 'dig'?", "[[workers]]\ndoes = ['dgi']"},
        {"workers = [{ does = ['dig'] }, { does = ['Dig'] }]\n[[jobs]]\ntype = 'dig'\n",
         ":2: no job has the type 'Dig'", "[[jobs]]\ntype = 'Dig'"},
    };
    for (const auto& [text, warning, mend] : cases) {
        const std::string found = warnings_of(text);
        EXPECT_TRUE(found.starts_with(warning) && std::ranges::count(found, '\n') == 1)
            << text << found;
        EXPECT_EQ(warnings_of(text + mend), "") << text;
    }
}

TEST(ScenarioWarnings, NameALinkIntoAWallAndAStoreForWhatIsFixed) {
    const auto count = [](const std::string& more) {
        return Scenario::read(
                   Folder().write(
                       "s.toml", "tiles = '.#'\nlinks = [{ from = [0, 0], to = [1, 0] }]\n" + more))
            ->warnings()
            .size();
    };
    EXPECT_EQ(count(""), 1U);
    EXPECT_EQ(count("edits = [{ tile = '.' }]"), 0U);
    EXPECT_EQ(warnings_of("kinds.bed.fixed = true\nstockpiles = [{ accepts = ['bed'] }]"),
              ":3: 'bed' is fixed, and so is never stored\n");
}

TEST(ScenarioLimits, EveryOneOfTheMostKindsCanBeUsed) {
    std::string text =
        "jobs = [{ type = 'a', makes = { k1 = 1 } }]\nitems = [{ kind = 'k0' }]\n[kinds]\n";
    for (int i = 0; i < 65'535; ++i) text += "k" + std::to_string(i) + " = {}\n";
    EXPECT_TRUE(succeeds(read_with_map(text)->start()));
    EXPECT_TRUE(fails_with(read_with_map(text + "more = {}")->start(), "at most 65535 kinds"));
}

TEST(ScenarioWarnings, SpareWhatIsMeant) {
    EXPECT_EQ(warnings_of(
                  "items = [{ kind = 'ore1' }, { kind = 'ore2' }, { kind = 'a' }, { kind = 'b' }]"),
              "");
    EXPECT_EQ(warnings_of("stockpiles = [{ area = [0, 0, 3, 1] }, { at = [1, 0] }]"), "");
    EXPECT_EQ(warnings_of("items = [{ kind = '鉄鉱' }, { kind = '銅鉱' }]"), "");
    EXPECT_EQ(warnings_of("movers.cart = {}"), "");
    const Scenario late = read_with_map("jobs = [{ type = 'a', tick = 5000 }]").value();
    EXPECT_EQ(late.warnings(10).size(), 1U);
    EXPECT_EQ(late.warnings(5001).size(), 0U);
}

TEST(ScenarioLimits, ACostThatIsOverTheLimitForAMoverIsRefused) {
    const std::string water =
        "surfaces.water = { symbol = '~', cost = 100 }\nmovers.m.enters.water = ";
    const auto read = [](const std::string& text) {
        return Scenario::read(Folder().write("s.toml", text));
    };
    EXPECT_TRUE(fails_with(read(water + "3\ntiles = '.~'"),
                           "s.toml:2: 'm' enters 'water' at 3 times its cost, which at [1, 0] is "
                           "100; that makes 300"));
    EXPECT_TRUE(fails_with(read_with_map(water + "3\nedits = [{ tile = '~' }]"),
                           "s.toml:4: 'm' enters 'water'"));
    EXPECT_TRUE(
        fails_with(read("tiles = '9'\nmovers.walker.enters.ground = 29"), "that makes 261"));
    EXPECT_TRUE(succeeds(read(water + "2\ntiles = '.~'")));
    EXPECT_TRUE(succeeds(read(water + "3\nmovers.m.flies = true\ntiles = '.~'")));
}

TEST(ScenarioLimits, ATreeOfTheStatedDepthRunsAndSaves) {
    const auto start_at_depth = [](int depth) {
        std::string text =
            "needs.rest = {}\nworkers = [{ at = [0, 0], does = [], tree = 't', needs = ['rest'] "
            "}]\n";
        std::string key = "trees.t";
        for (int i = 1; i < depth; ++i, key += ".children") text += "[[" + key + "]]\nname = 'n'\n";
        text +=
            "[[" + key + "]]\nname = 'n'\npriority = 1\n[[" + key + ".steps]]\nwalk_to = [4, 0]";
        const Result<Scenario> scenario = read_with_map(text);
        return scenario ? scenario->start() : scenario.error();
    };
    Result<colony::Colony> colony = start_at_depth(32);
    ASSERT_TRUE(succeeds(colony));
    colony = colony::Colony::load(colony->save());
    ASSERT_TRUE(succeeds(colony));
    while (colony->now() < 100) colony->tick();
    EXPECT_EQ(colony->totals().tiles_walked, 4);
    EXPECT_TRUE(fails_with(start_at_depth(33), "a tree is at most 32 deep"));
}

TEST(ScenarioWarnings, NameOwnersAndMaterialsThatAreNearlyAnother) {
    const std::string teams =
        "workers = [{ does = [], owner = 'team_a' }, { does = [], owner = 'team_b' }]\n";
    EXPECT_EQ(warnings_of(teams + "items = [{ kind = 'gold', owner = 'temple' }]"), "");
    EXPECT_EQ(warnings_of(teams + "items = [{ kind = 'gold', owner = 'taem_a' }]"),
              ":3: 'taem_a' is a new owner; did you mean 'team_a'?\n");
    EXPECT_EQ(warnings_of(teams + "surfaces.door = { symbol = 'D', owner = 'Team_B' }"),
              ":3: 'Team_B' is a new owner; did you mean 'team_b'?\n");
    EXPECT_EQ(warnings_of("workers = [{ does = [], owner = 'red' }, { does = [], owner = 'RED' }]"),
              ":2: 'RED' is a new owner; did you mean 'red'?\n");
    EXPECT_EQ(warnings_of("items = [{ kind = 'log', material = 'birch' }]\n"
                          "filters = [{ name = 'fine', materials = ['brich'] }]"),
              ":3: 'brich' is a new material; did you mean 'birch'?\n");
}

}  // namespace
}  // namespace throng::io
