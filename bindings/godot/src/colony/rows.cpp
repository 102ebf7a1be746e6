#include "rows.hpp"

#include "records.hpp"

namespace throng::godot {
namespace {

using World = colony::Snapshot;

class RowReader {
public:
    RowReader(const Game& game, const Frame& frame) : game_(game), frame_(frame) {}

    template <class Thing>
    [[nodiscard]] std::int64_t value(const Thing& thing, Column column) const {
        const CellLayout& layout = game_.map.layout;
        if (column == Column::x) return layout.cell_of(thing.at).x;
        if (column == Column::y) return layout.cell_of(thing.at).y;
        if (column == Column::level) return layout.level_of(thing.at);
        if constexpr (requires { thing.id; }) {
            if (column == Column::id) return static_cast<std::int64_t>(thing.id);
            if (column == Column::user) return static_cast<std::int64_t>(thing.user);
        }
        if constexpr (requires { thing.owner; }) {
            if (column == Column::owner) return thing.owner;
        }
        return own_value(thing, column);
    }

private:
    [[nodiscard]] std::int64_t own_value(const World::Worker& worker, Column column) const {
        switch (column) {
            case Column::kind:
                return worker.profession ? *worker.profession + 1 : 0;
            case Column::type:
                return game_.types.find(Sort::worker, worker.id);
            case Column::activity:
                return static_cast<std::int64_t>(pose_of(worker.activity));
            case Column::state:
                return static_cast<std::int64_t>(worker.activity);
            case Column::quantity:
                return worker.cargo;
            case Column::cargo_kind:
                return worker.cargo > 0 ? worker.cargo_kind : -1;
            case Column::facing_x:
            case Column::facing_y:
                return facing_of(worker, column);
            default:
                return 0;
        }
    }
    [[nodiscard]] std::int64_t facing_of(const World::Worker& worker, Column column) const {
        const Vector2 facing = game_.map.direction_of(worker.facing[0], worker.facing[1]);
        const float along = column == Column::facing_x ? facing.x : facing.y;
        return std::abs(along) < 0.01F ? 0 : along > 0 ? 1 : -1;
    }
    [[nodiscard]] static std::int64_t own_value(const World::Stack& stack, Column column) {
        if (column == Column::kind) return stack.kind;
        if (column == Column::owner) return stack.traits.owner;
        return column == Column::quantity ? stack.quantity : 0;
    }
    [[nodiscard]] std::int64_t own_value(const World::Job& job, Column column) const {
        if (column == Column::kind) return job.type;
        if (column == Column::type) return game_.types.find(Sort::job, job.id);
        if (column == Column::taken) return job.taken ? 1 : 0;
        if (column == Column::reshapes) return job.reshapes ? 1 : 0;
        if (column != Column::progress || job.work == 0) return 0;
        return 100 * job.progress_at(frame_.world.tick) / job.work;
    }
    [[nodiscard]] static std::int64_t own_value(const World::StockpileTile& /*tile*/,
                                                Column /*column*/) {
        return 0;
    }
    [[nodiscard]] static std::int64_t own_value(const World::Danger& danger, Column column) {
        return column == Column::quantity ? danger.radius : 0;
    }

