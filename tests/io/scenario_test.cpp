#include "throng/io/scenario.hpp"

#include "folder.hpp"

namespace throng::io {
namespace {

constexpr std::string_view one_line_map = "tiles = \"..#.\"\n";

/// Reads and starts a scenario, as `throng run` does.
Result<colony::Colony> start(const std::string& text) {
    const Result<Scenario> scenario = Scenario::read(Folder().write("s.toml", text));
    return scenario ? scenario->start() : scenario.error();
}

TEST(Scenario, NamesTheLineAndTheCauseOfAFaultInItsMap) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", ":1: a scenario needs 'map' or 'tiles'"},
        {"map = 'a'\ntiles = '.'", ":2: give 'map' or 'tiles', not both"},
        {"tiles = '.'\nwalls = ['a']", ":2: 'walls' names layers of a Tiled map"},
        {R"(map = "maps\town.tmx")", R"(:1: the file name 'maps\town.tmx' has a control)"},
        {"map = 'none.map'", ":1: "},
        {"tiles = 3", ":1: 'tiles' must be a string, or an array"},
        {"tiles = []", ":1: 'tiles' has no levels"},
        {"seed = 1\ntiles = \"\"\"\n...\n...\n..\n\"\"\"", ":5: this row has 2 tiles"},
        {"seed = 1\ntiles = '''...\n.x.\n...'''", ":3: 'x' at x = 1"},
        {"seed = 1\ntiles = \"...\\n..\"", ":2: this row has 2 tiles"},
        {"tiles = [\n'..',\n'...']", ":3: this row has 3 tiles"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_TRUE(fails_with(start(text), "s.toml" + message));
    }
    EXPECT_TRUE(fails_with(start("map = 'none.map'"), "none.map: cannot be read"));
    EXPECT_TRUE(fails_with(start(R"(map = "maps\valley.txt")"), "write a path with /"));
}

TEST(Scenario, TakesIdsAndNamesThatComeAgainAndAreasOverTheEdge) {
    colony::Colony colony = start(R"(tiles = "...."
        workers = [{ count = 3, does = [] }, { name = "ada", does = [] },
                   { name = "ada", does = ["dig"], tick = 2 }]
        removals = [{ worker = 3 }, { worker = "ada", tick = 1 }]
        jobs = [{ type = "sing" }, { type = "dig", after = [1], user = 77 }]
        stockpiles = [{ area = [2, -5, 9, 9] }])")
                                .value();
    while (colony.now() < 3) colony.tick();
    EXPECT_EQ(colony.workers_in(Box{{0, 0}, {3, 0}}), (std::vector<colony::WorkerId>{1, 2, 5}));
    EXPECT_EQ(colony.worker("ada").value().id, 5U);
    const colony::JobView dig = colony.job(colony::JobId{2}).value();
    EXPECT_EQ(dig.user, 77U);
    EXPECT_EQ(dig.reason, jobs::Reason::after);
    EXPECT_EQ(colony.stockpile(colony::StockpileId{1}).value().tiles.size(), 2U);
}

TEST(Scenario, FindsItsMapHoweverThePathIsWritten) {
    const Folder folder;
    std::filesystem::create_directory(folder.path() / "mes cartes");
    static_cast<void>(folder.write("mes cartes/forêt.TXT", "..#"));
    for (const std::string_view line :
         {"map = 'mes cartes/forêt.TXT'", R"(map = 'mes cartes\forêt.TXT')",
          R"(map = ".\\mes cartes\\forêt.TXT")"}) {
        const Result<Scenario> scenario = Scenario::read(folder.write("s.toml", line));
        ASSERT_TRUE(succeeds(scenario)) << line;
        EXPECT_EQ(scenario->map().size.width, 3);
    }
}

TEST(Scenario, IsTheSameHoweverItsAccentsAndLinesAreWritten) {
    const auto hash_with = [](const std::string& e, const std::string& other_e,
                              const std::string& end) {
        const Folder folder;
        static_cast<void>(folder.write("for" + e + "t.txt", ".."));
        const Result<Scenario> scenario = Scenario::read(folder.write(
            "s.toml", "map = 'for" + e + "t.txt'" + end + "items = [{ kind = 'bl" + e + "' }]" +
                          end + "jobs = [{ type = 'a', needs = { 'bl" + other_e + "' = 1 } }]"));
        return scenario.value().start().value().hash();
    };
    const std::uint64_t clean = hash_with("\u00e9", "\u00e9", "\n");
    EXPECT_EQ(hash_with("e\u0301", "\u00e9", "\n"), clean);
    EXPECT_EQ(hash_with("\u00e9", "e\u0301", "\r"), clean);
}

TEST(Scenario, NamesTheBlockAndTheCauseOfAFaultInAScript) {
    const auto with_block = [](const std::string& block) {
        return R"({"start": "a", "editor": [1], "blocks": [{"name": "a", )" + block + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {"{\n\"start\" 1}", "b.json:2: this is not valid JSON"},
        {std::string(100'000, '['), "b.json:1: it is nested more than 256 deep"},
        {"[]", "b.json: the script must be an object, not an array"},
        {with_block(R"("type": "sleep")"), "'type' of the block 'a' must be sequence, branch,"},
        {with_block(R"("type": "wait", "tick": 1)"), "has no key 'tick'; did you mean 'ticks'?"},
        {with_block(R"("type": "wait", "ticks": 1.5)"), "must be a whole number, not '1.5'"},
        {with_block(R"("type": "loop", "body": "a")"), "in a cycle, from 'a' to 'a'"},
        {with_block(R"("type": "call", "function": "wrok")"),
         "no function 'wrok'; did you mean 'work'?"},
    };
    for (const auto& [script, message] : faults) {
        const Folder folder;
        static_cast<void>(folder.write("b.json", script));
        const auto file = folder.write(
            "s.toml", "tiles = '.'\n[[trees.t]]\nname = 'a'\npriority = 1\nsteps = ['b.json']");
        EXPECT_TRUE(fails_with(Scenario::read(file)->start(), message));
    }
}

TEST(Scenario, NamesTheLineAndTheCauseOfAnyOtherFault) {
    std::string deep_key = "a";
    for (int i = 0; i < 100'000; ++i) deep_key += ".a";
    const std::vector<std::pair<std::string, std::string>> faults{
        {"ticks = ", ":2: this is not valid TOML"},
        {std::string(8'400'000, ','), ":2: the file is over the limit of 8388608 keys"},
        {deep_key + " = 1", ":2: more than 40 dots"},
        {"tick = 5", ":2: a scenario has no key 'tick'; did you mean 'ticks'?"},
        {"[[worker]]", ":2: a scenario has no key 'worker'; did you mean 'workers'?"},
        {"[workers]", ":2: 'workers' must be written [[workers]]"},
        {"ticks = -1", ":2: 'ticks' is -1"},
        {"ticks = 1.5", ":2: 'ticks' must be a whole number, not a fraction"},
        {"ticks = '60'", ":2: 'ticks' must be a whole number, not a string"},
        {"ticks = 1e30", ":2: 'ticks' is 1e+30, which is far too large"},
        {"ageing = 0", ":2: 'ageing' is 0"},
        {"[limits]\nworker = 5", ":3: [limits] has no key 'worker'"},
        {"[limits]\njobs = 0", ":3: 'limits.jobs' is 0"},
        {"[kinds.ore]\ntag = []", ":3: [kinds.ore] has no key 'tag'; did you mean 'tags'?"},
        {"[[workers]]\ndose = []", ":3: [[workers]] has no key 'dose'; did you mean 'does'?"},
        {"matching = 'best'", ":2: 'matching' is 'best', but must be"},
        {"[needs.hunger]\ntick = 5", ":3: [needs.hunger] has no key 'tick'; did you mean 'ticks'?"},
        {"[needs.a]\n[needs.b]\nabove = 101", ":4: 'above' is 101"},
        {"[needs.hunger]\nuse = { meal = 1 }", ":3: there is no kind or tag 'meal'"},
        {"[needs.hunger]\n[[workers]]\ndoes = []\nneeds = ['hungre']",
         ":5: there is no need named 'hungre'; did you mean 'hunger'?"},
        {"[[workers]]\ndoes = []\ntree = 'oak'", ":4: there is no tree named 'oak'"},
        {"[[trees.t]]\nname = 'a'\nsteps = ['work']", ":2: in the node 'a', 'priority' is 0"},
        {"[[trees.t]]\nname = 'a'\n[[trees.t.children]]\nneed = 'x'",
         ":4: in the node 'x', there is no need named 'x'"},
        {"[[trees.t]]\nname = 'a'\npriority = 1",
         ":2: in the node 'a', it needs either steps or children"},
        {"[[trees.t]]\nname = 'a'\nsteps = ['wrok']", ":4: 'steps' is 'wrok', but must be"},
        {"[[trees.t]]\nname = 'a'\nsteps = [{ wait = 1, flee = 2 }]",
         ":4: a step needs exactly one of"},
        {"[[trees.t]]\nname = 'a'\nsteps = [{ wait = 1, ticks = 2 }]",
         ":4: 'ticks' goes only with 'use'"},
        {"[[trees.t]]\nname = 'a'\nsteps = ['a.lua']",
         ":4: a.lua: this program has given its ScriptFiles no Lua"},
        {"[[trees.t]]\nname = 'a'\nsteps = ['a.py']",
         ":4: a.py: a script's name ends in .lua or .json"},
        {"[needs.a]\n[minds]\nslice = 0", ":4: 'slice' is 0"},
        {"[[dangers]]\nradius = -1", ":3: 'radius' is -1"},
        {"[[messages]]\nworker = 'x'\ntext = 'a'", ":3: there is no worker named 'x'"},
        {"takeover = -1", ":2: 'takeover' is -1"},
        {"spread = -1", ":2: 'spread' is -1"},
        {"back_off = 0", ":2: 'back_off' is 0"},
        {"[[biases]]\ntype = 'haul'", ":2: [[biases]] needs 'veto' or 'penalty'"},
        {"[[biases]]\nveto = true\ntype = 'hual'", ":4: there is no job type named 'hual'"},
        {"[[biases]]\nveto = true\nworker = 'x'", ":4: there is no worker named 'x'"},
        {"[[biases]]\nveto = true\n[[biases]]\npenalty = -1", ":5: 'penalty' is -1"},
        {"[[preferences]]\ntype = 'haul'\nprefer = 'far'",
         ":4: 'prefer' is 'far', but must be 'nearest', 'furthest' or 'shortest_trip'"},
        {"[[preferences]]\ntype = 'haul'\ncentre = [9, 0]", ":4: [9, 0] is off the map"},
        {"[[zones]]\nname = 'z'\nareas = [0, 0, 1, 1]", ":4: 'areas' must be an array of areas"},
        {"[[zones]]\nname = 'z'\nareas = [[9, 0, 9, 1]]", ":4: the area [9, 0, 9, 1] is off"},
        {"[[workers]]\ndoes = []\nzone = 'z'", ":4: there is no zone named 'z'"},
        {"[[workers]]\ndoes = ['a', ['b', 'a']]", ":3: 'does' names 'a' twice"},
        {"[[workers]]\ndoes = ['smith']\nskills = { smth = 1 }", ":4: 'skills' names 'smth'"},
        {"[[workers]]\ndoes = []\nrange = -1", ":4: 'range' is -1"},
        {"[[jobs]]\ntype = 't'\nmin_workers = 3\nmax_workers = 2", ":5: 'max_workers' is 2"},
        {"[kinds.a]\n[[jobs]]\ntype = 't'\nstation = 'a'", ":5: 'a' is no station"},
        {"[kinds.a]\nfixed = true\n[[jobs]]\ntype = 't'\ntools = { a = 1 }", ":6: 'a' is fixed"},
        {"[kinds]\na.tags = ['w']\nb.tags = ['w']\n[[jobs]]\ntype = 't'\nneeds = { w = 1, a = 1 }\n"
         "mix = false",
         ":8: with 'mix = false', 'w' may not share a kind with 'a'"},
        {"[[orders]]\njob = 'x'", ":3: there is no job named 'x'"},
        {"[[workers]]\nname = 'a'\ndoes = []\n[[uses]]\nworker = 'a'",
         ":5: [[uses]] needs 'needs'"},
        {"[[forbids]]\nkind = 'x'", ":3: there is no kind or tag 'x'"},
        {"neighbours = 6", ":2: 'neighbours' is 6, but must be 4 or 8"},
        {"voxel = 1", ":2: 'voxel' must be true or false, not a whole number"},
        {"[surfaces.ground]", ":2: 'ground' is built in"},
        {"[surfaces.sea]", ":2: [surfaces.sea] needs 'symbol'"},
        {"[surfaces.sea]\nsymbol = 'H'", ":3: 'H' cannot be a symbol"},
        {"[surfaces.sea]\nsymbol = '\"'", ":3: '\"' cannot be a symbol"},
        {"[surfaces.sea]\nsymbol = '~'\ncost = 0", ":4: 'cost' is 0"},
        {"[movers.fish]\nenters = { sea = 1 }", ":3: there is no surface named 'sea'; declare it"},
        {"[movers.fish]\nenters = { ground = 256 }", ":3: 'ground' is 256"},
        {"[movers.cart]\nsize = 9", ":3: 'size' is 9"},
        {"[[workers]]\ndoes = []\nmover = 'walkre'",
         ":4: there is no mover named 'walkre'; did you"},
        {"[[links]]\nfrom = [0, 0]\nto = [4, 0]", ":4: [4, 0] is off the map"},
        {"[[links]]\ntick = 1\nfrom = [9, 0]\nto = [1, 0]", ":4: [9, 0] is off the map"},
        {"[[links]]\nfrom = [0, 0]\nto = [1, 0]\nmovers = []", ":5: 'movers' is empty"},
        {"[[unlinks]]\nfrom = [0, 0]\nto = [0, 0]", ":4: a link cannot lead from [0, 0] to itself"},
        {"[[workers]]\ncount = 2", ":2: [[workers]] needs 'does'"},
        {"[[workers]]\ndoes = 'dig'", ":3: 'does' must be an array of names"},
        {"[[workers]]\ndoes = []\nat = [4, 0]", ":4: [4, 0] is off the map, which is 4 by 1"},
        {"[[workers]]\ndoes = []\nat = [2, 0]", ":4: [2, 0] is a wall"},
        {"[[workers]]\ndoes = []\nat = [1]", ":4: 'at' must be [x, y] or [x, y, z]"},
        {"[[workers]]\ndoes = []\nat = [4294967296, 0]", ":4: 'at' is 4294967296"},
        {"[[workers]]\ndoes = []\ncount = 1000000000000", ":4: 'count' is 1000000000000"},
        {"[[workers]]\ndoes = []\ncount = 3000000\n[[workers]]\ndoes = []\ncount = 3000000",
         ":7: this makes 6000000 workers"},
        {"[[items]]\nkind = 'a'\nevery = 0", ":4: 'every' is 0"},
        {"[[items]]\nkind = ''", ":3: 'kind' has an empty string"},
        {"[[workers]]\nseed = 4", ":3: [[workers]] has no key 'seed'; a top-level key goes before"},
        {"[[jobs]]\ntype = 't'\n[jobs.makes]\nx = 1\ny = 0", ":6: 'makes.y' is 0"},
        {"[[edits]]\ntile = '##'", ":3: '##' is not a tile"},
        {"[[stockpiles]]\naccepts = []", ":3: 'accepts' is empty"},
        {"[[items]]\nkind = 'plank'\n[[jobs]]\ntype = 't'\nneeds = { plnak = 1 }",
         ":6: there is no kind or tag 'plnak'; did you mean 'plank'?"},
        {"[[jobs]]\ntype = 't'\nmakes = ['log']", ":4: 'makes' must be a table of units"},
        {"[[jobs]]\ntype = 't'\nname = 'sow'\n[[cancels]]\njob = 'saw'",
         ":6: there is no job named 'saw'; did you mean 'sow'?"},
        {"[[jobs]]\ntype = 't'\nafter = ['x']", ":4: there is no job named 'x'"},
        {"[[jobs]]\ntype = 't'\nname = 'a'\nafter = ['b']\n[[jobs]]\ntype = 't'\nname = 'b'\nafter "
         "= ['a']",
         ":9: 'after' goes in a cycle: 'a' after 'b' after 'a'"},
        {"[[cancels]]\njob = 'a'\ncount = 2", ":4: [[cancels]] has no key 'count'"},
        {"[[interrupts]]\nworker = 'x'\nticks = 1", ":3: there is no worker named 'x'"},
        {"[[workers]]\nname = 'a'\ndoes = []\n[[workers]]\ntick = 5\nname = 'a'\ndoes = []\n"
         "[[removals]]\ntick = 5\nworker = 'a'",
         ":7: the name 'a' is already taken"},
        {"[[jobs]]\ntype = 't'\nname = 'a'\n[[jobs]]\ntype = 't'\nname = 'a'",
         ":7: the name 'a' is already taken"},
        {"[[interrupts]]\nworker = 0\nticks = 1", ":3: 'worker' is 0"},
        {"[[workers]]\ndoes = [\n'a',\n[['b']]]", ":5: 'does' must be a string in quotes"},
        {"[[workers]]\ndoes = [['a', 'b']]\nranks = [0, 1]", ":4: 'ranks' does not go with inner"},
        {"[[removals]]\ntick = 1", ":2: [[removals]] needs 'worker' or 'kind'"},
        {"[[removals]]\nworker = 'x'\nquantity = 1", ":4: 'quantity' does not go with 'worker'"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_TRUE(fails_with(start(std::string(one_line_map) + text), "s.toml" + message));
    }
}

TEST(Scenario, FindsItsMapBesideItAndKindsInAnyOrder) {
    const Folder folder;
    const std::filesystem::path map = folder.write("a map.txt", "...\n");
    const Scenario scenario =
        Scenario::read(
            folder.write("s.toml", R"(map = "a map.txt"  # a.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s
ticks = 60.0
[[stockpiles]]
accepts = ["bar"]
[[jobs]]
type = "smelt"
makes = { bar = 1 }
[[workers]]
does = ["semlt", "rest"]
[[removals]]
kind = "bar"
at = [0, 0]
)"))
            .value();
    EXPECT_EQ(scenario.ticks(), 60);
    EXPECT_EQ(scenario.files().back(), map);
    ASSERT_EQ(scenario.warnings().size(), 1U);
    EXPECT_TRUE(
        scenario.warnings()[0].ends_with("s.toml:9: no job has the type 'semlt', so it or a job's "
                                         "type may be misspelt; did you mean 'smelt'?"));
    colony::Colony colony = scenario.start().value();
    colony.tick();
    ASSERT_EQ(colony.warnings().size(), 1U);
    EXPECT_TRUE(scenario.describe(colony.warnings()[0])
                    .ends_with("s.toml:10: only 0 of 1 'bar' lay at [0, 0]"));
}

/// What `throng check` would say of one line in the `[expect]` of a small scenario.
std::string verdict(const std::string& expectation) {
    const Scenario scenario =
        Scenario::read(Folder().write("s.toml", std::string(one_line_map) + R"(
workers = [{ name = "ada", at = [0, 0], does = ["dig"] }, { name = "bo", at = [0, 0], does = [] }]
jobs = [{ name = "near", type = "dig", at = [0, 0], makes = { stone = 2 } },
        { name = "next", type = "dig", at = [1, 0] }, { name = "far", type = "dig", at = [3, 0] }]
[expect]
)" + expectation))
            .value();
    colony::Colony colony = scenario.start().value();
    while (colony.now() < 200) colony.tick();
    const std::vector<std::string> unmet = scenario.unmet(colony.report());
    if (unmet.empty()) return "met";
    return (scenario.expectations() ? "" : "error: ") +
           unmet[0].substr(unmet[0].find("s.toml:7: ") + 10);
}

TEST(Expectations, AreMetUnmetOrMalformed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"tick = 200", "met"},
        {"items.stone = 2", "met"},
        {"'stored.stone' = 0", "met"},
        {"'items.unicorn' = 0", "met"},
        {"'done.near' = { min = 60, max = 60 }", "met"},
        {"'tick_ms.max' = { max = 0.5 }", "met"},
        {"order = ['near', 'next']", "met"},
        {"jobs_done = 3", "jobs_done should be 3, but is 2"},
        {"'items.stone' = { min = 3 }", "items.stone should be at least 3, but is 2"},
        {"'done.far' = { max = 99 }", "done.far should be at most 99, but the job did not finish"},
        {"'done_by.near' = 'bo'", "done_by.near should be 'bo', but is 'ada'"},
        {"'stuck.far' = 'queued'", "stuck.far should be 'queued', but is 'unreachable'"},
        {"'stuck.near' = 'queued'", "stuck.near should be 'queued', but the job is not stuck"},
        {"order = ['next', 'near']",
         "order: 'near' finished at tick 60, not after 'next' at tick 135"},
        {"order = ['far']", "order: 'far' did not finish"},
        {"job_done = 2",
         "error: there is no report field named 'job_done'; did you mean 'jobs_done'?"},
        {"'items.stoen' = 0", "error: there is no kind named 'stoen'; did you mean 'stone'?"},
        {"'done.fra' = 0", "error: there is no job named 'fra'; did you mean 'far'?"},
        {"'stuck.far' = 'lost'", "error: there is no reason named 'lost'"},
        {"'tick.x' = 1", "error: 'tick' has no parts"},
        {"tick = { mn = 1 }", "error: a range has no key 'mn'; did you mean 'min'?"},
        {"tick = { min = 2, max = 1 }", "error: 'min' is above 'max'"},
        {"order = ['far', 'far']", "error: 'order' names 'far' twice"},
        {"'items.rock' = 0\n[kinds.stone]\ntags = ['rock']",
         "error: 'rock' is a tag, but the report counts kinds"},
        {"tick = {}", "error: a range needs 'min' or 'max'"},
    };
    for (const auto& [expectation, outcome] : cases) EXPECT_EQ(verdict(expectation), outcome);
}

}  // namespace
}  // namespace throng::io
