// Reads a TileMapLayer: atlas tiles by their custom data, and scene tiles by their root.
#include <cmath>

#include "map_layer.hpp"

namespace throng::godot {
namespace {

/// A scene that is instantiated only to be looked at.
struct SceneSample {
    explicit SceneSample(const Variant& scene) : root(scene.call("instantiate")) {
        if (root.object() == nullptr) refuse("its scene cannot be instantiated");
    }
    SceneSample(const SceneSample&) = delete;
    SceneSample& operator=(const SceneSample&) = delete;
    ~SceneSample() { THRONG_ENGINE(ObjectDestroy, "object_destroy")(root.object()); }

    [[nodiscard]] Variant value_of(const std::string& name) const {
        return root.call("has_meta", name).as<bool>() ? root.call("get_meta", name) : root[name];
    }
    [[nodiscard]] bool has_static_body() const {
        return root.is_a("StaticBody2D") ||
               root.call("find_children", "*", "StaticBody2D", true, false).size() != 0;
    }

    Variant root;
};

class TileLayer final : public MapLayer {
public:
    TileLayer(const Variant& given, const GridRules& rules, DataNames names)
        : MapLayer(given), rules_(rules), names_(std::move(names)), tile_set_(given["tile_set"]) {
        if (tile_set_.object() == nullptr) refuse(title() + " has no tile set");
        // Games use such data for footsteps too, so it counts only once surfaces are declared.
        if (rules.surfaces.size() == 1) names_.surface.clear();
        const auto named = rules.layer_levels.find(node["name"].text());
        if (named != rules.layer_levels.end()) {
            level_ = named->second;
        } else if (node.call("has_meta", names_.level).as<bool>()) {
            const Variant level = node.call("get_meta", names_.level);
            if (level.type() != GDEXTENSION_VARIANT_TYPE_INT)
                refuse("the metadata '" + names_.level + "' of " + title() + " must be an int");
            level_ = narrow_level(level.as<std::int64_t>());
        }
    }

    [[nodiscard]] CellLayout layout() const override {
        const auto whole = [&](const char* key) { return tile_set_[key].as<std::int64_t>(); };
        CellLayout made;
        made.tiling =
            Tiling::of(whole("tile_shape"), whole("tile_layout"), whole("tile_offset_axis"));
        made.set_cell_size(tile_set_["tile_size"].as<Vector2>());
        made.offset = node.call("map_to_local", Vector2i{}).as<Vector2>();
        return made;
    }

    [[nodiscard]] std::int32_t level() const override { return level_; }

    [[nodiscard]] std::vector<Position> used_cells() const override {
        const Variant used = node.call("get_used_cells");
        std::vector<Position> cells;
        for (const Variant& entry : elements_of<Variant>(used)) {
            const auto cell = entry.as<Vector2i>();
            cells.push_back({cell.x, cell.y, level_});
        }
        return cells;
    }

    std::optional<TileFacts> facts_at(Vector2i cell, std::int32_t level) override {
        if (level != level_) return std::nullopt;
        const Variant data = node.call(get_data_, cell);
        const Variant source = data.object() != nullptr ? data : scene_at(cell);
        void* key = source.object();
        if (key == nullptr) return std::nullopt;
        if (const auto known = known_.find(key); known != known_.end()) return known->second;
        return known_[key] = key == data.object() ? read_atlas_tile(data) : read_scene(source);
    }

    [[nodiscard]] Vector2 shift_from(const MapLayer& first) const override {
        const CellLayout theirs = first.layout();
        if (layout().tiling != theirs.tiling)
            refuse_to_line_up(first, "their tiles differ in shape, layout or offset axis");
        const auto gap_at = [&](Vector2i cell) {
            const Variant global = node.call("to_global", node.call("map_to_local", cell));
            const auto here = first.node.call("to_local", global).as<Vector2>();
            const auto there = first.node.call("map_to_local", cell).as<Vector2>();
            return Vector2{here.x - there.x, here.y - there.y};
        };
        const Vector2 shift = gap_at({});
        constexpr std::int32_t far = 64;
        for (const Vector2i cell : {Vector2i{far, 0}, Vector2i{0, far}}) {
            const Vector2 gap = gap_at(cell);
            if (!(std::hypot(gap.x - shift.x, gap.y - shift.y) < theirs.cell_size().x / far))
                refuse_to_line_up(first, "their tiles differ in size, scale or rotation");
        }
        return shift;
    }

