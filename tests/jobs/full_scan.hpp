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
    [[nodiscard]] bool allows_items(const ItemCandidate& c) const override {
        return !judges_supplies ||
               detail::hash_of(c.worker, c.job.value_or(JobId{}), c.stack, c.kind) % 4 != 0;
    }
    [[nodiscard]] bool allows_site(const SiteCandidate& c) const override {
        return !judges_supplies || detail::hash_of(c.worker, c.stack, c.site) % 2 != 0;
    }

    bool judges_supplies = false;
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
    Owner owner{};
    std::vector<Amount> kit{};

    [[nodiscard]] bool may_use(Owner other) const { return other == Owner{} || other == owner; }
};

/// Its quantity and room are what is unclaimed. A site holds at most one stack of a kind.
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
    std::optional<Kind> kind{};  ///< A base.
    Filter filter{};
    bool mixed = false;
    Owner owner{};
};

struct Need {
    std::vector<Kind> kinds{};
    Units quantity = 0;
    bool mix = true;
    Filter filter{};
    bool oldest_first = false;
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
    Owner owner{};
    std::optional<WorkerId> excluded{};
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
    std::map<Kind, KindInfo> kinds;

    [[nodiscard]] KindInfo info(Kind kind) const {
        return kinds.contains(kind) ? kinds.at(kind) : KindInfo{};
    }
    [[nodiscard]] Kind base_of(Kind kind) const { return info(kind).base.value_or(kind); }
    /// In the step that is about to be made.
    [[nodiscard]] bool passes(const Filter& filter, Kind kind) const {
        const Traits traits = info(kind).traits;
        const auto now = static_cast<std::int64_t>(clock) + 1;
        const std::int64_t age = std::max<std::int64_t>(now - traits.made.value_or(now), 0);
        return traits.quality >= filter.min_quality && age >= filter.min_age &&
               age <= filter.max_age.value_or(age);
    }
    [[nodiscard]] bool meets(const Need& need, Kind kind) const {
        return std::ranges::count(need.kinds, base_of(kind)) != 0 && !info(kind).set_aside &&
               passes(need.filter, kind);
    }
    [[nodiscard]] bool accepts(const Site& site, Kind kind) const {
        return (site.accepts.empty() || std::ranges::count(site.accepts, base_of(kind)) != 0) &&
               passes(site.filter, kind);
    }
    [[nodiscard]] bool is_in_kit(const Worker& worker, const Need& need) const {
        std::map<Kind, Units> totals;
        return std::ranges::any_of(worker.kit, [&](const Amount& items) {
            return meets(need, items.kind) && (totals[need.mix ? Kind{} : base_of(items.kind)] +=
                                               items.quantity) >= need.quantity;
        });
    }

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

    /// The best first.
    [[nodiscard]] std::vector<StackId> sources(WorkerId who, const Need& need, JobId job) const {
        const Worker& worker = workers.at(who);
        std::vector<StackId> found;
        std::map<Kind, Units> totals;
        for (const auto& [id, stack] : stacks) {
            if (stack.free <= 0 || !meets(need, stack.kind) || !reaches(worker, stack.at) ||
                !worker.may_use(info(stack.kind).traits.owner) ||
                (judge != nullptr &&
                 !judge->allows_items({who, worker.at, job, id, stack.kind, stack.at})))
                continue;
            found.push_back(id);
            totals[base_of(stack.kind)] += stack.free;
        }
        std::ranges::sort(found, {}, [&](StackId id) {
            const Stack& stack = stacks.at(id);
            const std::int64_t made =
                need.oldest_first ? info(stack.kind).traits.made.value_or(max_steps) : 0;
            return std::tuple(made, manhattan(stack.at, jobs.at(job).at), id);
        });
        if (need.mix) return found;
        const auto base = [&](StackId id) { return base_of(stacks.at(id).kind); };
        std::erase_if(found, [&](StackId id) { return totals[base(id)] < need.quantity; });
        const Kind kind = found.empty() ? Kind{} : base(found.front());
        std::erase_if(found, [&](StackId id) { return base(id) != kind; });
        return found;
    }

    [[nodiscard]] std::optional<Choice> supply(WorkerId who, JobId id) const {
        const Worker& worker = workers.at(who);
        const Job& job = jobs.at(id);
        if (job.taken || job.excluded == who || !worker.may_use(job.owner) || !reaches(worker, job))
            return std::nullopt;
        Choice choice{.job = id, .at = job.at};
        for (const Need& need : job.needs) {
            if (is_in_kit(worker, need)) continue;
            Units wanted = need.quantity;
            for (const StackId source : sources(who, need, id)) {
                if (wanted > 0) {
                    wanted -= choice.takes[source] = std::min(wanted, stacks.at(source).free);
                }
            }
            if (wanted > 0) return std::nullopt;
        }
        return choice;
    }

    [[nodiscard]] std::optional<Choice> haul(WorkerId who, StackId id) const {
        const Worker& worker = workers.at(who);
        const Stack& stack = stacks.at(id);
        const KindInfo kind = info(stack.kind);
        if (stack.free == 0 || kind.set_aside || !worker.may_use(kind.traits.owner) ||
            !reaches(worker, stack.at))
            return std::nullopt;
        const Kind base = base_of(stack.kind);
        const bool is_stored = stack.site && accepts(sites.at(*stack.site), stack.kind);
        std::vector<std::tuple<std::int32_t, std::int64_t, SiteId>> homes;
        for (const auto& [site_id, site] : sites) {
            const bool is_allowed =
                worker.may_use(site.owner) &&
                (judge == nullptr ||
                 judge->allows_site({who, worker.at, id, stack.kind, site_id, site.at}));
            const bool better = !is_stored || site.priority > sites.at(*stack.site).priority;
            if (is_allowed && accepts(site, stack.kind) && better && site.room > 0 &&
                (site.mixed || site.kind.value_or(base) == base) && reaches(worker, site.at)) {
                homes.emplace_back(-site.priority, manhattan(site.at, stack.at), site_id);
            }
        }
        if (homes.empty()) return std::nullopt;
        const SiteId home = std::get<SiteId>(std::ranges::min(homes));
        const Units lifted = std::max<Units>(worker.carry / info(base).weight, 1);
        return Choice{.takes = {{id, std::min({stack.free, lifted, sites.at(home).room})}},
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
                     [&, job_id = id] { return supply(who, job_id); });
        }
        if (type != JobType::haul) return best;
        for (const auto& [id, stack] : stacks) {
            consider({who, worker.at, type, stack.at, {}, id},
                     {.tie = static_cast<std::uint64_t>(id)},
                     [&, stack_id = id] { return haul(who, stack_id); });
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
