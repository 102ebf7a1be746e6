#include "data/danger_cover.hpp"

#include <gtest/gtest.h>

#include "throng/core/random.hpp"

namespace throng::colony {
namespace {

TEST(DangerCover, AgreesWithTheDangersAsTheyComeAndGo) {
    constexpr nav::Size map{70, 50, 2};
    Random random(1);
    const auto below = [&](int end) {
        return static_cast<int>(random.below(static_cast<std::uint32_t>(end)));
    };
    DangerCover cover(map, std::pmr::get_default_resource());
    std::vector<ActiveDanger> dangers;
    for (int round = 0; round < 200; ++round) {
        if (below(8) < std::ssize(dangers)) {
            const auto over = dangers.begin() + below(static_cast<int>(dangers.size()));
            cover.count(*over, -1);
            dangers.erase(over);
        } else {
            dangers.push_back({{below(map.width), below(map.height), below(map.levels)},
                               below(round % 2 == 0 ? 4 : 45)});
            cover.count(dangers.back(), 1);
        }
        for (int i = 0; i < map.tiles(); ++i) {
            const Position tile{i % map.width, i / map.width % map.height,
                                i / map.width / map.height};
            const auto covers = [&](const ActiveDanger& danger) { return danger.covers(tile); };
            ASSERT_EQ(cover.covers(tile), std::ranges::any_of(dangers, covers)) << round;
        }
    }
}

}  // namespace
}  // namespace throng::colony
