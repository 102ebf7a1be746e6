#include "throng/tasks/frame_graph.hpp"

#include <stdexcept>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng {
namespace {

void nothing() {}

/// Stirs what it reads into what it writes, so that any change of order changes the result.
struct System {
    std::vector<std::size_t> reads;
    std::vector<std::size_t> writes;

    void run(std::span<std::uint64_t> data, std::uint64_t salt) const {
        for (const std::size_t i : reads) salt = salt * 31 + data[i];
        for (const std::size_t i : writes) data[i] = data[i] * 1'000'003 + salt;
    }
};

/// Not a Scheduler, so the graph runs in waves.
struct Host final : Executor {
    [[nodiscard]] unsigned concurrency() const override { return threads.concurrency(); }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        threads.run(lanes, work);
    }
    Scheduler threads{{.threads = 3}};
};

TEST(FrameGraph, GivesTheResultOfRunningItsNodesOneByOne) {
    constexpr std::array<std::string_view, 8> names{"a", "b", "c", "d", "e", "f", "g", "h"};
    Random random(1);
    Scheduler one({.threads = 1});
    Scheduler many({.threads = 5});
    Host host;
    SerialExecutor serial;
    for (int round = 0; round < 40; ++round) {
        std::array<std::uint64_t, names.size()> data{};
        std::array<std::uint64_t, names.size()> expected{};
        std::vector<System> systems(random.below(40));
        FrameGraph graph;
        for (std::size_t i = 0; i < systems.size(); ++i) {
            NodeOptions options{.priority = static_cast<Priority>(random.below(3))};
            for (int n = pick(random, 0, 3); n > 0; --n) {
                options.reads.push_back(names[systems[i].reads.emplace_back(random.below(8))]);
            }
            for (int n = pick(random, 0, 2); n > 0; --n) {
                options.writes.push_back(names[systems[i].writes.emplace_back(random.below(8))]);
            }
            graph.add(options, [&, i] { systems[i].run(data, i); });
        }
        for (Executor* executor :
             std::array<Executor*, 6>{&many, &one, &host, &serial, &many, &many}) {
            for (std::size_t i = 0; i < systems.size(); ++i) systems[i].run(expected, i);
            ASSERT_EQ(graph.run(*executor)->ran, systems.size());
            ASSERT_EQ(data, expected);
        }
    }
}

TEST(FrameGraph, ReadersRunAtTheSameTime) {
    Scheduler scheduler({.threads = 3});
    std::atomic<int> reading{0};
    FrameGraph graph;
    graph.add({.writes = {"map"}}, [&] { reading = 0; });
    for (int i = 0; i < 3; ++i) {
        graph.add({.reads = {"map"}}, [&] {
            ++reading;
            spin_until([&] { return reading == 3; });
        });
    }
    for (int frame = 0; frame < 50; ++frame) ASSERT_TRUE(succeeds(graph.run(scheduler)));
}

TEST(FrameGraph, FollowsEdgesAndPlacesAlsoAfterAChange) {
    Scheduler scheduler({.threads = 3});
    const std::thread::id main = std::this_thread::get_id();
    std::string log;
    const auto note = [&](char name) {
        return [&, name] {
            parallel_for(scheduler, 4, 1, [](Batch) {});
            log += name;
        };
    };
    FrameGraph graph;
    const NodeId present = graph.add({.on = scheduler.main_thread()}, [&] {
        log += std::this_thread::get_id() == main ? 'p' : '?';
    });
    const NodeId load = graph.add({.on = scheduler.io_lane()}, note('l'));
    graph.order(graph.add({.after = {load}}, note('u')), present);
    ASSERT_TRUE(succeeds(graph.run(scheduler)));
    graph.add({.after = {present}}, note('z'));
    ASSERT_TRUE(succeeds(graph.run(scheduler)));
    EXPECT_EQ(log, "luplupz");

    scheduler.shut_down();
    EXPECT_TRUE(fails_with(graph.run(scheduler), "'node 2' cannot run"));
}

TEST(FrameGraph, ACycleIsAnErrorThatNamesItsNodesAndNoOthers) {
    SerialExecutor executor;
    int ran = 0;
    FrameGraph graph;
    const NodeId input = graph.add({.name = "input"}, [&] { ++ran; });
    const NodeId move = graph.add({.name = "move", .writes = {"at"}, .after = {input}}, nothing);
    const NodeId hit = graph.add({.name = "hit", .reads = {"at"}}, nothing);
    const NodeId score = graph.add({.name = "score", .after = {hit}}, nothing);
    graph.add({.name = "draw", .after = {score}}, nothing);
    graph.order(score, move);
    EXPECT_EQ(graph.check().error().message,
              "the graph has a cycle: 'move' runs before 'hit' (both use 'at'), which runs before "
              "'score' (by an edge), which runs before 'move' (by an edge)");
    EXPECT_TRUE(fails_with(graph.run(executor), "has a cycle"));
    EXPECT_EQ(ran, 0);

    FrameGraph knot;
    const NodeId only = knot.add({.name = "only"}, nothing);
    knot.order(only, only);
    EXPECT_TRUE(fails_with(knot.check(), "'only' runs before 'only'"));
}

