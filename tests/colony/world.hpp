// A small colony that is audited after every tick.
#pragma once

#include <string>
#include <vector>

#include "support/plain_map.hpp"
#include "throng/colony/colony.hpp"

namespace throng::colony {

inline Placement at(int x, int y, int z = 0) {
    return {.at = Position{x, y, z}};
}

inline Colony make_colony(const PlainMap& map, ColonyOptions options = {}) {
    options.map = map.options();
    return Colony::create(options).value();
}

template <class Row>
std::vector<Row> rows_of(const state::Snapshot<Row>& table) {
    std::vector<Row> rows(table.size());
    std::ranges::copy(table, rows.begin());
    return rows;
}

class TestColony {
public:
    explicit TestColony(const std::vector<std::string_view>& rows,
                        const ColonyOptions& options = {}, int levels = 1)
        : colony(make_colony(PlainMap::of(rows, levels), options)) {}
    explicit TestColony(const PlainMap& map) : colony(make_colony(map)) {}

    void add(const Command& command, Tick tick = 0, Tick every = 0) {
        colony.submit(command, {tick, every}).value();
    }

    void run_to(Tick tick) {
        while (colony.now() < tick) {
            colony.tick();
            ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
            events.insert(events.end(), colony.events().begin(), colony.events().end());
            for (const Warning& warning : colony.warnings()) warnings += warning.message + "\n";
        }
    }

    /// -1 if it has not finished.
    [[nodiscard]] Tick done_at(std::string_view job) const {
        for (const Report::Done& done : colony.report().done) {
            if (done.job == job) return done.tick;
        }
        return -1;
    }

    [[nodiscard]] std::optional<Stuck> stuck(std::string_view job) const {
        for (const Report::Waiting& waiting : colony.report().stuck) {
            if (waiting.job == job) return waiting.reason;
        }
        return std::nullopt;
    }

    [[nodiscard]] Units items(std::string_view kind) const {
        for (const Report::Stock& stock : colony.report().stocks) {
            if (stock.kind == kind) return stock.items;
        }
        return 0;
    }

    [[nodiscard]] Position worker_at(std::uint32_t row) const {
        return colony.snapshot().workers[row].at;
    }

    Colony colony;
    std::vector<Event> events;
    std::string warnings;
};

}  // namespace throng::colony
