#include <functional>
#include <stdexcept>

#include "fixture.hpp"
#include "throng/tasks/future.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

namespace throng::state {
namespace {

using Agents = StoreTest;

TEST_F(Agents, KeepTheOrderOfEachSenderAlsoThroughTheIoLane) {
    constexpr int sends = 3000;
    const Agent<std::array<int, many_threads>> last(store, {});
    on_threads([&](unsigned thread) {
        for (int i = 1; i <= sends; ++i) {
            const auto count = [thread, i](std::array<int, many_threads>& seen) {
                EXPECT_EQ(std::exchange(seen.at(thread), i), i - 1);
            };
            last.send({.blocking = i % 500 == 0}, count).value();
            if (i % 1000 != 0) continue;
            last.await(patiently).value();
            EXPECT_EQ(last.get().at(thread), i);
        }
    });
}

TEST_F(Agents, ActValidatePublishWatchAndOnlyThenSend) {
    std::string order;
    const Agent<int> agent(store, 0);
    const Agent<int> other(store, 0);
    agent
        .set_validator([&](int value) {
            if (value == 1) order += "validate(" + std::to_string(agent.get()) + ") ";
            return true;
        })
        .value();
    const WatchId watch = agent.watch([&](int before, int after) {
        order += "watch(" + std::to_string(before) + std::to_string(after) +
                 std::to_string(agent.get()) + ") ";
    });
    agent
        .send([&](int& value) {
            other.send([&](int&) { order += "send"; }).value();
            std::this_thread::yield();
            order += "act ";
            value = 1;
        })
        .value();
    store.step();
    EXPECT_EQ(order, "act validate(0) watch(011) send");
    EXPECT_TRUE(agent.unwatch(watch));
    EXPECT_FALSE(agent.unwatch(watch));
    EXPECT_TRUE(
        fails_with(agent.set_validator([](int value) { return value == 0; }), "current value"));
}

TEST_F(Agents, EachWayToFailKeepsTheValueAndDropsTheSends) {
    const Agent<int> agent(store, 0);
    const Agent<int> other(store, 0);
    std::string errors;
    agent.set_validator([](int value) { return value >= 0; }).value();
    agent.on_error(ErrorMode::go_on, [&](const Error& error) { errors += error.message + ";"; });
    for (int way = 0; way < 3; ++way) {
        agent
            .send([&, way](int& value) -> Result<> {
                value = way == 2 ? -1 : 9;
                other.send(increment).value();
                if (way == 0) throw std::runtime_error("thrown");
                return way == 1 ? refuse(value) : Result<>();
            })
            .value();
    }
    agent.send(increment).value();
    store.step();
    EXPECT_EQ(errors, "thrown;boom;the validator refuses the value;");
    EXPECT_EQ(std::pair(agent.get(), other.get()), std::pair(1, 0));
    EXPECT_FALSE(agent.error());
}

TEST_F(Agents, AFailedOneRefusesSendsAndRestartsWithOrWithoutItsQueue) {
    for (const Backlog backlog : {Backlog::keep, Backlog::clear}) {
        const Agent<int> agent(store, 0);
        agent.set_validator([](int value) { return value >= 0; }).value();
        EXPECT_TRUE(fails_with(agent.restart(5), "has not failed"));
        Gate gate;
        agent
            .send({.blocking = true},
                  [&](int& value) {
                      gate.pass();
                      return refuse(value);
                  })
            .value();
        agent.send(increment).value();
        std::thread waiter(
            [&] { EXPECT_EQ(agent.await(patiently).error().code, ErrorCode::failed); });
        gate.open();
        waiter.join();
        EXPECT_EQ(agent.error().value_or(Error{}).message, "boom");
        EXPECT_TRUE(fails_with(agent.send(increment), "needs a restart: boom"));
        EXPECT_TRUE(fails_with(transact(agent, [](int&) {}), "needs a restart"));
        EXPECT_TRUE(fails_with(agent.restart(-1), "validator"));
        agent.restart(10, backlog).value();
        agent.await(patiently).value();
        EXPECT_EQ(agent.get(), backlog == Backlog::keep ? 11 : 10);
    }
}

TEST_F(Agents, NoWaiterHangsWhileAHandlerKeepsClearingTheQueue) {
    const Agent<int> agent(store, 0);
    agent.on_error(ErrorMode::fail,
                   [&](const Error&) { agent.restart(0, Backlog::clear).value(); });
    on_threads([&](unsigned) {
        for (int i = 0; i < 300; ++i) {
            static_cast<void>(i % 3 == 0 ? agent.send(refuse) : agent.send(increment));
            const Result<> waited = agent.await(patiently);
            EXPECT_TRUE(waited || waited.error().code == ErrorCode::failed);
        }
    });
    store.step();
}

TEST_F(Agents, AWaitTimesOutAndIsRefusedInsideAnAction) {
    const Agent<int> agent(store, 0);
    Gate gate;
    agent
        .send([&](int&) {
            EXPECT_TRUE(fails_with(agent.await(patiently), "inside an action"));
            EXPECT_TRUE(fails_with(transact(agent, [](int&) {}), "inside an action"));
            gate.pass();
        })
        .value();
    EXPECT_EQ(agent.await(std::chrono::milliseconds(2)).error().code, ErrorCode::timeout);
    EXPECT_EQ(agent.get(), 0);
    gate.open();
    EXPECT_TRUE(succeeds(agent.await(patiently)));
}

TEST_F(Agents, ATransactionGoesAheadOfTheQueueAndOfSlowWork) {
    const Agent<std::string> log(store, "");
    Gate gate;
    const auto load = [&] {
        gate.pass();
        return 'l';
    };
    log.send_after(load, [](std::string& text, char loaded) { text += loaded; }).value();
    log.send([](std::string& text) { text += 'q'; }).value();
    gate.await_arrivals();
    transact(log, [](std::string& text) { text += 't'; }).value();
    gate.open();
    log.await(patiently).value();
    EXPECT_EQ(log.get(), "tlq");
}

TEST_F(Agents, AnActionMayWaitForTasksWhileTransactionsRun) {
    const std::array agents{Agent<int>(store, 0), Agent<int>(store, 0)};
    for (int i = 0; i < 300; ++i) {
        for (const Agent<int>& agent : agents) {
            agent
                .send([&](int& value) {
                    parallel_for(scheduler, 8, 1, [](Batch) { std::this_thread::yield(); });
                    ++value;
                })
                .value();
        }
        transact(agents[0], agents[1], [](int& a, int& b) { std::swap(a, b); }).value();
    }
    store.step();
    EXPECT_EQ(agents[0].get() + agents[1].get(), 600);
}

TEST_F(Agents, AFailedActionDropsNoSendOfItsTasksOrOfADestructor) {
    const Agent<int> agent(store, 0);
    const Agent<int> told(store, 0);
    const Atom<std::shared_ptr<void>> atom(store,
                                           {nullptr, [&](void*) { told.send(increment).value(); }});
    agent.on_error(ErrorMode::go_on, [&](const Error&) {
        EXPECT_TRUE(fails_with(agent.await(patiently), "inside an action"));
    });
    agent
        .send([&](int& value) {
            TaskGroup children(scheduler);
            for (int i = 0; i < 20; ++i) children.run([&] { told.send(increment).value(); });
            children.wait();
            atom.set(nullptr).value();
            return refuse(value);
        })
        .value();
    store.step();
    store.step();  // The first may have ended by freeing the value.
    EXPECT_EQ(told.get(), 21);
}

TEST_F(Agents, WhatWatchesSendKeepsTheOrderOfTheirCommits) {
    const Ref<int> counter(store, 0);
    const Agent<int> mirror(store, 0);
    counter.watch([&](int before, int after) {
        mirror.send([=](int& seen) { EXPECT_EQ(std::exchange(seen, after), before); }).value();
    });
    on_threads([&](unsigned) {
        for (int i = 0; i < 2000; ++i) transact(counter, [](int& value) { ++value; }).value();
    });
    store.step();
    EXPECT_EQ(mirror.get(), 12'000);
}

TEST_F(Agents, NoValueOutlastsItsRoundOfASoak) {
    using Token = std::shared_ptr<int>;
    const Token token = std::make_shared<int>();
    const auto round = [&] {
        std::vector<Agent<Token>> agents(50);
        for (auto& agent : agents) agent = Agent<Token>(store, token);
        on_threads([&](unsigned thread) {
            Random random(thread);
            for (int i = 0; i < 500; ++i) {
                any_of(random, agents).send([&](Token& own) { own = token; }).value();
                transact(any_of(random, agents), any_of(random, agents), [](Token& a, Token& b) {
                    a.swap(b);
                }).value();
                Instant now(store);
                EXPECT_EQ(now(any_of(random, agents)), token);
            }
        });
        store.step();
    };
    for (int i = 0; i < 30; ++i) {
        round();
        store.collect();
        ASSERT_EQ(token.use_count(), 1) << "values are left after round " << i;
        // A round makes 9,000 values. What stays is spare blocks, of which there is a limit.
        ASSERT_LT(counted.memory.bytes_in_use(), 2'000'000U) << "after round " << i;
    }
}

TEST_F(Agents, IdleOnesTakeFewBytesAndOneThatIsDroppedFinishesItsQueue) {
    std::atomic<int> ran = 0;
    std::vector<Agent<int>> agents(20'000);
    for (Agent<int>& agent : agents) agent = Agent<int>(store, 0);
    EXPECT_LT(counted.memory.bytes_in_use() / agents.size(), 180U);
    for (const Agent<int>& agent : agents) agent.send([&](int&) { ++ran; }).value();
    agents.clear();
    store.step();
    EXPECT_EQ(ran, 20'000);
}

TEST(AgentsOnFewThreads, ABusyOneStarvesNoOtherAndAWaitNeedsNoFreeThread) {
    for (const unsigned threads : {1U, 2U}) {
        Scheduler scheduler({.threads = threads});
        Store store({.scheduler = &scheduler});
        std::atomic<bool> stop = false;
        const Agent<int> busy(store, 0);
        const Agent<int> quiet(store, 0);
        const std::function<void(int&)> again = [&](int&) {
            if (!stop) busy.send(again).value();
        };
        busy.send(again).value();
        quiet.send([&](int&) { stop = true; }).value();
        store.step();

        const auto from_a_task = [&] {
            quiet.send(increment).value();
            return quiet.await(patiently);
        };
        EXPECT_TRUE(succeeds(from_a_task()));
        EXPECT_TRUE(succeeds(spawn(scheduler, from_a_task).get()));
        EXPECT_EQ(quiet.get(), 2);
    }
}

}  // namespace
}  // namespace throng::state
