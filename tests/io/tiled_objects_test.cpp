// The objects of a Tiled map, as the commands of a scenario.
#include "folder.hpp"
#include "throng/io/scenario.hpp"
#include "tiled_text.hpp"

namespace throng::io {
namespace {

Result<colony::Colony> start_on(const std::string& map, const std::string& more = "") {
    const Folder folder;
    static_cast<void>(folder.write("m.tmx", map));
    static_cast<void>(folder.write("kit.tsx",
                                   "<tileset objectalignment='center'><tile id='0' "
                                   "class='Worker'>" +
                                       tmx::property("carry", "3") + "</tile></tileset>"));
    static_cast<void>(
        folder.write("smith.tx",
                     "<template><tileset firstgid='1' source='kit.tsx'/><object gid='1' width='10' "
                     "height='10'>" +
                         tmx::property("does", "smith, haul") + "</object></template>"));
    const auto scenario = Scenario::read(folder.write("s.toml", "map = 'm.tmx'\n" + more));
    return scenario ? scenario->start() : scenario.error();
}

colony::Report report_after_a_while(colony::Colony colony) {
    while (colony.now() < 600) colony.tick();
    return colony.report();
}

TEST(TiledObjects, GiveTheSameColonyAsTheScenariosOwnTables) {
    const std::string ground = tmx::layer("Walls", "0,1,0,0,0,0");
    const std::string objects =
        tmx::objects("Things",
                     "<object name='Zoë' template='smith.tx' x='5' y='5'/>"
                     "<object name='sword' type='job' x='20' y='0' width='10' height='10'>" +
                         tmx::property("type", "smith") + tmx::property("work", "30.0") +
                         tmx::property("needs", "bar = 2") +
                         "<properties><property name='makes' type='class'>" +
                         tmx::property("sword", "1") + "</property></properties></object>" +
                         "<object class='stockpile' x='0' y='10' width='20' height='10'>" +
                         tmx::property("accepts", "sword") + "</object><object type='sign'/>") +
        tmx::objects("Items", "<object name='bar' gid='1' x='20' y='20' width='10' height='20'>" +
                                  tmx::property("quantity", "2") + "</object>");
    Result<colony::Colony> drawn = start_on(tmx::map(ground + objects), "walls = ['Walls']");
    Result<colony::Colony> written = start_on(tmx::map(ground), R"(walls = 'Walls'
stockpiles = [{ area = [0, 1, 2, 1], accepts = ['sword'] }]
items = [{ kind = 'bar', at = [2, 1], quantity = 2 }]
workers = [{ name = 'Zoë', at = [0, 0], does = ['smith', 'haul'], carry = 3 }]
[[jobs]]
name = 'sword'
type = 'smith'
at = [2, 0]
work = 30
needs = { bar = 2 }
makes = { sword = 1 })");
    ASSERT_TRUE(succeeds(drawn));
    ASSERT_TRUE(succeeds(written));
    const colony::Report report = report_after_a_while(*std::move(drawn));
    EXPECT_EQ(report.done.at(0).worker, "Zoë");
    EXPECT_EQ(report.hash, report_after_a_while(*std::move(written)).hash);
}

TEST(TiledObjects, MayBeScatteredAndNamedByTheScenario) {
    const std::string map = R"({"type": "map", "width": 3, "height": 2, "tilewidth": 10,
"tileheight": 10, "layers": [{"type": "objectgroup", "objects": [
{"type": "workers", "name": "gang", "width": 30, "height": 20, "properties": [
  {"name": "count", "type": "int", "value": 4}, {"name": "does", "value": "[[\"a\", \"b\"]]"}]},
{"type": "job", "name": "12", "point": true, "x": 5, "y": 5, "properties": [
  {"name": "type", "value": "a"}, {"name": "makes", "type": "class", "value": {"log": 2}}]}]}]})";
    Result<colony::Colony> colony = start_on(map, "[[jobs]]\ntype = 'b'\nafter = ['12']");
    ASSERT_TRUE(succeeds(colony));
    const colony::Report report = report_after_a_while(*std::move(colony));
    EXPECT_EQ(report.totals.jobs_done, 2);
    EXPECT_EQ(report.stocks.at(0).items, 2);
}

TEST(TiledObjects, AFaultNamesTheObjectsLineInTheMap) {
    const auto job_with = [](const std::string& key, const std::string& value) {
        return "<object type='job'>" + tmx::property("type", "a") + tmx::property(key, value) +
               "</object>";
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {"<object type='worker'/>", "this object among the workers needs 'does'"},
        {job_with("wrok", "1"), "this object among the jobs has no key 'wrok'; did you mean"},
        {job_with("work", "long"), "'work' must be a whole number, not a string"},
        {job_with("work", "-1"), "'work' is -1"},
        {job_with("needs", "2 logs"), "'needs' is '2 logs', but must be written like"},
        {job_with("after", "none"), "there is no job named 'none'"},
        {job_with("at", "[0, 0]"), "an object is placed by where it is drawn"},
        {"<object type='item' name='a' x='15' y='5'/>", "[1, 0] is a wall"},
        {"<object type='item' name='a' x='95' y='5'/>", "[9, 0] is off the map"},
        {"<object template='none.tx'/>", "the template "},
    };
    for (const auto& [object, message] : faults) {
        const std::string map =
            tmx::map(tmx::layer("a", "1,2,1,1,1,1") + tmx::objects("b", "\n" + object));
        EXPECT_TRUE(fails_with(start_on(map), "m.tmx:3: " + message));
    }
}

}  // namespace
}  // namespace throng::io
