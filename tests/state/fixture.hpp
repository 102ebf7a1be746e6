// A store on more threads than there are cores.
#pragma once

#include <vector>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"
#include "throng/state/agent.hpp"
#include "throng/state/atom.hpp"

namespace throng::state {

inline constexpr unsigned many_threads = 6;
/// For waits that must succeed.
inline constexpr Duration patiently = std::chrono::minutes(5);

inline constexpr auto increment = [](int value) { return value + 1; };
inline constexpr auto refuse = [](int&) -> Result<> { return Error{ErrorCode::failed, "boom"}; };

template <class Work>
void on_threads(Work work) {
    std::vector<std::thread> threads;
    threads.reserve(many_threads);
    for (unsigned i = 0; i < many_threads; ++i) threads.emplace_back(work, i);
    for (std::thread& thread : threads) thread.join();
}

class StoreTest : public testing::Test {
public:
    /// Is destroyed last.
    struct LeakCheck {
        LeakCheck() = default;
        LeakCheck(const LeakCheck&) = delete;
        LeakCheck& operator=(const LeakCheck&) = delete;
        ~LeakCheck() { EXPECT_EQ(memory.bytes_in_use(), 0U); }

        CountingResource memory;
    } counted;
    Scheduler scheduler{{.threads = 4, .memory = std::pmr::new_delete_resource()}};
    Store store{{.scheduler = &scheduler, .memory = &counted.memory}};
};

}  // namespace throng::state
