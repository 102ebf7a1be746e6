// The bounded queues on one thread, where every result is known.
#include <deque>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/elements.hpp"
#include "throng/core/mpmc_queue.hpp"
#include "throng/core/mpsc_queue.hpp"
#include "throng/core/spsc_queue.hpp"

namespace throng {
namespace {

template <template <class> class Queue>
struct Family {
    template <class T>
    using Of = Queue<T>;
};

template <class>
struct BoundedQueue : testing::Test {};
using Families = testing::Types<Family<SpscQueue>, Family<MpscQueue>, Family<MpmcQueue>>;
TYPED_TEST_SUITE(BoundedQueue, Families, );

template <class Kind, class T>
using QueueOf = typename Kind::template Of<T>;

TYPED_TEST(BoundedQueue, AgreesWithStdDequeAtAnyCapacity) {
    for (const std::size_t capacity : {1U, 2U, 3U, 7U, 8U, 9U, 100U, 300U}) {
        Random random(capacity);
        QueueOf<TypeParam, int> queue(capacity);
        ASSERT_EQ(queue.capacity(), capacity);
        std::deque<int> plain;
        for (int i = 0; i < 20'000; ++i) {
            if (chance(random, i / 1000 % 2 == 0 ? 70 : 30)) {
                ASSERT_EQ(queue.try_push(i), plain.size() < capacity);
                if (plain.size() < capacity) plain.push_back(i);
            } else if (plain.empty()) {
                ASSERT_EQ(queue.try_pop(), std::nullopt);
            } else {
                ASSERT_EQ(queue.try_pop(), plain.front());
                plain.pop_front();
            }
            if constexpr (requires { queue.empty(); }) {
                ASSERT_EQ(queue.empty(), plain.empty());
            }
        }
    }
}

TEST(Ring, TurnsWrapAfterTheFirstLap) {
    for (const std::size_t capacity : {1U, 5U, 8U}) {
        const detail::Ring<char> ring(capacity, nullptr);
        detail::Turn turn = ring.first();
        for (std::size_t i = 0; i < capacity; ++i) turn = ring.after(turn);
        EXPECT_EQ(turn, 0U);
        EXPECT_EQ(turn, ring.lap_after(ring.first()));
        EXPECT_TRUE(detail::precedes(ring.first(), turn));
    }
}

// By the test above, these are all the ways in which elements can straddle a counter's wrap.
// SpscQueue has no counters, and wraps only round its storage.
TYPED_TEST(BoundedQueue, FillsAndEmptiesAcrossTheWrap) {
    for (const int capacity : {1, 5, 8}) {
        for (int lead = 0; lead <= capacity; ++lead) {
            QueueOf<TypeParam, int> queue(capacity);
            for (int i = 0; i < lead; ++i) ASSERT_TRUE(queue.try_push(i) && queue.try_pop());
            for (int i = 0; i < capacity; ++i) ASSERT_TRUE(queue.try_push(i));
            ASSERT_FALSE(queue.try_push(0));
            for (int i = 0; i < capacity; ++i) ASSERT_EQ(queue.try_pop(), i);
            ASSERT_FALSE(queue.try_pop());
        }
    }
}

TYPED_TEST(BoundedQueue, ARefusedPushLeavesItsArgument) {
    Census census;
    QueueOf<TypeParam, Awkward> queue(1);
    ASSERT_TRUE(queue.try_push(Awkward(1, census)));
    Awkward second(2, census);
    // NOLINTBEGIN(bugprone-use-after-move): that is the promise.
    EXPECT_FALSE(queue.try_push(std::move(second)));
    EXPECT_EQ(second.value, 2);
    EXPECT_EQ(pop_value(queue), 1);
    EXPECT_TRUE(queue.try_push(std::move(second)));
    EXPECT_EQ(second.value, Awkward::moved_from);
    // NOLINTEND(bugprone-use-after-move)
    EXPECT_EQ(pop_value(queue), 2);
}

TYPED_TEST(BoundedQueue, AllocatesOnceAndDestroysWhatIsLeft) {
    CountingResource memory;
    Census census;
    {
        QueueOf<TypeParam, Awkward> queue(5, &memory);
        for (int i = 0; i < 4; ++i) ASSERT_TRUE(queue.try_push(Awkward(i, census)));
        for (int i = 4; i < 102; ++i) {
            ASSERT_TRUE(queue.try_push(Awkward(i, census)));
            ASSERT_EQ(pop_value(queue), i - 4);
        }
        EXPECT_EQ(census.alive, 4);
    }
    EXPECT_EQ(census.alive, 0);
    EXPECT_EQ(memory.allocations(), 1U);
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TYPED_TEST(BoundedQueue, AThrowingCopyChangesNothing) {
    QueueOf<TypeParam, Brittle> queue(2);
    const Brittle bad(-1);
    for (int i = 0; i < 2; ++i) {
        EXPECT_THROW(static_cast<void>(queue.try_push(bad)), std::runtime_error);
        EXPECT_TRUE(queue.try_push(Brittle(i)));
    }
    for (const int expected : {0, 1, nothing}) EXPECT_EQ(pop_value(queue), expected);
}

TYPED_TEST(BoundedQueue, ASlotIsTakenUntilItsPopIsFinished) {
    std::function<void()> meanwhile;
    QueueOf<TypeParam, Interrupting> queue(1);
    ASSERT_TRUE(queue.try_push(Interrupting(1, &meanwhile)));
    meanwhile = [&] { EXPECT_FALSE(queue.try_push(Interrupting(2))); };
    EXPECT_EQ(pop_value(queue), 1);
    EXPECT_FALSE(meanwhile);
    EXPECT_TRUE(queue.try_push(Interrupting(2)));
}

TYPED_TEST(BoundedQueue, ABadCapacityAborts) {
    using Queue = QueueOf<TypeParam, int>;
    EXPECT_DEATH(Queue(0), "capacity must be from 1 to");
    EXPECT_DEATH(Queue((1U << 30U) + 1), "capacity must be from 1 to");
    EXPECT_DEATH(Queue(SIZE_MAX), "capacity must be from 1 to");
}

template <class>
struct SharedQueue : testing::Test {};
using SharedFamilies = testing::Types<Family<MpscQueue>, Family<MpmcQueue>>;
TYPED_TEST_SUITE(SharedQueue, SharedFamilies, );

TYPED_TEST(SharedQueue, APreemptedProducerHoldsUpOnlyTheElementsBehindIt) {
    QueueOf<TypeParam, Interrupting> queue(3);
    ASSERT_TRUE(queue.try_push(Interrupting(1)));
    std::function<void()> meanwhile = [&] {
        EXPECT_TRUE(queue.try_push(Interrupting(3)));
        EXPECT_EQ(pop_value(queue), 1);
        EXPECT_EQ(pop_value(queue), nothing);
        EXPECT_TRUE(queue.try_push(Interrupting(4)));
        EXPECT_FALSE(queue.try_push(Interrupting(5)));
    };
    ASSERT_TRUE(queue.try_push(Interrupting(2, &meanwhile)));
    for (const int expected : {2, 3, 4, nothing}) EXPECT_EQ(pop_value(queue), expected);
}

TEST(MpmcQueue, APreemptedConsumerHoldsUpProducersButNotConsumers) {
    std::function<void()> meanwhile;
    MpmcQueue<Interrupting> queue(2);
    ASSERT_TRUE(queue.try_push(Interrupting(1, &meanwhile)));
    ASSERT_TRUE(queue.try_push(Interrupting(2)));
    meanwhile = [&] {
        EXPECT_EQ(pop_value(queue), 2);
        EXPECT_EQ(pop_value(queue), nothing);
        EXPECT_FALSE(queue.try_push(Interrupting(3)));
    };
    EXPECT_EQ(pop_value(queue), 1);
    EXPECT_TRUE(queue.try_push(Interrupting(3)));
    EXPECT_EQ(pop_value(queue), 3);
}

}  // namespace
}  // namespace throng
