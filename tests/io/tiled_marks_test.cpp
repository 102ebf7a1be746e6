// The properties and classes by which a Tiled map marks its walls and costs.
#include "tiled_reading.hpp"

namespace throng::io {
namespace {

/// Its first tiles are these, and a layer has each of them once.
std::string map_of_tiles(const std::vector<std::string>& tiles, const std::string& more = "") {
    std::string tileset = "<tileset firstgid='10'>";
    std::string cells;
    for (std::size_t i = 0; i < 6; ++i) {
        if (i < tiles.size())
            tileset += "<tile id='" + std::to_string(i) + "' " + tiles[i] + "</tile>";
        cells += std::to_string(10 + i) + ",";
    }
    return tmx::map(tileset + "</tileset>" + tmx::layer("a", cells) + more);
}

std::string with(const std::string& name, const std::string& value) {
    return ">" + tmx::property(name, value);
}

TEST(TiledMarks, TheUserNamesThePropertiesOfWalls) {
    const std::string map =
        map_of_tiles({with("Solid", "true"), with("solid", "0"), with("walkable", "false"),
                      with("c", ""), "type='Rock'>", with("type", "water")});
    const auto walls_by = [&](std::vector<std::string> names) {
        return draw(map, {.wall_properties = std::move(names)});
    };
    EXPECT_EQ(walls_by({"solid"}), "#.. ...");
    EXPECT_EQ(walls_by({"walkable=0"}), "..# ...");
    EXPECT_EQ(walls_by({"c", "solid"}), "#.. #..");
    EXPECT_EQ(walls_by({"class=rock"}), "... .#.");
    EXPECT_EQ(walls_by({"type = water", "type=Rock"}), "... .##");
    EXPECT_TRUE(fails_with(read_tiled(map, {.wall_properties = {"type"}}),
                           "write the wall property as NAME=VALUE"));
    EXPECT_TRUE(warns_of(read_tiled(map, {.wall_properties = {"solids"}}),
                         "has the property 'solids'; did you mean 'Solid'?"));
}

TEST(TiledMarks, AValueMayBeAnEnumAFlagAnItemOrAMember) {
    const auto typed = [](const std::string& rest) {
        return "><properties><property name=" + rest + "</property></properties>";
    };
    const Folder folder;
    static_cast<void>(folder.write("g.tiled-project", R"({"propertyTypes": [
{"type": "enum", "name": "Terrain", "storageType": "int", "values": ["grass", "water"]},
{"type": "class", "name": "Pit", "members": [{"name": "walkable", "type": "int", "value": 0}]}]})"));
    const std::filesystem::path file = folder.write(
        "m.tmx",
        map_of_tiles({typed("'is' type='int' propertytype='Terrain' value='1'>"),
                      with("is", "deep,water"), typed("'is' type='list'><item value='water'/>"),
                      typed("'body' type='class'>" + tmx::property("is", "water")),
                      with("is", "watery"), "type='Pit'>"}));
    EXPECT_EQ(drawing(read_map(file, {.wall_properties = {"is=water", "walkable=false"}})),
              "### #.#");
    EXPECT_TRUE(warns_of(read_map(file, {.wall_properties = {"is=water", "class=Pot"}}),
                         "has the property 'class=pot'"));
}

TEST(TiledMarks, NamedLayersAndNamedPropertiesAddUp) {
    const std::string map = map_of_tiles(
        {with("solid", "1")}, tmx::layer("b", "0,1,0,0,0,0") + tmx::layer("c", "0,0,2,4,0,0"));
    EXPECT_EQ(draw(map, {.walls = {"b"}, .wall_properties = {"solid"}}), "##. ...");
    EXPECT_EQ(draw(map, {.wall_properties = {"solid"}}), "#.. #..");
}

TEST(TiledMarks, WaterInAWalkableLayerIsStillAWall) {
    const std::string map =
        map_of_tiles({with("walkable", "false")},
                     tmx::layer("b", "0,10,1,0,0,0", tmx::property("walkable", "true")));
    EXPECT_EQ(draw(map, {.wall_properties = {"walkable=false"}}), "##. ...");
}

TEST(TiledMarks, TheWarningListsTheLikelyOnes) {
    const Result<Map> map =
        read_tiled(map_of_tiles({with("shiny", "true"), with("isWalkable", "false"),
                                 with("kind", "wall"), with("blocked", "1"), with("hp", "9")},
                                tmx::layer("Collision", "0,0,0,0,0,1")));
    EXPECT_TRUE(
        warns_of(map,
                 "likely ones are --walls 'Collision', --wall-property 'blocked', --wall-property "
                 "'isWalkable=false', --wall-property 'kind=wall', --wall-property 'shiny'; its"));
    EXPECT_TRUE(
        warns_of(read_tiled(map_of_tiles({with("collides", "true"), with("colides", "true")})),
                 "the property 'colides' marks nothing; did you mean 'collides'?"));
}

TEST(TiledMarks, ACostThatIsAPriceRefusesNothing) {
    const std::string unused = "<tileset firstgid='50'><tile id='0'>" +
                               tmx::property("cost", "500") +
                               tmx::property("collides", "at night") + "</tile></tileset>";
    const Result<Map> quiet = read_tiled(map_of_tiles({with("collides", "true")}, unused));
    EXPECT_EQ(drawing(quiet), "#.. ...");
    EXPECT_EQ(quiet->warnings, std::vector<std::string>{});
    EXPECT_TRUE(
        warns_of(read_tiled(map_of_tiles({with("cost", "5")}, unused)), "looks like a price"));

    const std::string chest =
        "<object type='chest'><point/>" + tmx::property("cost", "60") + "</object>";
    EXPECT_TRUE(warns_of(read_tiled(tmx::map(tmx::objects("o", chest))), "looks like a price"));
    for (const char* price : {"500", "0", "299.5", "free"}) {
        const std::string map =
            map_of_tiles({with("cost", price), with("mud", "4"), with("cost", "7")});
        EXPECT_EQ(draw(map), "..7 ...");
        EXPECT_TRUE(
            warns_of(read_tiled(map), "m.tmx:2: the property 'cost' is '" + std::string(price)));
        EXPECT_EQ(draw(map, {.cost_property = "mud"}), ".4. ...");
        EXPECT_EQ(draw(map, {.cost_property = ""}), "... ...");
        EXPECT_TRUE(fails_with(read_tiled(map, {.cost_property = "cost"}),
                               "must be a number from 0.01 to 255"));
    }
}

constexpr std::string_view rock_project = R"({"folders": ["maps"], "propertyTypes": [
{"type": "class", "name": "Rock", "useAs": ["tile", "object"], "members": [
  {"name": "collides", "type": "bool", "value": true}]},
{"type": "class", "name": "Rock", "useAs": ["layer"], "members": [
  {"name": "cost", "type": "int", "value": 4}]},
{"type": "class", "name": "Grass", "members": [{"name": "cost", "type": "int", "value": 0}]}]})";

