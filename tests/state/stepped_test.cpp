#include "fixture.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::state {
namespace {

using throng::detail::hash_of;

/// Actions that depend on their order, read other agents, send on, and sometimes fail.
std::uint64_t gossip(unsigned threads) {
    Scheduler scheduler({.threads = threads});
    Store store({.scheduler = &scheduler, .stepped = true});
    std::vector<Agent<std::uint64_t>> agents(40);
    const auto agent_for = [&](std::uint64_t key) -> auto& {
        return agents[hash_of(key) % agents.size()];
    };
    const auto mix = [](std::uint64_t key) {
        return [key](std::uint64_t v) { return hash_of(v, key); };
    };
    for (std::uint64_t i = 0; i < agents.size(); ++i) {
        agents[i] = Agent<std::uint64_t>(store, i);
        agents[i].on_error(ErrorMode::go_on, [&, i](const Error&) {
            agent_for(i).send(mix(agent_for(i + 1).get())).value();
        });
    }
    const auto talk = [&](std::uint64_t& value) -> Result<> {
        value = hash_of(value, agent_for(value).get());
        agent_for(value + 1).send(mix(value)).value();
        return value % 7 != 0 ? Result<>() : Error{};
    };
    for (std::uint64_t tick = 0; tick < 30; ++tick) {
        parallel_for(scheduler, 200, 1, [&](Batch batch) {
            for (std::uint64_t sender = batch.begin; sender < batch.end; ++sender) {
                agent_for(sender + tick).send({.from = sender}, mix(sender)).value();
                agent_for(sender * tick)
                    .send({.blocking = sender == 5, .from = sender}, talk)
                    .value();
            }
        });
        store.step();
    }
    std::uint64_t hash = 0;
    for (const Agent<std::uint64_t>& agent : agents) hash = hash_of(hash, agent.get());
    return hash;
}

TEST(Stepped, GivesTheSameValuesAtAnyThreadCount) {
    const std::uint64_t serial = gossip(1);
    for (const unsigned threads : {2U, many_threads}) EXPECT_EQ(gossip(threads), serial);
}

TEST(Stepped, SendsWaitForTheStepAndRepliesForTheNext) {
    Scheduler scheduler({.threads = 2});
    Store store({.scheduler = &scheduler, .stepped = true});
    const Agent<std::string> log(store, "");
    const auto add = [](char letter) { return [letter](std::string& text) { text += letter; }; };
    log.send({.from = 2}, add('c')).value();
    log.send({.from = 1},
             [&](std::string& text) {
                 text += 'a';
                 log.send(add('r')).value();
             })
        .value();
    log.send({.from = 1}, add('b')).value();
    EXPECT_TRUE(fails_with(log.await(patiently), "stepped"));
    EXPECT_EQ(log.get(), "");
    store.step();
    EXPECT_EQ(log.get(), "abc");

    log.send([](std::string&) -> Result<> { return Error{}; }).value();
    log.send(add('k')).value();
    store.step();
    EXPECT_EQ(log.get(), "abcr");
    log.restart("new ").value();
    log.send(add('n')).value();
    store.step();
    EXPECT_EQ(log.get(), "new kn");
    log.send(add('x')).value();  // It is dropped with the store.
}

}  // namespace
}  // namespace throng::state
