#include "definitions.hpp"

#include "grid_rules.hpp"
#include "host_actions.hpp"

namespace throng::godot {
namespace {

using colony::Amount;

std::int32_t small_number(const Variant& resource, const char* property) {
    const auto number = resource[property].as<std::int64_t>();
    if (!std::in_range<std::int32_t>(number))
        refuse(std::string("'") + property + "' is too large");
    return static_cast<std::int32_t>(number);
}

std::vector<Amount> amounts_of(const Variant& dictionary) {
    const Variant keys = dictionary.call("keys");
    std::vector<Amount> amounts;
    amounts.reserve(static_cast<std::size_t>(keys.size()));
    for (const Variant& key : elements_of<Variant>(keys))
        amounts.push_back({key.text(), dictionary[key].as<std::int64_t>()});
    return amounts;
}

colony::Need need_of(const Variant& resource) {
    return {.name = name_of_resource(resource),
            .ticks = resource["ticks"].as<std::int64_t>(),
            .start = small_number(resource, "start"),
            .above = small_number(resource, "above"),
            .least = small_number(resource, "least"),
            .priority = small_number(resource, "priority"),
            .use = amounts_of(resource["use"]),
            .takes = resource["takes"].as<std::int64_t>()};
}

class TreeReader {
public:
    TreeReader(ColonyNode& node, Game& game) : node_(node), game_(game) {}

    /// `path` is the names of the nodes above it, which tell its actions from all others.
    colony::Node read(const Variant& resource, std::string path, int depth) {
        constexpr int deepest = 40;
        if (depth > deepest) refuse("a tree is over 40 nodes deep, or is its own child");
        if (!has_script_class(resource, "ThrongBehavior"))
            refuse("the behavior '" + path + "' has an empty slot among its children");
        colony::Node node{.name = resource["name"].text(),
                          .priority = small_number(resource, "priority"),
                          .need = need_name(resource["need"]),
                          .memory = resource["memory"].text(),
                          .when = static_cast<colony::When>(small_number(resource, "when")),
                          .least = small_number(resource, "least"),
                          .retry = resource["retry"].as<std::int64_t>(),
                          .cooldown = resource["cooldown"].as<std::int64_t>()};
        if (small_number(resource, "hysteresis") != -1)
            node.hysteresis = small_number(resource, "hysteresis");
        if (node.name.empty()) node.name = name_of_resource(resource);
        if (node.name.empty()) node.name = node.need;
        if (node.name.empty()) refuse("a ThrongBehavior needs a name, or a file of its own");
        path += (path.empty() ? "" : "/") + node.name;
        const Variant steps = resource["steps"];
        for (const Variant& step : elements_of<Variant>(steps)) {
            if (step.object() == nullptr) refuse("the behavior '" + path + "' has an empty step");
            node.steps.push_back(step_of(step, path + "/" + std::to_string(node.steps.size() + 1)));
        }
        const Variant children = resource["children"];
        for (const Variant& child : elements_of<Variant>(children))
            node.children.push_back(read(child, path, depth + 1));
        return node;
    }

    std::map<std::string, Variant> actions;

private:
    std::string need_name(const Variant& need) {
        return need.object() != nullptr ? define(node_, game_, need) : "";
    }

    colony::Step step_of(const Variant& resource, std::string path) {
        colony::Step step{.only_if = amounts_of(resource["only_if"]),
                          .satisfies = need_name(resource["satisfies"])};
        const std::string name = resource.call("_name").text();
        const auto ticks = [&] { return resource["ticks"].as<std::int64_t>(); };
        if (name == "idle") step.what = colony::steps::Idle{};
        if (name == "flee") step.what = colony::steps::Flee{ticks()};
        if (name == "wait") step.what = colony::steps::Wait{ticks()};
        if (name == "wander") step.what = colony::steps::Wander{small_number(resource, "radius")};
        if (name == "use") step.what = colony::steps::Use{amounts_of(resource["items"]), ticks()};
        if (name == "walk_to") {
            step.what = colony::steps::WalkTo{game_.map.checked_place_of(
                resource["cell"].as<Vector2i>(), resource["level"].as<std::int64_t>())};
        }
        if (name == "action") {
            while (actions.contains(path)) path += "+";  // Two siblings have one name.
            step.what = colony::steps::Run{bindings::host_action(path)};
            actions[path] = resource;
        }
        return step;
    }

