// The bounded queues under real threads. Messages own memory, so that the sanitizers see a missing
// ordering, a double delivery or a leak.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>
#include <thread>
#include <vector>

#include "throng/core/mpmc_queue.hpp"
#include "throng/core/mpsc_queue.hpp"
#include "throng/core/priority_mailbox.hpp"
#include "throng/core/spsc_queue.hpp"

namespace throng {
namespace {

using Message = std::unique_ptr<int>;

template <class Queue, class... Priority>
void send(Queue& queue, int number, Priority... priority) {
    Message message = std::make_unique<int>(number);
    // NOLINTNEXTLINE(bugprone-use-after-move): a refused push leaves it.
    while (!queue.try_push(std::move(message), priority...)) std::this_thread::yield();
}

template <class Queue>
int receive(Queue& queue) {
    for (;; std::this_thread::yield()) {
        if (const std::optional<Message> message = queue.try_pop()) return **message;
    }
}

/// Calls `work(i)` for each `i` below `count`, on a thread of its own, and waits for all.
template <class Work>
void together(int count, Work work) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int i = 0; i < count; ++i) threads.emplace_back(work, i);
}

/// Every number must arrive once, and each consumer must get each producer's in order.
template <class Queue>
void stress(std::size_t capacity, int producers, int consumers) {
    // Small queues hand over the core for nearly every message.
    const int total = capacity < 10 ? 1200 : 60'000;
    Queue queue(capacity);
    std::vector<std::vector<int>> received(consumers);
    together(producers + consumers, [&](int thread) {
        if (thread < producers) {
            for (int number = thread; number < total; number += producers) send(queue, number);
        } else {
            std::generate_n(std::back_inserter(received[thread - producers]), total / consumers,
                            [&] { return receive(queue); });
        }
    });
    EXPECT_FALSE(queue.try_pop());

    std::vector<int> arrivals(total);
    for (const std::vector<int>& numbers : received) {
        std::vector<int> latest(producers, -1);
        for (const int number : numbers) {
            ASSERT_LT(std::exchange(latest[number % producers], number), number);
            ++arrivals[number];
        }
    }
    EXPECT_EQ(std::ranges::count(arrivals, 1), total);
}

TEST(SpscQueue, DeliversEverythingInOrder) {
    for (const std::size_t capacity : {1U, 3U, 1000U}) stress<SpscQueue<Message>>(capacity, 1, 1);
}

TEST(MpscQueue, DeliversEverythingInEachProducersOrder) {
    for (const std::size_t capacity : {1U, 3U, 1000U}) stress<MpscQueue<Message>>(capacity, 4, 1);
}

TEST(MpmcQueue, DeliversEverythingOnceInEachProducersOrder) {
    for (const std::size_t capacity : {1U, 3U, 1000U}) {
        stress<MpmcQueue<Message>>(capacity, 3, 3);
        stress<MpmcQueue<Message>>(capacity, 1, 4);
    }
}

/// Producers take turns, so each push happens before the next, on another thread.
template <class Queue>
void relay() {
    constexpr int producers = 2;
    constexpr int total = 2000;
    Queue queue(16);
    std::atomic<int> baton{0};  // Each release pairs with the next producer's acquire.
    together(producers + 1, [&](int thread) {
        if (thread == producers) {
            for (int number = 0; number < total; ++number) EXPECT_EQ(receive(queue), number);
            return;
        }
        for (int number = thread; number < total; number += producers) {
            while (baton.load(std::memory_order_acquire) != number) std::this_thread::yield();
            send(queue, number);
            baton.store(number + 1, std::memory_order_release);
        }
    });
}

TEST(MpscQueue, KeepsOrderAcrossProducers) {
    relay<MpscQueue<Message>>();
}

TEST(MpmcQueue, KeepsOrderAcrossProducers) {
    relay<MpmcQueue<Message>>();
}

TEST(PriorityMailbox, KeepsEachSendersOrderWithinALevel) {
    constexpr int senders = 4;
    constexpr int levels = 3;
    constexpr int total = 24'000;
    PriorityMailbox<Message> mailbox(50);
    together(senders + 1, [&](int thread) {
        if (thread < senders) {
            for (int n = thread; n < total; n += senders) send(mailbox, n, n % levels);
            return;
        }
        // A number's remainder names both its sender and its level.
        constexpr int streams = senders * levels;
        std::vector<int> next(streams);
        std::iota(next.begin(), next.end(), 0);
        for (int i = 0; i < total; ++i) {
            const int number = receive(mailbox);
            EXPECT_EQ(std::exchange(next[number % streams], number + streams), number);
        }
    });
    EXPECT_TRUE(mailbox.empty());
}

TEST(PriorityMailbox, NothingOvertakesAnEarlierMessageOfHigherPriority) {
    constexpr int total = 100'000;
    constexpr std::size_t levels = 16;  // A long scan gives the sender time to slip in.
    PriorityMailbox<Message, levels> mailbox(256);
    const std::jthread sender([&] {
        for (int n = 0; n < total; ++n) send(mailbox, n, n % 2 == 0 ? levels - 1 : 0);
    });
    int lead = 0;
    int least_lead = 0;
    for (int i = 0; i < total; ++i) {
        lead += receive(mailbox) % 2 == 0 ? 1 : -1;
        least_lead = std::min(least_lead, lead);
    }
    EXPECT_EQ(least_lead, 0);
}

}  // namespace
}  // namespace throng
