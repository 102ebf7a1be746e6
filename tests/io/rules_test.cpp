// Each rule for sensible workers can be turned off, and is explained when it has acted.
#include <fstream>
#include <sstream>

#include "folder.hpp"
#include "support/checks.hpp"
#include "throng/io/scenario.hpp"

namespace throng::io {
namespace {

Scenario read_world(const std::string& name, const std::string& keys = "") {
    const std::filesystem::path file = THRONG_SOURCE_DIR "/tests/worlds/" + name + ".toml";
    std::ostringstream text;
    text << keys << '\n' << std::ifstream(file).rdbuf();
    return Scenario::read(Folder().write("world.toml", text.str())).value();
}

colony::Colony run(const Scenario& scenario, colony::Tick ticks) {
    colony::Colony colony = scenario.start().value();
    while (colony.now() < ticks) colony.tick();
    EXPECT_TRUE(succeeds(colony.audit()));
    return colony;
}

TEST(Rules, AWorldFailsWithoutItsRule) {
    // By `jobs::Rule`.
    const std::array<const char*, jobs::rule_names.size()> needs_it{
        "sensible/path-through-danger",
        "sensible/sawmill-takes-every-log",
        "sensible/starves-beside-food",
        "sensible/hauled-from-the-bench",
        "sensible/one-brick-a-trip",
        "sensible/porters-watch-the-smith-fetch",
        "sensible/tops-up-one-at-a-time",
        "sensible/walks-past-the-emergency",
        "sensible/master-on-novice-work",
        "sensible/waits-for-a-busy-partner",
        "sensible/far-heap-never-fetched",
        "rules/planks-in-a-loft-with-no-ladder",
        "sensible/bill-to-order-ignores-needs",
        "sensible/ingots-and-blocks",
        "sensible/bricks-walled-in",
        "rules/one-wall-ordered-twice",
        "scaffolds/pillar-dug-down",
        "sensible/leaves-work-nearly-done",
        "sensible/mail-locks-mind"};
    for (std::size_t rule = 0; rule < needs_it.size(); ++rule) {
        const std::string name(jobs::rule_names[rule]);
        const Scenario scenario = read_world(needs_it[rule], "rules_off = [\"" + name + "\"]");
        EXPECT_FALSE(scenario.unmet(run(scenario, scenario.ticks()).report()).empty()) << name;
    }
}

TEST(Rules, AnExplanationNamesTheJobThatInputsAreKeptFor) {
    const colony::Colony colony = run(read_world("sensible/sawmill-takes-every-log"), 700);
    EXPECT_EQ(colony.explain("sawmill")->front().sentence,
              "It waits because 'log' is kept for job 'barracks'.");
    EXPECT_EQ(colony.explain(Position{4, 1})->front().sentence, "It is kept for job 'barracks'.");
}

TEST(Rules, AHopelessWallIsNotTriedAgainAndAgain) {
    const colony::Colony colony = run(read_world("rules/wall-with-no-way-out"), 100'000);
    EXPECT_LT(colony.report().totals.path_searches, 20);
}

}  // namespace
}  // namespace throng::io
