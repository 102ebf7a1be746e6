// A colony that tests drive through the C API.
#pragma once

#include <span>

#include "c_support.hpp"

using Fields = std::vector<throng_field>;
using IdList = std::vector<std::uint64_t>;

struct OwnColony : Own<throng_colony> {
    explicit OwnColony(std::uint64_t events = 0, std::uint32_t step_events = 0) {
        const OwnGrid grid(16, 16);
        auto options = defaults<throng_colony_options>();
        options.grid = grid;
        options.events = events;
        options.step_events = step_events;
        EXPECT_EQ(throng_colony_create(&options, out()), THRONG_OK) << throng_last_error();
    }
    /// It is subscribed to all events.
    OwnColony(const OwnGrid& grid, const Fields& settings) {
        EXPECT_EQ(create(grid, settings), THRONG_OK) << throng_last_error();
    }

    throng_status create(const OwnGrid& grid, const Fields& settings) {
        auto options = defaults<throng_colony_options>();
        options.grid = grid;
        options.events = THRONG_ALL_EVENTS;
        options.settings = settings.data();
        options.setting_count = settings.size();
        return throng_colony_create(&options, out());
    }
    throng_status submit(const char* table, const Fields& fields) const {
        return throng_colony_submit(handle, table, fields.data(), fields.size());
    }
    throng_command_result apply(const char* table, const Fields& fields) const {
        throng_command_result result{};
        EXPECT_EQ(throng_colony_apply(handle, table, fields.data(), fields.size(), sizeof result,
                                      &result),
                  THRONG_OK)
            << throng_last_error();
        return result;
    }
    void tick(int ticks = 1) const {
        for (int i = 0; i < ticks; ++i) OK(throng_colony_tick(handle));
    }
    std::uint64_t hash() const {
        std::uint64_t value = 0;
        EXPECT_EQ(throng_colony_hash(handle, &value), THRONG_OK);
        return value;
    }
    template <class Row>
    std::span<const Row> list(throng_status (*call)(throng_colony*, size_t, const Row**,
                                                    size_t*)) const {
        const Row* rows = nullptr;
        size_t count = 0;
        EXPECT_EQ(call(handle, sizeof(Row), &rows, &count), THRONG_OK) << throng_last_error();
        return {rows, count};
    }
    template <class View>
    View view(throng_status (*call)(throng_colony*, uint64_t, size_t, View*), uint64_t id) const {
        View found{};
        EXPECT_EQ(call(handle, id, sizeof found, &found), THRONG_OK) << throng_last_error();
        return found;
    }
    std::string name(int32_t things, uint32_t number) const {
        const char* text = "";
        EXPECT_EQ(throng_colony_name(handle, things, number, &text), THRONG_OK);
        return text;
    }
};
