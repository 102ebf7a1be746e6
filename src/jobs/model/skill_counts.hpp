// How many workers of each owner do each type of job, and how well.
#pragma once

#include <algorithm>

#include "model/category.hpp"
#include "model/trade.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

class SkillCounts {
public:
    explicit SkillCounts(Memory* memory) : owners_(memory), types_(memory), levels_(memory) {}

    /// `change` is how many workers with these trades have joined, or if negative, have left.
    void count(Owner owner, std::span<const Trade> trades, std::int64_t change) {
        if (std::ranges::find(owners_, owner) == owners_.end()) owners_.push_back(owner);
        for (const Trade& trade : trades) {
            Slot& known = types_.find_or_add(owned_key(owner, trade.type), no_slot);
            if (known == no_slot) known = levels_.acquire();
            std::pmr::vector<Level>& levels = levels_[known];
            auto level =
                std::ranges::lower_bound(levels, trade.skill, std::greater{}, &Level::skill);
            const bool is_new = level == levels.end() || level->skill != trade.skill;
            if (is_new) level = levels.insert(level, {trade.skill});
            const bool is_gone = (level->workers += change) == 0;
            if (level == levels.begin() && (is_new || is_gone)) has_best_changed_ = true;
            if (is_gone) levels.erase(level);
        }
    }

    /// Returns how many workers have at least this skill in a type.
    [[nodiscard]] std::int64_t qualified(Owner owner, JobType type, std::uint8_t skill) const {
        std::int64_t workers = 0;
        for (const Level& level : levels_of(owner, type))
            workers += level.skill >= skill ? level.workers : 0;
        return workers;
    }
    [[nodiscard]] bool has_any(Owner owner, JobType type, std::uint8_t skill) const {
        const std::span<const Level> levels = levels_of(owner, type);
        return !levels.empty() && levels.front().skill >= skill;
    }
    /// Whether `has_any` holds for any owner.
    [[nodiscard]] bool has_anyone(JobType type, std::uint8_t skill) const {
        return std::ranges::any_of(owners_,
                                   [&](Owner owner) { return has_any(owner, type, skill); });
    }

    /// Returns the skill of the least skilled worker of a type, or 0 if it has none.
    [[nodiscard]] std::uint8_t lowest(Owner owner, JobType type) const {
        const std::span<const Level> levels = levels_of(owner, type);
        return levels.empty() ? 0 : levels.back().skill;
    }

    /// Whether an answer of `has_any` may have changed since `take_change`.
    [[nodiscard]] bool has_changed() const { return has_best_changed_; }
    bool take_change() { return std::exchange(has_best_changed_, false); }

private:
    struct Level {
        std::uint8_t skill = 0;
        std::int64_t workers = 0;
    };

    [[nodiscard]] std::span<const Level> levels_of(Owner owner, JobType type) const {
        const Slot* slot = types_.find(owned_key(owner, type));
        return slot != nullptr ? levels_[*slot] : std::span<const Level>{};
    }

    std::pmr::vector<Owner> owners_;
    detail::FlatMap<OwnedKey, Slot> types_;
    Pool<std::pmr::vector<Level>> levels_;  ///< The highest skill first.
    bool has_best_changed_ = false;
};

}  // namespace throng::jobs
