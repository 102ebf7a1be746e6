#include "throng/core/spill_ring.hpp"

#include <deque>
#include <string>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/elements.hpp"

namespace throng {
namespace {

template <std::size_t Capacity>
void compare_with_deque() {
    Random random(Capacity);
    SpillRing<std::string, Capacity> ring;
    std::deque<std::string> plain;
    for (int spell = 0; spell < 500; ++spell) {
        const int push_percent = pick(random, 10, 80);
        for (int i = pick(random, 1, 100); i > 0; --i) {
            if (chance(random, push_percent)) {
                ring.push(plain.emplace_back(std::to_string(random.next())));
            } else if (!plain.empty()) {
                ASSERT_EQ(std::as_const(ring).front(), plain.front());
                ASSERT_EQ(ring.pop(), plain.front());
                plain.pop_front();
            }
            ASSERT_EQ(ring.size(), plain.size());
            ASSERT_EQ(ring.empty(), plain.empty());
            ASSERT_EQ(ring.spilled(), plain.size() - std::min(plain.size(), Capacity));
        }
        if (chance(random, 5)) {
            ring.clear();
            plain.clear();
        }
    }
}

TEST(SpillRing, AgreesWithStdDeque) {
    compare_with_deque<1>();
    compare_with_deque<5>();
    compare_with_deque<32>();
}

TEST(SpillRing, AllocatesOnlyForTheFirstBurst) {
    CountingResource memory;
    SpillRing<int, 8> ring(&memory);
    const auto burst = [&](int count) {
        for (int i = 0; i < count; ++i) ring.push(i);
        for (int i = 0; i < count; ++i) ASSERT_EQ(ring.pop(), i);
    };
    for (int i = 0; i < 100; ++i) burst(1 + i % 8);
    EXPECT_EQ(memory.allocations(), 0U);
    burst(1000);
    const std::size_t warm = memory.allocations();
    EXPECT_GT(warm, 0U);
    burst(500);
    EXPECT_EQ(memory.allocations(), warm);
}

TEST(SpillRing, APopMovesAFewElementsHoweverManyAreSpilled) {
    Census census;
    SpillRing<Awkward, 16> ring;
    for (int i = 0; i < 1000; ++i) ring.emplace(i, census);
    EXPECT_EQ(census.moves, 0);
    for (int i = 0; i < 1000; ++i) {
        census.moves = 0;
        ASSERT_EQ(ring.pop().value, i);
        ASSERT_LE(census.moves, 5);
    }
}

TEST(SpillRing, MovesAndDestroysWhatItHolds) {
    CountingResource memory;
    Census census;
    {
        SpillRing<Awkward, 3> source(&memory);
        for (int i = 0; i < 10; ++i) source.emplace(i, census);
        source.pop();
        SpillRing<Awkward, 3> target(&memory);
        for (int i = 0; i < 5; ++i) target.emplace(100, census);

        target = std::move(source);
        EXPECT_EQ(census.alive, 9);
        for (int i = 1; i < 6; ++i) ASSERT_EQ(target.pop().value, i);

        // NOLINTNEXTLINE(bugprone-use-after-move): it is promised to be usable.
        source.emplace(7, census);
        EXPECT_EQ(source.size(), 1U);
    }
    EXPECT_EQ(census.alive, 0);
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(SpillRing, AThrowingConstructorChangesNothing) {
    SpillRing<Brittle, 2> ring;
    const Brittle bad(-1);
    for (int i = 0; i < 5; ++i) {
        EXPECT_THROW(ring.push(bad), std::runtime_error);
        ring.emplace(i);
    }
    for (int i = 0; i < 5; ++i) ASSERT_EQ(ring.pop().value, i);
    EXPECT_TRUE(ring.empty());
}

TEST(SpillRing, ReadingAnEmptyOneAborts) {
    SpillRing<int, 4> ring;
    EXPECT_DEATH(ring.pop(), "pop.. of an empty SpillRing");
    EXPECT_DEATH(static_cast<void>(ring.front()), "front.. of an empty SpillRing");
}

}  // namespace
}  // namespace throng
