// ThrongColony's members that find things, count them and explain them.
#include "commanding.hpp"
#include "commands.hpp"
#include "records.hpp"

namespace throng::godot {
namespace {

using Callable = Typed<GDEXTENSION_VARIANT_TYPE_CALLABLE>;

std::vector<Position> tiles_of(const colony::Colony& colony, colony::WorkerId id) {
    return {check(colony.worker(id)).at};
}
std::vector<Position> tiles_of(const colony::Colony& colony, colony::JobId id) {
    return {check(colony.job(id)).at};
}
std::vector<Position> tiles_of(const colony::Colony& colony, colony::StackId id) {
    return {check(colony.stack(id)).at};
}
std::vector<Position> tiles_of(const colony::Colony& colony, colony::StockpileId id) {
    return check(colony.stockpile(id)).tiles;
}

template <class Id>
std::int64_t squared_distance(const colony::Colony& colony, Id id, Position to) {
    std::int64_t least = INT64_MAX;
    for (const Position at : tiles_of(colony, id)) {
        const auto [x, y, z] = at - to;
        least = std::min(least, std::int64_t{x} * x + std::int64_t{y} * y + std::int64_t{z} * z);
    }
    return least;
}

/// What the four sorts differ in.
template <ClassName class_name, Sort own_sort, class OwnId, auto find_in, auto find_nearest>
struct Finder {
    using Handle = Object<class_name>;

    static Handle by_id(ColonyNode& node, std::int64_t number) {
        Game& game = node.game();
        const auto id = static_cast<std::uint64_t>(number);
        const bool is_known =
            game.find_handle(own_sort, id) != nullptr || game.exists(own_sort, id);
        return Handle(is_known ? game.handle(own_sort, id) : Variant());
    }

    static std::vector<OwnId> find(const Game& game, Rect2i area, const StringName& matching,
                                   std::int64_t level) {
        std::vector<OwnId> found;
        const bool is_all = level == auto_level;
        const std::int32_t lowest = is_all ? 0 : game.map.z_of(level);
        const std::int32_t highest = is_all ? game.map.grid->size().levels - 1 : lowest;
        for (const Box& box : game.map.boxes_of(area, lowest, highest))
            std::ranges::copy((game.colony.*find_in)(box, matching.text()),
                              std::back_inserter(found));
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    static Int64s ids_in(ColonyNode& node, Rect2i area, const StringName& matching,
                         std::int64_t level) {
        return packed_ids(find(node.game(), area, matching, level));
    }

    static Int64s ids_near(ColonyNode& node, Vector2i cell, std::int64_t radius,
                           const StringName& matching, std::int64_t level) {
        const Game& game = node.game();
        const colony::Circle circle{game.map.place_of(cell, level), distance_of(radius)};
        return packed_ids((game.colony.*find_in)(circle, matching.text()));
    }

    static ArrayOfObjects<class_name> handles_in(ColonyNode& node, Rect2i area,
                                                 const StringName& matching, std::int64_t level) {
        Game& game = node.game();
        const ArrayOfObjects<class_name> handles;
        for (const OwnId id : find(game, area, matching, level))
            handles.call("append", game.handle(own_sort, id));
        return handles;
    }

    static Handle nearest(ColonyNode& node, Vector2i cell, const StringName& matching,
                          std::int64_t within, const Callable& accept, std::int64_t level) {
        const std::shared_ptr<Game> game = node.shared_game();
        const std::string name = matching.text();
        colony::NearestQuery<OwnId> query{.to = game->map.place_of(cell, level), .matching = name};
        if (within >= 0) query.within = distance_of(within);
        // The callable may do anything, so it is asked between searches and not during one.
        const bool accepts_all = accept.call("is_null").as<bool>();
        std::set<std::uint64_t> declined;
        for (std::size_t batch = 1;; batch = std::min<std::size_t>(16 * batch, 256)) {
            const std::vector<OwnId> ids = next_nearest(*game, query, declined, batch);
            for (const OwnId id : ids) {
                declined.insert(id);
                if (!game->exists(own_sort, id)) continue;
                const Variant handle = game->handle(own_sort, id);
                const Variant answer =
                    accepts_all ? true : call_game(accept, "call", std::array{handle});
                if (!node.plays(*game)) return {};
                if (answer.as<bool>()) return Handle(handle);
            }
            if (ids.empty()) return {};
        }
    }

    /// Returns the nearest that are not declined: a few by a search each, or else all of them.
    static std::vector<OwnId> next_nearest(const Game& game, colony::NearestQuery<OwnId> query,
                                           const std::set<std::uint64_t>& declined,
                                           std::size_t count) {
        constexpr std::size_t few = 16;
        std::vector<OwnId> ids;
        if (count <= few) {
            query.accept = [&](OwnId id) {
                return !declined.contains(id) && std::ranges::count(ids, id) == 0;
            };
            while (ids.size() < count) {
                const OwnId id = (game.colony.*find_nearest)(query);
                if (id == 0U) break;
                ids.push_back(id);
            }
            return ids;
        }
        std::map<std::uint64_t, std::int64_t> distances;
        query.accept = [&](OwnId id) {
            if (!declined.contains(id) && !distances.contains(id))
                distances[id] = squared_distance(game.colony, id, query.to);
            return false;
        };
        (void)(game.colony.*find_nearest)(query);
        for (const auto& [id, distance] : distances) ids.emplace_back(id);
        std::ranges::sort(ids, {}, [&](OwnId id) { return std::pair(distances.at(id), id.value); });
        return ids;
    }

    static std::int32_t distance_of(std::int64_t tiles) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(tiles, -1, std::int64_t{4} * nav::max_side));
    }

