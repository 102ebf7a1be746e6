// ThrongColony's members for any command, for orders, and for changing the map.
#include "commanding.hpp"

#include "field_classes.hpp"
#include "fields.hpp"
#include "map_stack.hpp"
#include "records.hpp"
#include "value_classes.hpp"

namespace throng::godot {
namespace {

/// Runs all the parts of a command, and returns the result of the last.
Result<colony::CommandResult> run_now(ColonyNode& node, const std::string& table,
                                      const Dictionary& fields) {
    Result<colony::CommandResult> result = colony::CommandResult();
    for (const auto& [command, schedule] : commands_of(node, table, fields)) {
        if (schedule.tick != 0 || schedule.every != 0) refuse("a command for later must be queued");
        expect_commands(node.game());
        result = node.game().colony.apply(command);
        if (result) continue;
        node.game().refusals.insert(result.error().message);
        break;
    }
    return result;
}

std::int64_t queue_fields(ColonyNode& node, const std::string& table, const Dictionary& fields) {
    Game& game = node.game();
    refresh_snapshot(game);
    std::uint64_t number = 0;
    for (const auto& [command, schedule] : commands_of(node, table, fields))
        number = game.map.check(game.colony.submit(command, schedule));
    return static_cast<std::int64_t>(number);
}

bool submit(ColonyNode& node, const std::string& table, const Dictionary& fields) {
    return queue_fields(node, table, fields) >= 0;
}

bool command(ColonyNode& node, const std::string& table, const Dictionary& fields) {
    return !apply_fields(node, table, fields).error;
}

Reference<ResultObject> apply(ColonyNode& node, const Reference<CommandObject>& command) {
    const Game& game = node.game();
    try {
        return object_of_result(game.map, apply_fields(node, command->table(), command->fields()));
    } catch (const bindings::Refusal& refusal) {
        report("ThrongColony.apply", refusal.error.message);
        Reference<ResultObject> result = Reference<ResultObject>::make();
        result->error = refusal.error.message;
        return result;
    }
}

Dictionary scheduled(const CommandObject& command, std::int64_t tick, std::int64_t every) {
    Dictionary fields = command.fields();
    fields.set("tick", tick);
    fields.set("every", every);
    return fields;
}

std::int64_t queue(ColonyNode& node, const Reference<CommandObject>& command, std::int64_t tick,
                   std::int64_t every) {
    try {
        return queue_fields(node, command->table(), scheduled(*command, tick, every));
    } catch (const bindings::Refusal& refusal) {
        report("ThrongColony.queue", refusal.error.message);
        return -1;  // Since 0 is the number of the first command.
    }
}

Bytes pack(ColonyNode& node, const Reference<CommandObject>& command, std::int64_t tick,
           std::int64_t every) {
    const std::vector parts = commands_of(node, command->table(), scheduled(*command, tick, every));
    if (parts.size() > 1) refuse("on slanted cells, pack a command for each cell of the area");
    return to_bytes(colony::pack(parts.front().first, parts.front().second));
}

bool submit_packed(ColonyNode& node, const Bytes& bytes) {
    Game& game = node.game();
    const auto [command, schedule] = check(colony::unpack(view_of(bytes)));
    schedule.at_once ? expect_commands(game) : refresh_snapshot(game);
    return game.map.check(game.colony.submit(command, schedule)), true;
}

/// Returns the ids, each once, of those that can take an order: a selection may have lost some.
Int64s able_workers(const Game& game, const Int64s& ids, bool with_downed) {
    std::vector<std::uint64_t> able;
    std::set<std::uint64_t> seen;
    for (const std::uint64_t id : elements_of<std::uint64_t>(ids)) {
        const Result<colony::WorkerView> worker = game.colony.worker(colony::WorkerId(id));
        if (worker && (with_downed || worker->activity != colony::Activity::downed) &&
            seen.insert(id).second)
            able.push_back(id);
    }
    return packed_ids(able);
}

Reference<Order> move_workers(ColonyNode& node, const Int64s& ids, Vector2i cell, bool hold,
                              bool queued, std::int64_t level, const Dictionary& fields) {
    const Dictionary all = dictionary_of({{"workers", able_workers(node.game(), ids, false)},
                                          {"to", cell},
                                          {"to_level", level},
                                          {"hold", hold},
                                          {"queue", queued}});
    all.call("merge", fields);
    return give_order(node, "walks", all);
}

void release_workers(ColonyNode& node, const Int64s& ids) {
    const Int64s able = able_workers(node.game(), ids, true);
    if (able.size() > 0) apply_fields(node, "releases", dictionary_of({{"workers", able}}));
}

void remove_workers(ColonyNode& node, const Int64s& ids) {
    Game& game = node.game();
    const Int64s able = able_workers(game, ids, true);
    expect_commands(game);
    for (const std::uint64_t id : elements_of<std::uint64_t>(able))
        game.map.check(game.colony.apply(colony::RemoveWorker{colony::WorkerId(id)}));
}

bool cancel_jobs(ColonyNode& node, Rect2i area, std::int64_t level) {
    return command(node, "cancels", dictionary_of({{"area", area}, {"level", level}}));
}

bool remove_stockpiles(ColonyNode& node, Rect2i area, std::int64_t level) {
    return command(node, "clearings", dictionary_of({{"area", area}, {"level", level}}));
}

bool add_danger(ColonyNode& node, Vector2i cell, std::int64_t radius, std::int64_t ticks,
                std::int64_t level) {
    return command(
        node, "dangers",
        dictionary_of({{"at", cell}, {"level", level}, {"radius", radius}, {"ticks", ticks}}));
}

bool edit(Game& game, Position at, nav::Tile tile) {
    if (game.colony.grid().tile(at) == tile) return true;
    expect_commands(game);
    return !game.map.check(game.colony.apply(colony::Edit{{.at = at}, tile})).error;
}

bool set_tile(ColonyNode& node, Vector2i cell, const Reference<TileResource>& tile,
              std::int64_t level) {
    Game& game = node.game();
    return edit(game, game.map.checked_place_of(cell, level), tile->tile(game.map));
}

bool refresh_cell(ColonyNode& node, Vector2i cell, std::int64_t level) {
    Game& game = node.game();
    if (node.layers.size() == 0) refuse("the colony has no layers to read");
    const Position first = game.map.checked_place_of(cell, level);
    const bool is_column = level == auto_level;
    const std::int32_t end = is_column ? game.map.grid->size().levels : first.z + 1;
    // On voxel ground a block also gives its weight and surface to the cell above it.
    const std::int32_t above = game.map.grid->is_voxel() ? 1 : 0;
    MapStack layers(Array(node.layers), node.grid_settings);
    for (Position at{first.x, first.y, is_column ? game.map.lowest_z() : first.z};
         at.z < std::min(end + above, game.map.grid->size().levels); ++at.z) {
        edit(game, at, layers.read_tile(cell, game.map.layout.level_of(at)));
    }
    return true;
}

void register_any_command(const ColonyClass& type) {
    type.method<&apply>("apply", {"command"},
                        "Runs a command now, and returns what it did. No tick passes.");
    type.method<&queue>(
        "queue", {"command", {"tick", 0}, {"every", 0}},
        "Queues a command for [param tick], or for the next if that has passed. With [param every] "
        "it runs again every so many ticks. Returns its number for [signal command_ran], or -1 if "
        "it "
        "is refused.");
    type.method<&submit>(
        "submit", {"table", "fields"},
        "Queues a command by the table and the keys that it has in a scenario file, as in "
        "`submit(\"items\", {kind = \"log\", count = 50})`. Values may be cells, handles and "
        "resources. Returns whether it was accepted.");
    type.method<&pack>(
        "pack", {"command", {"tick", 0}, {"every", 0}},
        "Returns a command as bytes for [method submit_packed], and does not run it.");
    type.method<&submit_packed>(
        "submit_packed", {"bytes"},
        "Queues what [method pack] returned. The players of a lockstep game submit the same bytes "
        "in the same order before the same tick, and compare [method get_hash].");
}

}  // namespace

colony::CommandResult apply_fields(ColonyNode& node, const std::string& table,
                                   const Dictionary& fields) {
    return node.game().map.check(run_now(node, table, fields));
}

Reference<Order> give_order(ColonyNode& node, const std::string& table, Dictionary fields) {
    Game& game = node.game();
    const Variant group = fields["workers"];
    const std::int64_t workers = group.is_null() ? 1 : group.size();
    if (workers == 0) return Order::refused();
    try {
        if (table == "walks") {
            const auto first = (group.is_null() ? fields["worker"] : group[0]).as<std::int64_t>();
            fields.set("to_level", game.level_for(first, fields["to_level"].as<std::int64_t>()));
        }
        const std::uint64_t number = apply_fields(node, table, fields).command;
        return game.orders[number] = Order::given_to(workers);
    } catch (const bindings::Refusal& refusal) {
        report("ThrongColony", refusal.error.message);
        return Order::refused();
    }
}

void register_commanding(const ColonyClass& type) {
    const Argument level{"level", auto_level};
    register_any_command(type);
    type.method<&move_workers>(
        "move_workers",
        {"ids", "cell", {"hold", false}, {"queue", false}, level, {"fields", no_fields()}},
        "Orders workers to a cell as a group. They end on different cells round it, and with "
        "[param hold] stay there as drafted. With [param queue] the walk follows their earlier "
        "orders. Workers that are gone or downed are left out. With collisions, [param fields] may "
        "have the `formation` and `together` of [ThrongWalkCommand].");
    type.method<&release_workers>("release_workers", {"ids"},
                                  "Ends the walks and the draft of these workers.");
    type.method<&remove_workers>("remove_workers", {"ids"},
                                 "Takes these workers out of the world, unless they are gone.");
    type.method<&cancel_jobs>("cancel_jobs", {"area", level}, "Cancels every job on these cells.");
    type.method<&remove_stockpiles>(
        "remove_stockpiles", {"area", level},
        "Takes these cells out of their stockpiles. The items stay where they lie.");
    type.method<&add_danger>(
        "add_danger", {"cell", {"radius", 5}, {"ticks", 600}, level},
        "Marks a fire or a raider for so many ticks. Workers with needs flee from it, paths go "
        "round it, and the work in it waits. It does no harm.");
    type.method<&set_tile>("set_tile", {"cell", "tile", level},
                           "Changes a cell of the colony's map at once. It paints no layer.");
    type.method<&refresh_cell>(
        "refresh_cell", {"cell", level},
        "Reads a cell from [member layers] again, after you have painted or erased it. With "
        "[constant AUTO_LEVEL] it reads all its levels.");
}

}  // namespace throng::godot
