// Fills a MultiMesh with a colony's rows.
#include "rows.hpp"

namespace throng::godot {
namespace {

using Four = std::array<float, 4>;

constexpr std::array<Four, 7> palette{{{1, 1, 1, 1},
                                       {0.34F, 0.71F, 0.98F, 1},
                                       {0.37F, 0.88F, 0.54F, 1},
                                       {1, 0.82F, 0.25F, 1},
                                       {1, 0.42F, 0.34F, 1},
                                       {0.85F, 0.55F, 1, 1},
                                       {0.24F, 0.9F, 0.85F, 1}}};

/// The Compatibility renderer keeps custom data in 16-bit floats, whose whole numbers end here.
constexpr std::int64_t half_limit = 2048;
constexpr std::int64_t float_limit = std::int64_t{1} << 24;

float real(std::int64_t number) {
    return static_cast<float>(number);
}

/// Writes values as floats that the renderer keeps exactly. throng.gdshaderinc reads them back.
class CustomData {
public:
    CustomData(Things things, const Int32s& chosen)
        : things_(things), is_chosen_(chosen.size() > 0) {
        if (chosen.size() > 4) refuse("custom data has room for four columns");
        for (const std::int32_t number : elements_of<std::int32_t>(chosen))
            columns.push_back(column_of(number));
        using enum Column;
        if (!is_chosen_ && things == Things::workers) columns = {id, kind, state, quantity};
        if (!is_chosen_ && things == Things::items) columns = {kind, quantity};
        if (!is_chosen_ && things == Things::jobs) columns = {taken, reshapes};
        if (!is_chosen_ && things == Things::dangers) columns = {quantity};
        const std::string renderer =
            singleton("RenderingServer").call("get_current_rendering_method").text();
        limit_ = is_chosen_ || renderer == "gl_compatibility" ? half_limit : float_limit;
    }

    [[nodiscard]] Four of(const Row& row) const {
        const auto [x, y, z, w] = row.values;
        if (!is_chosen_ && things_ == Things::workers) {
            // The rest of a long id goes into the fractions of the two small numbers.
            const std::int64_t high = x / limit_;
            return {real(x % limit_), real(y) + real(high / 128 % 16) / 16,
                    real(z) + real(high % 128) / 128, real(std::min(w, limit_))};
        }
        if (!is_chosen_ && things_ == Things::items) {
            const std::int64_t high = y / limit_ * (limit_ / half_limit);
            return {real(x), real(y % limit_), real(high % half_limit), real(high / half_limit)};
        }
        Four data{};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::int64_t value = row.values.at(i);
            const bool wraps = columns[i] == Column::id || columns[i] == Column::user;
            data.at(i) =
                real(wraps ? value & (half_limit - 1) : std::clamp(value, -half_limit, half_limit));
        }
        return data;
    }

    std::vector<Column> columns;

private:
    Things things_;
    bool is_chosen_;
    std::int64_t limit_;
};

/// Returns how many instances the MultiMesh has, which is at least `count`.
std::size_t make_room(Variant& mesh, std::size_t count) {
    const auto before = mesh["instance_count"].as<std::int64_t>();
    if (std::cmp_less(before, count)) {
        if (before == 0) mesh.set("use_colors", true);
        mesh.set("instance_count", static_cast<std::int64_t>(count + count / 4));
    }
    const auto room = static_cast<std::size_t>(mesh["instance_count"].as<std::int64_t>());
    if (room < count) refuse("the MultiMesh cannot hold them all");
    return room;
}

std::int64_t fill_multimesh(ColonyNode& node, const Variant& target, std::int64_t number,
                            const Int32s& columns) {
    if (!target.is_a("MultiMesh")) refuse("it needs a MultiMesh");
    const Things things = things_of(number);
    const CustomData custom(things, columns);
    const Frame frame = node.frame();
    const std::size_t count = count_rows(frame, things);
    Variant mesh = target;
    const bool wants_custom = columns.size() > 0 && !mesh["use_custom_data"].as<bool>();
    if (wants_custom) mesh.set("instance_count", 0), mesh.set("use_custom_data", true);
    const std::size_t room = make_room(mesh, count);
    if (room == 0) return 0;
    const bool is_3d = mesh["transform_format"].as<std::int64_t>() == 1;
    const bool has_colours = mesh["use_colors"].as<bool>();
    const bool has_custom = mesh["use_custom_data"].as<bool>();
    // Those who choose columns have a shader and art of their own, which is not to be tinted.
    const bool has_professions = things == Things::workers && columns.size() == 0;
    const bool is_map_3d = frame.map->layout.is_3d;
    Floats buffer;
    const std::size_t stride = (is_3d ? 12 : 8) + (has_colours ? 4 : 0) + (has_custom ? 4 : 0);
    const std::span floats = resize<float>(buffer, room * stride);
    auto next = floats.begin();
    const auto put = [&](const Four& four) { next = std::ranges::copy(four, next).out; };
    for_each_row(node.game(), frame, things, custom.columns, [&](const Row& row) {
        const float scale = row.has_node ? 0 : 1;
        const Vector3 point = is_map_3d ? row.point : Vector3{row.point.x, 0, row.point.y};
        put({scale, 0, 0, point.x});
        put({0, scale, 0, is_3d ? point.y : point.z});
        if (is_3d) put({0, 0, scale, point.z});
        if (has_colours) put(palette.at(has_professions ? row.values[1] % palette.size() : 0));
        if (has_custom) put(custom.of(row));
    });
    std::fill(next, floats.end(), 0.0F);
    mesh.set("buffer", buffer);
    mesh.set("visible_instance_count", static_cast<std::int64_t>(count));
    // Otherwise a MultiMeshInstance2D is culled by where its instances were when it was first
    // drawn.
    mesh.call("emit_changed");
    return static_cast<std::int64_t>(count);
}

}  // namespace

void register_multimesh(const ColonyClass& type) {
    type.method<&fill_multimesh>(
        "fill_multimesh", {"multimesh", {"things", 0}, {"columns", Int32s()}},
        "Gives a [MultiMesh] an instance for each of the [enum Things], in the first layer's "
        "space, "
        "and returns their number. Call it in every frame. A worker with a "
        "[member ThrongWorker.node] gets an instance of no size.\n"
        "A shader finds up to four [param columns] in `INSTANCE_CUSTOM`. So that every renderer "
        "keeps "
        "them exactly, ids wrap round at 2048 and other values stop there.\n"
        "Without columns, workers are coloured by profession, and with "
        "[member MultiMesh.use_custom_data] a shader gets whole ids and quantities from the "
        "functions of the add-on's `throng.gdshaderinc`.");
}

}  // namespace throng::godot
