#include "map_layer.hpp"

namespace throng::godot {

TileFacts TileFacts::of(double weight, const std::string& surface, bool is_ladder,
                        const GridRules& rules) {
    TileFacts facts{.is_ladder = is_ladder};
    if (weight != 0) facts.weight = ground_of_weight(weight);
    if (!surface.empty()) facts.surface = rules.surface_of(surface);
    return facts;
}

std::string MapLayer::title() const {
    const std::string name = node["name"].text();
    return name.empty() ? "a " + node.call("get_class").text() : "'" + name + "'";
}

void MapLayer::refuse_to_line_up(const MapLayer& first, const std::string& why) const {
    refuse(title() + " does not line up with " + first.title() + ": " + why);
}

}  // namespace throng::godot
