#include "commands/checks.hpp"

#include <limits>

#include "ai/mind_memory.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {
namespace {

using detail::check_range;
using detail::in_quotes;
using detail::invalid;

constexpr std::int64_t most_edits = 16'000'000;

Result<> check_area(nav::Size map, Rectangle area, const char* field = "area") {
    const std::string text = "the area [" + std::to_string(area.x) + ", " + std::to_string(area.y) +
                             ", " + std::to_string(area.width) + ", " +
                             std::to_string(area.height) + "]";
    if (area.width < 1 || area.height < 1) {
        return invalid(field, text + " is empty; it is [x, y, width, height]");
    }
    if (area.x < 0 || area.y < 0 || area.width > map.width - area.x ||
        area.height > map.height - area.y) {
        return invalid(field, text + " reaches off the map, which is " + std::to_string(map.width) +
                                  " by " + std::to_string(map.height));
    }
    return {};
}

Result<> check_tile(std::string_view field, nav::Tile tile, const nav::Grid& grid) {
    const Result<> valid = nav::check_tile(tile, grid.movers());
    return valid ? valid : invalid(field, valid.error().message);
}

Result<> check_given(std::string_view field, std::string_view name) {
    if (name.empty()) return invalid(field, in_quotes(field) + " needs a name");
    return {};
}

class Validator {
public:
    Validator(const World& world, Schedule schedule) : world_(world), schedule_(schedule) {}

    Result<> operator()(const Edit& edit) const {
        THRONG_TRY(check_placement(edit.where, most_edits, {}));
        return check_tile("tile", edit.tile, world_.grid);
    }

    Result<> operator()(const AddLink& added) const {
        return nav::check_link(world_.grid.size(), added.link);
    }

    Result<> operator()(const RemoveLink& removal) const {
        return nav::check_link(world_.grid.size(), {removal.from, removal.to});
    }

    Result<> operator()(const Zone& zone) const {
        constexpr Slot most_zones = 255;
        const Names& zones = world_.catalog.zones();
        THRONG_TRY(check_given("name", zone.name));
        if (zones.size() == most_zones && zones.find(zone.name) == no_slot) {
            return Error{ErrorCode::limit,
                         "a colony has at most " + std::to_string(most_zones) + " zones", "name"};
        }
        for (const Rectangle& area : zone.areas) {
            THRONG_TRY(check_area(world_.grid.size(), area, "areas"));
        }
        return check_range("level", zone.level.value_or(0), 0, world_.grid.size().levels - 1);
    }

    Result<> operator()(const Preference& preference) const {
        THRONG_TRY(check_given("type", preference.type));
        THRONG_TRY(world_.catalog.check_room(0, world_.catalog.new_types(preference.type)));
        THRONG_TRY(check_range("prefer", static_cast<int>(preference.prefer), 0,
                               static_cast<int>(jobs::Prefer::shortest_trip)));
        if (!preference.centre) return {};
        if (preference.prefer == jobs::Prefer::shortest_trip) {
            return invalid("centre", "a trip starts at the worker, so it has no 'centre'");
        }
        return check_on_map("centre", *preference.centre);
    }

    Result<> operator()(const Stockpile& stockpile) const {
        THRONG_TRY(check_placement(stockpile.where, world_.limits.stockpiles, "stockpiles"));
        for (const std::string& name : stockpile.accepts) {
            THRONG_TRY(world_.catalog.check_known("accepts", name));
        }
        return check_range("capacity", stockpile.capacity, 1, max_quantity);
    }

    Result<> operator()(const Items& items) const {
        THRONG_TRY(check_placement(items.where, world_.limits.stacks, "stacks"));
        THRONG_TRY(world_.catalog.check_new_kind("kind", items.kind));
        THRONG_TRY(world_.catalog.check_room(world_.catalog.new_kinds(items.kind), 0));
        return check_range("quantity", items.quantity, 1, max_quantity);
    }

    Result<> operator()(const Workers& workers) const {
        THRONG_TRY(check_placement(workers.where, world_.limits.workers, "workers"));
        THRONG_TRY(
            check_name(workers.name, workers.where, world_.worker_names.is_declared(workers.name)));
        THRONG_TRY(check_training(workers));
        THRONG_TRY(check_mind(world_.ai ? &world_.ai->library : nullptr, workers));
        THRONG_TRY(check_range("ticks_per_tile", workers.ticks_per_tile, 1,
                               std::numeric_limits<std::uint16_t>::max()));
        THRONG_TRY(check_range("mover", static_cast<int>(workers.mover), 0,
                               std::ssize(world_.grid.movers()) - 1));
        return check_range("carry", workers.carry, 1, max_quantity);
    }

