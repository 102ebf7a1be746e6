// The deque and the parking lot, by themselves. models/ has their protocols for spin.
#include <algorithm>
#include <array>
#include <deque>
#include <ranges>

#include "support/checks.hpp"
#include "support/threads.hpp"

namespace throng::detail {
namespace {

struct Numbered final : Task {
    FollowUp run(Runtime& /*runtime*/, bool /*refused*/) override { return {}; }
    bool is_wanted = false;
    std::atomic<int> takers{0};
};

bool is_wanted(const Task& task) {
    return static_cast<const Numbered&>(task).is_wanted;
}

/// Just below where the indices wrap, and where their signed differences would.
constexpr std::array<TaskDeque::Index, 3> first_indices{0, 0xFFFF'FF00, 0x7FFF'FF00};

TEST(TaskDeque, MatchesAPlainDequeAsItGrowsAndWraps) {
    for (const TaskDeque::Index first : first_indices) {
        Random random(first);
        std::vector<Numbered> tasks(5000);
        TaskDeque deque(or_default(nullptr), first);
        std::vector<Numbered> stolen_tasks(TaskDeque::first_capacity);
        std::vector<Task*> first_stolen;
        first_stolen.reserve(stolen_tasks.size());
        for (Numbered& task : stolen_tasks) first_stolen.push_back(&task);
        deque.fill(first_stolen);
        std::deque<Task*> plain(first_stolen.rbegin(), first_stolen.rend());
        for (Numbered& task : tasks) {
            task.is_wanted = chance(random, 50);
            ASSERT_TRUE(deque.push(task));
            plain.push_back(&task);
            const int choice = pick(random, 0, 9);
            if (choice == 0) {
                ASSERT_EQ(deque.pop(), plain.back());
                plain.pop_back();
            } else if (choice == 1) {
                std::array<Task*, 3> stolen{};
                const std::size_t count = deque.steal(stolen);
                ASSERT_EQ(count, std::min<std::size_t>(3, (plain.size() + 1) / 2));
                ASSERT_TRUE(std::equal(stolen.begin(), stolen.begin() + count, plain.begin()));
                plain.erase(plain.begin(), plain.begin() + static_cast<std::ptrdiff_t>(count));
            } else if (choice == 2) {
                const auto newest = std::ranges::find_if(
                    plain | std::views::reverse, [](const Task* t) { return is_wanted(*t); });
                ASSERT_EQ(deque.pop_matching([](const Task& t) { return is_wanted(t); }),
                          newest == plain.rend() ? nullptr : *newest);
                if (newest != plain.rend()) plain.erase(std::next(newest).base());
            }
            ASSERT_EQ(deque.size(), plain.size());
        }
    }
}

TEST(TaskDeque, GivesEachTaskToExactlyOneThread) {
    for (const TaskDeque::Index first : first_indices) {
        std::vector<Numbered> tasks(40'000);
        TaskDeque deque(or_default(nullptr), first);
        const auto wanted = [](const Task& task) { return is_wanted(task); };
        const auto count = [&](Task* task) {
            if (task != nullptr) ++static_cast<Numbered*>(task)->takers;
        };
        const auto steal = [&](const std::stop_token& stop) {
            for (std::array<Task*, 8> stolen{}; !stop.stop_requested();) {
                std::for_each_n(stolen.begin(), deque.steal(stolen), count);
                count(deque.steal_if(wanted));
            }
        };
        {
            const std::array thieves{std::jthread(steal), std::jthread(steal)};
            Random random(1);
            for (Numbered& task : tasks) {
                task.is_wanted = chance(random, 50);
                ASSERT_TRUE(deque.push(task));
                if (chance(random, 60))
                    count(chance(random, 80) ? deque.pop() : deque.pop_matching(wanted));
            }
            while (!deque.empty()) count(deque.pop());
        }
        EXPECT_TRUE(std::ranges::all_of(tasks, [](const Numbered& t) { return t.takers == 1; }));
    }
}

TEST(ParkingLot, WakesByKeyAndPrefersWhoeverTakesAnyTask) {
    using Accepts = ParkingLot::Accepts;
    ParkingLot lot;
    const std::array<int, 4> keys{};
    using Reason = ParkingLot::Reason;
    EXPECT_EQ(lot.park({}, [] { return true; }), Reason::other);

    std::array<bool, 3> is_for_task{};
    const auto sleeper = [&](std::size_t i, Accepts accepts) {
        std::jthread thread([&, i, accepts] {
            is_for_task[i] = lot.park({.join = &keys[i], .accepts = accepts},
                                      [] { return false; }) == Reason::task;
        });
        spin_until([&] { return lot.park_count() == i + 1; });
        return thread;
    };
    std::jthread accepts_any = sleeper(0, Accepts::any);
    std::jthread restricted = sleeper(1, Accepts::restricted);
    std::jthread accepts_none = sleeper(2, Accepts::none);
    lot.wake(&keys[3]);
    EXPECT_EQ(lot.available_sleepers(), 2U);
    lot.wake_one();
    accepts_any.join();
    lot.wake_one();
    restricted.join();
    lot.wake_one();
    lot.wake(&keys[2]);
    accepts_none.join();
    EXPECT_EQ(is_for_task, (std::array{true, true, false}));
    EXPECT_EQ(lot.park({.is_timed = true}, [] { return false; }), Reason::timeout);
    EXPECT_EQ(lot.available_sleepers(), 0U);
}

// The indices of every deque and the count of picks pass their wrap while threads park and wake.
TEST(Scheduler, LosesNoWakeUpWhenItsCountersWrap) {
    for (const TaskDeque::Index first : first_indices) {
        Scheduler scheduler({.threads = 1, .spin_microseconds = 0});
        ThreadPool& pool = runtime_of(scheduler).pool;
        ThreadContext& main = pool.contexts().main();
        main.pick_count = first;
        for (TaskDeque& deque : main.deques) {
            std::destroy_at(&deque);
            std::construct_at(&deque, or_default(nullptr), first);
        }
        JoinCounter quit;
        quit.add();
        std::thread worker = pool.start_thread({"worker"}, [&](ThreadContext& context) {
            context.pick_count = first;
            pool.work_until(context, quit);
        });
        std::atomic<int> ran{0};
        for (int round = 1; round <= 2000; ++round) {
            if (round % 2 == 0) await_parked(scheduler, 1);
            spawn(scheduler, [&] { ++ran; });
            spin_until([&] { return ran == round; });
        }
        EXPECT_GE(pool.lot().park_count(), 1000U);
        pool.finish(quit);
        worker.join();
    }
}

}  // namespace
}  // namespace throng::detail