    /// `what` says what `matching` matches.
    static void add_to(const ColonyClass& type, const std::string& noun, const std::string& what) {
        const Argument matching{"matching", Variant(Name(""))};
        const Argument level{"level", auto_level};
        const std::string filter = " With [param matching], only those " + what + ".";
        type.method<&by_id>("get_" + noun, {"id"},
                            "Returns the " + noun + " with this id, or `null` if it is gone.");
        type.method<&handles_in>("get_" + noun + "s_in", {"area", matching, level},
                                 "Returns the " + noun + "s on these cells, by id." + filter);
        type.method<&ids_in>("get_" + noun + "_ids_in", {"area", matching, level},
                             "Returns the sorted ids of the " + noun +
                                 "s on these cells. It makes no handles." + filter);
        type.method<&ids_near>("get_" + noun + "_ids_near", {"cell", "radius", matching, level},
                               "Returns the sorted ids of the " + noun +
                                   "s of one level within so many cells." + filter);
        type.method<&nearest>(
            "get_nearest_" + noun,
            {"cell", matching, {"within", -1}, {"accept", Callable()}, level},
            "Returns the nearest " + noun + " in a straight line, or `null`." + filter +
                " [param within] limits the distance in cells. [param accept] gets the handles, " +
                "the nearest first, until it returns `true`.");
    }
};

using WorkerFinder = Finder<"ThrongWorker", Sort::worker, colony::WorkerId,
                            &colony::Colony::workers_in, &colony::Colony::nearest_worker>;
using JobFinder = Finder<"ThrongJob", Sort::job, colony::JobId, &colony::Colony::jobs_in,
                         &colony::Colony::nearest_job>;
using StackFinder = Finder<"ThrongStack", Sort::stack, colony::StackId, &colony::Colony::stacks_in,
                           &colony::Colony::nearest_stack>;
using StockpileFinder = Finder<"ThrongStockpile", Sort::stockpile, colony::StockpileId,
                               &colony::Colony::stockpiles_in, &colony::Colony::nearest_stockpile>;

Object<"ThrongWorker"> find_worker(ColonyNode& node, const std::string& name) {
    const Result<colony::WorkerView> worker = node.game().colony.worker(name);
    return Object<"ThrongWorker">(node.game().handle(Sort::worker, worker ? worker->id.value : 0));
}

Object<"ThrongJob"> find_job(ColonyNode& node, const std::string& name) {
    const Result<colony::JobView> job = node.game().colony.job(name);
    return Object<"ThrongJob">(node.game().handle(Sort::job, job ? job->id.value : 0));
}

Dictionary get_stock(ColonyNode& node, const StringName& kind, const Variant& owner) {
    const std::string whose = owner.is_null() ? "" : owner.text();
    const Result<colony::StockCount> found = node.game().colony.stock(
        kind.text(), owner.is_null() ? std::nullopt : std::optional<std::string_view>(whose));
    // A kind that nothing has made yet has no units.
    const colony::StockCount stock = found ? *found : colony::StockCount();
    return dictionary_of({{"total", stock.total},
                          {"stored", stock.stored},
                          {"forbidden", stock.forbidden},
                          {"in_use", stock.in_use}});
}

std::int64_t count_items(ColonyNode& node, const StringName& kind) {
    return get_stock(node, kind, {})["total"].as<std::int64_t>();
}

Dictionary get_totals(ColonyNode& node) {
    const colony::Colony& colony = node.game().colony;
    const colony::Totals totals = colony.totals();
    return dictionary_of({{"tick", colony.now()},
                          {"workers", totals.workers},
                          {"jobs_open", totals.jobs_open},
                          {"jobs_done", totals.jobs_done},
                          {"units_hauled", totals.units_hauled},
                          {"tiles_walked", totals.tiles_walked}});
}

std::int64_t get_tick(ColonyNode& node) {
    return node.game().colony.now();
}

std::int64_t get_hash(ColonyNode& node) {
    return static_cast<std::int64_t>(node.game().colony.hash());
}

bool audit(ColonyNode& node) {
    return node.game().map.check(node.game().colony.audit()), true;
}

std::string explain(ColonyNode& node, const Variant& subject, std::int64_t level) {
    const Game& game = node.game();
    return game.map.in_cells(bindings::to_text(game.map.check(
        subject.type() == GDEXTENSION_VARIANT_TYPE_VECTOR2I
            ? game.colony.explain(game.map.checked_place_of(subject.as<Vector2i>(), level))
            : game.colony.explain(subject.text()))));
}

}  // namespace

