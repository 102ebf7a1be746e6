// On one thread and a clock that only the tasks move, work and critical path are exact.
#include "throng/tasks/trace.hpp"

#include <algorithm>
#include <sstream>

#include "support/checks.hpp"
#include "support/threads.hpp"
#include "throng/tasks/coroutine.hpp"
#include "throng/tasks/frame_graph.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng {
namespace {

using namespace std::chrono_literals;

std::atomic<Time> clock_time;

void work(Duration time) {
    clock_time = clock_time.load() + time;
}

auto worker(Duration time) {
    return [time] { work(time); };
}

class Trace : public testing::Test {
protected:
    using Totals = std::pair<std::int64_t, std::int64_t>;

    /// The frame's work and critical path, in microseconds.
    Totals end_frame() {
        frame = tracer.end_frame();
        return {frame.work / 1us, frame.critical_path / 1us};
    }

    [[nodiscard]] std::string spans() const {
        std::string text;
        for (const TraceSpan& span : frame.spans) {
            text +=
                std::string(span.name) + ':' + std::to_string((span.end - span.begin) / 1us) + ' ';
        }
        return text;
    }

    Tracer tracer{{.max_spans = 50, .clock = [] { return clock_time.load(); }}};
    Scheduler scheduler{{.threads = 1, .tracer = &tracer}};
    FrameTrace frame;
};

TEST_F(Trace, AGroupTakesAsLongAsItsSlowestBranch) {
    for (int repeat = 0; repeat < 2; ++repeat) {
        work(1000us);  // In no task or scope.
        {
            const TraceScope scope(&tracer, "update");
            work(5us);
            TaskGroup group(scheduler, {.name = "part"});
            group.run(worker(30us));
            work(1us);
            group.run(worker(20us));
            group.wait();
            work(2us);
        }
        EXPECT_EQ(end_frame(), Totals(58, 37));
        EXPECT_EQ(spans(), "part:20 part:30 update:58 ");
        EXPECT_EQ(frame.number, repeat);
        EXPECT_EQ(frame.end - frame.begin, 1058us);
    }
    EXPECT_EQ(end_frame(), Totals(0, 0));
}

TEST_F(Trace, FollowsContinuationsAndCoroutines) {
    start(scheduler, [&]() -> Coroutine<> {
        work(1us);
        std::vector<Future<>> parts;
        parts.push_back(spawn(scheduler, worker(10us)).then(worker(10us)));
        parts.push_back(spawn(scheduler, worker(15us)));
        Future<> all = when_all(scheduler, std::move(parts));
        (void)co_await all;
        work(2us);
        co_await yield();
        work(4us);
    }).wait();
    EXPECT_EQ(end_frame(), Totals(42, 27));
}

TEST_F(Trace, ALoopCountsAsItsLongestBatchOnAnyExecutor) {
    struct TracedHost final : Executor {
        using Executor::Executor;
        [[nodiscard]] unsigned concurrency() const override { return 2; }
        void run(unsigned lanes, FunctionRef<void(unsigned)> lane) override {
            while (lanes > 0) lane(--lanes);
        }
    } host(&tracer);
    for (int i = 0; i < 2; ++i) {
        parallel_for(host, 3, 1, [](Batch batch) { work(10us * (batch.begin + 1)); }, "move");
    }
    EXPECT_EQ(end_frame(), Totals(120, 60));
    EXPECT_EQ(frame.spans.size(), 6U);
}

TEST_F(Trace, AGraphNamesItsCriticalPath) {
    FrameGraph graph;
    const NodeId input = graph.add({.name = "input"}, worker(1us));
    const NodeId ai = graph.add({.name = "ai", .after = {input}}, worker(40us));
    const NodeId move = graph.add({.name = "move", .after = {input}}, worker(15us));
    const NodeId hit = graph.add({.name = "hit", .after = {move}}, worker(15us));
    graph.add({.name = "draw", .after = {ai, hit}}, worker(2us));
    graph.add({.name = "sound"}, worker(35us));
    EXPECT_TRUE(graph.critical_path().empty());
    for (int repeat = 0; repeat < 2; ++repeat) {
        ASSERT_TRUE(succeeds(graph.run(scheduler)));
        EXPECT_EQ(end_frame(), Totals(108, 43));
        EXPECT_EQ(frame.spans.size(), 6U);
        EXPECT_EQ(graph.critical_path(), (std::vector<std::string>{"input", "ai", "draw"}));
    }
}

TEST_F(Trace, BlockingWorkIsShownOnItsThreadButIsNoPartOfTheFrame) {
    spawn(scheduler, {.name = "read", .on = scheduler.io_lane()}, worker(500us)).wait();
    EXPECT_EQ(end_frame(), Totals(0, 0));
    EXPECT_EQ(spans(), "read:500 ");
    EXPECT_EQ(frame.threads[0], "main");
    EXPECT_EQ(frame.threads[frame.spans[0].thread], "io 1");
}

TEST_F(Trace, AScopeThatSpansFramesGivesEachItsShare) {
    {
        const TraceScope scope(&tracer, "long");
        work(7us);
        EXPECT_EQ(end_frame(), Totals(7, 7));
        work(3us);
    }
    EXPECT_EQ(end_frame(), Totals(3, 3));
    EXPECT_EQ(spans(), "long:10 ");
}

TEST_F(Trace, CountsTheSpansThatItCannotKeep) {
    TaskGroup group(scheduler);
    for (int i = 0; i < 80; ++i) group.run(worker(1us));
    group.wait();
    EXPECT_EQ(end_frame(), Totals(80, 1));
    EXPECT_EQ(frame.spans.size(), 50U);
    EXPECT_EQ(frame.dropped, 30U);
}

TEST_F(Trace, IsWrittenAsEscapedJson) {
    std::ostringstream out;
    out << std::hex;
    {
        TraceWriter writer(out);
        work(12us);
        spawn(scheduler, {.name = "say \"a\\b\"\n"}, worker(10'050ns)).wait();
        writer.write(tracer.end_frame());
    }
    for (const char* part :
         {R"({"ph":"X","pid":1,"tid":1,"name":"say \"a\\b\"\u000a","ts":12.000,"dur":10.050})",
          R"("tid":1,"name":"thread_name","args":{"name":"main"}})",
          R"("args":{"work_us":10.050,"critical_path_us":10.050}})"}) {
        EXPECT_NE(out.str().find(part), std::string::npos) << part << '\n' << out.str();
    }
    EXPECT_TRUE(out.str().ends_with("}\n]\n"));
}

TEST(Tracer, LosesNoSpanWhileFramesEndOnAnotherThread) {
    Tracer tracer;
    Scheduler scheduler({.threads = 4, .tracer = &tracer});
    std::size_t spans = 0;
    const auto collect = [&] {
        const FrameTrace frame = tracer.end_frame();
        EXPECT_LE(frame.critical_path, frame.work);
        spans += std::ranges::count(frame.spans, "leaf", &TraceSpan::name);
    };
    {
        const std::jthread collector([&](const std::stop_token& stop) {
            while (!stop.stop_requested()) collect();
        });
        parallel_for(scheduler, 100, 1, [&](Batch batch) {
            TaskGroup group(scheduler, {.name = "leaf"});
            for (std::size_t i = 50 * batch.begin; i < 50 * batch.end; ++i) group.run([] {});
        });
    }
    collect();
    EXPECT_EQ(spans, 5000U);
}

}  // namespace
}  // namespace throng
