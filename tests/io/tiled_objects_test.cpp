// The objects of a Tiled map, as the commands of a scenario.
#include "throng/io/scenario.hpp"
#include "tiled_reading.hpp"

namespace throng::io {
namespace {

Result<colony::Colony> start_on(const std::string& map, const std::string& more = "",
                                std::string_view project = {}) {
    const Folder folder;
    if (!project.empty()) static_cast<void>(folder.write("game.tiled-project", project));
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
                         "<object class='ｓｔｏｃｋｐｉｌｅ' x='0' y='10' width='20' height='10'>" +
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

std::string typed(const std::string& name, const std::string& type, const std::string& rest) {
    return "<properties><property name='" + name + "' type='" + type + "' " + rest +
           "</property></properties>";
}

/// Whether a map's objects give the same commands as a scenario's own tables.
void expect_alike(const std::string& map, const std::string& tables,
                  std::string_view project = {}) {
    const Result<colony::Colony> drawn = start_on(map, "", project);
    const Result<colony::Colony> written = start_on(tmx::map(""), tables);
    ASSERT_TRUE(succeeds(drawn));
    ASSERT_TRUE(succeeds(written));
    EXPECT_EQ(drawn->hash(), written->hash());
}

TEST(TiledObjects, ListsAndReferencesAreReadFromEitherFormat) {
    const std::string tables = R"(stockpiles = [{ at = [0, 0], accepts = ['iron ore'] }]
items = [{ kind = 'iron ore', at = [0, 0] }]
workers = [{ at = [0, 0], does = [['a', 'b'], 'haul'] }]
jobs = [{ at = [0, 0], type = 'a', name = 'walls', after = ['object 4'], makes = { log = 2, x = 1 } },
        { at = [0, 0], type = 'b', name = 'object 4' },
        { at = [0, 0], type = 'b', after = ['walls', 'object 4'] }])";
    const auto job = [](const std::string& attributes, const std::string& type,
                        const std::string& more) {
        return "<object type='job' " + attributes + ">" + tmx::property("type", type) + more +
               "</object>";
    };
    expect_alike(
        tmx::map(tmx::objects(
            "o",
            "<object type='stockpile'>" +
                typed("accepts", "list", "><item type='object' value='2'/>") +
                "</object><object id='2' type='item' name='iron ore'/><object type='worker'>" +
                typed("does", "list",
                      "><item type='list'><item value='a'/><item "
                      "value='b'/></item><item>haul</item>") +
                "</object>" +
                job("id='3' name='walls'", "a",
                    typed("after", "object", "value='4'>") +
                        typed("makes", "list", "><item value='log = 2'/><item value='x = 1'/>")) +
                job("id='4'", "b", typed("after", "object", "value='0'>")) +
                job("", "b",
                    typed("after", "list",
                          "><item type='object' value='3'/><item type='object' value='4'/>")))),
        tables);
    expect_alike(R"({"type": "map", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
"layers": [{"type": "objectgroup", "objects": [
{"type": "stockpile", "properties": [{"name": "accepts", "type": "list", "value": [
  {"type": "string", "value": "iron ore"}]}]},
{"type": "item", "name": "iron ore"},
{"type": "worker", "properties": [{"name": "does", "type": "list", "value": [
  {"type": "list", "value": [{"type": "string", "value": "a"}, {"type": "string", "value": "b"}]},
  {"type": "string", "value": "haul"}]}]},
{"type": "job", "id": 3, "name": "walls", "properties": [{"name": "type", "value": "a"},
  {"name": "after", "type": "object", "value": 4},
  {"name": "makes", "type": "list", "value": [{"value": "log = 2"}, {"value": "x = 1"}]}]},
{"type": "job", "id": 4, "properties": [{"name": "type", "value": "b"}]},
{"type": "job", "properties": [{"name": "type", "value": "b"}, {"name": "after", "type": "list",
  "value": [{"type": "object", "value": 3}, {"type": "object", "value": 4}]}]}]}]})",
                 tables);
}

