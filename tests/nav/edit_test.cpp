// Pieces, the reports of edits, batches of edits, and the test for local ones.
#include <map>
#include <set>

#include "layer/grid_state.hpp"
#include "support/area_checks.hpp"
#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::nav {
namespace {

/// Any kind of map, moved so that the corner of four shards lies in it. The rest is wall, but for a
/// corridor along two sides, which joins some shards the long way round.
struct ShardedMap {
    ShardedMap(std::uint64_t seed, Random& random) : map(any_map_for(seed, random, 24)) {
        const PlainMap small = map;
        const bool is_tall = chance(random, 30);
        const Position shift{shard_side - pick(random, 0, small.size.width - 1),
                             is_tall ? shard_side - pick(random, 0, small.size.height - 1) : 0};
        busy = {shift, shift + Position{small.size.width - 1, small.size.height - 1,
                                        small.size.levels - 1}};
        map.size = {busy.max.x + 1, busy.max.y + 1, small.size.levels};
        map.tiles.assign(static_cast<std::size_t>(map.size.tiles()), wall);
        for (int x = 0; x < map.size.width; ++x) map[{x, busy.max.y}] = ground;
        for (int y = 0; y < map.size.height; ++y) map[{busy.max.x, y}] = ground;
        small.for_each([&](Position p) { map[p + shift] = small.at(p); });
        for (Link& link : map.links) {
            link.from = link.from + shift;
            link.to = link.to + shift;
        }
    }

    Position any_position(Random& random) const {
        return {pick(random, busy.min.x - 1, busy.max.x), pick(random, busy.min.y, busy.max.y),
                pick(random, 0, busy.max.z)};
    }
    TileEdit any_edit(Random& random) const {
        const bool at_link = !map.links.empty() && chance(random, 10);
        return {at_link ? any_of(random, map.links).to : any_position(random),
                chance(random, 20) ? wall : map.at(any_position(random))};
    }

    /// Makes one edit of any kind, or a batch, here and in each of `grids`.
    void edit(Random& random, std::initializer_list<Grid*> grids) {
        if (!map.links.empty() && chance(random, 10)) {
            const Link link{any_position(random), any_position(random), 2, chance(random, 60)};
            const Link old = any_of(random, map.links);
            if (link.from != link.to && chance(random, 50)) {
                map.link(link);
                for (Grid* grid : grids) grid->link(link).value();
            } else {
                map.unlink(old.from, old.to);
                for (Grid* grid : grids) grid->unlink(old.from, old.to).value();
            }
            return;
        }
        const std::vector<TileEdit> edits = make_edits(random, chance(random, 80) ? 1 : 12);
        for (Grid* grid : grids) grid->set_all(edits).value();
    }

    /// Makes the edits here, and returns them.
    std::vector<TileEdit> make_edits(Random& random, int count) {
        std::vector<TileEdit> edits;
        while (std::ssize(edits) < count) {
            edits.push_back(any_edit(random));
            map[edits.back().at] = edits.back().tile;
        }
        return edits;
    }

    /// Visits every position that can be open.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_in(map.size, {busy.min - Position{1, 0}, busy.max}, visit);
        for (int x = 0; x < busy.min.x - 1; ++x) visit(Position{x, busy.max.y});
        for (int y = 0; y < busy.min.y; ++y) visit(Position{busy.max.x, y});
    }

    PlainMap map;
    Box busy;
};

void expect_right_pieces(const Grid& grid, const ShardedMap& sharded) {
    const PlainMap& map = sharded.map;
    PlainMap unlinked = map;
    unlinked.links.clear();
    const PlainMap::Areas areas = map.flood_fill();
    std::vector<std::size_t> labels(map.tiles.size());
    std::size_t label = 0;
    SamePartition<std::size_t, AreaPiece> same_pieces;
    SamePartition<std::size_t, Area> same_areas;
    sharded.for_each([&](Position p) {
        ++label;
        if (map.is_open(p)) {
            unlinked.flood(p, false, [&](std::size_t i) {
                const Position q = map.size.position_of(static_cast<std::uint32_t>(i));
                if (labels[i] != 0 || shard_corner_of(q) != shard_corner_of(p)) return false;
                labels[i] = label;
                return true;
            });
        }
        const AreaPiece piece = grid.piece_at(p, map.mover);
        same_pieces.add(labels[map.size.index_of(p)], piece);
        same_areas.add(areas.of_tile[map.size.index_of(p)], grid.area_of(piece, map.mover));
        EXPECT_EQ(grid.area_of(piece, map.mover), grid.area_at(p, map.mover));
    });
    EXPECT_TRUE(same_pieces.holds());
    EXPECT_TRUE(same_areas.holds());
    EXPECT_EQ(grid.area_count(map.mover), std::ssize(areas.sizes) - 1);
}

