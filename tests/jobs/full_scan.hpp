// The board's rules written the textbook way: flat lists, scanned in full for every question.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "throng/jobs/board.hpp"

namespace throng::jobs::plain {

inline constexpr int side = 40;

/// For each of two movers, a row of columns that are open or walls.
struct Strips final : Areas {
    [[nodiscard]] Area area_at(Position at, Mover mover) const override {
        const auto& row = walls.at(static_cast<std::size_t>(mover));
        if (at.x < 0 || at.x >= side || row.at(static_cast<std::size_t>(at.x))) return Area::none;
        return Area{1 +
                    static_cast<std::uint32_t>(std::count(row.begin(), row.begin() + at.x, true))};
    }
    std::array<std::array<bool, side>, 2> walls{};
};

struct Worker {
    Position at{};
    std::vector<JobType> does{};
    Units carry = 0;
    Mover mover{};
    std::optional<Step> step{};  ///< Empty while it seeks work.
};

/// Its quantity and room are what is unclaimed. A site holds at most one stack.
struct Stack {
    Position at{};
    Kind kind{};
    Units free = 0;
    std::optional<SiteId> site{};
};

struct Site {
    Position at{};
    std::vector<Kind> accepts{};
    std::int32_t priority = 0;
    Units room = 0;
    std::optional<Kind> kind{};
};

struct Need {
    std::vector<Kind> kinds{};
    Units quantity = 0;
};

struct Job {
    JobType type{};
    Position at{};
    std::int32_t priority = 0;
    bool beside = false;
    std::vector<Need> needs{};  ///< They share no kind.
    std::uint64_t posted_at = 0;
    bool taken = false;
};

struct Choice {
    std::optional<JobId> job{};
    std::map<StackId, Units> takes{};
    std::optional<SiteId> site{};
    Position at{};  ///< Of the job, or the stack to haul.

    friend bool operator==(const Choice&, const Choice&) = default;
};

struct Facts {
    Strips areas;
    std::uint64_t ageing = 0;
    std::uint64_t clock = 0;
    std::map<WorkerId, Worker> workers;
    std::map<StackId, Stack> stacks;
    std::map<SiteId, Site> sites;
    std::map<JobId, Job> jobs;

    [[nodiscard]] bool reaches(const Worker& worker, Position at) const {
        const Area area = areas.area_at(worker.at, worker.mover);
        return area != Area::none && area == areas.area_at(at, worker.mover);
    }

    [[nodiscard]] bool reaches(const Worker& worker, const Job& job) const {
        if (!job.beside && areas.area_at(job.at, worker.mover) != Area::none) {
            return reaches(worker, job.at);
        }
        return reaches(worker, job.at + Position{1, 0}) ||
               reaches(worker, job.at - Position{1, 0}) || reaches(worker, job.at + Position{0, 1});
    }

    [[nodiscard]] std::optional<Choice> supply(const Worker& worker, JobId id) const {
        const Job& job = jobs.at(id);
        if (job.taken || !reaches(worker, job)) return std::nullopt;
        Choice choice{.job = id, .at = job.at};
        for (const Need& need : job.needs) {
            std::vector<std::pair<std::int64_t, StackId>> sources;
            for (const auto& [stack_id, stack] : stacks) {
                const bool fits = std::ranges::count(need.kinds, stack.kind) != 0;
                if (fits && stack.free > 0 && reaches(worker, stack.at)) {
                    sources.emplace_back(manhattan(stack.at, job.at), stack_id);
                }
            }
            std::ranges::sort(sources);
            Units wanted = need.quantity;
            for (const auto& [distance, source] : sources) {
                if (wanted > 0) {
                    wanted -= choice.takes[source] = std::min(wanted, stacks.at(source).free);
                }
            }
            if (wanted > 0) return std::nullopt;
        }
        return choice;
    }

    [[nodiscard]] std::optional<Choice> haul(const Worker& worker, StackId id) const {
        const Stack& stack = stacks.at(id);
        if (stack.free == 0 || !reaches(worker, stack.at)) return std::nullopt;
        std::vector<std::tuple<std::int32_t, std::int64_t, SiteId>> homes;
        for (const auto& [site_id, site] : sites) {
            const bool accepts =
                site.accepts.empty() || std::ranges::count(site.accepts, stack.kind) != 0;
            const bool better = !stack.site || site.priority > sites.at(*stack.site).priority;
            if (accepts && better && site.room > 0 &&
                site.kind.value_or(stack.kind) == stack.kind && reaches(worker, site.at)) {
                homes.emplace_back(-site.priority, manhattan(site.at, stack.at), site_id);
            }
        }
        if (homes.empty()) return std::nullopt;
        const SiteId home = std::get<SiteId>(std::ranges::min(homes));
        return Choice{.takes = {{id, std::min({stack.free, worker.carry, sites.at(home).room})}},
                      .site = home,
                      .at = stack.at};
    }

    [[nodiscard]] std::optional<Choice> choose(const Worker& worker) const {
        // Age, type order, priority, distance, id. The least is the best.
        using Score =
            std::tuple<std::uint64_t, std::size_t, std::int32_t, std::int64_t, std::uint64_t>;
        constexpr std::uint64_t young = ~std::uint64_t{0};
        Score best_score;
        std::optional<Choice> best;
        const auto consider = [&](const Score& score, auto plan) {
            if (best && score >= best_score) return;
            if (const std::optional<Choice> choice = plan()) {
                std::tie(best_score, best) = std::pair(score, choice);
            }
        };
        for (std::size_t order = 0; order < worker.does.size(); ++order) {
            for (const auto& [id, job] : jobs) {
                if (job.type != worker.does[order]) continue;
                const std::uint64_t age =
                    ageing != 0 && clock - job.posted_at >= ageing ? job.posted_at : young;
                consider({age, order, -job.priority, manhattan(job.at, worker.at),
                          static_cast<std::uint64_t>(id)},
                         [&, job_id = id] { return supply(worker, job_id); });
            }
            if (worker.does[order] != JobType::haul) continue;
            for (const auto& [id, stack] : stacks) {
                consider({young, order, 0, manhattan(stack.at, worker.at),
                          static_cast<std::uint64_t>(id)},
                         [&, stack_id = id] { return haul(worker, stack_id); });
            }
        }
        return best;
    }
};

}  // namespace throng::jobs::plain
