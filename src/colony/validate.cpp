#include "validate.hpp"

#include <limits>

#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::check_range;
using detail::invalid;
using detail::quoted;

constexpr std::int64_t most_edits = 16'000'000;

Result<> check_area(nav::Size map, Rectangle area) {
    const std::string text = "the area [" + std::to_string(area.x) + ", " + std::to_string(area.y) +
                             ", " + std::to_string(area.width) + ", " +
                             std::to_string(area.height) + "]";
    if (area.width < 1 || area.height < 1) {
        return invalid("area", text + " is empty; it is [x, y, width, height]");
    }
    if (area.x < 0 || area.y < 0 || area.width > map.width - area.x ||
        area.height > map.height - area.y) {
        return invalid("area", text + " reaches off the map, which is " +
                                   std::to_string(map.width) + " by " + std::to_string(map.height));
    }
    return {};
}

Result<> check_tile(std::string_view field, nav::Tile tile) {
    if (tile.is_open() || !tile.ladder) return {};
    return invalid(field, "a wall (cost 0) cannot hold a ladder");
}

Result<> check_given(std::string_view field, std::string_view name) {
    if (name.empty()) return invalid(field, quoted(field) + " needs a name");
    return {};
}

class Validator {
public:
    Validator(const World& world, Schedule schedule) : world_(world), schedule_(schedule) {}

    Result<> operator()(const Edit& edit) const {
        THRONG_TRY(check_placement(edit.where, most_edits, {}));
        return check_tile("tile", edit.tile);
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
        THRONG_TRY(world_.catalog.check_room(1, 0));
        return check_range("quantity", items.quantity, 1, max_quantity);
    }

    Result<> operator()(const Workers& workers) const {
        THRONG_TRY(check_placement(workers.where, world_.limits.workers, "workers"));
        THRONG_TRY(
            check_name(workers.name, workers.where, world_.worker_names.is_declared(workers.name)));
        THRONG_TRY(world_.catalog.check_room(0, workers.does.size()));
        for (auto type = workers.does.begin(); type != workers.does.end(); ++type) {
            THRONG_TRY(check_given("does", *type));
            if (std::find(workers.does.begin(), type, *type) != type) {
                return invalid("does", "'does' names " + quoted(*type) + " twice");
            }
        }
        THRONG_TRY(check_range("ticks_per_tile", workers.ticks_per_tile, 1,
                               std::numeric_limits<std::uint16_t>::max()));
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
        if (jobs.becomes) THRONG_TRY(check_tile("becomes", *jobs.becomes));
        for (const std::string& leader : jobs.after) {
            THRONG_TRY(check_given("after", leader));
            if (leader == jobs.name) {
                return invalid("after", quoted(leader) + " cannot come after itself");
            }
        }
        return check_recipe(jobs);
    }

    Result<> operator()(const Cancel& cancel) const { return check_given("job", cancel.job); }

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

private:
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
        if (taken) return invalid("name", "the name " + quoted(name) + " is already taken");
        if (where.count.value_or(1) != 1 || schedule_.every != 0) {
            return invalid("name", "the name " + quoted(name) +
                                       " goes with one copy only, so not with 'count' or 'every'");
        }
        return {};
    }

    [[nodiscard]] Result<> check_recipe(const Jobs& jobs) const {
        THRONG_TRY(world_.catalog.check_room(jobs.makes.size(), 1));
        if (jobs.keep && jobs.makes.empty()) {
            return invalid("keep", "'keep' needs a product in 'makes'");
        }
        for (const Amount& product : jobs.makes) {
            THRONG_TRY(world_.catalog.check_new_kind("makes", product.kind));
            THRONG_TRY(check_range("makes." + product.kind, product.quantity, 1, max_quantity));
        }
        if (jobs.needs.size() > jobs::max_needs) {
            return Error{ErrorCode::limit,
                         "a job has at most " + std::to_string(jobs::max_needs) + " needs",
                         "needs"};
        }
        for (const Amount& need : jobs.needs) {
            const bool own_product = std::ranges::count(jobs.makes, need.kind, &Amount::kind) != 0;
            if (!own_product) THRONG_TRY(world_.catalog.check_known("needs", need.kind));
            THRONG_TRY(check_range("needs." + need.kind, need.quantity, 1, max_quantity));
        }
        const auto overlaps = [&](const Amount& need) {
            return std::ranges::any_of(jobs.needs, [&](const Amount& other) {
                return &other != &need && world_.catalog.share_a_kind(need.kind, other.kind);
            });
        };
        if (jobs.needs.size() > jobs::max_overlapping_needs &&
            std::cmp_greater(std::ranges::count_if(jobs.needs, overlaps),
                             jobs::max_overlapping_needs)) {
            return Error{ErrorCode::limit,
                         "at most " + std::to_string(jobs::max_overlapping_needs) +
                             " needs of a job may take a kind that another of them takes",
                         "needs"};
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

}  // namespace throng::colony
