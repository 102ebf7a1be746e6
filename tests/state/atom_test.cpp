// Atoms, and the freeing of values.
#include "fixture.hpp"

namespace throng::state {
namespace {

using Atoms = StoreTest;

TEST_F(Atoms, SwapAndCompareAndSetLoseNoUpdate) {
    const Atom<int> atom(store, 0);
    std::atomic<int> watched = 0;
    atom.watch([&](int before, int after) { watched += after - before; });
    on_threads([&](unsigned thread) {
        for (int i = 0; i < 2000; ++i) {
            if (thread % 2 == 0) {
                EXPECT_GT(atom.swap(increment).value(), i);
                continue;
            }
            for (int seen = atom.get(); !atom.compare_and_set(seen, seen + 1).value();)
                seen = atom.get();
        }
    });
    EXPECT_EQ(atom.get(), 12'000);
    EXPECT_EQ(watched, 12'000);
}

TEST_F(Atoms, ARefusedChangeChangesNothing) {
    const Atom<int> atom(store, 1);
    atom.set_validator([](int value) { return value > 0; }).value();
    EXPECT_TRUE(fails_with(atom.set(0), "validator"));
    EXPECT_TRUE(fails_with(atom.swap(refuse), "boom"));
    EXPECT_FALSE(atom.compare_and_set(2, 3).value());
    EXPECT_EQ(atom.swap([](int& value) { value *= 7; }).value(), 7);
}

TEST_F(Atoms, AValueGoesAsSoonAsNoScopeHasIt) {
    const auto token = std::make_shared<int>();
    const Atom<std::shared_ptr<int>> atom(store, token);
    atom.set(nullptr).value();
    EXPECT_EQ(token.use_count(), 1);
    atom.set(token).value();
    {
        ReadScope read(store);
        const std::shared_ptr<int>& held = read(atom);
        atom.set(nullptr).value();
        store.collect();
        EXPECT_EQ(held, token);
    }
    store.collect();
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Atoms, MemoryStaysFlatUnderReadersOfWhichOneHasStalled) {
    using Page = std::array<int, 100>;
    const Atom<Page> atom(store, {});
    const Ref<Page> ref(store, {});
    ReadScope stalled(store);
    const Page& first = stalled(atom);
    on_threads([&](unsigned thread) {
        for (int i = 0; i < 10'000; ++i) {
            const auto turn = [](Page& page) { page.fill(page[0] + 1); };
            if (thread == 0) atom.swap(turn).value();
            if (thread == 1) transact(ref, turn).value();
            const Page page = thread % 2 == 0 ? atom.get() : ref.get();
            ASSERT_EQ(page.front(), page.back());
        }
    });
    store.collect();
    EXPECT_EQ(first.back(), 0);
    EXPECT_LT(counted.memory.bytes_in_use(), 1'000'000U);  // Of 8,000,000 that were written.
}

TEST_F(Atoms, ALongChainOfHandlesIsFreedWithoutRecursion) {
    struct Link {
        Ref<Link> next;
    };
    Ref<Link> chain;
    for (int i = 0; i < 100'000; ++i) chain = Ref<Link>(store, {chain});
    chain = {};
    EXPECT_LT(counted.memory.bytes_in_use(), 100'000U);
}

TEST(StateMisuse, AbortsWithItsCause) {
    Store store;
    Store other;
    const Ref<int> ref(store, 0);
    EXPECT_DEATH(Agent<int>(store, 0), "set StoreOptions::scheduler");
    EXPECT_DEATH(static_cast<void>(Atom<int>().get()), "is null");
    EXPECT_DEATH(ReadScope{other}(ref), "another store");
    EXPECT_DEATH(static_cast<void>(transact(ref, Ref<int>(other, 0), [](int&, int&) {})),
                 "two stores");
}

}  // namespace
}  // namespace throng::state