TEST(Pieces, AreTheConnectedPartsOfShardsAndEveryChangeIsReported) {
    for (std::uint64_t seed = 0; seed < seeds(100) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        ShardedMap sharded(seed, random);
        const Mover mover = sharded.map.mover;
        Grid grid = sharded.map.grid();
        for (int edit = 0; edit < 100; ++edit) {
            if (edit % 33 == 0) expect_right_pieces(grid, sharded);
            std::vector<AreaPiece> pieces;
            std::map<AreaPiece, Area> areas;
            sharded.for_each([&](Position p) {
                pieces.push_back(grid.piece_at(p, mover));
                areas[pieces.back()] = grid.area_at(p, mover);
            });
            sharded.edit(random, {&grid});
            const MapChange change = grid.last_change();
            auto before = pieces.begin();
            sharded.for_each([&](Position p) {
                const AreaPiece piece = grid.piece_at(p, mover);
                const auto old = areas.find(piece);
                const bool has_moved = old != areas.end() && old->second != grid.area_at(p, mover);
                EXPECT_TRUE(piece == *before++ || covers(change.tiles, p)) << p;
                EXPECT_TRUE(!has_moved || covers(change.pieces, p)) << p;
            });
        }
    }
}

TEST(Pieces, ALoadedGridReportsTheSameBoxes) {
    for (std::uint64_t seed = 0; seed < seeds(150) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        ShardedMap sharded(seed, random);
        Grid grid = sharded.map.grid();
        for (int edit = 0; edit < 100; ++edit) sharded.edit(random, {&grid});
        Grid loaded = Grid::load(grid.save()).value();
        EXPECT_TRUE(loaded.last_change().tiles.empty() && loaded.last_change().pieces.empty());
        for (int edit = 0; edit < 100; ++edit) {
            sharded.edit(random, {&grid, &loaded});
            ASSERT_TRUE(std::ranges::equal(grid.last_change().tiles, loaded.last_change().tiles));
            ASSERT_TRUE(std::ranges::equal(grid.last_change().pieces, loaded.last_change().pieces));
        }
    }
}

