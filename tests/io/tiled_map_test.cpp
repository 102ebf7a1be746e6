// The walls and costs of Tiled maps.
#include <cstdlib>
#include <set>

#include "tiled_reading.hpp"

namespace throng::io {
namespace {

std::string packed_layer(const std::string& compression, const std::string& base64) {
    return "<layer name='a'><data encoding='base64' compression='" + compression + "'>\n " +
           base64 + "\n</data></layer>";
}

std::string json_map(const std::string& layers) {
    return R"({"type": "map", "width": 3.0, "height": 2, "tilewidth": 10, "tileheight": 10,)"
           R"("tilesets": [{"firstgid": 1, "tiles": [)"
           R"({"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]},)"
           R"({"id": 2, "properties": [{"name": "cost", "type": "float", "value": 3.0}]},)"
           R"({"id": 3, "objectgroup": {"objects": [{"width": 4}]}}]}], "layers": [)"
           "\n" +
           layers + "]}";
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST(TiledMap, EveryEncodingGivesTheSameTilesFlippedOrNot) {
    const std::string csv = "1,2147483650,3,\r\n0, 1879048196,1\n";
    EXPECT_EQ(draw(tmx::map(tmx::layer("a", csv))), ".#3 .#.");
    EXPECT_EQ(draw(json_map(R"({"type": "tilelayer", "data": [)" + csv + "]}")), ".#3 .#.");
    EXPECT_EQ(draw(tmx::map("<layer><data><tile gid='1'/><tile gid='2'/><tile gid='3'/><tile/>"
                            "<tile gid='4'/><tile gid='5'/></data></layer>")),
              ".#3 .#.");
    for (const auto& [compression, data] : std::vector<std::pair<std::string, std::string>>{
             {"", "AQAAAAIAAIADAAAAAAAAAAQAAHABAAAA"},
             {"zlib", "eJxjZGBgYGJgaGBmgAAWBoYCRiANAAtcAPw="},
             {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoYGaAABYGhgJGIA0AwS9KvhgAAAA="},
             {"zstd", "KLUv/QRYwQAAAQAAAAIAAIADAAAAAAAAAAQAAHABAAAAA/t11w=="}}) {
        EXPECT_EQ(draw(tmx::map(packed_layer(compression, data))), ".#3 .#.") << compression;
        std::string layer = R"({"type": "tilelayer", "encoding": "base64", "compression": ")";
        layer.append(compression).append(R"(", "data": ")").append(data).append("\"}");
        EXPECT_EQ(draw(json_map(layer)), ".#3 .#.") << compression;
    }
}

TEST(TiledMap, NamedLayersAloneAreTheWalls) {
    const std::string map = tmx::map(
        tmx::layer("Sol", "2,3,1,1,1,1") + "<group name='Bâti' visible='0'>" +
        tmx::layer("Murs nord", "0,0,1,0,0,0") + tmx::layer("Haies", "0,0,0,5,0,0") + "</group>");
    EXPECT_EQ(draw(map), "#3. ...");
    EXPECT_EQ(draw(map, {{"Murs nord"}}), ".3# ...");
    EXPECT_EQ(draw(map, {{"Bâti/Haies"}}), ".3. #..");
    EXPECT_EQ(draw(map, {{"Bâti"}}), ".3# #..");
    EXPECT_EQ(draw(map, {{"Haies", "Murs nord"}}), ".3# #..");
    EXPECT_TRUE(fails_with(read_tiled(map, {{"Haie"}}),
                           "m.tmx: there is no layer named 'Haie' to take walls from; its layers "
                           "are 'Sol', 'Bâti/Murs nord', 'Bâti/Haies'; did you mean 'Haies'?"));
    EXPECT_TRUE(
        fails_with(read_map(Folder().write("m.txt", ".."), {{"a"}}), "this is not a Tiled map"));
}

TEST(TiledMap, LayersPassOnTheirPropertiesAndTheTopCostCounts) {
    EXPECT_EQ(draw(tmx::map("<group>" + tmx::property("collides", "true") +
                            tmx::layer("a", "1,5,0,0,0,0") + "</group>")),
              "#.. ...");
    EXPECT_EQ(draw(tmx::map(tmx::layer("a", "2,3,3,1,0,0") +
                            tmx::layer("b", "1,1,0,3,1,0", tmx::property("Cost", "2.0")) +
                            tmx::layer("c", "0,0,0,0,4,2", tmx::property("collides", "false")))),
              "#23 32.");
}