    [[nodiscard]] bool can_be_solid() const override {
        if (has_data(names_.solid) || has_data(names_.surface) || physics_layers() != 0)
            return true;
        for (std::int64_t i = 0; i < tile_set_.call("get_source_count").as<std::int64_t>(); ++i) {
            if (is_scene_source(tile_set_.call("get_source_id", i))) return true;
        }
        return false;
    }

    [[nodiscard]] std::vector<std::string> names() const override { return {node["name"].text()}; }

private:
    [[nodiscard]] bool has_data(const std::string& name) const {
        return !name.empty() &&
               tile_set_.call("get_custom_data_layer_by_name", name).as<std::int64_t>() >= 0;
    }
    [[nodiscard]] std::int64_t physics_layers() const {
        return tile_set_.call("get_physics_layers_count").as<std::int64_t>();
    }
    [[nodiscard]] bool is_scene_source(const Variant& id) const {
        return tile_set_.call("has_source", id).as<bool>() &&
               tile_set_.call("get_source", id).is_a("TileSetScenesCollectionSource");
    }

    /// Returns null unless the cell has a scene tile.
    [[nodiscard]] Variant scene_at(Vector2i cell) const {
        const Variant id = node.call("get_cell_source_id", cell);
        if (!is_scene_source(id)) return {};
        constexpr std::int64_t without_flips = 0xfff;
        const std::int64_t tile =
            node.call("get_cell_alternative_tile", cell).as<std::int64_t>() & without_flips;
        const Variant source = tile_set_.call("get_source", id);
        if (!source.call("has_scene_tile_id", tile).as<bool>()) return {};
        return source.call("get_scene_tile_scene", tile);
    }

    /// `value_of` gives null for what the tile lacks. `collides` decides if it lacks `solid`.
    [[nodiscard]] TileFacts read_values(FunctionRef<Variant(const std::string&)> value_of,
                                        FunctionRef<bool()> collides) const {
        const auto value_or = [&](const std::string& name, const Variant& otherwise, Type type) {
            const Variant value = name.empty() ? Variant() : value_of(name);
            try {
                return value.is_null() ? otherwise : value.to(type);
            } catch (const bindings::Refusal& refusal) {
                refuse("in '" + name + "', " + refusal.error.message);
            }
        };
        TileFacts facts = TileFacts::of(
            value_or(names_.weight, 0.0, GDEXTENSION_VARIANT_TYPE_FLOAT).as<double>(),
            value_or(names_.surface, "", GDEXTENSION_VARIANT_TYPE_STRING).text(),
            value_or(names_.ladder, false, GDEXTENSION_VARIANT_TYPE_BOOL).as<bool>(), rules_);
        const Variant solid = value_or(names_.solid, {}, GDEXTENSION_VARIANT_TYPE_BOOL);
        facts.is_solid = solid.is_null() ? !facts.is_passage() && collides() : solid.as<bool>();
        return facts;
    }

    [[nodiscard]] TileFacts read_atlas_tile(const Variant& data) const {
        return read_values(
            [&](const std::string& name) {
                return has_data(name) ? data.call("get_custom_data", name) : Variant();
            },
            [&] {
                for (std::int64_t i = 0; i < physics_layers(); ++i) {
                    if (data.call("get_collision_polygons_count", i).as<std::int64_t>() > 0)
                        return true;
                }
                return false;
            });
    }

    [[nodiscard]] TileFacts read_scene(const Variant& scene) const {
        const SceneSample sample(scene);
        return read_values([&](const std::string& name) { return sample.value_of(name); },
                           [&] { return sample.has_static_body(); });
    }

    const GridRules& rules_;
    DataNames names_;
    Variant tile_set_;
    std::int32_t level_ = 0;
    Name get_data_{"get_cell_tile_data"};
    std::map<void*, TileFacts> known_;  ///< By TileData or PackedScene, which the tile set keeps.
};

}  // namespace

std::unique_ptr<MapLayer> open_tile_map_layer(const Variant& node, const GridRules& rules,
                                              const DataNames& names) {
    return std::make_unique<TileLayer>(node, rules, names);
}

}  // namespace throng::godot