    Result<> operator()(const Jobs& jobs) const {
        THRONG_TRY(check_placement(jobs.where, world_.limits.jobs, "jobs"));
        THRONG_TRY(check_name(jobs.name, jobs.where, world_.job_names.is_declared(jobs.name)));
        THRONG_TRY(check_given("type", jobs.type));
        if (jobs.type == Catalog::haul) {
            return invalid("type",
                           "'haul' is built in and is not posted: place items and a stockpile");
        }
        THRONG_TRY(check_range("work", jobs.work, 0, max_tick));
        THRONG_TRY(check_range("keep", jobs.keep.value_or(0), 0, max_quantity));
        if (jobs.becomes) THRONG_TRY(check_tile("becomes", *jobs.becomes, world_.grid));
        for (const std::string& leader : jobs.after) {
            THRONG_TRY(check_given("after", leader));
            if (leader == jobs.name) {
                return invalid("after", in_quotes(leader) + " cannot come after itself");
            }
        }
        THRONG_TRY(check_range("min_workers", jobs.min_workers, 1, 255));
        if (jobs.max_workers != 0) {
            THRONG_TRY(check_range("max_workers", jobs.max_workers, jobs.min_workers, 255));
        }
        return check_recipe(world_.catalog, jobs);
    }

    Result<> operator()(const Cancel& cancel) const {
        const auto& [at, area, level, count] = cancel.where;
        if (cancel.job.empty() != (at || area) || (!cancel.job.empty() && (level || count))) {
            return invalid("job", "give either the name of a 'job', or 'at' or an 'area'");
        }
        return check_cover(cancel.where, "jobs");
    }

    Result<> operator()(const RemoveStockpiles& removal) const {
        if (!removal.where.at && !removal.where.area)
            return invalid("at", "give 'at' or an 'area'");
        return check_cover(removal.where, "stockpiles");
    }

    Result<> operator()(const Interrupt& interrupt) const {
        THRONG_TRY(check_given("worker", interrupt.worker));
        return check_range("ticks", interrupt.ticks, 0, max_tick);
    }

    Result<> operator()(const RemoveWorker& removal) const {
        return check_given("worker", removal.worker);
    }

    Result<> operator()(const RemoveItems& removal) const {
        THRONG_TRY(check_placement(removal.where, world_.limits.stacks, "stacks"));
        THRONG_TRY(world_.catalog.check_known("kind", removal.kind));
        THRONG_TRY(world_.catalog.check_new_kind("kind", removal.kind));
        return check_range("quantity", removal.quantity, 1, max_quantity);
    }

    Result<> operator()(const MoveItems& move) const {
        THRONG_TRY(check_on_map("from", move.from));
        THRONG_TRY(check_on_map("to", move.to));
        return (*this)(RemoveItems{{}, move.kind, move.quantity.value_or(1)});
    }

    Result<> operator()(const Forbid& forbid) const {
        THRONG_TRY(check_cover(forbid.where, "stacks"));
        return forbid.kind.empty() ? Result<>() : world_.catalog.check_known("kind", forbid.kind);
    }

    Result<> operator()(const Retrain& retrain) const {
        THRONG_TRY(check_given("worker", retrain.worker));
        return check_training(retrain);
    }

    Result<> operator()(const SetPriority& change) const { return check_given("job", change.job); }
    Result<> operator()(const Force& force) const { return check_given("job", force.job); }

    Result<> operator()(const Use& use) const {
        THRONG_TRY(check_given("worker", use.worker));
        THRONG_TRY(check_range("ticks", use.ticks, 0, max_tick));
        return check_needs(world_.catalog, "needs", use.needs);
    }

    Result<> operator()(const Danger& danger) const {
        THRONG_TRY(check_placement(danger.where, Dangers::most, {}));
        THRONG_TRY(check_range("radius", danger.radius, 0, Dangers::widest));
        return check_range("ticks", danger.ticks, 1, max_tick);
    }

