// How urgent a task is, how long it takes and where it runs.
//
//     spawn(scheduler, {.name = "autosave", .on = scheduler.io_lane()}, write_file);
//     spawn(scheduler, {.name = "bake light", .length = Length::lengthy}, bake);
//     group.run({.name = "input", .priority = Priority::high}, poll_input);
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace throng {

using Duration = std::chrono::nanoseconds;
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// Decides what a free thread starts next. A running task is not interrupted. One start in 16 goes
/// to a lower priority first, so none starves.
enum class Priority : std::uint8_t { high, normal, low };

enum class Length : std::uint8_t {
    /// Not worth waking a thread for. Runs at once, on the thread that makes it ready.
    tiny,
    /// Fits in a frame.
    brief,
    /// May outlast a frame. Runs on background threads, so it never holds up a frame's threads.
    lengthy,
};

namespace detail {
class PlaceQueue;
}

/// The threads that may run a task. The default is any of the scheduler's. Others come from a
/// Scheduler, and are valid while it is.
class Place {
public:
    Place() = default;
    explicit Place(detail::PlaceQueue& queue) : queue_(&queue) {}

    bool operator==(const Place&) const = default;

private:
    friend class detail::PlaceQueue;
    detail::PlaceQueue* queue_ = nullptr;
};

struct TaskOptions {
    /// Shown in traces. It is not copied, and must last until the task has ended.
    const char* name = nullptr;
    /// By default that of the task which starts this one, or else normal.
    std::optional<Priority> priority{};
    Length length = Length::brief;
    /// Prevails over `length` in deciding the thread.
    Place on{};
};

}  // namespace throng
