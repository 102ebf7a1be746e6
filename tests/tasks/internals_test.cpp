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
    Sequel run(Runtime& /*runtime*/, bool /*refused*/) override { return {}; }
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
        std::vector<Numbered> loot_tasks(TaskDeque::first_capacity);
        std::vector<Task*> first_loot;
        first_loot.reserve(loot_tasks.size());
        for (Numbered& task : loot_tasks) first_loot.push_back(&task);
        deque.fill(first_loot);
        std::deque<Task*> plain(first_loot.rbegin(), first_loot.rend());
        for (Numbered& task : tasks) {
            task.is_wanted = chance(random, 50);
            ASSERT_TRUE(deque.push(task));
            plain.push_back(&task);
            const int choice = pick(random, 0, 9);
            if (choice == 0) {
                ASSERT_EQ(deque.pop(), plain.back());
                plain.pop_back();
            } else if (choice == 1) {
                std::array<Task*, 3> loot{};
                const std::size_t count = deque.steal(loot);
                ASSERT_EQ(count, std::min<std::size_t>(3, (plain.size() + 1) / 2));
                ASSERT_TRUE(std::equal(loot.begin(), loot.begin() + count, plain.begin()));
                plain.erase(plain.begin(), plain.begin() + static_cast<std::ptrdiff_t>(count));
            } else if (choice == 2) {
                const auto newest = std::ranges::find_if(
                    plain | std::views::reverse, [](const Task* t) { return is_wanted(*t); });
                ASSERT_EQ(deque.dig([](const Task& t) { return is_wanted(t); }),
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
            for (std::array<Task*, 8> loot{}; !stop.stop_requested();) {
                std::for_each_n(loot.begin(), deque.steal(loot), count);
                count(deque.steal_if(wanted));
            }
        };
        {
            const std::array thieves{std::jthread(steal), std::jthread(steal)};
            Random random(1);
            for (Numbered& task : tasks) {
                task.is_wanted = chance(random, 50);
                ASSERT_TRUE(deque.push(task));
                if (chance(random, 60)) count(chance(random, 80) ? deque.pop() : deque.dig(wanted));
            }
            while (!deque.empty()) count(deque.pop());
        }
        EXPECT_TRUE(std::ranges::all_of(tasks, [](const Numbered& t) { return t.takers == 1; }));
    }
}

TEST(ParkingLot, WakesByKeyAndPrefersWhoeverTakesAnyTask) {
    using Hunger = ParkingLot::Hunger;
    ParkingLot lot;
    const std::array<int, 4> keys{};
    using Reason = ParkingLot::Reason;
    EXPECT_EQ(lot.park({}, [] { return true; }), Reason::other);

    std::array<bool, 3> is_for_task{};
    const auto sleeper = [&](std::size_t i, Hunger hunger) {
        std::jthread thread([&, i, hunger] {
            is_for_task[i] = lot.park({.join = &keys[i], .hunger = hunger}, [] { return false; }) ==
                             Reason::task;
        });
        spin_until([&] { return lot.naps() == i + 1; });
        return thread;
    };
    std::jthread hungry = sleeper(0, Hunger::any);
    std::jthread picky = sleeper(1, Hunger::picky);
    std::jthread sated = sleeper(2, Hunger::none);
    lot.wake(&keys[3]);
    EXPECT_EQ(lot.hungry_sleepers(), 2U);
    lot.wake_one();
    hungry.join();
    lot.wake_one();
    picky.join();
    lot.wake_one();
    lot.wake(&keys[2]);
    sated.join();
    EXPECT_EQ(is_for_task, (std::array{true, true, false}));
    EXPECT_EQ(lot.park({.is_timed = true}, [] { return false; }), Reason::timeout);
    EXPECT_EQ(lot.hungry_sleepers(), 0U);
}

// The indices of every deque and the count of turns pass their wrap while threads park and wake.
TEST(Scheduler, LosesNoWakeUpWhenItsCountersWrap) {
    for (const TaskDeque::Index first : first_indices) {
        Scheduler scheduler({.threads = 1, .spin_microseconds = 0});
        ThreadPool& pool = runtime_of(scheduler).pool;
        Seat& main = pool.seats().main();
        main.turn = first;
        for (TaskDeque& deque : main.deques) {
            std::destroy_at(&deque);
            std::construct_at(&deque, or_default(nullptr), first);
        }
        Join quit;
        quit.add();
        std::thread worker = pool.start_thread({"worker"}, [&](Seat& seat) {
            seat.turn = first;
            pool.work_until(seat, quit);
        });
        std::atomic<int> ran{0};
        for (int round = 1; round <= 2000; ++round) {
            if (round % 2 == 0) await_parked(scheduler, 1);
            spawn(scheduler, [&] { ++ran; });
            spin_until([&] { return ran == round; });
        }
        EXPECT_GE(pool.lot().naps(), 1000U);
        pool.finish(quit);
        worker.join();
    }
}

}  // namespace
}  // namespace throng::detail