TEST(TiledMap, WarnsIfNothingMarksAWall) {
    const Map map =
        read_tiled(tmx::map(tmx::layer("a", "1,1,1,1,1,1") + tmx::objects("b", ""))).value();
    ASSERT_EQ(map.warnings.size(), 1U);
    EXPECT_NE(map.warnings[0].find("m.tmx: nothing marks a wall"), std::string::npos);
    EXPECT_TRUE(map.warnings[0].ends_with("its layers are 'a', 'b'"));
    EXPECT_TRUE(read_tiled(tmx::map(tmx::layer("a", "2,1,1,1,1,1")))->warnings.empty());
}

TEST(TiledMap, WarnsOfAnOffsetThatDoesNotMoveWalls) {
    const Map map =
        read_tiled(tmx::map("<group offsetx='10'>" + tmx::layer("a", "2,1,1,1,1,1") + "</group>"))
            .value();
    ASSERT_EQ(map.warnings.size(), 1U);
    EXPECT_NE(map.warnings[0].find(":2: the layer 'a' is drawn with an offset"), std::string::npos);
}

TEST(TiledMap, AnInfiniteMapIsCroppedToItsTiles) {
    const Result<Map> map = read_tiled(tmx::map(
        "<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,0,2</chunk>"
        "<chunk x='0' y='0' width='2' height='2'>1,3,0,0</chunk></data></layer>"
        "<layer><data encoding='csv'/></layer>" +
            tmx::objects("a", "<object x='15' y='-5'>" + tmx::property("cost", "7") + "</object>"),
        "infinite='1' width='30' height='20'"));
    ASSERT_EQ(drawing(map), "#.7 ..3");
    EXPECT_NE(map->warnings.at(0).find("starts at Tiled's tile [-1, -1]"), std::string::npos);
}

TEST(TiledMap, ShapesCoverTheTilesWhoseCentresTheyHold) {
    for (const auto& [object, rows] : std::vector<std::pair<std::string, std::string>>{
             {"<object x='8' y='2' width='24' height='16'/>", ".##. .##. .... ...."},
             {"<object x='0' y='11' width='90' height='2'/>", ".... #### .... ...."},
             {"<object x='20' width='30' height='10' rotation='90'/>", ".#.. .#.. .#.. ...."},
             {"<object width='40' height='40'><ellipse/></object>", ".##. #### #### .##."},
             {"<object width='40' height='40'><capsule/></object>", ".##. #### #### .##."},
             {"<object y='-40' width='40' height='80'><capsule/></object>", "#### #### #### .##."},
             {"<object width='40' height='40'><text>Walls</text></object>", ".... .... .... ...."},
             {"<object x='10' y='20'><point/></object>", ".... .... .#.. ...."},
             {"<object><polygon points='0,0 32,0 0,32'/></object>", "###. ##.. #... ...."},
             {"<object x='5' y='5'><polyline points='0,0 20,0 20,90'/></object>",
              "###. ..#. ..#. ..#."},
             {"<object gid='1' x='10' y='30' width='10' height='20'/>", ".... .#.. .#.. ...."},
             {"<object x='-1e9' y='1e9' width='5' height='5'/>", ".... .... .... ...."}}) {
        EXPECT_EQ(draw(tmx::map(tmx::objects("w", object), "width='4' height='4'"), {{"w"}}), rows)
            << object;
    }
    EXPECT_EQ(draw(json_map(R"({"type": "objectgroup", "name": "w", "offsetx": 10, "objects": [)"
                            R"({"polygon": [{"x":0,"y":0}, {"x":22,"y":0}, {"x":0,"y":22}]}]})"),
                   {{"w"}}),
              ".## .#.");
}

TEST(TiledMap, IsometricObjectsAreMeasuredInTileHeights) {
    EXPECT_EQ(draw("<map orientation='isometric' width='3' height='2' tilewidth='20' "
                   "tileheight='10'>" +
                       tmx::objects("w",
                                    "<object x='20' width='10' height='10'/>"
                                    "<object gid='1' x='10' y='20' width='20' height='40'/>") +
                       "</map>",
                   {{"w"}}),
              "..# #..");
}

