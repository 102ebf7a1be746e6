#include "throng/core/fifo.hpp"

#include <array>
#include <deque>
#include <memory>
#include <string>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/elements.hpp"

namespace throng {
namespace {

TEST(Fifo, AgreesWithStdDeque) {
    Random random(1);
    Fifo<int> fifo;
    std::deque<int> plain;
    for (int spell = 0; spell < 200; ++spell) {
        const int push_percent = pick(random, 10, 90);
        for (int i = pick(random, 1, 8000); i > 0; --i) {
            if (chance(random, push_percent)) {
                fifo.push(plain.emplace_back(pick(random, 0, 1'000'000)));
            } else if (!plain.empty()) {
                ASSERT_EQ(std::as_const(fifo).front(), plain.front());
                ASSERT_EQ(fifo.pop(), plain.front());
                plain.pop_front();
            }
            ASSERT_EQ(fifo.size(), plain.size());
            ASSERT_EQ(fifo.empty(), plain.empty());
        }
        if (chance(random, 10)) {
            fifo.clear();
            plain.clear();
        }
    }
}

TEST(Fifo, AllocatesNothingUntilPushedAndLittleForAFew) {
    CountingResource memory;
    Fifo<void*> fifo(&memory);
    fifo.clear();
    EXPECT_EQ(fifo.size(), 0U);
    EXPECT_EQ(memory.allocations(), 0U);
    for (int i = 0; i < 10; ++i) fifo.push(nullptr);
    EXPECT_EQ(memory.allocations(), 1U);
    EXPECT_LE(memory.bytes_in_use(), 160U);
}

TEST(Fifo, GrowsBySmallStepsAndMovesNothing) {
    CountingResource memory;
    Census census;
    Fifo<Awkward> fifo(&memory);
    const Awkward* first = &fifo.emplace(0, census);
    for (int i = 1; i < 20'000; ++i) {
        const std::size_t before = memory.bytes_in_use();
        fifo.emplace(i, census);
        ASSERT_LE(memory.bytes_in_use() - before, 66'000U);
    }
    EXPECT_EQ(census.moves, 0);
    EXPECT_EQ(&fifo.front(), first);
    for (int i = 0; i < 20'000; ++i) ASSERT_EQ(fifo.pop().value, i);
    EXPECT_EQ(census.alive, 0);
}

TEST(Fifo, RefillsWithoutAllocating) {
    CountingResource memory;
    Fifo<int> fifo(&memory);
    const auto fill = [&] {
        for (int i = 0; i < 50'000; ++i) fifo.push(i);
    };
    fill();
    const std::size_t warm = memory.allocations();
    fifo.clear();
    fill();
    while (!fifo.empty()) fifo.pop();
    fill();
    EXPECT_EQ(memory.allocations(), warm);
}

TEST(Fifo, ASteadyStreamStopsAllocating) {
    for (const int length : {1, 31, 32, 33, 1000, 16'384, 40'000}) {
        CountingResource memory;
        Fifo<int> fifo(&memory);
        const auto stream = [&](int count) {
            for (int i = 0; i < count; ++i) fifo.push(fifo.pop());
        };
        for (int i = 0; i < length; ++i) fifo.push(i);
        stream(100'000);
        const std::size_t warm = memory.allocations();
        stream(100'000);
        EXPECT_EQ(memory.allocations(), warm) << length;
    }
}

TEST(Fifo, DestroysTenMillionElementsInOrder) {
    struct Numbered {
        int number;
        int* next;
        Numbered(int own, int* expected) : number(own), next(expected) {}
        ~Numbered() { *next += static_cast<int>(*next == number); }
    };
    CountingResource memory;
    int destroyed = 0;
    {
        Fifo<Numbered> fifo(&memory);
        for (int i = 0; i < 10'000'000; ++i) fifo.emplace(i, &destroyed);
    }
    EXPECT_EQ(destroyed, 10'000'000);
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(Fifo, HoldsElementsLargerThanABlock) {
    Fifo<std::array<int, 10'000>> fifo;
    for (int i = 0; i < 5; ++i) fifo.emplace().back() = i;
    EXPECT_EQ(fifo.size(), 5U);
    for (int i = 0; i < 5; ++i) EXPECT_EQ(fifo.pop().back(), i);
}

TEST(Fifo, MayBeAMemberOfItsElement) {
    struct Tree {
        Fifo<Tree> children{nullptr};
    };
    Tree root;
    root.children.emplace().children.emplace();
    root.children = std::move(root.children.front().children);
    EXPECT_EQ(root.children.size(), 1U);
}

TEST(Fifo, PushesItsOwnFrontWhileItGrows) {
    const std::string text(100, 'x');
    Fifo<std::string> fifo;
    fifo.push(text);
    for (int i = 0; i < 100; ++i) fifo.push(fifo.front());
    while (!fifo.empty()) ASSERT_EQ(fifo.pop(), text);
}

TEST(Fifo, AMoveTakesTheStorageAndItsResource) {
    CountingResource ours;
    CountingResource theirs;
    Census census;
    {
        Fifo<Awkward> source(&ours);
        source.emplace(1, census);
        Fifo<Awkward> target(&theirs);
        target.emplace(2, census);

        Fifo<Awkward> between(std::move(source));
        target = std::move(between);
        EXPECT_EQ(theirs.bytes_in_use(), 0U);
        EXPECT_EQ(census.moves, 0);
        EXPECT_EQ(target.front().value, 1);

        // NOLINTNEXTLINE(bugprone-use-after-move): it is promised to be usable.
        source.emplace(3, census);
        EXPECT_EQ(source.size(), 1U);
    }
    EXPECT_EQ(census.alive, 0);
    EXPECT_EQ(ours.bytes_in_use(), 0U);
}

TEST(Fifo, AThrowingConstructorChangesNothing) {
    Fifo<Brittle> fifo;
    const Brittle bad(-1);
    for (int i = 0; i < 128; ++i) {
        fifo.emplace(i);
        EXPECT_THROW(fifo.push(bad), std::runtime_error);
        ASSERT_EQ(fifo.size(), i + 1U);
    }
    for (int i = 0; i < 128; ++i) ASSERT_EQ(fifo.pop().value, i);
    EXPECT_TRUE(fifo.empty());
}

TEST(Fifo, RunningOutOfMemoryChangesNothing) {
    std::array<std::byte, 1000> buffer{};
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size(),
                                               std::pmr::null_memory_resource());
    Fifo<int> fifo(&memory);
    int pushed = 0;
    EXPECT_THROW(for (;; ++pushed) fifo.push(pushed), std::bad_alloc);
    for (int i = 0; i < pushed; ++i) ASSERT_EQ(fifo.pop(), i);
    EXPECT_TRUE(fifo.empty());
}

TEST(Fifo, ReadingAnEmptyOneAborts) {
    Fifo<int> fifo;
    EXPECT_DEATH(fifo.pop(), "pop.. of an empty Fifo");
    fifo.push(1);
    fifo.pop();
    EXPECT_DEATH(static_cast<void>(fifo.front()), "front.. of an empty Fifo");
}

}  // namespace
}  // namespace throng
