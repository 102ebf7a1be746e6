// A board with short ways to fill it.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "support/checks.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {

inline constexpr JobType craft{0};
inline constexpr JobType dig{1};
inline constexpr Kind ore{0};
inline constexpr Kind log{1};
inline constexpr Kind bar{2};

/// One area, or two if the column x = 10 is a wall. Mover 1 flies over it.
struct Fence final : Areas {
    static constexpr Box box{{10, -1000}, {1000, 1000}};

    [[nodiscard]] Area area_at(Position at, Mover mover) const override {
        if (!closed || mover == Mover{1} || at.x < 10) return Area{1};
        return at.x == 10 ? Area::none : Area{2};
    }
    bool closed = false;
};

struct Fire final : DangerMap {
    [[nodiscard]] bool is_dangerous(Position at) const override {
        return burns && box.contains(at);
    }

    Box box{{20, 0}, {29, 0}};
    bool burns = false;
};

using Jobs = std::map<std::uint64_t, std::uint64_t>;

class BoardTest : public testing::Test {
public:
    void TearDown() override { EXPECT_TRUE(succeeds(board.audit())); }

    void hire(std::uint64_t id, int x, const std::vector<JobType>& does = {craft},
              Units carry = 10) {
        board.set_worker(WorkerId{id}, {{x, 0}, does, carry}).value();
        board.request_work(WorkerId{id}, {x, 0}).value();
    }
    void post(std::uint64_t id, int x, const std::vector<Need>& needs = {}) {
        board.post(JobId{id}, {.type = craft, .at = {x, 0}, .needs = needs}).value();
    }
    void put(std::uint64_t id, int x, Kind kind, Units quantity, std::optional<SiteId> site = {}) {
        board.set_stack(StackId{id}, {{x, 0}, kind, quantity, site}).value();
    }
    void hire(std::uint64_t id, Worker worker) {
        static constexpr std::array crafts{craft};
        if (worker.does.empty()) worker.does = crafts;
        board.set_worker(WorkerId{id}, worker).value();
        board.request_work(WorkerId{id}, worker.at).value();
    }
    void post(std::uint64_t id, const Job& job) { board.post(JobId{id}, job).value(); }
    void set_fence(bool closed) {
        fence.closed = closed;
        board.map_changed(Fence::box);
    }

    /// The new assignments by worker.
    std::map<std::uint64_t, Step> step() {
        std::map<std::uint64_t, Step> assigned;
        for (const Step& first : board.step()) {
            assigned[static_cast<std::uint64_t>(first.worker)] = first;
        }
        EXPECT_TRUE(succeeds(board.audit()));
        return assigned;
    }
    /// Reports every step of an assignment, and returns them.
    std::vector<Step> finish(const Step& first) {
        std::vector<Step> steps;
        for (std::optional next = first; next; next = board.report(next->ticket).next) {
            steps.push_back(*next);
        }
        return steps;
    }
    /// The job of each new assignment by worker.
    Jobs step_jobs() {
        Jobs jobs;
        for (const auto& [worker, first] : step()) {
            jobs[worker] = static_cast<std::uint64_t>(first.job.value_or(JobId{}));
        }
        return jobs;
    }
    /// The next change, which must end an assignment.
    std::optional<WorkerId> revoked() {
        const std::optional<Change> change = board.take_change();
        EXPECT_FALSE(change && change->step);
        return change ? std::optional(change->worker) : std::nullopt;
    }
    [[nodiscard]] Explanation explain(std::uint64_t job) const {
        return board.explain(JobId{job}).value();
    }
    [[nodiscard]] Units claimed(std::uint64_t stack) const {
        return board.holding(StackId{stack}).claimed;
    }

    Fence fence;
    Board board{{.areas = &fence, .movers = 2}};
};

}  // namespace throng::jobs
