#include "commands/field_checks.hpp"
#include "data/places.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::check_range;
using detail::in_quotes;
using detail::invalid;

class FieldChecker {
public:
    FieldChecker(const nav::Grid& grid, const Field& field) : grid_(grid), field_(field) {}

    template <class T>
    Result<> operator()(const T* member) const {
        return check(*member);
    }
    Result<> operator()(LevelMember member) const {
        const std::int32_t level = member.level->value_or(0);
        if (level == all_levels && member.covered != nullptr) return {};
        return check_range(field_.key, level, 0, grid_.size().levels - 1);
    }
    Result<> operator()(RankedMember member) const { return std::visit(*this, member.names); }
    Result<> operator()(WordMember member) const {
        return check_range(field_.key, *member.index, 0, std::ssize(member.words) - 1);
    }
    Result<> operator()(MoversMember /*member*/) const { return {}; }

private:
    [[nodiscard]] Result<> as_own(const Result<>& valid) const {
        return valid ? valid : invalid(field_.key, valid.error().message);
    }
    [[nodiscard]] Result<> check_given(bool is_empty) const {
        if (!is_empty) return {};
        return invalid(field_.key, in_quotes(field_.key) + " needs a name");
    }
    [[nodiscard]] bool is_needed() const {
        return field_.required && field_.unless.empty() && !field_.may_be_empty;
    }

    template <std::integral T>
    [[nodiscard]] Result<> check(T number) const {
        if (number == T{} && field_.zero_is_unset) return {};
        return check_range(field_.key, static_cast<std::int64_t>(number), field_.min, field_.max);
    }
    template <class T>
    [[nodiscard]] Result<> check(const std::optional<T>& value) const {
        return value ? check(*value) : Result<>();
    }
    template <class T>
    [[nodiscard]] Result<> check(const std::vector<T>& list) const {
        for (const T& element : list) THRONG_TRY(check(element));
        return {};
    }
    [[nodiscard]] Result<> check(const std::vector<std::string>& names) const {
        return check_given(std::ranges::count(names, std::string_view()) != 0);
    }
    [[nodiscard]] Result<> check(const std::string& text) const {
        return check_given(is_needed() && text.empty());
    }
    template <class Id>
    [[nodiscard]] Result<> check(const NameOrId<Id>& reference) const {
        if (reference.id && !reference.name().empty()) {
            return invalid(field_.key, in_quotes(field_.key) + " has both a name and an id");
        }
        if (!is_needed() || !reference.empty()) return check(reference.id);
        return invalid(field_.key, in_quotes(field_.key) + " needs a name or an id");
    }
    [[nodiscard]] Result<> check(const WorkerList& workers) const {
        for (const WorkerRef& worker : workers) {
            if (worker.empty())
                return invalid(field_.key, in_quotes(field_.key) + " needs names or ids");
            THRONG_TRY(check(worker));
        }
        return {};
    }

    [[nodiscard]] Result<> check(const Rate& rate) const {
        return check_range(std::string(field_.key) + "." + rate.type, rate.percent, 1, max_rate);
    }

    [[nodiscard]] Result<> check(const NeedLevel& need) const {
        return check_range(std::string(field_.key) + "." + need.need, need.level, 0, 100);
    }

    [[nodiscard]] Result<> check(const JobList& jobs) const {
        THRONG_TRY(check(jobs.names()));
        return check(jobs.ids);
    }
    /// A query that finds nothing gives 0, which must not pass for an id that was left out.
    template <class Tag>
    [[nodiscard]] Result<> check(EntityId<Tag> id) const {
        if (id != 0) return {};
        return invalid(field_.key, in_quotes(field_.key) + " is 0, which is the id of nothing");
    }
    [[nodiscard]] Result<> check(Position at) const {
        return as_own(nav::check_position(grid_.size(), at));
    }
    [[nodiscard]] Result<> check(nav::Tile tile) const {
        return as_own(nav::check_tile(tile, grid_.movers()));
    }
    [[nodiscard]] Result<> check(Mover mover) const {
        return check_range(field_.key, static_cast<int>(mover), 0, std::ssize(grid_.movers()) - 1);
    }
    [[nodiscard]] Result<> check(Rectangle area) const {
        const nav::Size map = grid_.size();
        const Box tiles = box_of(map, area, 0);
        if (tiles.min.x <= tiles.max.x && tiles.min.y <= tiles.max.y) return {};
        const std::string text = "the area [" + std::to_string(area.x) + ", " +
                                 std::to_string(area.y) + ", " + std::to_string(area.width) + ", " +
                                 std::to_string(area.height) + "]";
        if (area.width < 1 || area.height < 1) {
            return invalid(field_.key, text + " is empty; it is [x, y, width, height]");
        }
        return invalid(field_.key, text + " is off the map, which is " + std::to_string(map.width) +
                                       " by " + std::to_string(map.height));
    }
    // What these may be depends on the rest of the command.
    static Result<> check(const Amount& /*amount*/) { return {}; }
    static Result<> check(const Skill& /*skill*/) { return {}; }
    static Result<> check(const ScriptValue& /*value*/) { return {}; }

    const nav::Grid& grid_;
    const Field& field_;
};

}  // namespace

Result<> check_fields(const nav::Grid& grid, FunctionRef<void(FieldVisitor)> describe) {
    Result<> valid;
    describe([&](Member member, const Field& field) {
        if (valid) valid = std::visit(FieldChecker(grid, field), member);
    });
    return valid;
}

Result<> check_placement(const Placement& where, std::int64_t most, std::string_view limit) {
    if (where.at && where.area) return invalid("area", "give 'at' or 'area', not both");
    if (where.at && where.level.value_or(all_levels) != all_levels) {
        return invalid("level", "'level' goes with 'area'; write 'at' as [x, y, z]");
    }
    Result<> count = check_range("count", where.count.value_or(1), 0, most);
    if (count || count.error().code != ErrorCode::limit || limit.empty()) return count;
    return Error{ErrorCode::limit,
                 count.error().message + "; raise limits." + std::string(limit) + " for more",
                 "count"};
}

Result<> check_cover(const Placement& where, std::string_view things) {
    if (!where.count) return check_placement(where, 1);
    return invalid("count", "all " + std::string(things) + " there are meant, so no 'count'");
}

bool is_given(const Placement& where) {
    return where.at || where.area || where.level || where.count;
}

}  // namespace throng::colony
