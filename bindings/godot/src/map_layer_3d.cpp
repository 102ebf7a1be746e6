// Reads a GridMap: its cell (x, y, z) is the cell (x, z) on level y.
#include <algorithm>

#include "map_layer.hpp"

namespace throng::godot {
namespace {

class BlockLayer final : public MapLayer {
public:
    BlockLayer(const Variant& given, const GridRules& rules)
        : MapLayer(given), rules_(rules), library_(given["mesh_library"]) {
        if (library_.object() == nullptr) refuse(title() + " has no mesh library");
        const Variant ids = library_.call("get_item_list");
        for (std::int64_t i = 0, count = ids.size(); i < count; ++i) {
            const Item item{library_.call("get_item_name", ids[i]).text(),
                            library_.call("get_item_shapes", ids[i]).size() != 0};
            tells_blocks_apart_ |= item.has_shapes || rule_for(item).is_solid == true;
            items_[ids[i].as<std::int64_t>()] = item;
        }
    }

    [[nodiscard]] CellLayout layout() const override {
        const auto size = node["cell_size"].as<Vector3>();
        const auto centre = node.call("map_to_local", Vector3i{}).as<Vector3>();
        CellLayout made;
        made.is_3d = true;
        made.set_cell_size({size.x, size.z});
        made.offset = {centre.x, centre.z};
        made.level_height = size.y;
        return made;
    }

    [[nodiscard]] std::int32_t level() const override { return 0; }

    [[nodiscard]] std::vector<Position> used_cells() const override {
        const Variant used = node.call("get_used_cells");
        std::vector<Position> cells;
        for (const Variant& entry : elements_of<Variant>(used)) {
            const auto cell = entry.as<Vector3i>();
            cells.push_back({cell.x, cell.z, cell.y});
        }
        return cells;
    }

    std::optional<TileFacts> facts_at(Vector2i cell, std::int32_t level) override {
        const Variant id = node.call(get_item_, Vector3i{cell.x, level, cell.y});
        const auto item = items_.find(id.as<std::int64_t>());
        if (item == items_.end()) return std::nullopt;
        const ItemRule rule = rule_for(item->second);
        TileFacts facts = TileFacts::of(rule.weight, rule.surface, rule.is_ladder, rules_);
        const bool is_door = std::ranges::any_of(
            rules_.doors, [&](const colony::Door& door) { return door.surface == facts.surface; });
        facts.is_solid = rule.is_solid.value_or(!rule.is_ladder && !is_door &&
                                                (item->second.has_shapes || !tells_blocks_apart_));
        return facts;
    }

    [[nodiscard]] Vector2 shift_from(const MapLayer& first) const override {
        if (!node["cell_size"].call("is_equal_approx", first.node["cell_size"]).as<bool>())
            refuse_to_line_up(first, "their cells differ in size");
        // Outside the tree, a Node3D has no global transform.
        const bool are_in_tree =
            node.call("is_inside_tree").as<bool>() && first.node.call("is_inside_tree").as<bool>();
        const char* transform = are_in_tree ? "global_transform" : "transform";
        if (!node[transform].call("is_equal_approx", first.node[transform]).as<bool>())
            refuse_to_line_up(first, "their transforms differ");
        return {};
    }

    [[nodiscard]] bool can_be_solid() const override { return true; }

    [[nodiscard]] std::vector<std::string> names() const override {
        std::vector<std::string> all;
        all.reserve(items_.size());
        for (const auto& [id, item] : items_) all.push_back(item.name);
        return all;
    }

private:
    struct Item {
        std::string name;
        bool has_shapes = false;
    };

    [[nodiscard]] ItemRule rule_for(const Item& item) const {
        const auto rule = rules_.items.find(item.name);
        return rule != rules_.items.end() ? rule->second : ItemRule{};
    }

    const GridRules& rules_;
    Variant library_;
    std::map<std::int64_t, Item> items_;
    bool tells_blocks_apart_ = false;  ///< Otherwise all are blocks, or nothing would be a floor.
    Name get_item_{"get_cell_item"};
};

}  // namespace

std::unique_ptr<MapLayer> open_grid_map(const Variant& node, const GridRules& rules) {
    return std::make_unique<BlockLayer>(node, rules);
}

}  // namespace throng::godot