    ColonyNode& node_;
    Game& game_;
};

/// Returns false if a loaded save has another definition of that name, which then stays.
bool add_definition(Game& game, const std::string& sort, const std::string& name,
                    const colony::Definitions& definitions) {
    if (name.empty()) refuse("a " + sort + " needs a name, or a file of its own");
    const Result<> added = game.colony.define(definitions);
    if (added) return true;
    if (!game.saved_definitions.contains(sort + " " + name))
        refuse(game.map.message_of(added.error()));
    warn("The " + sort + " '" + name +
         "' has changed since this colony was saved. The colony keeps " +
         "the one that it was saved with.");
    return false;
}

std::string define_anew(ColonyNode& node, Game& game, const Variant& resource) {
    if (has_script_class(resource, "ThrongKind")) {
        const colony::Kind kind = kind_of(resource);
        add_definition(game, "kind", kind.name, {.kinds = {kind}});
        return kind.name;
    }
    if (has_script_class(resource, "ThrongNeed")) {
        const colony::Need need = need_of(resource);
        add_definition(game, "need", need.name, {.needs = {need}});
        return need.name;
    }
    if (!has_script_class(resource, "ThrongBehavior"))
        refuse("it needs a ThrongKind, a ThrongNeed, a ThrongBehavior or a ThrongWorkerType");
    TreeReader reader(node, game);
    const colony::Node tree = reader.read(resource, "", 0);
    add_definition(game, "tree", tree.name, {.trees = {tree}});
    for (auto& [path, action] : reader.actions) node.actions[path] = std::move(action);
    return tree.name;
}

}  // namespace

std::string name_of_resource(const Variant& resource, const char* property) {
    std::string name = resource[property].text();
    const Variant path = resource["resource_path"];
    if (!name.empty() || path.call("contains", "::").as<bool>()) return name;
    return path.call("get_file").call("get_basename").text();
}

colony::Kind kind_of(const Variant& resource) {
    if (!has_script_class(resource, "ThrongKind")) refuse("the list of kinds has an empty slot");
    colony::Kind kind{.name = name_of_resource(resource),
                      .tags = texts_of(resource["tags"]),
                      .fixed = resource["fixed"].as<bool>(),
                      .weight = resource["weight"].as<std::int64_t>(),
                      .spoils = resource["spoils"].as<std::int64_t>(),
                      .spoils_into = resource["spoils_into"].text(),
                      .batch = resource["batch"].as<std::int64_t>(),
                      .equipment = resource["equipment"].as<bool>(),
                      .installs = resource["installs"].text(),
                      .holds = resource["holds"].as<std::int64_t>()};
    if (kind.name.empty()) refuse("a kind needs a name, or a file of its own");
    for (const auto& [type, percent] : amounts_of(resource["bonuses"])) {
        if (!std::in_range<std::int32_t>(percent)) refuse("a bonus is too large");
        kind.bonuses.push_back({type, static_cast<std::int32_t>(percent)});
    }
    return kind;
}

std::vector<colony::Bias> biases_of(const Variant& resource, const CellMap& map) {
    if (resource.object() == nullptr) refuse("the list of biases has an empty slot");
    colony::Bias bias{.worker = resource["worker"].text(),
                      .type = resource["type"].text(),
                      .veto = resource["veto"].as<bool>(),
                      .penalty = small_number(resource, "penalty"),
                      .about = static_cast<colony::Bias::About>(small_number(resource, "about")),
                      .kind = resource["kind"].text()};
    if (const auto level = resource["level"].as<std::int64_t>(); level != auto_level)
        bias.level = map.z_of(level);
    const auto area = resource["area"].as<Rect2i>();
    if (area.size == Vector2i{}) return {bias};
    std::vector<colony::Bias> parts;
    for (const colony::Rectangle& part : map.rectangles_of(area))
        parts.emplace_back(bias).area = part;
    return parts;
}

std::string define(ColonyNode& node, Game& game, const Variant& resource) {
    if (resource.object() == nullptr) refuse("a list of needs has an empty slot");
    if (resource.is_a("ThrongWorkerType")) {
        const Variant needs = resource["needs"];
        for (const Variant& need : elements_of<Variant>(needs)) define(node, game, need);
        if (resource["tree"].object() != nullptr) define(node, game, resource["tree"]);
    }
    if (resource.is_a("ThrongWorkerType") || resource.is_a("ThrongJobType")) {
        game.types.adopt(resource);
        return {};
    }
    const auto instance = resource.call("get_instance_id").as<std::int64_t>();
    const auto known = game.defined.find(instance);
    if (known != game.defined.end()) return known->second;
    std::string name = define_anew(node, game, resource);
    return game.defined[instance] = std::move(name);
}

void note_saved_definitions(Game& game) {
    for (const std::string& kind : game.colony.snapshot().kinds)
        game.saved_definitions.insert("kind " + kind);
    for (const colony::Definitions& added : game.colony.definitions()) {
        for (const colony::Need& need : added.needs)
            game.saved_definitions.insert("need " + need.name);
        for (const colony::Node& tree : added.trees)
            game.saved_definitions.insert("tree " + tree.name);
    }
}

}  // namespace throng::godot