TEST(TiledMap, IsometricObjectsAreTurnedOnTheScreen) {
    // A quarter turn takes 4 tiles along x, which is 64 right and 32 down, to 3 along x and 5 along
    // y.
    const auto turned = [](const std::string& degrees) {
        return draw(
            "<map orientation='isometric' width='5' height='7' tilewidth='32' tileheight='16'>" +
                tmx::objects("w", "<object x='8' y='8' rotation='" + degrees +
                                      "'><polyline points='0,0 64,0'/></object>") +
                "</map>",
            {{"w"}});
    };
    EXPECT_EQ(turned("360"), "##### ..... ..... ..... ..... ..... .....");
    EXPECT_EQ(turned("90"), "#.... .#... .#... ..#.. ...#. ...#. .....");
}

TEST(TiledMap, AThinIsometricWallHasNoGapHoweverItIsTurned) {
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const Map map =
            read_tiled(
                "<map orientation='isometric' width='60' height='60' tilewidth='32' "
                "tileheight='16'>" +
                    tmx::objects("w", "<object x='483' y='485' width='160' height='16' rotation='" +
                                          std::to_string(degrees) + "'/>") +
                    "</map>",
                {{"w"}})
                .value();
        std::set<int> columns;
        std::set<int> rows;
        for (std::uint32_t i = 0; i < map.tiles.size(); ++i) {
            if (map.tiles[i].is_open()) continue;
            columns.insert(map.size.position_of(i).x);
            rows.insert(map.size.position_of(i).y);
        }
        for (const std::set<int>& taken : {columns, rows}) {
            EXPECT_EQ(*taken.rbegin() - *taken.begin() + 1, std::ssize(taken)) << degrees;
        }
    }
}

TEST(TiledMap, ReadsTheLatin1ThatItDeclares) {
    const std::string map = tmx::map(tmx::layer("B\xe2ti", "1,0,0,0,0,0"));
    EXPECT_EQ(draw("<?xml version='1.0' encoding='ISO-8859-1'?>" + map, {{"Bâti"}}), "#.. ...");
}

TEST(TiledMap, ReadsTilesetsFromOtherFilesInEitherFormat) {
    const Folder folder;
    std::filesystem::create_directory(folder.path() / "mes tuiles");
    static_cast<void>(folder.write(
        "mes tuiles/é.tsx", "<tileset><image source='none.png'/>" + tmx::tiles() + "</tileset>"));
    static_cast<void>(
        folder.write("old.json", R"({"tilewidth": 10, "tileproperties": {"0": {"cost": "8"}}})"));
    const std::string tilesets = R"(<tileset firstgid='10' source='mes tuiles\é.tsx'/>)"
                                 "<tileset firstgid='20' source='old.json'/>";
    EXPECT_EQ(drawing(read_map(
                  folder.write("M.TMX", tmx::map(tilesets + tmx::layer("a", "10,11,12,20,21,2"))))),
              ".#3 8.#");
    const auto with_tileset = [&](const std::string& source) {
        return read_map(
            folder.write("m.tmx", tmx::map("<tileset firstgid='9' source='" + source + "'/>")));
    };
    EXPECT_TRUE(fails_with(with_tileset("none.tsx"), "m.tmx:2: the tileset "));
    EXPECT_TRUE(fails_with(with_tileset("none.tsx"), "none.tsx: cannot be read"));
    EXPECT_TRUE(fails_with(with_tileset("m.tmx"), "this is not a Tiled tileset, but a 'map'"));
}

