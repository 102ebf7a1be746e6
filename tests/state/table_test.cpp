#include "throng/state/table.hpp"

#include <map>

#include "fixture.hpp"

namespace throng::state {
namespace {

using Rows = std::map<std::uint32_t, std::string>;

void expect_rows(const Snapshot<std::string>& snapshot, const Rows& expected) {
    Rows found;
    for (auto row = snapshot.begin(); row != snapshot.end(); ++row) {
        ASSERT_EQ(snapshot.find(row.row()), &*row);
        found.emplace(row.row(), *row);
    }
    ASSERT_EQ(found, expected);
    ASSERT_EQ(snapshot.size(), expected.size());
}

TEST(Tables, EachSnapshotEqualsACopyMadeAtTheTimeAndMayOutliveItsTable) {
    CountingResource memory;
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
        Random random(seed);
        const std::uint32_t spread = std::array{40U, 5000U, ~0U}.at(seed % 3);
        std::array<std::pair<Snapshot<std::string>, Rows>, 5> held;
        Rows rows;
        Table<std::string> table(&memory);
        for (int i = 0; i < 3000; ++i) {
            if (rows.empty() || chance(random, i < 1500 ? 60 : 30)) {
                const std::uint32_t row = random.below(spread);
                table.edit(row) = rows[row] = std::string(random.below(30), 'x');
            } else {
                const std::uint32_t row = any_of(random, rows).first;
                table.erase(row);
                rows.erase(row);
                ASSERT_EQ(table.find(row), nullptr);
            }
            if (!chance(random, 5)) continue;
            auto& old = any_of(random, held);
            expect_rows(old.first, old.second);
            old = {table.publish(), rows};
        }
        table = Table<std::string>(&memory);
        for (const auto& [snapshot, copy] : held) expect_rows(snapshot, copy);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(Tables, AStalledReaderKeepsOnlyItsOwnAndAWarmTableAllocatesNothing) {
    constexpr std::uint32_t rows = 20'000;
    CountingResource memory;
    Table<std::uint64_t> table(&memory);
    for (std::uint32_t row = 0; row < rows; ++row) table.edit(row) = row;
    const std::size_t one_copy = memory.bytes_in_use();
    Snapshot<std::uint64_t> stalled = table.publish();
    Snapshot<std::uint64_t> latest;
    const auto run = [&](std::uint32_t ticks) {
        for (std::uint32_t tick = 0; tick < ticks; ++tick) {
            for (std::uint32_t i = 0; i < 5; ++i) ++table.edit((i * 4000 + tick * 64) % rows);
            latest = table.publish();
        }
    };
    run(1);
    EXPECT_LT(memory.bytes_in_use(), one_copy + 8000);
    run(2000);
    EXPECT_LT(memory.bytes_in_use(), one_copy * 9 / 4);
    const std::size_t allocations = memory.allocations();
    run(500);
    EXPECT_EQ(memory.allocations(), allocations);
    EXPECT_EQ(stalled[64], 64U);
    stalled = {};
    run(1);
    EXPECT_LT(memory.bytes_in_use(), one_copy * 5 / 4);
}

using PublishedTables = StoreTest;

TEST_F(PublishedTables, ReadersOnOtherThreadsSeeWholeTicks) {
    constexpr std::uint32_t rows = 500;
    Table<int> table(&counted.memory);
    for (std::uint32_t row = 0; row < rows; ++row) table.edit(row) = 0;
    const Atom<Snapshot<int>> latest(store, table.publish());
    std::atomic<bool> is_over = false;
    on_threads([&](unsigned thread) {
        Random random(thread);
        for (int tick = 0; thread == 0 && tick < 3000; ++tick) {
            --table.edit(random.below(rows));
            ++table.edit(random.below(rows));
            latest.set(table.publish()).value();
        }
        if (thread == 0) is_over = true;
        while (!is_over) {
            const Snapshot<int> world = latest.get();
            std::this_thread::yield();
            int sum = 0;
            for (const int value : world) sum += value;
            ASSERT_EQ(sum, 0);
        }
    });
}

}  // namespace
}  // namespace throng::state
