// A voxel colony that is given blocks to build, and checks at each tick how they are built.
#pragma once

#include <set>

#include "mirror.hpp"

namespace throng::colony {

inline constexpr Box whole_site{{}, {999, 999, 255}};

/// Returns the tiles of a box.
inline std::vector<Position> solid(const Box& box) {
    std::vector<Position> tiles;
    for (Position p = box.min; p.z <= box.max.z; ++p.z) {
        for (p.y = box.min.y; p.y <= box.max.y; ++p.y) {
            for (p.x = box.min.x; p.x <= box.max.x; ++p.x) tiles.push_back(p);
        }
    }
    return tiles;
}

/// Returns the four walls of a box.
inline std::vector<Position> hollow(const Box& box) {
    std::vector<Position> tiles = solid(box);
    std::erase_if(tiles, [&](Position p) {
        return p.x != box.min.x && p.x != box.max.x && p.y != box.min.y && p.y != box.max.y;
    });
    return tiles;
}

inline PlainMap open_air(nav::Size size) {
    return {.size = size,
            .tiles = std::vector(static_cast<std::size_t>(size.tiles()), nav::ground),
            .voxel = true};
}

inline std::vector<Position> pillar(int height) {
    return solid({{4, 4, 0}, {4, 4, height - 1}});
}

inline ColonyOptions with_rest() {
    return {.behaviour = {.needs = {{.name = "rest", .ticks = 200, .start = 50, .takes = 15}}}};
}

/// Workers come in at [0, 0], which must stay open.
class BuildingSite {
public:
    explicit BuildingSite(const PlainMap& map, const ColonyOptions& options = {})
        : colony(make_colony(map, with_stone(options))),
          wanted(map),
          seen_(map),
          needs_(options.behaviour.needs),
          mirror_(colony.grid()) {}

    WorkerId hire(Workers workers = {}) {
        workers.does = {"build"};
        workers.ticks_per_tile = 1;
        if (!workers.where.at) workers.where.at = Position{};
        return colony.add(workers).value();
    }

    JobId order(Position tile, nav::Tile becomes = nav::wall) {
        wanted[tile] = becomes;
        Jobs job{.where = {.at = tile}, .type = "build", .work = 3, .becomes = becomes};
        if (takes_stone && !becomes.is_open()) job.needs = {{"stone", 1}};
        if (takes_stone && becomes == nav::ground) job.makes = {{"stone", 1}};
        return colony.add(job).value();
    }
    void order(const std::vector<Position>& tiles, nav::Tile becomes = nav::wall) {
        for (const Position tile : tiles) order(tile, becomes);
    }
    void edit(Position tile, nav::Tile becomes) {
        colony.apply(Edit{.where = {.at = tile}, .tile = becomes}).value();
        wanted[tile] = becomes;
        edited_.insert(tile);
    }
    void bring_stone(Units quantity) {
        colony.add(Items{.where = at(0, 0), .kind = "stone", .quantity = quantity}).value();
    }

    void tick() {
        colony.tick();
        ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
        ASSERT_TRUE(colony.warnings().empty()) << colony.warnings().front().message;
        mirror_.follow(colony.events());
        for (const Event& event : colony.events()) {
            if (event.kind == EventKind::posted || event.kind == EventKind::done ||
                event.kind == EventKind::cancelled)
                last_job_event = colony.now();
            if (event.kind == EventKind::tile) follow_tile(event.at, event.tile);
        }
        edited_.clear();
    }
    void run(Tick ticks) {
        for (; ticks > 0 && !testing::Test::HasFailure(); --ticks) tick();
    }
    /// Runs until `is_met`, which must come to hold.
    void run_until(FunctionRef<bool()> is_met, Tick most = 20'000) {
        for (; most > 0 && !is_met() && !testing::Test::HasFailure(); --most) tick();
        ASSERT_TRUE(is_met()) << drawing();
    }

    /// Runs until the map is as `wanted`, and checks that nothing is left over or left behind.
    void finish(std::int64_t jobs_left = 0) {
        run_until([&] {
            // A rescue may be about to begin.
            return colony.totals().jobs_open == jobs_left && seen_.tiles == wanted.tiles &&
                   colony.now() > last_job_event + 31;
        });
        mirror_.compare(colony, needs_, colony.now() - 1);
        for (const WorkerId id : colony.workers_in(whole_site)) {
            const WorkerView worker = colony.worker(id).value();
            EXPECT_TRUE(colony.grid().connected(worker.at, {}, worker.mover))
                << "a worker is stranded at " << to_string(worker.at) << drawing();
        }
    }
    void expect_stone_in_reach() const {
        for (const StackId id : colony.stacks_in(whole_site)) {
            const Position tile = colony.stack(id)->at;
            EXPECT_TRUE(colony.grid().connected(tile, {})) << to_string(tile) << drawing();
        }
    }

    [[nodiscard]] std::string why_waiting(JobId job) const { return colony.job(job)->sentence; }
    [[nodiscard]] std::vector<Position> scaffold() const {
        std::vector<Position> tiles;
        seen_.for_each([&](Position p) {
            if (colony.grid().tile(p).ladder && colony.tile(p)->is_scaffold) tiles.push_back(p);
        });
        return tiles;
    }

    /// Returns the levels side by side. '@' is a worker, and '?' a tile that is not as wanted.
    [[nodiscard]] std::string drawing() const {
        std::string text = "\nat tick " + std::to_string(colony.now()) + "\n";
        for (Position p; p.y < seen_.size.height; ++p.y, text += '\n') {
            for (p.z = 0; p.z < seen_.size.levels; ++p.z, text += ' ') {
                for (p.x = 0; p.x < seen_.size.width; ++p.x) text += symbol_at(p);
            }
        }
        for (const JobId id : colony.jobs_in(whole_site)) {
            const JobView job = colony.job(id).value();
            if (job.sentence.find("lacks support") == std::string::npos)
                text += to_string(job.at) + ": " + job.sentence + "\n";
        }
        return text;
    }

    Colony colony;
    PlainMap wanted;
    bool takes_stone = false;
    int pieces_raised = 0;
    Tick last_job_event = 0;

private:
    static ColonyOptions with_stone(ColonyOptions options) {
        options.kinds = {{"stone"}};
        options.events = all_events;
        options.scaffold_work = 2;
        return options;
    }

    [[nodiscard]] char symbol_at(Position p) const {
        const nav::Tile tile = colony.grid().tile(p);
        if (!colony.tile(p)->workers.empty()) return '@';
        if (tile.ladder) return 'H';
        if (tile != wanted.tiles[wanted.size.index_of(p)]) return '?';
        return tile.is_open() ? '.' : '#';
    }

    void follow_tile(Position p, nav::Tile tile) {
        seen_[p] = tile;
        if (edited_.erase(p) != 0) return;
        if (tile.ladder && !wanted[p].ladder) {
            ++pieces_raised;
            EXPECT_TRUE(wanted[p].is_open()) << "a scaffold is in the way at " << to_string(p);
        }
        if (tile.is_open() || p.z == 0) return;
        const auto is_block = [&](Position side) {
            return seen_.size.contains(p + side) && !seen_[p + side].is_open();
        };
        const std::array<Position, 6> sides{{{1}, {-1}, {0, 1}, {0, -1}, {0, 0, 1}, {0, 0, -1}}};
        EXPECT_TRUE(std::ranges::any_of(sides, is_block)) << to_string(p) << " hangs in the air";
    }

    PlainMap seen_;
    std::set<Position> edited_;
    std::vector<Need> needs_;
    Mirror mirror_;
};

}  // namespace throng::colony
