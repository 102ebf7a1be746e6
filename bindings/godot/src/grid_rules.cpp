#include "grid_rules.hpp"

#include <algorithm>

#include "throng/core/suggestion.hpp"

namespace throng::godot {
namespace {

void for_each_setting(const Variant& dictionary,
                      FunctionRef<void(const std::string&, const Variant&)> visit) {
    const Variant keys = dictionary.call("keys");
    for (std::int64_t i = 0; i < keys.size(); ++i) visit(keys[i].text(), dictionary[keys[i]]);
}

/// Passes over the empty slots that the inspector leaves in an array.
void for_each_resource(const Variant& array, FunctionRef<void(const Variant&)> visit) {
    for (std::int64_t i = 0; i < array.size(); ++i) {
        if (const Variant resource = array[i]; resource.object() != nullptr) visit(resource);
    }
}

std::int32_t setting_within(const Variant& value, std::int32_t least, std::int32_t most,
                            const std::string& what) {
    const auto number = value.as<std::int64_t>();
    if (number < least || number > most)
        refuse(what + " must be from " + std::to_string(least) + " to " + std::to_string(most));
    return static_cast<std::int32_t>(number);
}

void read_surfaces(const Variant& settings, GridRules& rules) {
    const auto declare = [&](const std::string& name) {
        if (name.empty() || std::ranges::count(rules.surfaces, name) != 0) return;
        if (rules.surfaces.size() == GridRules::abyss)
            refuse("a grid has at most 62 surfaces and doors besides the ground");
        rules.surfaces.push_back(name);
    };
    for (const std::string& name : texts_of(settings["surfaces"])) declare(name);
    for_each_setting(settings["doors"], [&](const std::string& name, const Variant& owner) {
        declare(name);
        if (rules.surface_of(name) == 0) refuse("a door needs a name other than 'ground'");
        if (owner.text().empty()) refuse("the door '" + name + "' needs an owner");
        rules.doors.push_back({rules.surface_of(name), owner.text()});
    });
}

nav::MoverClass mover_class_of(const Variant& mover, const GridRules& rules) {
    const std::string whose = " of the mover '" + mover["name"].text() + "'";
    nav::MoverClass made{
        .size = setting_within(mover["size"], 1, nav::max_mover_size, "the size" + whose),
        .flies = mover["flies"].as<bool>()};
    for_each_setting(mover["enters"], [&](const std::string& surface, const Variant& factor) {
        made.costs.at(rules.surface_of(surface)) = static_cast<std::uint8_t>(
            setting_within(factor, 0, nav::max_cost, "the cost of '" + surface + "'" + whose));
    });
    const std::string owner = mover["door_owner"].text();
    if (!owner.empty() && std::ranges::count(rules.doors, owner, &colony::Door::owner) == 0)
        refuse("no door is owned by '" + owner + "', the door owner" + whose);
    for (const colony::Door& door : rules.doors) {
        std::uint8_t& cost = made.costs.at(door.surface);
        if (door.owner == owner && cost == 0) cost = made.costs[0];
    }
    return made;
}

void read_movers(const Variant& settings, GridRules& rules) {
    std::vector<std::string> seen;
    for_each_resource(settings["movers"], [&](const Variant& mover) {
        const std::string name = mover["name"].text();
        if (name.empty()) refuse("a mover needs a name");
        if (std::ranges::count(seen, name) != 0) refuse("two movers are named '" + name + "'");
        seen.push_back(name);
        if (name == rules.mover_names.front()) {
            rules.movers.front() = mover_class_of(mover, rules);
            return;
        }
        if (rules.movers.size() == nav::max_movers)
            refuse("a grid has at most 32 movers, the walker included");
        rules.mover_names.push_back(name);
        rules.movers.push_back(mover_class_of(mover, rules));
    });
}

void read_item_rules(const Variant& settings, std::map<std::string, ItemRule>& items) {
    for (const std::string& name : texts_of(settings["solid_items"])) items[name].is_solid = true;
    for (const std::string& name : texts_of(settings["open_items"])) {
        if (items[name].is_solid == true) refuse("the item '" + name + "' is both solid and open");
        items[name].is_solid = false;
    }
    for (const std::string& name : texts_of(settings["ladder_items"])) items[name].is_ladder = true;
    for_each_setting(settings["item_weights"], [&](const std::string& name, const Variant& weight) {
        items[name].weight = weight.as<double>();
    });
    for_each_setting(settings["item_surfaces"], [&](const std::string& name, const Variant& value) {
        items[name].surface = value.text();
    });
}

}  // namespace

GridRules GridRules::of(const Variant& settings) {
    GridRules rules;
    if (settings.object() == nullptr) return rules;
    if (!has_script_class(settings, "ThrongGridSettings")) refuse("that is no ThrongGridSettings");
    rules.data = {settings["solid_data"].text(), settings["weight_data"].text(),
                  settings["ladder_data"].text(), settings["surface_data"].text(),
                  settings["level_data"].text()};
    rules.diagonals = settings["diagonals"].as<bool>();
    rules.headroom = setting_within(settings["headroom"], 1, nav::max_levels - 2, "'headroom'");
    read_surfaces(settings, rules);
    read_movers(settings, rules);
    read_item_rules(settings, rules.items);
    for_each_setting(settings["layer_levels"], [&](const std::string& name, const Variant& level) {
        rules.layer_levels[name] = narrow_level(level.as<std::int64_t>());
    });
    for_each_resource(settings["links"], [&](const Variant& link) {
        rules.links.push_back({link["from"].as<Vector2i>(), link["to"].as<Vector2i>(),
                               link["cost"].as<std::int64_t>(), link["one_way"].as<bool>(),
                               texts_of(link["movers"]), link["from_level"].as<std::int64_t>(),
                               link["to_level"].as<std::int64_t>()});
    });
    return rules;
}

std::uint8_t GridRules::surface_of(const std::string& name) const {
    return name.empty() ? 0 : static_cast<std::uint8_t>(index_of_name(surfaces, name, "surface"));
}

Mover GridRules::mover_of(const std::string& name) const {
    return name.empty() ? Mover{} : static_cast<Mover>(index_of_name(mover_names, name, "mover"));
}

std::uint32_t GridRules::mask_of(const std::vector<std::string>& names) const {
    std::uint32_t mask = names.empty() ? nav::Link{}.movers : 0;
    for (const std::string& name : names) mask |= 1U << static_cast<unsigned>(mover_of(name));
    return mask;
}

bool has_script_class(const Variant& value, const std::string& name) {
    if (value.object() == nullptr) return false;
    for (Variant script = value.call("get_script"); script.object() != nullptr;
         script = script.call("get_base_script")) {
        if (script.call("get_global_name").text() == name) return true;
    }
    return false;
}

nav::Tile ground_of_weight(double weight) {
    const Result<nav::Tile> ground = nav::ground_of_cost(weight);
    if (!ground) refuse("a weight must be from 0.01 to 255");
    return *ground;
}

std::int32_t narrow_level(std::int64_t level) {
    constexpr std::int64_t far = 1 << 27;
    return static_cast<std::int32_t>(std::clamp(level, -far, far));
}

std::vector<std::string> texts_of(const Variant& list) {
    std::vector<std::string> texts;
    for (std::int64_t i = 0, count = list.size(); i < count; ++i) texts.push_back(list[i].text());
    return texts;
}

std::size_t index_of_name(const std::vector<std::string>& names, const std::string& name,
                          const char* what) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const std::vector<std::string_view> known(names.begin(), names.end());
    refuse(std::string("the grid's settings have no ") + what + " '" + name + "'" +
           suggestion(name, known));
}

}  // namespace throng::godot
