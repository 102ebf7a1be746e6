// Tiled's hexagonal and staggered maps.
#include "throng/io/scenario.hpp"
#include "tiled_reading.hpp"

namespace throng::io {
namespace {

struct Stagger {
    bool is_hex = false;
    bool by_columns = false;
    bool is_even = false;

    [[nodiscard]] std::string attributes() const {
        return std::string("orientation='") + (is_hex ? "hexagonal" : "staggered") +
               "' hexsidelength='4' staggeraxis='" + (by_columns ? "x" : "y") + "' staggerindex='" +
               (is_even ? "even" : "odd") + "' ";
    }
    /// Where Tiled draws the centre of a cell of 10 by 10 pixels.
    [[nodiscard]] Position centre(Position cell) const {
        if (by_columns) std::swap(cell.x, cell.y);
        Position p{10 * cell.x + ((cell.y % 2 == 0) == is_even ? 10 : 5),
                   (is_hex ? 7 : 5) * cell.y + 5};
        if (by_columns) std::swap(p.x, p.y);
        return p;
    }
};

template <class Check>
void for_each_stagger(Check check) {
    for (int i = 0; i < 8; ++i) {
        SCOPED_TRACE(i);
        check(Stagger{i < 4, i % 2 == 0, i % 4 < 2});
    }
}

std::vector<Position> walls_of(const Map& map) {
    std::vector<Position> cells;
    for (std::uint32_t i = 0; i < map.layout.cells.tiles(); ++i) {
        const Position cell = map.layout.cells.position_of(i);
        if (!map.tiles[map.size.index_of(map.layout.to_grid(cell))].is_open())
            cells.push_back(cell);
    }
    return cells;
}

std::string wall_object(Position at, const std::string& attributes, const std::string& body = "") {
    return tmx::objects("o", tmx::property("collides", "true") + "<object x='" +
                                 std::to_string(at.x) + "' y='" + std::to_string(at.y) + "' " +
                                 attributes + ">" + body + "</object>");
}

/// Every two cells are neighbours exactly if Tiled draws them side by side.
void expect_neighbours_as_drawn(const Map& map, Stagger stagger, Position origin) {
    nav::GridOptions options = map.grid_options();
    if (!stagger.is_hex) options.neighbours = 4;
    const nav::Grid grid = nav::Grid::create(options).value();
    const nav::Size cells = map.layout.cells;
    for (std::uint32_t i = 0; i < cells.tiles() * cells.tiles(); ++i) {
        const Position a = cells.position_of(i % static_cast<std::uint32_t>(cells.tiles()));
        const Position b = cells.position_of(i / static_cast<std::uint32_t>(cells.tiles()));
        const Position gap = stagger.centre(a + origin) - stagger.centre(b + origin);
        const bool touch = a != b && gap.x * gap.x + gap.y * gap.y <= (stagger.is_hex ? 100 : 50);
        ASSERT_EQ(grid.step(map.layout.to_grid(a), map.layout.to_grid(b)).cost != 0, touch)
            << a << b;
    }
}

TEST(StaggeredMap, CellsAreNeighboursAsTiledDrawsThem) {
    for_each_stagger([](Stagger stagger) {
        const Map map =
            read_tiled(tmx::map("", stagger.attributes() + "width='4' height='5'")).value();
        EXPECT_EQ(map.layout.cells, (nav::Size{4, 5}));
        expect_neighbours_as_drawn(map, stagger, {});

        const std::string chunk =
            "<layer><data encoding='csv'><chunk x='-3' y='-1' width='3' "
            "height='3'>1,1,1,1,1,1,1,1,1</chunk></data></layer>";
        expect_neighbours_as_drawn(
            read_tiled(tmx::map(chunk, stagger.attributes() + "infinite='1'")).value(), stagger,
            {-3, -1});
    });
}

TEST(StaggeredMap, TilesAndObjectsMarkTheCellsThatTheyAreDrawnOn) {
    for_each_stagger([](Stagger stagger) {
        const auto walls = [&](const std::string& body) {
            return walls_of(
                read_tiled(tmx::map(body, stagger.attributes() + "width='3' height='3'")).value());
        };
        EXPECT_EQ(walls(tmx::layer("a", "1,1,2,1,1,1,2,1,1")),
                  (std::vector<Position>{{2, 0}, {0, 2}}));
        for (const Position cell : {Position{0, 0}, {1, 1}, {2, 1}, {1, 2}}) {
            const Position centre = stagger.centre(cell);
            EXPECT_EQ(walls(wall_object(centre + Position{1, -1}, "", "<point/>")),
                      std::vector{cell});
            EXPECT_EQ(walls(wall_object(centre - Position{2, 2}, "width='4' height='4'")),
                      std::vector{cell});
            EXPECT_EQ(
                walls(wall_object(centre + Position{-5, 5}, "gid='1' width='10' height='30'")),
                std::vector{cell});
        }
    });
}

TEST(StaggeredMap, APolylineLeavesNoGap) {
    for_each_stagger([](Stagger stagger) {
        for (const char* points : {"0,0 260,200", "0,0 200,260", "0,0 230,230"}) {
            const std::string line =
                wall_object({-20, -20}, "", std::string("<polyline points='") + points + "'/>");
            const Map map =
                read_tiled(tmx::map(line, stagger.attributes() + "width='16' height='16'")).value();
            const nav::Grid grid = nav::Grid::create(map.grid_options()).value();
            EXPECT_FALSE(grid.connected(map.layout.to_grid({15, 0}), map.layout.to_grid({0, 15})))
                << points;
            EXPECT_GT(grid.open_tiles(), 200);
        }
    });
}

TEST(StaggeredMap, AColonyLivesOnDiamondsAndRefusesHexagons) {
    const auto read = [](Stagger stagger) {
        const Folder folder;
        const Position centre = stagger.centre({2, 1});
        const std::string worker = "<object class='worker' x='" + std::to_string(centre.x) +
                                   "' y='" + std::to_string(centre.y) + "'><point/>" +
                                   tmx::property("does", "haul") + "</object>";
        std::ignore = folder.write(
            "m.tmx",
            tmx::map(tmx::objects("o", worker), stagger.attributes() + "width='3' height='3'"));
        return Scenario::read(folder.write("s.toml", "map = 'm.tmx'"));
    };
    EXPECT_TRUE(fails_with(read({.is_hex = true}),
                           "s.toml:1: this map is hexagonal, and a colony needs square tiles"));
    const Scenario scenario = read({}).value();
    EXPECT_TRUE(has_warning(scenario.warnings(1), "turned into a grid of 4 by 4"));
    colony::Colony colony = scenario.start().value();
    colony.tick();
    const Position tile = nav::Layout{{3, 3}, nav::Stagger::odd_rows}.to_grid({2, 1});
    EXPECT_EQ(colony.tile(tile)->workers.size(), 1U);
    EXPECT_TRUE(fails_with(read_tiled(tmx::map("", "orientation='hexagonal' staggeraxis='z'")),
                           "'y' or 'x'"));
}

TEST(Fractions, OfACostAreReadFromEveryKindOfFile) {
    const Map tiled =
        read_tiled(tmx::map(tmx::layer("a", "1,0,0,0,0,0", tmx::property("cost", "0.5")) +
                            tmx::layer("b", "0,1,0,0,0,0", tmx::property("cost", "1.333"))))
            .value();
    EXPECT_EQ(tiled.tiles[0], nav::road);
    EXPECT_EQ(tiled.tiles[1].percent(), 133);
    EXPECT_EQ(read_map(Folder().write("m.txt", ".="))->tiles[1], nav::road);
    const auto scenario = [](const std::string& cost) {
        return Scenario::read(Folder().write(
            "s.toml", "tiles = '.='\n[surfaces.paved]\nsymbol = '='\ncost = " + cost));
    };
    EXPECT_EQ(scenario("0.25")->map().tiles[1], (nav::Tile{.surface = 1, .discount = 75}));
    EXPECT_TRUE(fails_with(scenario("0.001"), ":4: 'cost' is 0.001, but must be from 0.01 to 255"));
}

}  // namespace
}  // namespace throng::io
