#include "tiled_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/spelling.hpp"
#include "throng/core/suggestion.hpp"
#include "unicode.hpp"

namespace throng::io::tiled {
namespace {

constexpr std::size_t most_noted = 1024;

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return lower.find(part) != std::string::npos; });
}

bool sounds_like_floor(std::string_view name) {
    return has_any(name, {"walk", "passable", "traversable", "navigable"}) &&
           !sounds_like_a_wall(name);
}

std::optional<bool> truth_of(std::string_view text) {
    const std::string word = fold_word(text);
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
    const std::optional<std::int64_t> number = parse_integer(word);
    return number ? std::optional(*number != 0) : std::nullopt;
}

/// "0" is "false", but "1" is not "2".
bool is_same_value(std::string_view wanted, std::string_view text) {
    if (const auto number = parse_integer(wanted); number && parse_integer(trim(text))) {
        return number == parse_integer(trim(text));
    }
    return wanted == fold_word(text) || (truth_of(wanted) && truth_of(wanted) == truth_of(text));
}

/// The first, since an element's own properties come before those that it inherits.
const Element* find_property(const Element& element, std::string_view name) {
    const auto found = std::ranges::find(element.properties, name, [](const Element& property) {
        return fold_word(property.text("name"));
    });
    return found != element.properties.end() ? &*found : nullptr;
}

/// Or a member of that name in one of its classes, such as `physics.solid`.
const Element* find_wall_property(const Element& element, std::string_view name) {
    const Element* found = find_property(element, name);
    for (const Element& property : element.properties) {
        if (found == nullptr) found = find_property(property, name);
    }
    return found;
}

/// Whether that is its value, the name of its enum, or one of its flags or items.
bool has_value(const Element& property, std::string_view wanted) {
    if (is_same_value(wanted, property.text("value"))) return true;
    std::string_view names = property.text(property.has("names") ? "names" : "value");
    while (!names.empty()) {
        if (fold_word(take_until(names, ',')) == wanted) return true;
    }
    return std::ranges::any_of(property.children,
                               [&](const Element& item) { return has_value(item, wanted); });
}

bool has_class(const Element& element, std::string_view key, std::string_view wanted) {
    return (key == "class" || key == "type") && fold_word(element.class_name()) == wanted;
}

std::optional<nav::Tile> cost_in(const Element& property) {
    const Result<nav::Tile> tile =
        nav::ground_of_cost(parse_measure(trim(property.text("value"))).value_or(0));
    return tile ? std::optional(*tile) : std::nullopt;
}

}  // namespace

bool sounds_like_a_wall(std::string_view name) {
    return has_any(name, {"colli", "solid", "block", "wall", "obstac", "obstruct", "barrier",
                          "impass", "unpass", "unwalk", "nonwalk", "nowalk"});
}

MarkReader::MarkReader(const MapOptions& options)
    : cost_name_(fold_word(options.cost_property.value_or("cost"))),
      walls_are_named_(!options.wall_properties.empty()),
      cost_is_named_(options.cost_property.has_value()),
      counts_shapes_(options.walls.empty()) {
    for (const std::string_view text : options.wall_properties) {
        const std::size_t equals = text.find('=');
        walls_.push_back({fold_word(text.substr(0, equals)), std::nullopt});
        if (equals != std::string_view::npos)
            walls_.back().value = fold_word(text.substr(equals + 1));
    }
    if (walls_.empty() && options.walls.empty()) walls_.push_back({"collides", std::nullopt});
}

bool MarkReader::is_mark(std::string_view name) const {
    const std::string word = fold_word(name);
    return word == "collides" || word == "cost" || word == cost_name_ ||
           std::ranges::count(walls_, word, &WallRule::name) != 0;
}

std::optional<bool> MarkReader::apply(const WallRule& rule, const Element& element) const {
    if (rule.value && has_class(element, rule.name, *rule.value)) return true;
    const Element* property = find_wall_property(element, rule.name);
    if (property == nullptr) return std::nullopt;
    const std::string_view text = trim(property->text("value"));
    if (rule.value) {
        if (has_value(*property, *rule.value)) return true;
        // Walkable ground may have water in it: only `false` makes a layer a canopy.
        return element.name == "tile" || element.name == "object" ? std::optional(false)
                                                                  : std::nullopt;
    }
    if (text.empty() && walls_are_named_) return true;  // Older maps mark by the name alone.
    if (const std::optional<bool> truth = truth_of(text)) return truth;
    property->reject("value",
                     walls_are_named_
                         ? "true or false; for one value, write the wall property as NAME=VALUE"
                         : "true or false");
}

