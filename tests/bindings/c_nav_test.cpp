// Roads, sight, overlays, hexagons and the saves of nav, from C.
#include <array>
#include <utility>

#include "c_support.hpp"

namespace {

bool is_at(throng_position p, int x, int y) {
    return p.x == x && p.y == y;
}

/// Copies what `save(bytes, size)` gives.
template <class Save>
std::string bytes_from(Save save) {
    const void* bytes = nullptr;
    size_t size = 0;
    EXPECT_EQ(save(&bytes, &size), THRONG_OK) << throng_last_error();
    return {static_cast<const char*>(bytes), size};
}

TEST(CNav, RoadsAndHexagonsAreMadeEditedAndWalked) {
    const throng_layout layout{3, 3, THRONG_ODD_ROWS, 1};
    throng_position size{};
    OK(throng_layout_grid_size(&layout, &size));
    const std::vector<int32_t> percents(static_cast<size_t>(size.x * size.y), 50);
    auto options = defaults<throng_grid_options>();
    options.width = size.x;
    options.height = size.y;
    options.neighbours = 6;
    options.percents = percents.data();
    options.percent_count = percents.size();
    Own<throng_grid> grid;
    OK(throng_grid_create(&options, grid.out()));

    const std::array<throng_position, 2> cells{{{2, 0, 0}, {1, 2, 0}}};
    std::array<throng_position, 2> ends{};
    OK(throng_layout_to_grid(&layout, cells.data(), 2, ends.data()));
    int32_t percent = 175;
    OK(throng_grid_set_percents(grid, &ends[1], &percent, 1));
    OK(throng_grid_percents(grid, ends.data(), 1, &percent));
    EXPECT_EQ(percent, 50);
    Own<throng_pathfinder> finder;
    OK(throng_pathfinder_create(grid, nullptr, finder.out()));
    const throng_query query{ends[0], ends[1], 0, 0, 0, 0, 0};
    const throng_path* path = nullptr;
    OK(throng_pathfinder_find(finder, &query, 1, &path));
    EXPECT_EQ(path->length, 2.25);
    throng_position middle{};
    OK(throng_layout_to_cells(&layout, &path->tiles[1], 1, &middle));
    EXPECT_TRUE(is_at(middle, 1, 1));

    percent = -1;
    EXPECT_TRUE(refused(throng_grid_set_percents(grid, ends.data(), &percent, 1),
                        THRONG_INVALID_ARGUMENT, "'percent' is -1"));
    EXPECT_TRUE(refused(throng_layout_to_grid(&layout, &size, 1, &middle), THRONG_INVALID_ARGUMENT,
                        "off the map"));
}

TEST(CNav, OptionsGiveSightFlightAndExtraCosts) {
    const OwnGrid grid(9, 3);
    grid.set({4, 1, 0}, 0);
    Own<throng_pathfinder> finder;
    OK(throng_pathfinder_create(grid, nullptr, finder.out()));
    auto options = defaults<throng_query_options>();
    const throng_query query{{3, 1, 0}, {5, 1, 0}, 2, 0, 0, 0, 0};
    const auto end = [&] {
        const throng_path* path = nullptr;
        EXPECT_EQ(throng_pathfinder_find_with(finder, &options, &query, 1, &path), THRONG_OK);
        return path->tiles[path->count - 1];
    };
    uint8_t can_see = 1;
    OK(throng_grid_can_see(grid, 0, THRONG_SIGHT_NO_WALLS, &query.from, &query.to, 1, &can_see));
    EXPECT_EQ(can_see, 0);
    EXPECT_EQ(end().x, 5);
    options.sight = THRONG_SIGHT_IGNORED;
    EXPECT_TRUE(is_at(end(), 3, 1));

    Own<throng_cost_overlay> danger;
    OK(throng_cost_overlay_create(grid, danger.out()));
    const throng_position low{0, 0, 0};
    const throng_position high{8, 1, 0};
    OK(throng_cost_overlay_add(danger, &low, &high, 500));
    options = {sizeof options, 0, 1, danger};
    EXPECT_TRUE(is_at(end(), 3, 2));
    options.sight = 3;
    const throng_path* path = nullptr;
    EXPECT_TRUE(refused(throng_pathfinder_find_with(finder, &options, &query, 1, &path),
                        THRONG_INVALID_ARGUMENT, "'sight'"));
}

TEST(CNav, ServicesHuntersAndFieldsGoOnAfterALoadAndKeepTheirOverlayAlive) {
    const OwnGrid grid(9, 3);
    Own<throng_cost_overlay> danger;
    OK(throng_cost_overlay_create(grid, danger.out()));
    const std::array<throng_position, 2> dear{{{1, 0, 0}, {1, 1, 0}}};
    const std::array<int32_t, 2> percents{900, 900};
    OK(throng_cost_overlay_set(danger, dear.data(), percents.data(), 2));
    throng_query_options options{sizeof options, 0, 0, danger};
    const throng_query query{{0, 1, 0}, {8, 1, 0}, 0, 0, 0, 0, 0};

    auto service_options = defaults<throng_path_service_options>();
    service_options.grid = grid;
    service_options.expansions_a_step = 2;
    Own<throng_path_service> service;
    Own<throng_pursuit> pursuit;
    Own<throng_flow_field> field;
    uint64_t ticket = 0;
    const throng_path_event* events = nullptr;
    size_t count = 0;
    throng_chase chase{};
    OK(throng_path_service_create(&service_options, service.out()));
    OK(throng_path_service_request_with(service, &options, &query, 1, 0, &ticket));
    OK(throng_path_service_step(service, &events, &count));
    OK(throng_pursuit_create(grid, nullptr, pursuit.out()));
    OK(throng_pursuit_step_with(pursuit, &options, &query, 1, &chase));
    OK(throng_flow_field_create(grid, field.out()));
    OK(throng_flow_field_build_with(field, danger, 0, &query.to, 1, 0));

    const std::string costs =
        bytes_from([&](auto... out) { return throng_cost_overlay_save(danger, out...); });
    const std::string paths = bytes_from(
        [&](auto... out) { return throng_path_service_save(service, &danger.handle, 1, out...); });
    const std::string hunter =
        bytes_from([&](auto... out) { return throng_pursuit_save(pursuit, 0, out...); });
    const std::string flow =
        bytes_from([&](auto... out) { return throng_flow_field_save(field, out...); });
    OK(throng_cost_overlay_load(grid, costs.data(), costs.size(), danger.out()));
    OK(throng_path_service_load(&service_options, &danger.handle, 1, paths.data(), paths.size(),
                                service.out()));
    OK(throng_pursuit_create(grid, nullptr, pursuit.out()));
    EXPECT_TRUE(refused(throng_pursuit_load(pursuit, 1, danger, hunter.data(), hunter.size()),
                        THRONG_INVALID_ARGUMENT, "in order"));
    OK(throng_pursuit_load(pursuit, 0, danger, hunter.data(), hunter.size()));
    OK(throng_flow_field_load(grid, danger, flow.data(), flow.size(), field.out()));
    options.costs = danger;
    OK(throng_pursuit_step_with(pursuit, &options, &query, 1, &chase));
    EXPECT_TRUE(is_at(chase.next, 1, 2));
    OK(throng_cost_overlay_add_around(danger, &query.from, 2, 5));
    int32_t percent = 0;
    OK(throng_cost_overlay_percents(danger, dear.data(), 1, &percent));
    EXPECT_EQ(percent, 905);

    while (count == 0) OK(throng_path_service_step(service, &events, &count));
    throng_path path{};
    OK(throng_path_service_path(service, ticket, &path));
    EXPECT_TRUE(is_at(path.tiles[1], 1, 2));

    throng_position next{};
    OK(throng_flow_field_next(field, &query.from, 1, &next));
    EXPECT_TRUE(is_at(next, 1, 2));
    OK(throng_cost_overlay_clear(danger));
    throng_destroy(std::exchange(danger.handle, nullptr));
    OK(throng_flow_field_repair(field));
    OK(throng_flow_field_next(field, &query.from, 1, &next));
    EXPECT_TRUE(is_at(next, 1, 1));
}

}  // namespace
