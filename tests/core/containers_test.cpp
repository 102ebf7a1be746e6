#include <map>
#include <set>
#include <string_view>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "throng/core/detail/interner.hpp"
#include "throng/core/detail/slot_set.hpp"
#include "throng/core/detail/timing_wheel.hpp"

namespace throng::detail {
namespace {

TEST(FlatMap, AgreesWithStdMapUnderChurn) {
    Random random(1);
    FlatMap<int, int> flat(std::pmr::new_delete_resource());
    std::map<int, int> plain;
    for (int i = 0; i < 50'000; ++i) {
        const int key = pick(random, 0, 1 + i / 100);
        if (chance(random, 50)) {
            ASSERT_EQ(flat.find_or_add(key, i), plain.emplace(key, i).first->second);
        } else {
            flat.erase(key);
            plain.erase(key);
        }
        ASSERT_EQ(flat.size(), plain.size());
    }
    std::map<int, int> listed;
    flat.for_each([&](int key, int value) { listed[key] = value; });
    EXPECT_EQ(listed, plain);
}

/// Adds `adding` percent of the keys that it draws, and erases the others.
template <class Key>
void churn(FlatMap<Key, int>& flat, std::map<Key, int>& plain, Random& random, int keys,
           int adding) {
    for (int i = 0; i < keys; ++i) {
        const Key key{pick(random, 0, keys)};
        const auto known = plain.find(key);
        ASSERT_EQ(flat.value_or(key, -1), known != plain.end() ? known->second : -1);
        if (chance(random, adding)) {
            ASSERT_EQ(flat.find_or_add(key, i), plain.emplace(key, i).first->second);
        } else {
            flat.erase(key);
            plain.erase(key);
        }
    }
    EXPECT_EQ(flat.size(), plain.size());
    EXPECT_TRUE(flat.sorted() == (std::vector<std::pair<Key, int>>(plain.begin(), plain.end())));
}

TEST(FlatMap, AgreesWithStdMapOverManyPagesAndReusesThemAfterAClear) {
    Random random(2);
    CountingResource memory;
    {
        FlatMap<int, int> flat(&memory);
        std::map<int, int> plain;
        for (const int adding : {95, 10, 60, 90}) churn(flat, plain, random, 30'000, adding);
        EXPECT_GT(flat.size(), 4U * 4096);

        const std::size_t warm = memory.allocations();
        flat.clear();
        plain.clear();
        churn(flat, plain, random, 30'000, 50);
        EXPECT_EQ(memory.allocations(), warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

/// All hashes start with the same 24 bits, so no split of a page parts its keys.
struct LopsidedKey {
    [[nodiscard]] std::uint64_t hash() const { return scramble(value) >> 24U; }
    friend bool operator==(LopsidedKey, LopsidedKey) = default;
    friend bool operator<(LopsidedKey a, LopsidedKey b) { return a.value < b.value; }

    int value = 0;
};

TEST(FlatMap, StaysSmallWhenAllHashesStartAlike) {
    Random random(3);
    CountingResource memory;
    FlatMap<LopsidedKey, int> flat(&memory);
    std::map<LopsidedKey, int> plain;
    for (const int adding : {95, 30, 90}) churn(flat, plain, random, 12'000, adding);
    EXPECT_GT(flat.size(), 4096U);
    EXPECT_LT(memory.bytes_in_use(), 2'000'000U);
}

TEST(SlotSet, AgreesWithStdSetWhetherDenseOrSparse) {
    Random random(1);
    for (const Slot range : {70U, 5000U, 300'000U}) {
        SlotSet set(std::pmr::new_delete_resource());
        std::set<Slot> plain;
        for (int i = 0; i < 6000; ++i) {
            const Slot slot = random.below(range);
            ASSERT_EQ(set.contains(slot), plain.contains(slot));
            // It fills and runs empty by turns.
            if (!plain.empty() && chance(random, i / 500 % 2 == 0 ? 10 : 95)) {
                ASSERT_EQ(set.take_lowest(), plain.extract(plain.begin()).value());
            } else if (plain.erase(slot) != 0) {
                set.erase(slot);
            } else {
                set.insert(slot);
                plain.insert(slot);
            }
            ASSERT_EQ(set.size(), plain.size());
            ASSERT_EQ(set.lowest(), plain.empty() ? no_slot : *plain.begin());
        }
    }
}

struct Node {
    Hook hook{};
    int value = 0;
};

TEST(Pool, KeepsAddressesReusesSlotsAndFreesEverything) {
    CountingResource memory;
    {
        Pool<Node> pool(&memory);
        const Node* first = &pool[pool.add({.value = 7})];
        for (int i = 0; i < 5000; ++i) pool.acquire();
        EXPECT_EQ(first, &pool[0]);
        EXPECT_EQ(first->value, 7);
        pool.release(42);
        EXPECT_EQ(pool.size(), 5000U);
        EXPECT_EQ(pool.acquire(), 42U);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(Pool, CanReuseTheLowestFreeSlot) {
    constexpr Slot count = 20'000;
    Pool<Node> pool(std::pmr::new_delete_resource(), Reuse::lowest);
    while (pool.extent() < count) pool.acquire();
    std::set<Slot> free;
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        for (int i = 0; i < round * round / 10; ++i) {
            const auto slot = static_cast<Slot>(random.below(count));
            if (free.insert(slot).second) pool.release(slot);
        }
        const std::size_t kept = round % 2 * free.size() / 2;
        while (free.size() > kept) ASSERT_EQ(pool.acquire(), free.extract(free.begin()).value());
        ASSERT_EQ(pool.size(), count - free.size());
    }
}

TEST(Pool, GrowsPastALargePageWithEveryRecordApart) {
    Memory* large_pages = or_default(nullptr);
    CountingResource memory;
    for (Memory* resource : {static_cast<Memory*>(&memory), large_pages}) {
        Pool<Node> pool(resource);
        constexpr Slot count = 2 * large_page / sizeof(Node);
        for (Slot i = 0; i < count; ++i) pool.add({.value = static_cast<int>(i)});
        Slot kept = 0;
        while (kept < count && std::cmp_equal(pool[kept].value, kept)) ++kept;
        EXPECT_EQ(kept, count);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(Pool, ListsSurviveUnlinkingAtTheHeadMiddleAndTail) {
    Pool<Node> pool(std::pmr::new_delete_resource());
    Slot head = no_slot;
    for (int i = 0; i < 5; ++i) link_front(pool, head, pool.acquire());
    for (const Slot slot : {4U, 2U, 0U}) unlink(pool, head, slot);
    std::vector<Slot> left;
    for_each_linked(pool, head, [&](Slot slot) { left.push_back(slot); });
    EXPECT_EQ(left, (std::vector<Slot>{3, 1}));
}

TEST(TimingWheel, KeepsTheOrderOfAlarmsAndReusesTheRoomOfABurst) {
    CountingResource memory;
    TimingWheel wheel(&memory);
    std::pmr::vector<Alarm> due(&memory);
    std::vector<Alarm> burst(1000);
    for (Slot who = 0; who < burst.size(); ++who) burst[who] = {who * 7 % 1000, who};
    std::size_t warm = 0;
    for (TimingWheel::Tick tick = 0; tick < 600; ++tick) {
        for (const Alarm alarm : burst) wheel.add(tick + 2, alarm);
        wheel.take(due);
        ASSERT_TRUE(tick < 2 ? due.empty() : std::ranges::equal(due, burst));
        if (tick == 3) warm = memory.allocations();
    }
    EXPECT_EQ(memory.allocations(), warm);
}

TEST(Interner, NumbersDistinctSequencesInOrder) {
    using namespace std::string_view_literals;
    Interner<char> words(std::pmr::new_delete_resource());
    EXPECT_EQ(words.intern("ore"sv), 0U);
    EXPECT_EQ(words.intern(""sv), 1U);
    EXPECT_EQ(words.intern("ore"sv), 0U);
    EXPECT_EQ(words.find("or"sv), no_slot);
    EXPECT_TRUE(std::ranges::equal(words[0], "ore"sv));
}

}  // namespace
}  // namespace throng::detail
