#include <stdexcept>

#include "fixture.hpp"

namespace throng::state {
namespace {

using Transactions = StoreTest;

TEST_F(Transactions, RandomTransfersKeepTheirTotalAtEveryInstant) {
    constexpr int each = 100;
    std::vector<Agent<int>> accounts(12);
    for (Agent<int>& account : accounts) account = Agent<int>(store, each);
    const auto transfer = [&](Random& random) {
        const Agent<int>& from = any_of(random, accounts);
        const Agent<int>& to = any_of(random, accounts);
        if (chance(random, 10)) return from.send([](int& balance) { return balance; }).value();
        if (chance(random, 20)) {
            return transact(store,
                            [&](Transaction& all) {
                                for (const Agent<int>& account : accounts) --all.write(account);
                                all.write(to) += static_cast<int>(accounts.size());
                            })
                .value();
        }
        static_cast<void>(transact(from, to, [&](int& a, int& b) -> Result<> {
            a -= 7;
            if (chance(random, 10)) return refuse(a);
            b += 7;
            return {};
        }));
    };
    const auto total = [&] {
        Instant now(store);
        int sum = 0;
        for (const Agent<int>& account : accounts) sum += now(account);
        return sum;
    };
    on_threads([&](unsigned thread) {
        Random random(thread);
        for (int i = 0; i < 8000; ++i) {
            if (thread >= 2) transfer(random);
            if (thread < 3) {
                ASSERT_EQ(total(), each * std::ssize(accounts));
            }
        }
    });
    store.step();
}

TEST_F(Transactions, ThereIsNoWriteSkew) {
    const std::array on_call{Ref<bool>(store, true), Ref<bool>(store, true)};
    on_threads([&](unsigned thread) {
        const Ref<bool>& self = on_call.at(thread % 2);
        const Ref<bool>& other = on_call.at(1 - thread % 2);
        for (int i = 0; i < 3000; ++i) {
            transact(self, ReadOnly(other), [](bool& is_on, const bool& other_is_on) {
                EXPECT_TRUE(is_on || other_is_on);
                is_on = !is_on || !other_is_on;
            }).value();
        }
    });
}

TEST_F(Transactions, RollBackWholeAndHoldTheirSendsUntilTheyCommit) {
    const Ref<int> a(store, 0);
    const Ref<int> b(store, 0);
    const Agent<int> told(store, 0);
    b.set_validator([](int value) { return value >= 0; }).value();
    int seen_by_watch = 0;
    a.watch([&](int, int) { seen_by_watch = b.get(); });
    const auto attempt = [&](int value) {
        return transact(a, b, [&](int& x, int& y) {
            x = y = value;
            told.send([&](int& sum) { sum += a.get(); }).value();
            if (value == 0) throw std::runtime_error("thrown");
            return 2 * value;
        });
    };
    EXPECT_TRUE(fails_with(attempt(-1), "validator"));
    EXPECT_EQ(a.get(), 0);
    EXPECT_THROW(static_cast<void>(attempt(0)), std::runtime_error);
    EXPECT_EQ(attempt(4).value(), 8);
    store.step();
    EXPECT_EQ(told.get(), 4);
    EXPECT_EQ(seen_by_watch, 4);
}

TEST_F(Transactions, DoNotHoldUpAReaderNorChangeAnInstant) {
    const Ref<int> ref(store, 1);
    Gate gate;
    std::thread writer([&] {
        transact(ref, [&](int& value) {
            value = 2;
            gate.pass();
        }).value();
    });
    gate.await_arrivals();
    Instant before(store);
    EXPECT_EQ(ref.get(), 1);
    gate.open();
    writer.join();
    for (int i = 0; i < 200; ++i) transact(ref, [](int& value) { ++value; }).value();
    EXPECT_EQ(before(ref), 1);
    EXPECT_EQ(ref.get(), 202);
}

TEST_F(Transactions, FindChildrenThroughTheirParentAndMayDropThem) {
    const Ref<std::vector<Ref<int>>> parent(store, {});
    transact(parent, [&](auto& children) {
        for (int i = 0; i < 50; ++i) children.emplace_back(store, i);
    }).value();
    const Ref<int> last = parent.get().back();
    const Result<int> sum = transact(store, [&](Transaction& all) {
        int found = 0;
        for (const Ref<int>& child : all.read(parent)) found += ++all.write(child);
        all.write(parent).clear();
        return found + all.read(last);
    });
    EXPECT_EQ(sum.value(), 50 * 51 / 2 + 50);
    EXPECT_EQ(last.get(), 50);
}

}  // namespace
}  // namespace throng::state
