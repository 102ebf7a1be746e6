// The board's rules written the textbook way: flat lists, scanned in full for every question.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "throng/core/detail/hasher.hpp"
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

/// Refuses and penalises by a hash of the worker and the work.
struct Whims final : Judge {
    static std::uint64_t whim(const Candidate& c) {
        return detail::hash_of(c.worker, c.job.value_or(JobId{}), c.stack);
    }
    [[nodiscard]] bool allows(const Candidate& c) const override { return whim(c) % 3 != 0; }
    [[nodiscard]] std::uint32_t penalty(const Candidate& c) const override {
        return static_cast<std::uint32_t>(whim(c) >> 60U);
    }
};

struct Worker {
    Position at{};
    std::vector<JobType> does{};
    Units carry = 0;
    Mover mover{};
    std::vector<std::uint16_t> ranks{};  ///< Rising.
    std::vector<std::uint8_t> skills{};
    Zone zone{};
    std::optional<std::uint32_t> range{};
    std::optional<Step> step{};  ///< Empty while it seeks work.
};

/// Its quantity and room are what is unclaimed. A site holds at most one stack.
struct Stack {
    Position at{};
    Kind kind{};
    Units free = 0;
    std::optional<SiteId> site{};
    bool forbidden = false;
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
    bool mix = true;
};

struct Job {
    JobType type{};
    Position at{};
    std::int32_t priority = 0;
    bool beside = false;
    std::vector<Need> needs{};  ///< They share no kind.
    std::uint64_t posted_at = 0;
    std::uint8_t skill = 0;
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
    std::map<Zone, Box> zones;
    std::map<JobType, Preference> preferences;
    const Judge* judge = nullptr;

    [[nodiscard]] bool is_connected(const Worker& worker, Position at) const {
        const Area area = areas.area_at(worker.at, worker.mover);
        return area != Area::none && area == areas.area_at(at, worker.mover);
    }

    [[nodiscard]] bool is_in_zone(const Worker& worker, Position at) const {
        return worker.zone == Zone{} || zones.at(worker.zone).contains(at);
    }

    [[nodiscard]] bool reaches(const Worker& worker, Position at) const {
        return is_in_zone(worker, at) && is_connected(worker, at);
    }

    [[nodiscard]] bool reaches(const Worker& worker, const Job& job) const {
        if (!job.beside && areas.area_at(job.at, worker.mover) != Area::none) {
            return reaches(worker, job.at);
        }
        return is_in_zone(worker, job.at) && (is_connected(worker, job.at + Position{1, 0}) ||
                                              is_connected(worker, job.at - Position{1, 0}) ||
                                              is_connected(worker, job.at + Position{0, 1}));
    }

    /// The nearest first.
    [[nodiscard]] std::vector<StackId> sources(const Worker& worker, const Need& need,
                                               Position job) const {
        std::vector<StackId> found;
        std::map<Kind, Units> totals;
        for (const auto& [id, stack] : stacks) {
            const bool fits = std::ranges::count(need.kinds, stack.kind) != 0;
            if (!fits || stack.free <= 0 || !reaches(worker, stack.at)) continue;
            found.push_back(id);
            totals[stack.kind] += stack.free;
        }
        std::ranges::sort(
            found, {}, [&](StackId id) { return std::pair(manhattan(stacks.at(id).at, job), id); });
        if (need.mix) return found;
        std::erase_if(found,
                      [&](StackId id) { return totals[stacks.at(id).kind] < need.quantity; });
        const Kind kind = found.empty() ? Kind{} : stacks.at(found.front()).kind;
        std::erase_if(found, [&](StackId id) { return stacks.at(id).kind != kind; });
        return found;
    }

    [[nodiscard]] std::optional<Choice> supply(const Worker& worker, JobId id) const {
        const Job& job = jobs.at(id);
        if (job.taken || !reaches(worker, job)) return std::nullopt;
        Choice choice{.job = id, .at = job.at};
        for (const Need& need : job.needs) {
            Units wanted = need.quantity;
            for (const StackId source : sources(worker, need, job.at)) {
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

    /// The least is the best.
    struct Merit {
        std::uint64_t age = ~std::uint64_t{0};
        std::uint16_t rank = 0;
        std::int32_t lowness = 0;
        std::int64_t score = 0;
        std::uint64_t tie = 0;
        std::int64_t own_way = 0;

        friend auto operator<=>(const Merit&, const Merit&) = default;
    };
    using Option = std::optional<std::pair<Merit, Choice>>;

    /// Empty if the worker refuses.
    [[nodiscard]] std::optional<Merit> weigh(const Worker& worker, const Candidate& work,
                                             Merit merit) const {
        merit.own_way = manhattan(work.at, worker.at);
        if (merit.own_way > worker.range.value_or(1000)) return std::nullopt;
        if (judge != nullptr && !judge->allows(work)) return std::nullopt;
        const auto [prefer, centre] =
            preferences.contains(work.type) ? preferences.at(work.type) : Preference{};
        const std::int64_t distance = manhattan(work.at, centre.value_or(worker.at));
        const std::int64_t penalty = judge != nullptr ? judge->penalty(work) : 0;
        merit.score = penalty + (prefer == Prefer::furthest ? -distance : distance);
        merit.own_way += penalty;
        return merit;
    }

    [[nodiscard]] Option choose_of_type(WorkerId who, std::size_t trade) const {
        const Worker& worker = workers.at(who);
        const JobType type = worker.does[trade];
        Option best;
        const auto consider = [&](const Candidate& work, const Merit& base, auto plan) {
            const std::optional<Merit> merit = weigh(worker, work, base);
            if (!merit || (best && *merit >= best->first)) return;
            if (const std::optional<Choice> choice = plan()) best = {*merit, *choice};
        };
        for (const auto& [id, job] : jobs) {
            if (job.type != type || job.skill > worker.skills[trade]) continue;
            Merit merit{.lowness = -job.priority, .tie = static_cast<std::uint64_t>(id)};
            if (ageing != 0 && clock - job.posted_at >= ageing) merit.age = job.posted_at;
            consider({who, worker.at, type, job.at, id}, merit,
                     [&, job_id = id] { return supply(worker, job_id); });
        }
        if (type != JobType::haul) return best;
        for (const auto& [id, stack] : stacks) {
            consider({who, worker.at, type, stack.at, {}, id},
                     {.tie = static_cast<std::uint64_t>(id)},
                     [&, stack_id = id] { return haul(worker, stack_id); });
        }
        return best;
    }

    [[nodiscard]] std::optional<Choice> choose(WorkerId who) const {
        const Worker& worker = workers.at(who);
        Option best;
        for (std::size_t trade = 0; trade < worker.does.size(); ++trade) {
            Option option = choose_of_type(who, trade);
            if (!option) continue;
            Merit& merit = option->first;
            merit = {merit.age, worker.ranks[trade], merit.lowness, merit.own_way, trade};
            if (!best || merit < best->first) best = option;
        }
        return best ? std::optional(best->second) : std::nullopt;
    }
};

}  // namespace throng::jobs::plain