std::string map_with_classes() {
    return map_of_tiles(
        {"type='Rock'>", "class='Rock'" + with("collides", "false"), "type='Grass'>"},
        "<layer class='Rock'><data encoding='csv'>0,0,0,1,0,0</data></layer>" +
            tmx::objects("o", "<object type='Rock' x='25' y='15'/>"));
}

TEST(TiledMarks, ClassesHaveTheDefaultsOfTheProjectFile) {
    const Folder folder;
    std::filesystem::create_directories(folder.path() / "maps/caves");
    std::filesystem::create_directories(folder.path() / "other");
    const std::filesystem::path file = folder.write("game.tiled-project", rock_project);
    for (const char* name : {"m.tmx", "maps/caves/m.tmx"}) {
        const Result<Map> map = read_map(folder.write(name, map_with_classes()));
        EXPECT_EQ(drawing(map), "#.. 4.#") << name;
        EXPECT_EQ(map->warnings, std::vector<std::string>{});
    }
    const std::filesystem::path apart = folder.write("other/m.tmx", map_with_classes());
    EXPECT_TRUE(
        warns_of(read_map(apart), "that the classes 'Grass', 'Rock' would give are missing"));
    EXPECT_EQ(drawing(read_map(apart, {.project = file})), "#.. 4.#");
    EXPECT_TRUE(fails_with(read_map(apart, {.project = "none"}), "none: cannot be read"));
    EXPECT_TRUE(warns_of(read_map(folder.write("typo.tmx", map_of_tiles({"type='rock'>"}))),
                         "has no class 'rock', so that gives no defaults; did you mean 'Rock'?"));
    static_cast<void>(folder.write("copy.tiled-project", rock_project));
    EXPECT_TRUE(warns_of(read_map(folder.path() / "m.tmx"), "so neither is read"));
}

}  // namespace
}  // namespace throng::io