TEST(Pieces, AGateReportsTheTilesOfOneShardAndThePiecesOfTheSmallerSide) {
    Grid grid = Grid::create({.size = {1000, 256}}).value();
    const Position gate{300, 100};
    for (int y = 0; y < 256; ++y) grid.set({gate.x, y}, y == gate.y ? ground : wall).value();
    const AreaPiece far = grid.piece_at({0, 0});
    for (const Tile tile : {wall, ground}) {
        const std::span<const Box> boxes = grid.set(gate, tile).value();
        const MapChange change = grid.last_change();
        EXPECT_EQ(boxes.front(), (Box{gate, gate}));
        EXPECT_EQ(boxes.size(), change.tiles.size() + change.pieces.size());
        for (const Box& box : change.tiles) EXPECT_EQ(shard_corner_of(box.min), (Position{256, 0}));
        EXPECT_EQ(change.pieces.size(), 5U);
        EXPECT_EQ(grid.piece_at({0, 0}), far);
        EXPECT_EQ(grid.area_of(far) == grid.area_at({999, 0}), tile.is_open());
    }
    EXPECT_EQ(grid.set({128, 128}, wall).value().size(), 1U);
    EXPECT_EQ(grid.area_of(AreaPiece::none), Area::none);
    EXPECT_EQ(grid.area_of(AreaPiece{0xffff'ffff}), Area::none);
    EXPECT_EQ(grid.area_of(far, Mover{200}), Area::none);
    EXPECT_EQ(grid.piece_at({-1, 0}), AreaPiece::none);
}

TEST(Pieces, ShaftsThroughManyLevelsSplitAndJoinAsInANewGrid) {
    for (std::uint64_t seed = 0; seed < seeds(12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        // Each level has pieces of its own, so searches are long enough to become floods.
        PlainMap map{{3, 1, pick(random, 40, 120)}};
        map.tiles.assign(static_cast<std::size_t>(map.size.tiles()), ladder);
        map.for_each([&](Position p) {
            if (p.x == 1 && chance(random, 97)) map[p] = wall;
        });
        Grid grid = map.grid();
        for (int round = 0; round < 60; ++round) {
            const Position at = map.any_position(random);
            const Tile old = map[at];
            for (const Tile tile :
                 {old.is_open() ? wall : ladder, chance(random, 90) ? old : wall}) {
                Grid fresh = map.grid();
                std::vector<Area> before;
                map.for_each([&](Position p) { before.push_back(grid.area_at(p)); });
                map[at] = tile;
                const std::span<const Box> boxes = grid.set(at, tile).value();
                EXPECT_TRUE(std::ranges::equal(boxes, fresh.set(at, tile).value()));
                expect_right_areas(grid, map);
                map.for_each([&](Position p) {
                    EXPECT_TRUE(grid.area_at(p) == before[map.size.index_of(p)] ||
                                covers(boxes, p));
                });
            }
        }
    }
}

/// Each entrance, with its lengths to the others of its region.
std::vector<std::uint64_t> entrances_of(const Grid& grid, Mover mover) {
    const MoverLayer& layer = state_of(grid).layer(mover);
    const std::span<const std::uint32_t> climbs = layer.entrances().with_climbs();
    std::vector<std::uint64_t> all(climbs.begin(), climbs.end());
    for (std::uint32_t index = 0; index < layer.regions().layout().count(); ++index) {
        const ChunkEntrances& chunk = layer.entrances()[index];
        for (const Entrance& from : chunk.entrances) {
            all.insert(all.end(), {from.key, from.tile, from.out, from.in});
            for (const Entrance& to : chunk.entrances) {
                if (to.region == from.region) all.push_back(chunk.length(from, to));
            }
        }
    }
    return all;
}

TEST(SetAll, EqualsSettingInTurnOnAnyNumberOfThreads) {
    Scheduler two({.threads = 2});
    Scheduler five({.threads = 5});
    const std::array<Executor*, 3> executors{nullptr, &two, &five};
    for (std::uint64_t seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(seed, random, seed % 2 == 0 ? 170 : 70);
        Grid in_turn = map.grid();
        Grid at_once = map.grid();
        for (std::size_t round = 0; round < 6; ++round) {
            std::vector<TileEdit> edits(static_cast<std::size_t>(pick(random, 0, 80)));
            std::vector<Box> tiles;
            for (TileEdit& edit : edits) {
                edit = {map.any_position(random),
                        chance(random, 25) ? wall : map.at(map.any_position(random))};
                map[edit.at] = edit.tile;
                in_turn.set(edit.at, edit.tile).value();
                std::ranges::copy(in_turn.last_change().tiles, std::back_inserter(tiles));
            }
            at_once.set_all(edits, executors.at(round % 3)).value();
            EXPECT_TRUE(std::ranges::equal(at_once.last_change().tiles, tiles));
            EXPECT_EQ(entrances_of(at_once, map.mover), entrances_of(in_turn, map.mover));
        }
        EXPECT_EQ(at_once.save(), in_turn.save());
        const Grid fresh = map.grid();
        EXPECT_EQ(entrances_of(at_once, map.mover), entrances_of(fresh, map.mover));
        SamePartition<Area, Area> same_areas;
        map.for_each([&](Position p) {
            same_areas.add(at_once.area_at(p, map.mover), fresh.area_at(p, map.mover));
        });
        EXPECT_TRUE(same_areas.holds());
    }
}

TEST(SetAll, MakesNoEditIfOneIsNotValid) {
    Grid grid = Grid::create({.size = {4, 3}}).value();
    grid.set({3, 2}, wall).value();
    for (const TileEdit bad : {TileEdit{{4, 0}, wall}, TileEdit{{0, 0}, {0, true}}}) {
        EXPECT_FALSE(grid.set_all(std::array{TileEdit{{1, 1}, wall}, bad}));
        EXPECT_FALSE(grid.is_local_edit(bad.at, bad.tile));
    }
    EXPECT_EQ(grid.open_tiles(), 11);
    EXPECT_EQ(grid.last_change().tiles.front().min, (Position{3, 2}));
    EXPECT_TRUE(grid.set_all({}).value().empty());
}

TEST(SetAll, AllocatesNothingOnceWarm) {
    CountingResource memory;
    Grid grid = Grid::create({.size = {300, 140}, .memory = &memory}).value();
    SerialExecutor executor;
    std::vector<TileEdit> edits;
    edits.reserve(140);
    for (int y = 0; y < 140; ++y) edits.push_back({{140, y}, wall});
    const auto build_and_clear = [&] {
        for (const Tile tile : {wall, ground, wall, ground}) {
            for (TileEdit& edit : edits) edit.tile = tile;
            grid.set_all(edits, &executor).value();
        }
    };
    build_and_clear();
    const std::size_t warm = memory.allocations();
    build_and_clear();
    EXPECT_EQ(memory.allocations(), warm);
}

/// Makes the edit, and checks all that `is_local_edit` promises.
void expect_local(PlainMap& map, TileEdit edit) {
    PlainMap before = map;
    map[edit.at] = edit.tile;
    PlainMap after = map;
    for (std::size_t mover = 0; mover < map.movers.size(); ++mover) {
        before.mover = after.mover = static_cast<Mover>(mover);
        const PlainMap::Areas was = before.flood_fill();
        const PlainMap::Areas now = after.flood_fill();
        EXPECT_EQ(was.sizes.size(), now.sizes.size());
        SamePartition<std::size_t, std::size_t> same_areas;
        map.for_each([&](Position p) {
            const std::size_t i = map.size.index_of(p);
            if (before.is_open(p) == after.is_open(p)) {
                return same_areas.add(was.of_tile[i], now.of_tile[i]);
            }
            EXPECT_TRUE(after.covers_any(p, [&](Position q) { return q == edit.at; }));
            for (const Link& link : map.links) {
                EXPECT_TRUE((link.from != p && link.to != p) || (link.movers >> mover & 1U) == 0);
            }
        });
        EXPECT_TRUE(same_areas.holds()) << edit.at;
    }
}

TEST(LocalEdits, LeaveTheAreasAsTheyAreAndDependOnNearTilesAlone) {
    std::uint64_t local = 0;
    for (std::uint64_t seed = 0; seed < seeds(160) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(2 * seed + 1, random, 14);
        Grid grid = map.grid();
        const int reach = std::ranges::max(map.movers, {}, &MoverClass::size).size;
        for (int trial = 0; trial < 30; ++trial) {
            const TileEdit edit{map.any_position(random),
                                chance(random, 40) ? wall : map.at(map.any_position(random))};
            const bool is_local = grid.is_local_edit(edit.at, edit.tile);
            const Position other = map.any_position(random);
            const Position gap = other - edit.at;
            if (gap.z != 0 || std::max(std::abs(gap.x), std::abs(gap.y)) > reach) {
                map[other] = map.at(other).is_open() ? wall : ground;
                grid.set(other, map.at(other)).value();
            }
            EXPECT_EQ(grid.is_local_edit(edit.at, edit.tile), is_local);
            if (!is_local) continue;
            ++local;
            expect_local(map, edit);
            grid.set(edit.at, edit.tile).value();
        }
    }
    EXPECT_GT(local, seeds(1000));
}

TEST(LocalEdits, IncludeWallsInTheOpenAndMinedFaces) {
    PlainMap map = PlainMap::of({"........###",  //
                                 "........###",  //
                                 "........###",  //
                                 "........###",  //
                                 "........###",  //
                                 "........###",  //
                                 "........###"});
    map.movers.push_back({.size = 2});
    const Grid grid = map.grid();
    EXPECT_TRUE(grid.is_local_edit({3, 3}, wall));
    EXPECT_TRUE(grid.is_local_edit({0, 0}, wall));
    EXPECT_TRUE(grid.is_local_edit({8, 3}, ground));
    EXPECT_FALSE(grid.is_local_edit({9, 3}, ground));
}

}  // namespace
}  // namespace throng::nav
