#include "throng/tasks/keyed_loop.hpp"

#include <thread>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng {
namespace {

using ItemsByKey = std::array<std::vector<std::uint32_t>, KeyedLoop::key_count>;

void expect_each_key_in_one_call(KeyedLoop& loop, Executor& executor,
                                 const std::vector<unsigned>& keys) {
    ItemsByKey added;
    std::uint64_t used = 0;
    loop.clear();
    for (std::uint32_t item = 0; item < keys.size(); ++item) {
        loop.add(keys[item], item);
        added[keys[item] % KeyedLoop::key_count].push_back(item);
        used |= std::uint64_t{1} << keys[item] % KeyedLoop::key_count;
    }
    EXPECT_EQ(loop.used_keys(), used);

    ItemsByKey ran;
    loop.run(executor, [&](std::span<const std::uint32_t> items) {
        EXPECT_FALSE(items.empty());
        const auto key_of = [&](std::uint32_t item) { return keys[item] % KeyedLoop::key_count; };
        for (const std::uint32_t item : items) ran[key_of(item)].push_back(item);
        for (const std::uint32_t item : items) {
            EXPECT_EQ(ran[key_of(item)].size(), added[key_of(item)].size());
        }
    });
    EXPECT_EQ(ran, added);
}

TEST(KeyedLoop, RunsAllItemsOfAKeyInOneCallAndInOrder) {
    Random random(1);
    KeyedLoop loop;
    for (const unsigned threads : {1U, 2U, 7U}) {
        Scheduler scheduler({.threads = threads});
        for (const std::size_t count : {5000, 0, 1, 48, 49, 700}) {
            for (const std::uint32_t key_range : {1U, 5U, 1000U}) {
                std::vector<unsigned> keys(count);
                for (unsigned& key : keys) key = 63 + random.below(key_range);
                expect_each_key_in_one_call(loop, scheduler, keys);
            }
        }
    }
}

TEST(KeyedLoop, RunsAFewItemsOnTheCaller) {
    Scheduler scheduler({.threads = 4});
    KeyedLoop loop;
    for (std::uint32_t item = 0; item < 24; ++item) loop.add(item, item);
    std::vector<std::thread::id> calls;
    loop.run(scheduler,
             [&](std::span<const std::uint32_t>) { calls.push_back(std::this_thread::get_id()); });
    EXPECT_EQ(calls, std::vector{std::this_thread::get_id()});
}

TEST(KeyedLoop, AllocatesNothingOnceWarm) {
    CountingResource memory;
    SerialExecutor serial;
    KeyedLoop loop(&memory);
    std::size_t warm = 0;
    for (const std::uint32_t count : {1000U, 300U, 1000U}) {
        loop.clear();
        for (std::uint32_t item = 0; item < count; ++item) loop.add(item * count, item);
        std::size_t ran = 0;
        loop.run(serial, [&](std::span<const std::uint32_t> items) { ran += items.size(); });
        EXPECT_EQ(ran, count);
        if (warm == 0) warm = memory.allocations();
    }
    EXPECT_GT(warm, 0U);
    EXPECT_EQ(memory.allocations(), warm);
}

}  // namespace
}  // namespace throng
