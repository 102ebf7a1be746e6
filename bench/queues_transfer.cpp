// Threads that pass numbered messages through a bounded queue, one at a time, as fast as they can.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <thread>
#include <vector>

#include "queues.hpp"
#include "queues_channels.hpp"
#include "throng/core/mpmc_queue.hpp"
#include "throng/core/mpsc_queue.hpp"
#include "throng/core/spsc_queue.hpp"

namespace throng::bench {
namespace {

constexpr int rounds = 11;
constexpr Message messages = 1U << 20U;
constexpr unsigned max_senders = 4;

/// A message is its number, from 1, times `max_senders`, plus its sender.
constexpr Message nth_message(unsigned sender, Message number) {
    return number * max_senders + sender;
}

/// Spins briefly and then gives up the core, which the other side may need.
template <class Attempt>
void insist(Attempt attempt) {
    for (int failures = 0; !attempt(); ++failures) {
        if (failures < 64) {
            atomic_queue::spin_loop_pause();
        } else {
            std::this_thread::yield();
        }
    }
}

template <class Send>
void send_all(Send& send, unsigned sender, Message count) {
    for (Message number = 1; number <= count; ++number) {
        insist([&] { return send(nth_message(sender, number)); });
    }
}

struct Receipt {
    Message checksum = 0;  ///< The sum of the messages' squares.
    bool in_order = true;  ///< Within each sender's messages.
};

template <class Receive>
Receipt receive_all(Receive& receive, Message count) {
    std::array<Message, max_senders> latest{};
    Message checksum = 0;
    bool in_order = true;
    for (Message i = 0; i < count; ++i) {
        Message message = 0;
        insist([&] { return receive(message); });
        in_order &= std::exchange(latest[message % max_senders], message) < message;
        checksum += message * message;
    }
    return {checksum, in_order};
}

Message expected_checksum(Shape shape) {
    Message checksum = 0;
    for (unsigned sender = 0; sender < shape.senders; ++sender) {
        for (Message number = 1; number <= messages / shape.senders; ++number) {
            checksum += nth_message(sender, number) * nth_message(sender, number);
        }
    }
    return checksum;
}

/// Nanoseconds a message, from when every thread is ready until the last is done.
template <class Channel>
double transfer(const std::string& name, Shape shape) {
    using Clock = std::chrono::steady_clock;
    const auto channel = std::make_unique<Channel>(shape);
    std::atomic<unsigned> absent{shape.senders + shape.receivers};
    std::vector<Receipt> receipts(shape.receivers);
    Clock::time_point start;
    const auto meet = [&] {
        // Relaxed: it hands nothing over, as `start` is read after the joins.
        if (absent.fetch_sub(1, std::memory_order_relaxed) == 1) start = Clock::now();
        insist([&] { return absent.load(std::memory_order_relaxed) == 0; });
    };

    std::vector<std::thread> threads;
    threads.reserve(shape.senders + shape.receivers);
    for (unsigned sender = 0; sender < shape.senders; ++sender) {
        threads.emplace_back([&, sender] {
            auto send = channel->sender();
            meet();
            send_all(send, sender, messages / shape.senders);
        });
    }
    for (unsigned receiver = 0; receiver < shape.receivers; ++receiver) {
        threads.emplace_back([&, receiver] {
            auto receive = channel->receiver();
            meet();
            receipts[receiver] = receive_all(receive, messages / shape.receivers);
        });
    }
    for (std::thread& thread : threads) thread.join();
    const std::chrono::duration<double, std::nano> time = Clock::now() - start;

    Message checksum = 0;
    for (const Receipt& receipt : receipts) {
        require(receipt.in_order || !Channel::keeps_order(shape), name + " keeps a sender's order");
        checksum += receipt.checksum;
    }
    require(checksum == expected_checksum(shape), name + " delivers every message once");
    return time.count() / messages;
}

template <class Channel>
Contender contender(const std::string& name, Shape shape) {
    return {name, [name, shape] { return transfer<Channel>(name, shape); }};
}

template <bool Spsc>
void add_atomic_queues(std::vector<Contender>& all, Shape shape) {
    all.push_back(contender<AtomicChannel<{Spsc, true, false}>>("atomic_queue", shape));
    all.push_back(
        contender<AtomicChannel<{Spsc, false, false}>>("atomic_queue, unshuffled", shape));
    // The blocking calls never yield. Without a core for each thread, they spin out time slices.
    if (shape.senders + shape.receivers > std::thread::hardware_concurrency()) return;
    all.push_back(contender<AtomicChannel<{Spsc, true, true}>>("atomic_queue, blocking", shape));
    all.push_back(
        contender<AtomicChannel<{Spsc, false, true}>>("atomic_queue, blocking, unshuffled", shape));
}

std::vector<Contender> spsc_contenders(Shape shape) {
    std::vector all{
        contender<ThrongChannel<SpscQueue>>("Throng", shape),
        contender<ReaderWriterChannel<512>>("ReaderWriterQueue", shape),
        contender<ReaderWriterChannel<channel_capacity>>("ReaderWriterQueue, one block", shape)};
    add_atomic_queues<true>(all, shape);
    return all;
}

template <template <class> class Queue>
std::vector<Contender> shared_contenders(Shape shape) {
    std::vector all{contender<ThrongChannel<Queue>>("Throng", shape),
                    contender<ConcurrentChannel<32>>("ConcurrentQueue", shape),
                    contender<ConcurrentChannel<256>>("ConcurrentQueue, blocks of 256", shape)};
    add_atomic_queues<false>(all, shape);
    return all;
}

/// Reports the shape in which Throng does worst.
void add_case(Report& report, const std::string& name, std::vector<Contender> (*contenders)(Shape),
              const std::vector<Shape>& shapes) {
    if (!report.wants(name)) return;
    std::vector<std::vector<Figure>> results;
    for (const Shape shape : shapes) {
        const std::string threads = fmt::format("{} to {}", shape.senders, shape.receivers);
        std::vector<Figure>& figures = results.emplace_back(medians(rounds, contenders(shape)));
        print(fmt::format("{}, {}", name, threads), "ns a message", figures);
        for (Figure& figure : figures) figure.name += fmt::format(", {}", threads);
    }
    report.add(name, "ns/message", *std::ranges::min_element(results, {}, ratio));
}

}  // namespace

void add_transfer_cases(Report& report) {
    add_case(report, "spsc", spsc_contenders, {{1, 1}});
    add_case(report, "mpsc", shared_contenders<MpscQueue>, {{1, 1}, {2, 1}, {4, 1}});
    add_case(report, "mpmc", shared_contenders<MpmcQueue>, {{1, 1}, {2, 2}, {4, 4}});
}

}  // namespace throng::bench
