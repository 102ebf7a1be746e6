#include "toml_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

constexpr std::string_view backslash_advice =
    "; between double quotes a backslash starts an escape, so write a path with / or in single "
    "quotes";

/// The index just past the string that opens at `start`.
std::size_t skip_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool multiline = text.substr(start, 3) == std::string(3, quote);
    const std::string_view delimiter = text.substr(start, multiline ? 3 : 1);
    std::size_t i = start + delimiter.size();
    while (i < text.size() && !text.substr(i).starts_with(delimiter)) {
        i += quote == '"' && text[i] == '\\' ? 2 : 1;
    }
    i += delimiter.size();
    while (multiline && i < text.size() && text[i] == quote) ++i;
    return i;
}

/// toml++ limits the nesting of brackets but not of dotted keys, where it would overflow the stack.
/// Nor does it limit its nodes, each of which costs fifty times its text.
void check_structure(std::string_view text, const std::filesystem::path& file) {
    constexpr int most_dots = 40;  // The deepest node of a tree has 32, and its steps two more.
    constexpr int most_marks = 1 << 23;
    int dots = 0;
    int marks = 0;
    for (std::size_t i = 0; i < text.size();) {
        const char c = text[i];
        if (c == '\n' || c == ',' || c == '=') dots = 0;
        if (c == '.' && ++dots > most_dots) {
            Location{&file, 1 + std::ranges::count(text.substr(0, i), '\n')}.fail(
                fmt::format("more than {} dots stand outside quotes; is a string not opened?",
                            most_dots),
                ErrorCode::limit);
        }
        if (std::string_view("=,.[{").find(c) != std::string_view::npos && ++marks > most_marks) {
            Location{&file, 1 + std::ranges::count(text.substr(0, i), '\n')}.fail(
                fmt::format("the file is over the limit of {} keys, values and brackets; 'count' "
                            "makes many copies of one command",
                            most_marks),
                ErrorCode::limit);
        }
        if (c == '"' || c == '\'') {
            i = skip_string(text, i);
        } else {
            i = c == '#' ? text.find('\n', i) : i + 1;
        }
    }
}

std::string_view describe(const toml::node& node) {
    if (node.is_string()) return "a string";
    if (node.is_integer()) return "a whole number";
    if (node.is_floating_point()) return "a fraction";
    if (node.is_boolean()) return "true or false";
    if (node.is_array()) return "an array";
    return node.is_table() ? "a table" : "a date or time";
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::filesystem::path& file) {
    check_structure(text, file);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::string_view cause = error.description();
        const bool is_escape = cause.find("escape sequence") != std::string_view::npos ||
                               cause.find("unicode scalar") != std::string_view::npos;
        Location{&file, error.source().begin.line}.fail(
            fmt::format("this is not valid TOML. {}{}", cause, is_escape ? backslash_advice : ""));
    }
}

void Value::reject(std::string_view wanted) const {
    location().fail(fmt::format("'{}' must be {}, not {}", key_, wanted, describe(*node_)));
}

std::int64_t Value::integer(std::int64_t min, std::int64_t max) const {
    std::int64_t number = 0;
    if (const auto* whole = node_->as_integer()) {
        number = whole->get();
    } else if (const auto* real = node_->as_floating_point();
               real != nullptr && std::trunc(real->get()) == real->get()) {
        constexpr double largest_exact = 9e15;
        if (std::abs(real->get()) > largest_exact) {
            location().fail(fmt::format("'{}' is {}, which is far too large", key_, real->get()),
                            ErrorCode::limit);
        }
        number = static_cast<std::int64_t>(real->get());
    } else {
        reject("a whole number");
    }
    location().require(detail::check_range(key_, number, min, max));
    return number;
}

std::int32_t Value::integer32() const {
    using Limits = std::numeric_limits<std::int32_t>;
    return static_cast<std::int32_t>(integer(Limits::min(), Limits::max()));
}

nav::Tile Value::ground() const {
    if (!node_->is_number()) reject("a number");
    const double cost = node_->value_or(0.0);
    const Result<nav::Tile> tile = nav::ground_of_cost(cost);
    if (!tile)
        location().fail(
            fmt::format("'{}' is {}, but must be from 0.01 to {}", key_, cost, nav::max_cost));
    return *tile;
}

bool Value::flag() const {
    const auto* boolean = node_->as_boolean();
    if (boolean == nullptr) reject("true or false");
    return boolean->get();
}

std::string Value::text() const {
    const auto* string = node_->as_string();
    if (string == nullptr) reject("a string in quotes");
    if (string->get().empty()) location().fail(fmt::format("'{}' has an empty string", key_));
    return string->get();
}

std::string Value::file_name() const {
    std::string name = text();
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
        location().fail(fmt::format("the file name {} has a control character{}", excerpt(name),
                                    backslash_advice));
    }
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::vector<std::string> Value::texts() const {
    std::vector<std::string> strings;
    for (const Value& element : elements(R"(an array of strings, like ["a", "b"])")) {
        strings.push_back(element.text());
    }
    return strings;
}

std::vector<Value> Value::elements(std::string_view wanted) const {
    const toml::array* array = node_->as_array();
    if (array == nullptr) reject(wanted);
    std::vector<Value> values;
    for (const toml::node& element : *array) values.emplace_back(element, key_, *file_, line_);
    return values;
}

std::vector<Value> Value::members(std::string_view wanted) const {
    const toml::table* table = node_->as_table();
    if (table == nullptr) reject(wanted);
    std::vector<Value> values;
    for (const auto& [key, member] : *table) {
        values.emplace_back(member, std::string(key.str()), *file_, line_);
    }
    std::ranges::sort(values, {}, [](const Value& value) {
        const toml::source_position& at = value.node().source().begin;
        return std::tie(at.line, at.column, value.key());
    });
    return values;
}

Table::Table(const Value& value, std::string title, std::span<const std::string_view> keys)
    : location_(value.location()), title_(std::move(title)), members_(value.members("a table")) {
    for (const Value& member : members_) {
        if (std::ranges::count(keys, member.key()) != 0) continue;
        std::string hint = suggestion(member.key(), keys);
        constexpr std::array<std::string_view, 13> top_level{
            "map",    "walls",      "wall_properties", "cost_property", "project",
            "tiles",  "neighbours", "voxel",           "seed",          "ticks",
            "ageing", "matching",   "scripts"};
        if (title_.starts_with('[') && std::ranges::count(top_level, member.key()) != 0) {
            hint.insert(0, "; a top-level key goes before the first table");
        }
        if (hint.empty()) hint = fmt::format("; its keys are {}", fmt::join(keys, ", "));
        member.location().fail(
            fmt::format("{} has no key {}{}", title_, excerpt(member.key()), hint));
    }
}

std::optional<Value> Table::find(std::string_view key) const {
    const auto member = std::ranges::find(members_, key, &Value::key);
    return member != members_.end() ? std::optional(*member) : std::nullopt;
}

Value Table::require(std::string_view key) const {
    std::optional<Value> value = find(key);
    if (!value) location_.fail(fmt::format("{} needs '{}'", title_, key));
    return *std::move(value);
}

void Table::read(std::string_view key, std::int64_t& out) const {
    if (const auto value = find(key)) out = value->integer();
}

void Table::read(std::string_view key, std::int32_t& out) const {
    if (const auto value = find(key)) out = value->integer32();
}

void Table::read(std::string_view key, bool& out) const {
    if (const auto value = find(key)) out = value->flag();
}

void Table::read(std::string_view key, std::string& out) const {
    if (const auto value = find(key)) out = value->text();
}

}  // namespace throng::io