TEST(TiledObjects, HaveTheDefaultsAndEnumsOfTheProject) {
    constexpr std::string_view project = R"({"propertyTypes": [
{"type": "enum", "name": "Trade", "storageType": "int", "values": ["dig", "saw"]},
{"type": "enum", "name": "Trades", "storageType": "int", "values": ["dig", "saw", "haul"], "valuesAsFlags": true},
{"type": "class", "name": "Goods", "members": [{"name": "log", "type": "int", "value": 1},
  {"name": "ore", "type": "int", "value": 0}, {"name": "tar", "type": "int", "value": 3}]},
{"type": "class", "name": "worker", "members": [{"name": "carry", "type": "int", "value": 4},
  {"name": "does", "type": "int", "propertyType": "Trades", "value": 6},
  {"name": "range", "type": "int", "value": 0}, {"name": "portrait", "type": "file", "value": "a.png"}]},
{"type": "class", "name": "job", "members": [{"name": "work", "type": "int", "value": 5},
  {"name": "type", "type": "int", "propertyType": "Trade", "value": 0},
  {"name": "after", "type": "list", "value": []},
  {"name": "makes", "type": "class", "propertyType": "Goods", "value": {"log": 2}}]}]})";
    const std::string map = tmx::map(tmx::objects(
        "o", "<object type='worker'/><object type='job'/><object type='job'>" +
                 tmx::property("work", "9") +
                 typed("type", "int", "propertytype='Trade' value='1'>") +
                 typed("makes", "class", "propertytype='Goods'>" + tmx::property("tar", "0")) +
                 "</object>"));
    expect_alike(map, R"(workers = [{ at = [0, 0], does = ['saw', 'haul'], carry = 4 }]
jobs = [{ at = [0, 0], type = 'dig', work = 5, makes = { log = 2, tar = 3 } },
        { at = [0, 0], type = 'saw', work = 9, makes = { log = 1 } }])",
                 project);
}

TEST(TiledObjects, KeepAKeyThatIsAWallPropertyToo) {
    const std::string item = "<object type='item'>" + tmx::property("kind", "ore") +
                             tmx::property("solid", "true") + "</object>";
    Result<colony::Colony> colony =
        start_on(tmx::map(tmx::objects("o", item)), "wall_properties = ['kind=rock', 'solid']");
    ASSERT_TRUE(succeeds(colony));
    EXPECT_EQ(report_after_a_while(*std::move(colony)).stocks.at(0).kind, "ore");
}

TEST(TiledObjects, AStockpileCoversItsShapeAndNotItsBox) {
    expect_alike(tmx::map(tmx::objects("o",
                                       "<object type='stockpile'><polygon points='0,0 30,0 30,10 "
                                       "10,10 10,20 0,20'/></object>")),
                 "stockpiles = [{ area = [0, 0, 3, 1] }, { area = [0, 1, 1, 1] }]");
}

TEST(TiledObjects, ThoseThatLookMeantForCommandsAreNotLeftOutInSilence) {
    const Folder folder;
    static_cast<void>(folder.write(
        "m.tmx",
        tmx::map(tmx::layer("a", "2,1,1,1,1,1") +
                 tmx::objects("o",
                              "<object type='wroker'/><object type='wroker'/><object type='spawn'/>"
                              "<object type='task'>" +
                                  tmx::property("work", "5") + "</object>") +
                 tmx::objects("Stokpiles", "<object/>") +
                 tmx::objects("Items",
                              tmx::property("quantity", "7") + "<object name='ore' x='15'/>"))));
    const Scenario scenario = Scenario::read(folder.write("s.toml", "map = 'm.tmx'")).value();
    EXPECT_EQ(scenario.warnings().size(), 4U);
    EXPECT_TRUE(
        has_warning(scenario.warnings(), "a layer's 'quantity' does not pass to its objects"));
    for (const auto& [name, meant] :
         {std::pair{"wroker", "worker"}, {"task", "job"}, {"Stokpiles", "stockpiles"}}) {
        EXPECT_TRUE(
            has_warning(scenario.warnings(),
                        std::string(name) +
                            "' are left out, as no worker, item, stockpile or job; did you mean '" +
                            meant + "'?"));
    }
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
        {"<object type='job'>" + typed("after", "object", "value='7'>") + "</object>",
         "'after' refers to object 7, but the map has no"},
        {"<object type='job'>" + typed("type", "int", "propertytype='T' value='1'>") + "</object>",
         "'type' is number '1' of an enum"},
        {"<object type='stockpile'>" + typed("accepts", "list", ">") + "</object>",
         "'accepts' is empty"},
        {"<object type='stockpile'>" + typed("capacity", "list", "><item value='5'/>") +
             "</object>",
         "'capacity' must be a whole number, not an array"},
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
