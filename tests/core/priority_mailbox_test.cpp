#include "throng/core/priority_mailbox.hpp"

#include <algorithm>
#include <deque>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/elements.hpp"

namespace throng {
namespace {

TEST(PriorityMailbox, AgreesWithADequeForEachLevel) {
    constexpr std::size_t capacity = 6;
    Random random(1);
    PriorityMailbox<int, 4> mailbox(capacity);
    ASSERT_EQ(mailbox.capacity(), capacity);
    std::array<std::deque<int>, 4> plain;
    for (int i = 0; i < 50'000; ++i) {
        const auto highest = std::ranges::find_if(plain.rbegin(), plain.rend(),
                                                  [](const auto& level) { return !level.empty(); });
        ASSERT_EQ(mailbox.empty(), highest == plain.rend());
        if (chance(random, i / 200 % 2 == 0 ? 70 : 30)) {
            const std::size_t priority = random.below(4);
            const bool fits = plain[priority].size() < capacity;
            ASSERT_EQ(mailbox.try_push(i, priority), fits);
            if (fits) plain[priority].push_back(i);
        } else if (highest == plain.rend()) {
            ASSERT_EQ(mailbox.try_pop(), std::nullopt);
        } else {
            ASSERT_EQ(mailbox.try_pop(), highest->front());
            highest->pop_front();
        }
    }
}

TEST(PriorityMailbox, AFullLevelLeavesTheMessageForAnother) {
    CountingResource memory;
    Census census;
    {
        PriorityMailbox<Awkward> mailbox(1, &memory);
        ASSERT_TRUE(mailbox.try_push(Awkward(1, census), 0));
        Awkward second(2, census);
        EXPECT_FALSE(mailbox.try_push(std::move(second), 0));
        // NOLINTNEXTLINE(bugprone-use-after-move): a refused push leaves it.
        EXPECT_TRUE(mailbox.try_push(std::move(second), 2));
        EXPECT_EQ(pop_value(mailbox), 2);
    }
    EXPECT_EQ(census.alive, 0);
    EXPECT_EQ(memory.allocations(), 3U);
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(PriorityMailbox, APreemptedSenderHoldsUpOnlyItsLevel) {
    PriorityMailbox<Interrupting> mailbox(4);
    std::function<void()> meanwhile = [&] {
        EXPECT_TRUE(mailbox.try_push(Interrupting(2), 1));
        EXPECT_TRUE(mailbox.empty());
        EXPECT_TRUE(mailbox.try_push(Interrupting(3), 0));
        EXPECT_EQ(pop_value(mailbox), 3);
    };
    ASSERT_TRUE(mailbox.try_push(Interrupting(1, &meanwhile), 1));
    for (const int expected : {1, 2, nothing}) EXPECT_EQ(pop_value(mailbox), expected);
}

TEST(PriorityMailbox, ABadPriorityAborts) {
    PriorityMailbox<int> mailbox(1);
    EXPECT_DEATH(static_cast<void>(mailbox.try_push(1, 3)), "priority must be below");
}

}  // namespace
}  // namespace throng
