#include "tiled_element.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace throng::io::tiled {
namespace {

/// Attributes and properties are found by scanning.
void check_room(std::size_t count, std::string_view what, Location here) {
    constexpr std::size_t most = 256;
    if (count < most) return;
    here.fail(fmt::format("this has more than the limit of {} {}", most, what), ErrorCode::limit);
}

auto find_attribute(auto& attributes, std::string_view key) {
    return std::ranges::find_if(attributes, [&](const auto& pair) { return pair.first == key; });
}

}  // namespace

std::string& Element::operator[](std::string_view key) {
    const auto found = find_attribute(attributes, key);
    if (found != attributes.end()) return found->second;
    check_room(attributes.size(), "attributes", here);
    return attributes.emplace_back(key, "").second;
}

void Element::adopt(Element child) {
    if (child.name == "property") {
        check_room(properties.size(), "properties", here);
        properties.push_back(std::move(child));
    } else if (child.name == "item" || (name != "property" && name != "properties")) {
        children.push_back(std::move(child));
    }
}

bool Element::has(std::string_view key) const {
    return find_attribute(attributes, key) != attributes.end();
}

std::string_view Element::text(std::string_view key) const {
    const auto found = find_attribute(attributes, key);
    return found != attributes.end() ? std::string_view(found->second) : std::string_view();
}

bool Element::flag(std::string_view key) const {
    const std::string word = lower_case(trim(text(key)));
    if (word == "true" || word == "1") return true;
    if (word != "false" && word != "0" && has(key)) reject(key, "true or false");
    return false;
}

double Element::number(std::string_view key) const {
    if (!has(key)) return 0;
    const std::optional<double> value = parse_measure(trim(text(key)));
    if (!value) reject(key, "a number within a billion of 0");
    return *value;
}

std::int64_t Element::integer(std::string_view key, std::int64_t min, std::int64_t max) const {
    if (!has(key)) here.fail(fmt::format("this {} needs '{}'", name, key));
    const std::optional<std::int64_t> value = parse_integer(trim(text(key)));
    if (!value || *value < min || *value > max) {
        reject(key, fmt::format("a whole number from {} to {}", min, max));
    }
    return *value;
}

const Element* Element::property(std::string_view key) const {
    const auto found =
        std::ranges::find(properties, key, [](const Element& entry) { return entry.text("name"); });
    return found != properties.end() ? &*found : nullptr;
}

const Element* Element::child(std::string_view child_name) const {
    const auto found = std::ranges::find(children, child_name, &Element::name);
    return found != children.end() ? &*found : nullptr;
}

void Element::reject(std::string_view key, std::string_view wanted) const {
    const std::string title = name == "property" ? "the property " + excerpt(text("name"))
                                                 : fmt::format("'{}' of this {}", key, name);
    here.fail(fmt::format("{} is {}, but must be {}", title, excerpt(text(key)), wanted));
}

std::optional<double> parse_measure(std::string_view word) {
    double value = 0;
    const char* last = word.data() + word.size();
    const auto [end, error] = fast_float::from_chars(last - word.size(), last, value);
    if (error != std::errc{} || end != last || std::isnan(value) || std::abs(value) > 1e9) {
        return std::nullopt;
    }
    return value;
}

void Allowance::spend(std::int64_t amount, Location here) {
    if (amount > limit_ - spent_) {
        here.fail(fmt::format("the map is over the limit of {} {}", limit_, what_),
                  ErrorCode::limit);
    }
    spent_ += amount;
}

}  // namespace throng::io::tiled
