// Mailboxes, the tasks for input and output, and batches.
#include <numeric>
#include <stdexcept>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"
#include "throng/tasks/batcher.hpp"
#include "throng/tasks/io_tasks.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng {
namespace {

using namespace std::chrono_literals;

TEST(Mailbox, OrdersByPriorityAndKeepsWhatItRefuses) {
    Scheduler scheduler(stepped);
    const Mailbox<std::unique_ptr<int>> mailbox(scheduler, {.capacity = 4});
    mailbox.send(std::make_unique<int>(4), Priority::low);
    mailbox.send(std::make_unique<int>(2));
    mailbox.send(std::make_unique<int>(3));
    EXPECT_EQ(mailbox.send(std::make_unique<int>(1), Priority::high), Delivery::sent);
    auto extra = std::make_unique<int>(5);
    // NOLINTBEGIN(bugprone-use-after-move): that it is not moved from is the point.
    EXPECT_EQ(mailbox.send(std::move(extra)), Delivery::full);
    mailbox.close();
    EXPECT_EQ(mailbox.send(std::move(extra)), Delivery::closed);
    EXPECT_NE(extra, nullptr);
    // NOLINTEND(bugprone-use-after-move)
    std::vector<int> received;
    while (const auto message = mailbox.try_receive()) received.push_back(**message);
    EXPECT_EQ(received, (std::vector{1, 2, 3, 4}));
}

TEST(Mailbox, IsServedOneMessageAtATimeInEachSendersOrder) {
    for (const Length length : {Length::tiny, Length::brief, Length::lengthy}) {
        Scheduler scheduler({.threads = 4, .spin_microseconds = 0});
        const Mailbox<std::pair<unsigned, int>> mailbox(scheduler);
        std::array<int, 4> next{};
        Routine<> server =
            serve(mailbox, {.length = length}, [&](std::pair<unsigned, int> message) {
                EXPECT_EQ(next.at(message.first)++, message.second);
            });
        scheduler.run(4, [&](unsigned lane) {
            for (int i = 0; i < 3000; ++i) mailbox.send({lane, i});
        });
        mailbox.close();
        EXPECT_TRUE(succeeds(server.get()));
        EXPECT_EQ(next, (std::array{3000, 3000, 3000, 3000}));
    }
}

TEST(Mailbox, SeveralReceiversShareTheMessages) {
    Scheduler scheduler({.threads = 3});
    const Mailbox<int> mailbox(scheduler);
    std::atomic<int> sum{0};
    std::vector<Future<>> servers(5);
    for (Future<>& server : servers) {
        server = serve(mailbox, [&](int n) -> Coroutine<> {
            co_await yield();
            sum += n;
        });
    }
    for (int i = 1; i <= 2000; ++i) mailbox.send(i);
    mailbox.close();
    EXPECT_TRUE(succeeds(when_all(scheduler, std::move(servers)).get()));
    EXPECT_EQ(sum, 2001 * 1000);
}

TEST(Mailbox, AFullOneDoesNotStarveAnother) {
    Scheduler scheduler(stepped);
    const Mailbox<int> busy(scheduler);
    const Mailbox<int> quiet(scheduler);
    int handled = 0;
    int handled_before_quiet = 0;
    for (int i = 0; i < 1000; ++i) busy.send(i);
    quiet.send(0);
    serve(busy, [&](int) { ++handled; });
    serve(quiet, [&](int) { handled_before_quiet = handled; });
    scheduler.end_frame();
    EXPECT_EQ(handled, 1000);
    EXPECT_LE(handled_before_quiet, 64);
    EXPECT_GT(handled_before_quiet, 0);
}

TEST(Mailbox, LosesNothingWhenItsServerStopsOrThrows) {
    Scheduler scheduler(stepped);
    const Mailbox<int> mailbox(scheduler);
    const auto reject = [](int) { throw std::runtime_error("bad message"); };
    Routine<> stopped = serve(mailbox, reject);
    scheduler.end_frame();
    mailbox.send(1);  // Wakes it.
    mailbox.send(2);
    stopped.stop();
    EXPECT_TRUE(fails_with(stopped.get(), "cancelled"));
    EXPECT_THROW((void)serve(mailbox, reject).get(), std::runtime_error);
    EXPECT_EQ(mailbox.try_receive(), 2);
}

TEST(EventTask, GetsEachEventWithTheTimeAtWhichItHappened) {
    Scheduler scheduler(stepped);
    std::vector<std::pair<char, Duration>> seen;
    {
        const EventTask<char> keys(scheduler, {}, [&](char key, Time time) {
            if (key == '!') throw std::runtime_error("no such key");
            seen.emplace_back(key, time - Time{});
        });
        scheduler.advance_time(5ms);
        keys.post('a');
        keys.post('!');
        keys.post('b', Time{} + 2ms);
        scheduler.advance_time(1s);
        EXPECT_THROW(scheduler.end_frame(), std::runtime_error);
        EXPECT_TRUE(keys.post('c'));
    }
    EXPECT_EQ(seen, (decltype(seen){{'a', 5ms}, {'b', 2ms}, {'c', 1005ms}}));
}

TEST(EventTask, RefusesEventsAfterShutdown) {
    Scheduler scheduler({.threads = 2});
    const EventTask<int> task(scheduler, {}, [](int, Time) {});
    scheduler.shut_down();
    EXPECT_FALSE(task.post(1));
}

TEST(RequestTask, MergesRequestsButMissesNoneThatComesDuringARun) {
    Scheduler scheduler({.threads = 2});
    Gate gate;
    int runs = 0;
    {
        const RequestTask task(scheduler, {}, [&] {
            ++runs;
            gate.pass();
        });
        task.request();
        gate.await_arrivals();
        for (int i = 0; i < 5; ++i) task.request();
        gate.open();
    }
    EXPECT_EQ(runs, 2);
}

/// Each beat as "due+lateness" in milliseconds, with "-n" for missed ones and "!" if requested.
struct BeatLog {
    void operator()(Beat beat) const {
        *text += std::to_string((beat.due - Time{}) / 1ms) + '+' +
                 std::to_string(beat.lateness / 1ms) +
                 (beat.missed != 0 ? '-' + std::to_string(beat.missed) : "") +
                 (beat.is_requested ? "! " : " ");
    }
    std::string* text;
};

void pass(Scheduler& scheduler, std::initializer_list<Duration> steps) {
    for (const Duration step : steps) {
        scheduler.advance_time(step);
        scheduler.end_frame();
    }
}

TEST(PeriodicTask, DoesNotDriftAndReportsItsJitter) {
    Scheduler scheduler(stepped);
    std::string log;
    const PeriodicTask task(scheduler, {.period = 10ms}, BeatLog{&log});
    pass(scheduler, {9ms, 2ms, 12ms, 8ms, 12ms});
    EXPECT_EQ(log, "10+1 20+3 30+1 40+3 ");
    const PeriodicReport report = task.report();
    EXPECT_EQ(report.runs, 4U);
    EXPECT_EQ(report.missed, 0U);
    EXPECT_EQ(report.mean_lateness, 2ms);
    EXPECT_EQ(report.worst_lateness, 3ms);
    EXPECT_EQ(report.jitter, 1ms);
}

TEST(PeriodicTask, SkipsOrCatchesUpAsItIsTold) {
    Scheduler scheduler(stepped);
    std::string skipping;
    std::string catching;
    const PeriodicTask skipper(scheduler, {.period = 10ms}, BeatLog{&skipping});
    const PeriodicTask catcher(scheduler, {.period = 10ms, .max_catch_up = 2}, BeatLog{&catching});
    pass(scheduler, {55ms, 5ms});
    EXPECT_EQ(skipping, "50+5-4 60+0 ");
    EXPECT_EQ(catching, "30+25-2 40+15 50+5 60+0 ");
    EXPECT_EQ(skipper.report().missed, 4U);
}

TEST(PeriodicTask, ARequestOrAPauseLeavesTheBeatWhereItWas) {
    Scheduler scheduler(stepped);
    std::string log;
    const PeriodicTask task(scheduler, {.period = 10ms}, BeatLog{&log});
    pass(scheduler, {3ms});
    task.request();
    pass(scheduler, {1ms, 6ms});
    task.pause();
    pass(scheduler, {10ms, 10ms});
    task.resume();
    pass(scheduler, {2ms});
    EXPECT_EQ(log, "3+1! 10+0 30+2-1 ");
}

/// How often the timers' thread would wake in the next 100 ms.
int count_wake_ups(Scheduler& scheduler) {
    const Time end = scheduler.now() + 100ms;
    detail::Timers& timers = detail::runtime_of(scheduler).timers;
    int wake_ups = 0;
    for (scheduler.end_frame(); timers.next_wake_up() <= end; ++wake_ups) {
        pass(scheduler, {timers.next_wake_up() - scheduler.now()});
    }
    return wake_ups;
}

TEST(PeriodicTask, LikePeriodsShareAWakeUp) {
    Scheduler scheduler(stepped);
    int runs = 0;
    const auto count = [&](Beat) { ++runs; };
    const PeriodicTask first(scheduler, {.period = 10ms}, count);
    scheduler.advance_time(3ms);
    const PeriodicTask started_later(scheduler, {.period = 10ms}, count);
    const PeriodicTask half_as_often(scheduler, {.period = 20ms}, count);
    EXPECT_EQ(count_wake_ups(scheduler), 10);
    EXPECT_EQ(runs, 25);

    const PeriodicTask nearly(scheduler, {.period = 9900us, .slack = 3ms}, count);
    EXPECT_EQ(count_wake_ups(scheduler), 10);
    EXPECT_EQ(nearly.report().runs, 10U);
    EXPECT_LE(nearly.report().worst_lateness, 3ms);
    EXPECT_EQ(first.report().worst_lateness, 0ms);
}

TEST(PeriodicTask, KeepsToItsGridByTheRealClock) {
    Scheduler scheduler({.threads = 2});
    const Place sound = scheduler.add_thread({.name = "sound"}).value();
    for (const TaskOptions& options :
         {TaskOptions{.on = sound}, TaskOptions{.length = Length::tiny}}) {
        std::vector<Beat> beats;
        {
            const PeriodicTask task(scheduler, {.period = 500us, .task = options}, [&](Beat beat) {
                if (!beat.is_requested) beats.push_back(beat);
            });
            spin_until([&] {
                task.request();
                return task.report().runs >= 20;
            });
        }
        for (std::size_t i = 1; i < beats.size(); ++i) {
            EXPECT_EQ(beats[i].due - beats[i - 1].due, 500us * (1 + beats[i].missed));
            EXPECT_GE(beats[i].lateness, 0ns);
        }
    }
}

TEST(PeriodicTask, ATinyOneMayEndAnotherThatIsDueWithIt) {
    Scheduler scheduler(stepped);
    const PeriodicOptions options{.period = 10ms, .task = {.length = Length::tiny}};
    std::optional<PeriodicTask> other;
    const PeriodicTask first(scheduler, options, [&](Beat) { other.reset(); });
    other.emplace(scheduler, options, [](Beat) {});
    scheduler.advance_time(10ms);
    EXPECT_FALSE(other);
    EXPECT_TRUE(first.is_running());
}

TEST(PeriodicTaskDeathTest, NeedsAPeriod) {
    Scheduler scheduler(stepped);
    EXPECT_DEATH(PeriodicTask(scheduler, {}, [](Beat) {}), "period must be positive");
}

TEST(Batcher, AppliesAllThreadsUpdatesOnceAtTheFramesEnd) {
    CountingResource memory;
    Scheduler scheduler({.threads = 4, .memory = &memory});
    std::vector<std::size_t> sums;
    Batcher<std::size_t> batcher(scheduler, {}, [&](std::span<std::size_t> batch) {
        sums.push_back(std::accumulate(batch.begin(), batch.end(), std::size_t{0}));
    });
    parallel_for(scheduler, 10'001, 10, [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) batcher.add(i);
    });
    EXPECT_TRUE(sums.empty());
    scheduler.end_frame();
    scheduler.end_frame();
    EXPECT_EQ(sums, std::vector<std::size_t>{50'005'000});
}

