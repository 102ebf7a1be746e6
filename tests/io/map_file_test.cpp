#include "throng/io/map_file.hpp"

#include <cstdlib>
#include <sstream>

#include "folder.hpp"
#include "support/plain_map.hpp"

namespace throng::io {
namespace {

namespace fs = std::filesystem;

Result<Map> parse(std::string_view text) {
    return read_map(Folder().write("m.txt", text));
}

void expect_map(std::string_view text, const PlainMap& expected) {
    const Result<Map> map = parse(text);
    ASSERT_TRUE(succeeds(map)) << text;
    EXPECT_TRUE(map->size == expected.size && map->tiles == expected.tiles) << text;
}

TEST(MapFile, ReadsTextTilesHoweverTheyWereSaved) {
    for (const std::string_view text : {".#2\nH9.\n", ".#2\r\nH9.", "\xef\xbb\xbf.#2\rH9.\r",
                                        ".#2\r\r\nH9.\r\r\n", "\n  .#2 \n\tH9.\n\n\n"}) {
        expect_map(text, PlainMap::of({".#2", "H9."}));
    }
    expect_map(std::string("\xff\xfe.\0#\0\r\0\n\0", 10), PlainMap::of({".#"}));
    expect_map(std::string("\xfe\xff\0.\0#", 6), PlainMap::of({".#"}));
    expect_map(".H\n..\n\n---\n\n#H\n##\n", PlainMap::of({".H", "..", "#H", "##"}, 2));
}

TEST(MapFile, ReadsMovingAiTiles) {
    expect_map("type octile\r\nheight 2.0\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.",
               PlainMap::of({"...#", "###."}));
}

TEST(MapFile, NamesTheLineAndTheCause) {
    const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", ":1: there are no tiles"},
        {"...\n..\n", ":2: this row has 2 tiles, but the first has 3"},
        {"..\n.x\n", ":2: 'x' at x = 1 is not a tile"},
        {"..\n\n..\n", ":2: a blank line"},
        {"..\n..\n---\n..\n", ":4: level 1 has only 1 of the 2 rows"},
        {"..\n---\n..\n..\n", ":4: level 1 has more rows"},
        {"..\n---\n", ":2: there are no tiles"},
        {std::string(40'000, '.'), ":1: 'width' is 40000"},
        {std::string("\xff\xfe.\0\n\0.", 7), ":2: the file starts as UTF-16, but is damaged"},
        {std::string(".\0.\0", 4), ":1: this is not text, or is UTF-32, or UTF-16 with no"},
        {"type hex\n", ":1: the type is 'hex'"},
        {"type octile\nhieght 2\n",
         ":2: 'hieght' is not 'type', 'height', 'width' or 'map'; did you mean 'height'?"},
        {"type octile\nheight two\n", ":2: the height is 'two'"},
        {"type octile\nheight 2 3\n", ":2: '3' does not belong"},
        {"type octile\nheight 99999999999\n", ":2: the height is '99999999999'"},
        {"type octile\nheight 30000\nwidth 30000\nmap\n",
         ":3: a map of 30000 by 30000 is over the limit"},
        {"type octile\nheight 2\nmap\n", ":3: 'width' and 'height' must come before"},
        {"type octile\n", ":1: the file ends before"},
        {header + "..\n", ":5: the file ends after 1 of its 2 rows"},
        {header + "..\n...\n", ":6: this row has 3 tiles, but the width is 2"},
        {header + "..\n.#\n", ":6: '#' at x = 1 is not a Moving AI tile"},
        {header + "..\n..\n..\n", ":7: there are more rows"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_TRUE(fails_with(parse(text), "m.txt" + message));
    }
    const Folder folder;
    EXPECT_TRUE(
        fails_with(read_map(folder.path() / "none.map"), "none.map: cannot be read: No such file"));
    EXPECT_TRUE(fails_with(read_map(folder.path()), "is a folder"));
}

TEST(QueryFile, IgnoresTheMapNameAndTheLengthButNotThePositions) {
    const auto read = [](std::string_view text) {
        return read_queries(Folder().write("q.scen", text), {8, 8});
    };
    const auto queries =
        read("version 1\n0\tmy map.map\t8\t8\t1\t2\t3\t4\t?\n\n1 m 8 8 7 7 0 0 9.9\n").value();
    ASSERT_EQ(queries.size(), 2U);
    EXPECT_EQ(queries[0].from, (Position{1, 2}));
    EXPECT_EQ(queries[0].to, (Position{3, 4}));
    EXPECT_TRUE(fails_with(read("version 1\n0 m 8 8 1 2 3\n"), "q.scen:2: this row has 7 columns"));
    EXPECT_TRUE(
        fails_with(read("version 1\n0 m 8 8 1 2 8 4 0\n"), "q.scen:2: [8, 4] is off the map"));
    EXPECT_TRUE(fails_with(read("version 1\n0 m 8 8 1 x 3 4 0\n"), "q.scen:2: start y is 'x'"));
    EXPECT_TRUE(fails_with(read("version 1\n0 m 8 6 1 2 3 4 0\n"),
                           "q.scen:2: this query is for a map of 8 by 6, but the map is 8 by 8"));
    EXPECT_TRUE(succeeds(read("version 1\n0 m 0 0 1 2 3 4 0\n")));
    EXPECT_TRUE(fails_with(read(""), "q.scen:1: the file is empty"));
}

/// The last column of each row.
std::vector<double> published_lengths(const fs::path& file) {
    std::vector<double> lengths;
    std::ifstream stream(file);
    std::string line;
    for (std::getline(stream, line); std::getline(stream, line);) {
        if (line.size() > 1) lengths.push_back(std::stod(line.substr(line.find_last_of(" \t"))));
    }
    return lengths;
}

// The maps are other people's, and not part of the project. docs/development.md says where they go.
TEST(MovingAi, EveryRowGetsItsPublishedLength) {
    const char* data = std::getenv("THRONG_DATA");  // NOLINT(concurrency-mt-unsafe): one thread.
    const fs::path folder =
        fs::path(data != nullptr ? data : THRONG_SOURCE_DIR "/../shared/data") / "movingai";
    if (!fs::is_directory(folder)) GTEST_SKIP() << "there are no Moving AI maps in " << folder;
    std::size_t rows = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path& file = entry.path();
        if (file.extension() != ".scen") continue;
        const Map map = read_map(fs::path(file).replace_extension()).value();
        const nav::Grid grid = nav::Grid::create({map.size, map.tiles}).value();
        nav::Pathfinder finder(grid);
        const std::vector<nav::PathQuery> queries = read_queries(file, map.size).value();
        const std::vector<double> lengths = published_lengths(file);
        ASSERT_EQ(queries.size(), lengths.size()) << file;
        for (std::size_t i = 0; i < queries.size(); ++i, ++rows) {
            ASSERT_NEAR(finder.find(queries[i])->length(), lengths[i], 0.01)
                << file << " row " << i;
        }
    }
    EXPECT_GT(rows, 0U);
}

}  // namespace
}  // namespace throng::io
