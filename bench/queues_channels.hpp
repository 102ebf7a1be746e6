// Each bounded queue, Throng's and its peers, behind the two calls that the benchmark makes.
//
// A channel is built from a Shape. `sender()` and `receiver()` are called once on each thread, and
// return callables that try to move one message.
#pragma once

#include <atomic_queue/atomic_queue.h>
#include <concurrentqueue/concurrentqueue.h>
#include <readerwriterqueue/readerwriterqueue.h>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace throng::bench {

/// Never 0, which atomic_queue keeps for an empty slot.
using Message = std::uint64_t;

inline constexpr std::size_t channel_capacity = 4096;

struct Shape {
    unsigned senders = 1;
    unsigned receivers = 1;
};

struct Ordered {
    static bool keeps_order(Shape /*shape*/) { return true; }
};

template <template <class> class Queue>
class ThrongChannel : public Ordered {
public:
    explicit ThrongChannel(Shape /*shape*/) {}
    auto sender() {
        return [this](Message message) { return queue_.try_push(message); };
    }
    auto receiver() {
        return [this](Message& message) {
            const std::optional<Message> popped = queue_.try_pop();
            if (popped) message = *popped;
            return popped.has_value();
        };
    }

private:
    Queue<Message> queue_{channel_capacity};
};

template <std::size_t BlockSize>
class ReaderWriterChannel : public Ordered {
public:
    explicit ReaderWriterChannel(Shape /*shape*/) {}
    auto sender() {
        return [this](Message message) { return queue_.try_enqueue(message); };
    }
    auto receiver() {
        return [this](Message& message) { return queue_.try_dequeue(message); };
    }

private:
    moodycamel::ReaderWriterQueue<Message, BlockSize> queue_{channel_capacity};
};

/// With a token for every thread. It keeps a queue for each sender, and each gets the full
/// capacity, so in all it has more room than the others.
template <std::size_t BlockSize>
class ConcurrentChannel : public Ordered {
public:
    explicit ConcurrentChannel(Shape shape) : queue_(channel_capacity, shape.senders, 0) {}
    auto sender() {
        return [this, token = moodycamel::ProducerToken(queue_)](Message message) {
            // The traits bound it. With `try_enqueue`, a late sender can find that the others hold
            // every block, and as they never give one back, it would fail for ever.
            return queue_.enqueue(token, message);
        };
    }
    auto receiver() {
        return [this, token = moodycamel::ConsumerToken(queue_)](Message& message) mutable {
            return queue_.try_dequeue(token, message);
        };
    }

private:
    // NOLINTBEGIN(readability-identifier-naming): the library's names.
    struct Traits : moodycamel::ConcurrentQueueDefaultTraits {
        static constexpr std::size_t BLOCK_SIZE = BlockSize;
        static constexpr std::size_t MAX_SUBQUEUE_SIZE = channel_capacity;
    };
    // NOLINTEND(readability-identifier-naming)

    moodycamel::ConcurrentQueue<Message, Traits> queue_;
};

struct AtomicMode {
    bool spsc = false;
    bool shuffled = true;   ///< Neighbouring slots lie in different cache lines.
    bool blocking = false;  ///< `push` and `pop`, which claim a slot and spin until it is ready.
};

/// Its fastest form: the size is fixed at compile time, and the elements are atomics.
template <AtomicMode Mode>
class AtomicChannel {
public:
    /// Its slots do not know their lap, so a thread that is a lap ahead of a preempted one can use
    /// that one's slot first. It is timed all the same.
    static bool keeps_order(Shape shape) { return shape.senders == 1 && shape.receivers == 1; }

    explicit AtomicChannel(Shape /*shape*/) {}
    auto sender() {
        return [this](Message message) {
            if constexpr (!Mode.blocking) return queue_.try_push(message);
            queue_.push(message);
            return true;
        };
    }
    auto receiver() {
        return [this](Message& message) {
            if constexpr (!Mode.blocking) return queue_.try_pop(message);
            message = queue_.pop();
            return true;
        };
    }

private:
    atomic_queue::AtomicQueue<Message, channel_capacity, Message{0}, Mode.shuffled,
                              /*MAXIMIZE_THROUGHPUT=*/true, /*TOTAL_ORDER=*/false, Mode.spsc>
        queue_;
};

}  // namespace throng::bench