    Result<> operator()(const Message& message) const {
        THRONG_TRY(check_given("worker", message.worker));
        if (message.numbers.size() >= values_per_letter) {
            return invalid("numbers", "a message has at most two numbers");
        }
        return check_text("text", message.text);
    }

    Result<> operator()(const Bias& bias) const {
        THRONG_TRY(world_.catalog.check_room(0, world_.catalog.new_types(bias.type)));
        THRONG_TRY(check_placement({.area = bias.area, .level = bias.level}, 1, {}));
        return check_range("penalty", bias.penalty, 0, max_quantity);
    }

private:
    Result<> check_cover(const Placement& where, const std::string& things) const {
        if (!where.count) return check_placement(where, 1, {});
        return invalid("count", "all " + things + " there are meant, so no 'count'");
    }

    [[nodiscard]] Result<> check_on_map(const char* field, Position at) const {
        const Result<> valid = nav::check_position(world_.grid.size(), at);
        return valid ? valid : invalid(field, valid.error().message);
    }

    template <class WorkersOrRetrain>
    [[nodiscard]] Result<> check_training(const WorkersOrRetrain& training) const {
        std::size_t new_types = 0;
        for (const std::string& type : training.does) new_types += world_.catalog.new_types(type);
        THRONG_TRY(world_.catalog.check_room(0, new_types));
        for (auto type = training.does.begin(); type != training.does.end(); ++type) {
            THRONG_TRY(check_given("does", *type));
            if (std::find(training.does.begin(), type, *type) != type) {
                return invalid("does", "'does' names " + in_quotes(*type) + " twice");
            }
        }
        if (!training.ranks.empty() && training.ranks.size() != training.does.size()) {
            return invalid("ranks", "'ranks' must have one entry for each of 'does', or none");
        }
        for (const Skill& skill : training.skills) {
            if (std::ranges::count(training.does, skill.type) != 0) continue;
            const std::vector<std::string_view> types(training.does.begin(), training.does.end());
            return invalid("skills", "'skills' names " + in_quotes(skill.type) +
                                         ", which is not in 'does'" +
                                         suggestion(skill.type, types));
        }
        THRONG_TRY(check_range("range", training.range.value_or(0), 0, max_quantity));
        return check_zone(training.zone);
    }

    [[nodiscard]] Result<> check_zone(std::string_view name) const {
        const Names& zones = world_.catalog.zones();
        if (name.empty() || zones.find(name) != no_slot) return {};
        return zones.unknown("zone", "zone", name);
    }

    [[nodiscard]] Result<> check_placement(const Placement& where, std::int64_t most,
                                           std::string_view limit) const {
        const nav::Size map = world_.grid.size();
        if (where.at && where.area) return invalid("area", "give 'at' or 'area', not both");
        if (where.at && where.level) {
            return invalid("level", "'level' goes with 'area'; write 'at' as [x, y, z]");
        }
        if (where.at) THRONG_TRY(nav::check_position(map, *where.at));
        if (where.area) THRONG_TRY(check_area(map, *where.area));
        if (where.level) THRONG_TRY(check_range("level", *where.level, 0, map.levels - 1));
        Result<> count = check_range("count", where.count.value_or(1), 0, most);
        if (count || count.error().code != ErrorCode::limit || limit.empty()) return count;
        return Error{ErrorCode::limit,
                     count.error().message + "; raise limits." + std::string(limit) + " for more",
                     "count"};
    }

    [[nodiscard]] Result<> check_name(const std::string& name, const Placement& where,
                                      bool taken) const {
        if (name.empty()) return {};
        if (taken) return invalid("name", "the name " + in_quotes(name) + " is already taken");
        if (where.count.value_or(1) != 1 || schedule_.every != 0) {
            return invalid("name", "the name " + in_quotes(name) +
                                       " goes with one copy only, so not with 'count' or 'every'");
        }
        return {};
    }

    const World& world_;
    Schedule schedule_;
};

}  // namespace

Result<> validate(const World& world, const Command& command, Schedule schedule) {
    THRONG_TRY(check_range("tick", schedule.tick, 0, max_tick));
    THRONG_TRY(check_range("every", schedule.every, 0, max_tick));
    return std::visit(Validator(world, schedule), command);
}

Result<> validate(const World& world, const Bias& bias) {
    return Validator(world, {})(bias);
}

}  // namespace throng::colony