    const Game& game_;
    const Frame& frame_;
};

template <class Packed, class T, class Read>
Packed packed_rows(ColonyNode& node, std::int64_t things, std::span<const Column> columns,
                   Read read) {
    const Frame frame = node.frame();
    Packed packed;
    auto next = resize<T>(packed, count_rows(frame, things_of(things))).begin();
    for_each_row(node.game(), frame, things_of(things), columns,
                 [&](const Row& row) { *next++ = read(row); });
    return packed;
}

Int64s get_column(ColonyNode& node, std::int64_t things, std::int64_t column) {
    return packed_rows<Int64s, std::int64_t>(node, things, std::array{column_of(column)},
                                             [](const Row& row) { return row.values[0]; });
}

Int64s get_ids(ColonyNode& node, std::int64_t things) {
    return get_column(node, things, static_cast<std::int64_t>(Column::id));
}

Points get_positions(ColonyNode& node, std::int64_t things) {
    const CellLayout& layout = node.game().map.layout;
    return packed_rows<Points, Vector2>(node, things, {},
                                        [&](const Row& row) { return layout.flat(row.point); });
}

Points3D get_positions_3d(ColonyNode& node, std::int64_t things) {
    const bool is_3d = node.game().map.layout.is_3d;
    return packed_rows<Points3D, Vector3>(node, things, {}, [&](const Row& row) {
        return is_3d ? row.point : Vector3{row.point.x, 0, row.point.y};
    });
}

template <auto list>
Strings get_names(ColonyNode& node) {
    const Strings names;
    const World world = node.frame().world;
    for (const std::string& name : world.*list) names.call("append", name);
    return names;
}

Strings get_owner_names(ColonyNode& node) {
    const colony::Colony& colony = node.game().colony;
    std::vector<std::string> names{""};
    for (std::uint8_t owner = 1; !colony.owner_name(owner).empty(); ++owner)
        names.emplace_back(colony.owner_name(owner));
    return strings_of(names);
}

ArrayOfObjects<"Resource"> get_types(ColonyNode& node) {
    const TypeTable& types = node.game().types;
    const ArrayOfObjects<"Resource"> all;
    for (std::int64_t i = 0; std::cmp_less(i, types.size()); ++i)
        all.call("append", types.resource(i));
    return all;
}

void register_constants(const ColonyClass& type) {
    using Constant = std::pair<const char*, const char*>;
    constexpr auto things = std::to_array<Constant>({
        {"WORKERS", "A row for each worker."},
        {"ITEMS", "A row for each stack, and then for the inputs that lie at jobs, whose id is 0."},
        {"JOBS", "A row for each open job."},
        {"STOCKPILES", "A row for each cell of a stockpile."},
        {"DANGERS", "A row for each danger."},
    });
    constexpr auto columns = std::to_array<Constant>({
        {"COLUMN_ID", "Its id."},
        {"COLUMN_USER", "The `user` of its handle."},
        {"COLUMN_X", "The x of its cell."},
        {"COLUMN_Y", "The y of its cell."},
        {"COLUMN_LEVEL", "Its level."},
        {"COLUMN_KIND",
         "Of items, an index of [method get_item_names]. Of a job, an index of [method "
         "get_job_type_names]. Of a worker, 1 more than that of the job type that it "
         "likes best, or 0."},
        {"COLUMN_TYPE", "Of a worker or a job, an index of [method get_types], or -1."},
        {"COLUMN_ACTIVITY",
         "Of a worker: 0 idle, 1 walking, 2 working, 3 using items or 4 downed."},
        {"COLUMN_STATE",
         "Of a worker: 0 idle, 1 walking, 2 working, 3 waiting, 4 stepping aside, 5 "
         "away, 6 assisting, 7 using items, 8 roaming, 9 marching, 10 holding, 11 "
         "downed or 12 awaiting."},
        {"COLUMN_QUANTITY", "The units of items or of a worker's cargo, or a danger's radius."},
        {"COLUMN_CARGO_KIND",
         "What a worker carries most of: an index of [method get_item_names], or -1."},
        {"COLUMN_FACING_X", "1 if a worker faces right, -1 if left, and otherwise 0."},
        {"COLUMN_FACING_Y",
         "1 if a worker faces down, or along z in 3D, -1 if up, and otherwise 0."},
        {"COLUMN_OWNER", "An index of [method get_owner_names]."},
        {"COLUMN_PROGRESS", "How many percent of a job are done."},
        {"COLUMN_TAKEN", "1 if a job has a worker."},
        {"COLUMN_RESHAPES", "1 if a job changes its cell."},
    });
    static_assert(columns.size() == static_cast<std::size_t>(Column::reshapes) + 1);
    for (std::int64_t i = 0; const auto& [name, help] : things)
        type.constant("Things", name, i++, help);
    for (std::int64_t i = 0; const auto& [name, help] : columns)
        type.constant("Column", name, i++, help);
}

}  // namespace

Things things_of(std::int64_t number) {
    if (number < 0 || number > static_cast<std::int64_t>(Things::dangers))
        refuse("'things' must be WORKERS, ITEMS, JOBS, STOCKPILES or DANGERS");
    return static_cast<Things>(number);
}

Column column_of(std::int64_t number) {
    if (number < 0 || number > static_cast<std::int64_t>(Column::reshapes))
        refuse("a column must be one of the constants COLUMN_...");
    return static_cast<Column>(number);
}

std::size_t count_rows(const Frame& frame, Things things) {
    const World& world = frame.world;
    return std::array{world.workers.size(), world.stacks.size() + world.deliveries.size(),
                      world.jobs.size(), world.stockpile_tiles.size(), world.dangers.size()}
        .at(static_cast<std::size_t>(things));
}

void for_each_row(const Game& game, const Frame& frame, Things things,
                  std::span<const Column> columns, FunctionRef<void(const Row&)> visit) {
    const RowReader reader(game, frame);
    const auto visit_all = [&]<class Thing>(const state::Snapshot<Thing>& table) {
        for (const Thing& thing : table) {
            Row row;
            if constexpr (std::is_same_v<Thing, World::Worker>) {
                row.point = frame.point_of(thing, thing.at.z);
                row.has_node = !game.followers.empty() && game.followers.has(thing.id);
            } else {
                row.point = game.map.layout.point_at(thing.at);
            }
            for (std::size_t i = 0; i < columns.size(); ++i)
                row.values.at(i) = reader.value(thing, columns[i]);
            visit(row);
        }
    };
    if (things == Things::workers) visit_all(frame.world.workers);
    if (things == Things::items) visit_all(frame.world.stacks), visit_all(frame.world.deliveries);
    if (things == Things::jobs) visit_all(frame.world.jobs);
    if (things == Things::stockpiles) visit_all(frame.world.stockpile_tiles);
    if (things == Things::dangers) visit_all(frame.world.dangers);
}

void register_rows(const ColonyClass& type) {
    const Argument things{"things", 0};
    register_constants(type);
    type.method<&get_ids>(
        "get_ids", {things},
        "Returns the id of each of the [enum Things]. Until the colony changes, all the calls that "
        "take [param things] have their rows in the same order.");
    type.method<&get_column>("get_column", {"things", "column"},
                             "Returns one [enum Column] of each of the [enum Things].");
    type.method<&get_positions>("get_positions", {things},
                                "Returns where to draw each of the [enum Things] in this frame, in "
                                "the first layer's space. "
                                "Workers are between cells.");
    type.method<&get_positions_3d>("get_positions_3d", {things},
                                   "As [method get_positions], in 3D. A 2D map's y becomes z.");
    type.method<&get_names<&World::kinds>>("get_item_names", {},
                                           "Returns the kinds of item, by their numbers.");
    type.method<&get_names<&World::job_types>>(
        "get_job_type_names", {}, "Returns the names of the job types, by their numbers.");
    type.method<&get_owner_names>("get_owner_names", {},
                                  "Returns the owners, by their numbers. The first is nobody.");
    type.method<&get_types>("get_types", {},
                            "Returns the [ThrongWorkerType]s and [ThrongJobType]s that have been "
                            "used, by their numbers.");
}

}  // namespace throng::godot