void register_queries(const ColonyClass& type) {
    WorkerFinder::add_to(type, "worker", "that do this job type");
    JobFinder::add_to(type, "job", "of this type");
    StackFinder::add_to(type, "stack", "of this kind, tag or filter");
    StockpileFinder::add_to(type, "stockpile", "that accept this kind, tag or filter");
    type.method<&find_worker>("find_worker", {"name"},
                              "Returns the worker with this name, or `null`.");
    type.method<&find_job>("find_job", {"name"}, "Returns the open job with this name, or `null`.");
    type.method<&count_items>(
        "count_items", {"kind"},
        "Returns how many units of a kind, a tag or a filter there are, wherever they are.");
    type.method<&get_stock>("get_stock", {"kind", {"owner", Variant()}},
                            "Counts the units of a kind, a tag or a filter: `total`, `stored`, "
                            "`forbidden` and `in_use`. "
                            "With [param owner] it counts only that one's, where \"\" is nobody.");
    type.method<&get_totals>("get_totals", {},
                             "Returns `tick`, `workers`, `jobs_open`, `jobs_done`, `units_hauled` "
                             "and `tiles_walked`.");
    type.method<&get_tick>("get_tick", {}, "Returns how many ticks have run. 60 are a second.");
    type.method<&get_hash>("get_hash", {},
                           "Returns a hash of all that is simulated. It reads the whole colony.");
    type.method<&audit>(
        "audit", {},
        "Checks that no item is lost and no worker is forgotten. If one is, it gives "
        "an error and returns `false`. It reads the whole colony.");
    type.method<&explain>("explain", {"name_or_id", {"level", auto_level}},
                          "Explains the worker or the job with a name, or all that is on a cell, a "
                          "line each: what it is doing, or why it is stuck.");
}

}  // namespace throng::godot
