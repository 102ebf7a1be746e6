#include "nav_large_edits.hpp"

#include <fmt/format.h>

#include "harness.hpp"
#include "nav_scale.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

/// Runs the lanes in turn, and counts the time that threads could have shared.
struct TimedExecutor final : Executor {
    [[nodiscard]] unsigned concurrency() const override { return 2; }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        shared += seconds([&] { SerialExecutor().run(lanes, work); });
    }

    double shared = 0;
};

/// Times `work` with cold caches, as the rest of a large colony's tick leaves them.
class ColdTimer {
public:
    template <class Work>
    double microseconds(Work work) {
        for (std::size_t i = 0; i < filler_.size(); i += 64) ++filler_[i];
        return 1e6 * seconds(work);
    }

private:
    std::vector<std::uint8_t> filler_ = std::vector<std::uint8_t>(std::size_t{64} << 20U);
};

Position any_position(nav::Size size, Random& random) {
    return size.position_of(random.below(static_cast<std::uint32_t>(size.tiles())));
}

/// One in three digs a wall and the others build one, as in the standard colony.
std::vector<nav::TileEdit> local_edits(const nav::Grid& grid, std::size_t count, Random& random) {
    std::vector<nav::TileEdit> edits;
    while (edits.size() < count) {
        const Position at = any_position(grid.size(), random);
        const nav::Tile tile = edits.size() % 3 == 0 ? nav::ground : nav::wall;
        if (grid.tile(at) != tile && grid.is_local_edit(at, tile)) edits.push_back({at, tile});
    }
    return edits;
}

void time_batches(nav::Grid& grid, ColdTimer& timer) {
    constexpr std::size_t count = 400;
    Random random(1);
    const auto time_batch = [&](bool only_serial) {
        const std::vector<nav::TileEdit> edits = local_edits(grid, count, random);
        TimedExecutor executor;
        const double all = timer.microseconds([&] { grid.set_all(edits, &executor).value(); });
        return (only_serial ? all - 1e6 * executor.shared : all) / count;
    };
    print("  Each of 400 scattered edits in one set_all", "us",
          medians(31, {{"in all", [&] { return time_batch(false); }},
                       {"serial", [&] { return time_batch(true); }}}));
}

void time_gate(nav::Grid& grid, ColdTimer& timer) {
    // Off the middle, where the wall would follow the edges of shards and split no piece.
    Position gate{grid.size().width / 2 + 37, grid.size().height / 2};
    const Area area = grid.largest_area();
    const auto is_outdoors = [&](int dx) { return grid.area_at(gate + Position{dx, 0}) == area; };
    while (!is_outdoors(-1) || !is_outdoors(0) || !is_outdoors(1)) ++gate.y;
    for (int y = 0; y < grid.size().height; ++y) {
        if (y != gate.y) grid.set({gate.x, y}, nav::wall).value();
    }
    const auto set_gate = [&](nav::Tile tile) {
        const double time = timer.microseconds([&] { grid.set(gate, tile).value(); });
        require(grid.connected(gate - Position{1, 0}, gate + Position{1, 0}) == tile.is_open(),
                "the gate is the only way");
        return time;
    };
    print("  A gate between its halves", "us",
          medians(31, {{"shut", [&] { return set_gate(nav::wall); }},
                       {"opened", [&] { return set_gate(nav::ground); }}}));
}

}  // namespace

void time_colony_edits(const io::Map& block) {
    ColdTimer timer;
    for (const nav::Size size : {nav::Size{2560, 2048}, nav::Size{10'240, 5120}}) {
        nav::Grid grid = nav::Grid::create({size, mirror(block, size)}).value();
        fmt::print("A colony's map of {} by {}\n", size.width, size.height);
        time_batches(grid, timer);
        time_gate(grid, timer);
    }
}

void time_link_edits() {
    constexpr nav::Size size{1024, 1024};
    for (const std::size_t count : {300U, 3000U, 30'000U}) {
        Random random(1);
        const auto any_links = [&](std::size_t wanted) {
            std::vector<nav::Link> links;
            while (links.size() < wanted) {
                const nav::Link link{any_position(size, random), any_position(size, random), 1,
                                     true};
                if (link.from != link.to) links.push_back(link);
            }
            return links;
        };
        nav::Grid grid = nav::Grid::create({.size = size, .links = any_links(count)}).value();
        const auto link_and_unlink = [&] {
            const std::vector<nav::Link> links = any_links(100);
            const double time = seconds([&] {
                for (const nav::Link& link : links) {
                    grid.link(link).value();
                    grid.unlink(link.from, link.to).value();
                }
            });
            return 1e6 * time / static_cast<double>(2 * links.size());
        };
        print(fmt::format("Adding or removing one of {} one-way links", count), "us",
              medians(7, {{"Throng", link_and_unlink}}));
    }
}

}  // namespace throng::bench