TEST(Batcher, FlushesOnACountACallAndItsEnd) {
    Scheduler scheduler(stepped);
    std::string log;
    {
        Batcher<char> batcher(
            scheduler, {.flush_at_frame_end = false, .flush_at_count = 3},
            [&](std::span<char> batch) { log.append(batch.begin(), batch.end()) += '|'; });
        for (const char update : {'a', 'b', 'c', 'd'}) batcher.add(update);
        scheduler.end_frame();
        batcher.add('e');
        batcher.flush();
        batcher.add('f');
    }
    EXPECT_EQ(log, "abc|de|f|");
}

TEST(Batcher, WhatItsHandlerAddsGoesIntoTheNextBatch) {
    Scheduler scheduler(stepped);
    std::vector<int> seen;
    std::optional<Batcher<int>> batcher;
    batcher.emplace(scheduler, BatcherOptions{.flush_at_count = 1}, [&](std::span<int> batch) {
        seen.push_back(batch[0]);
        if (batch[0] == 2) throw std::runtime_error("bad update");
        batcher->add(batch[0] + 1);
    });
    batcher->add(1);
    EXPECT_EQ(seen, std::vector{1});
    EXPECT_THROW(scheduler.end_frame(), std::runtime_error);
    EXPECT_EQ(seen, (std::vector{1, 2}));
}

TEST(Batcher, LosesNothingThatItsLastBatchAdds) {
    Scheduler scheduler(stepped);
    int last = 0;
    {
        Batcher<int> batcher(scheduler, {}, [&](std::span<int> batch) {
            last = batch[0];
            if (last < 3) batcher.add(last + 1);
        });
        batcher.add(1);
    }
    EXPECT_EQ(last, 3);
}

}  // namespace
}  // namespace throng