TEST(FrameGraph, UnknownNodesAreErrors) {
    const auto check = [](const NodeOptions& options) {
        FrameGraph graph;
        graph.add({.name = "child", .inside = graph.add({.name = "parent"}, nothing)}, nothing);
        graph.add(options, nothing);
        return graph.check();
    };
    EXPECT_TRUE(fails_with(check({.name = "x", .after = {NodeId{9}}}), "'x' is ordered against"));
    EXPECT_TRUE(fails_with(check({.name = "x", .after = {NodeId{}}}), "'x' is ordered against"));
    EXPECT_TRUE(fails_with(check({.name = "x", .inside = NodeId{3}}), "'x' is inside a node"));
    EXPECT_TRUE(fails_with(check({.name = "x", .inside = NodeId{2}}), "child work itself"));
}

TEST(FrameGraph, AFailureCancelsItsSuccessorsOnlyAndOnlyInThatRun) {
    Scheduler scheduler({.threads = 3});
    SerialExecutor serial;
    for (Executor* executor : std::array<Executor*, 2>{&scheduler, &serial}) {
        int trouble = 0;
        std::array<int, 3> runs{};
        FrameGraph graph;
        const NodeId other = graph.add({}, [&] { ++runs[0]; });
        const NodeId load = graph.add({.name = "load"}, [&]() -> Result<> {
            if (trouble == 1) throw std::runtime_error("thrown");
            if (trouble == 2) return Error{ErrorCode::io, "no disk"};
            return {};
        });
        const NodeId next = graph.add({.after = {load, other}}, [&] { ++runs[1]; });
        graph.add({.after = {next}}, [&] { ++runs[2]; });
        trouble = 1;
        EXPECT_THROW((void)graph.run(*executor), std::runtime_error);
        trouble = 2;
        EXPECT_TRUE(fails_with(graph.run(*executor), "'load' failed: no disk"));
        EXPECT_EQ(runs, (std::array{2, 0, 0}));
        trouble = 0;
        EXPECT_TRUE(succeeds(graph.run(*executor)));
        EXPECT_EQ(runs, (std::array{3, 1, 1}));
    }
}

TEST(FrameGraph, ChildWorkRunsInsideItsParentAndOptionalWorkIsShed) {
    Scheduler scheduler({.threads = 3});
    std::string log;
    std::thread::id parent_ran_on;
    FrameGraph graph;
    const NodeId move = graph.add({.name = "move"}, [&] {
        parent_ran_on = std::this_thread::get_id();
        log += 'm';
    });
    const NodeId dust = graph.add({.reads = {"pose"}, .optional = true}, [&] { log += 'd'; });
    graph.add({.writes = {"pose"}, .inside = move, .optional = true},
              [&] { log += std::this_thread::get_id() == parent_ran_on ? 'b' : '?'; });
    graph.add({.inside = dust}, [&] { log += 's'; });
    graph.add({.after = {dust}}, [&] { log += '|'; });
    EXPECT_EQ(graph.run(scheduler)->ran, 5U);
    const GraphReport shed = *graph.run(scheduler, {.shed_optional = true});
    EXPECT_EQ(log, "mbds|m|");
    EXPECT_EQ(shed.ran, 2U);
    EXPECT_EQ(shed.shed, 3U);
}

TEST(FrameGraph, NamesStayTextInGraphviz) {
    FrameGraph graph;
    graph.add({.name = R"(é "a" \N &lt;)"}, nothing);
    EXPECT_NE(graph.to_graphviz().find(R"([label="é \"a\" \\N &amp;lt;"])"), std::string::npos);
}

TEST(FrameGraph, ExportsToGraphviz) {
    FrameGraph graph;
    const NodeId move = graph.add({.name = "say \"go\"", .writes = {"at"}}, nothing);
    graph.add({.name = "blend", .inside = move, .optional = true}, nothing);
    graph.add({.after = {graph.add({.name = "hit", .reads = {"at"}}, nothing)}}, nothing);
    EXPECT_EQ(graph.to_graphviz(), R"(digraph frame {
    rankdir=LR;
    node [shape=box];
    n1 [label="say \"go\""];
    n2 [label="blend", style=dashed];
    n1 -> n2 [label="inside", style=dotted, arrowhead=none];
    n3 [label="hit"];
    n4 [label="node 4"];
    n1 -> n3 [label="at"];
    n3 -> n4;
}
)");
}

TEST(FrameGraph, RunsWithoutAllocatingAndALongChainNeedsNoStack) {
    CountingResource memory;
    Scheduler scheduler({.threads = 2, .memory = &memory});
    int ran = 0;
    FrameGraph graph(&memory);
    for (int i = 0; i < 30'000; ++i) graph.add({.writes = {"count"}}, [&] { ++ran; });
    ASSERT_TRUE(succeeds(graph.check()));
    const std::size_t warm = memory.allocations();
    for (int frame = 0; frame < 3; ++frame) ASSERT_TRUE(succeeds(graph.run(scheduler)));
    EXPECT_EQ(memory.allocations(), warm);
    EXPECT_EQ(ran, 90'000);
}

}  // namespace
}  // namespace throng