TEST(TiledMap, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"<map>\n<layer></map>", ":2: this is not valid XML"},
        {"{\n\"width\" 1}", ":2: this is not valid JSON"},
        {"// {}", ":1: this is neither XML nor JSON"},
        {"{}", ":1: this is not a Tiled map"},
        {tmx::map("", "orientation='oblique'"), ":1: the orientation is 'oblique'"},
        {tmx::map("", "width='3'"), ":1: this map needs 'height'"},
        {tmx::map("", "width='2.5'"), ":1: 'width' of this map is '2.5', but must be a whole"},
        {tmx::map("", "infinite='1'"), ":1: this infinite map has no tiles"},
        {tmx::map(tmx::layer("é", "1,1")), ":2: the layer 'é' has only 2 of its 6 tiles"},
        {tmx::map(tmx::layer("a", "1,1,1,1,1,1,1")), ":2: the layer 'a' has more than the 6"},
        {tmx::map(tmx::layer("a", "1,-1")), ":2: the layer 'a' has '-1' for tile 2"},
        {json_map(R"({"type": "tilelayer", "name": "a", "data": [1]})"), ":2: the layer 'a' has"},
        {tmx::map("<layer><data encoding='hex'/></layer>"), ":2: the layer '' has the encoding"},
        {tmx::map(packed_layer("lz4", "")), ":2: the layer 'a' has the compression 'lz4'"},
        {tmx::map(packed_layer("", "A?AA")), ":2: the layer 'a' is not valid base64"},
        {tmx::map(packed_layer("zlib", "eJxjZGBg")), ":2: the layer 'a' has zlib data that is"},
        {tmx::map(packed_layer("zstd", "KLUv/QRY")), ":2: the layer 'a' has zstd data that is"},
        {tmx::map(tmx::layer("caf\xe9", "")), ":2: this line is not in UTF-8"},
        {tmx::map(tmx::layer("a", "", tmx::property("collides", "oui"))),
         ":2: the property 'collides' is 'oui', but must be true or false"},
        {tmx::map(tmx::objects("a", "<object gid='2' x='nan'/>")), ":2: 'x' of this object is"},
        {tmx::map(tmx::objects("a", "<object gid='2'><polygon points='1'/></object>")),
         ":2: '1' is not a point"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_TRUE(fails_with(read_tiled(text), "m.tmx" + message));
    }
}

TEST(TiledMap, RefusesWhatIsOverALimit) {
    const std::string largest = "width='8192' height='8192'";
    const std::string chunk = "<chunk y='0' width='1' height='1' x=";
    const std::vector<std::pair<std::string, std::string>> faults{
        {tmx::map("", "width='9000' height='9000'"), "over the limit of 67108864 tiles"},
        {tmx::map(repeated("<layer/>", 5), largest), "268435456 tiles in all its layers"},
        {tmx::map("<layer><data>" + chunk + "'0'>1</chunk>" + chunk + "'999999999'>1</chunk>" +
                      "</data></layer>",
                  "infinite='1'"),
         "'width' is 1000000000"},
        {tmx::map(packed_layer("zstd",
                               "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQ"
                               "AAMSCgDMrso5")),
         "has more than the 6 tiles"},
        {tmx::map(repeated("<group/>", 4097)), "4096 layers and groups"},
        {tmx::map(tmx::layer(std::string(5000, 'a'), "")), "limit of 4096 bytes"},
        {tmx::map(repeated("<group>", 300) + repeated("</group>", 300)), "more than 256 deep"},
        {"{\"a\":" + std::string(300, '['), "more than 256 deep"},
        {tmx::map(repeated(tmx::property("a", "b"), 257)), "limit of 256 properties"},
        {std::string(4'200'000, '{'), "4194304 elements and attributes"},
        {"<map width='1' height='1' tilewidth='1' tileheight='1'>" +
             tmx::objects("a", tmx::property("cost", "2") +
                                   "<object><polyline points='0,0 1e9,0'/></object>") +
             "</map>",
         "tiles under its shapes"},
    };
    for (const auto& [text, message] : faults) EXPECT_TRUE(fails_with(read_tiled(text), message));
}

// The maps are other people's, and not part of the project. docs/development.md says where they go.
TEST(TiledMap, ReadsPublishedMaps) {
    const char* data = std::getenv("THRONG_DATA");  // NOLINT(concurrency-mt-unsafe): one thread.
    const auto folder =
        std::filesystem::path(data != nullptr ? data : THRONG_SOURCE_DIR "/../shared/data") /
        "tiled";
    if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << "there is no folder " << folder;
    int maps = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() != ".tmx" && file.filename() != "map.json") continue;
        const Result<Map> map = read_map(file);
        EXPECT_TRUE(map || fails_with(map, "the orientation is")) << drawing(map);
        ++maps;
    }
    EXPECT_GT(maps, 0);
}

}  // namespace
}  // namespace throng::io