Marks MarkReader::read(const Element& element) {
    survey(element);
    Marks marks;
    for (const WallRule& rule : walls_) {
        if (marks.collides == true) break;
        if (const std::optional<bool> says = apply(rule, element)) marks.collides = says;
    }
    const Element* cost = cost_name_.empty() ? nullptr : find_property(element, cost_name_);
    if (cost == nullptr || is_unset(*cost)) return marks;
    cost_is_placed_ = true;
    // Ground is drawn in tiles and shapes. A thing with a class is likelier to be for sale.
    const bool is_thing = element.name == "object" && !element.class_name().empty() &&
                          (element.has("gid") || element.has("point"));
    if (is_thing && !odd_cost_) odd_cost_ = *cost;
    marks.cost = cost_in(*cost);
    if (!marks.cost && cost_is_named_) {
        cost->reject("value", fmt::format("a number from 0.01 to {}", nav::max_cost));
    }
    return marks;
}

void MarkReader::survey(const Element& element) {
    const std::string_view class_name = trim(element.class_name());
    if (sounds_like_a_wall(class_name)) add_hint(1, fmt::format("class={}", class_name));
    for (WallRule& rule : walls_) {
        if (rule.is_seen) continue;
        const Element* property = find_wall_property(element, rule.name);
        rule.is_seen = rule.value ? has_class(element, rule.name, *rule.value) ||
                                        (property != nullptr && has_value(*property, *rule.value))
                                  : property != nullptr;
    }
    for (const Element& property : element.properties) survey_property(property);
}

void MarkReader::survey_property(const Element& property) {
    const std::string_view name = trim(property.text("name"));
    const std::string_view value = trim(property.text("value"));
    if (names_.size() < most_noted) names_.emplace(name);
    if (fold_word(name) == cost_name_) {
        cost_is_seen_ = true;
        if (!odd_cost_ && !cost_in(property) && !is_unset(property)) odd_cost_ = property;
    }
    const std::string_view type = property.text("type");
    if (is_mark(name) || type == "list" || type == "class" || type == "object" || type == "file")
        return;
    const bool is_flag = value.empty() || truth_of(value).has_value();
    if (sounds_like_floor(name) && truth_of(value) == false) {
        add_hint(0, fmt::format("{}=false", name));
    } else if (is_flag && sounds_like_a_wall(name) && truth_of(value) != false) {
        add_hint(0, std::string(name));
    } else if (!is_flag && (sounds_like_a_wall(name) || sounds_like_a_wall(value))) {
        add_hint(1, fmt::format("{}={}", name, value));
    } else if (value.empty() || (fold_word(value) == "true" && !sounds_like_floor(name))) {
        add_hint(2, std::string(name));
    }
}

void MarkReader::add_hint(int rank, std::string text) {
    constexpr std::size_t longest = 40;
    if (text.size() <= longest) hints_.emplace(rank, std::move(text));
    if (hints_.size() > most_noted) hints_.erase(std::prev(hints_.end()));
}

void MarkReader::warn(Location map, std::vector<std::string>& warnings) const {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    const auto warn_of_absent = [&](const std::string& name) {
        warnings.push_back(map.say(fmt::format("no tile, layer or object has the property {}{}",
                                               excerpt(name), suggestion(name, names))));
    };
    const auto warn_of_near = [&](const std::string& wanted) {
        constexpr std::size_t shortest = 6;  // "cost" and "solid" are one letter from other words.
        for (const std::string& name : names_) {
            if (wanted.size() < shortest || is_mark(name) || !is_one_letter_off(name, wanted))
                continue;
            warnings.push_back(
                map.say(fmt::format("the property {} marks nothing; did you mean {}?",
                                    excerpt(name), excerpt(wanted))));
        }
    };
    for (const WallRule& rule : walls_) {
        if (!walls_are_named_ || rule.is_seen) {
            warn_of_near(rule.name);
        } else {
            warn_of_absent(rule.value ? rule.name + "=" + *rule.value : rule.name);
        }
    }
    if (cost_is_named_ && !cost_name_.empty()) {
        cost_is_seen_ ? warn_of_near(cost_name_) : warn_of_absent(cost_name_);
    }
    if (cost_is_named_ || !odd_cost_ || !cost_is_placed_) return;
    warnings.push_back(odd_cost_->here.say(fmt::format(
        "the property 'cost' is {} here, which looks like a price, but each 'cost' up to {} "
        "sets the ground's speed; name the one that should with --cost-property ('cost_property' "
        "in a "
        "scenario), or give '' for none",
        excerpt(odd_cost_->text("value")), nav::max_cost)));
}

std::vector<std::string> MarkReader::likely_walls() const {
    std::vector<std::string> options;
    options.reserve(hints_.size());
    for (const auto& [rank, text] : hints_) options.push_back("--wall-property " + excerpt(text));
    return options;
}

}  // namespace throng::io::tiled
