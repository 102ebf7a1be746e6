#include "json_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

/// Before anything is built of it, since a tree that deep costs far more than its text.
void check_nesting(std::string_view text, const std::filesystem::path& file) {
    LineCounter lines(text, file);
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') is_in_string = !is_in_string;
        if (is_in_string) {
            i += std::size_t{c == '\\'};
        } else if (c == '[' || c == '{') {
            check_depth(++depth, lines.at(static_cast<std::ptrdiff_t>(i)));
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
}

}  // namespace

std::string describe_json_error(const std::exception& error) {
    // The library starts with its own number for the error, and for some with the place.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
    return fmt::format("this is not valid JSON: {}", cause.substr(0, 200));
}

nlohmann::json parse_json(std::string_view text, const std::filesystem::path& file) {
    check_nesting(text, file);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        LineCounter(text, file)
            .at(static_cast<std::ptrdiff_t>(error.byte) - 1)
            .fail(describe_json_error(error));
    } catch (const nlohmann::json::exception& error) {
        Location{&file}.fail(describe_json_error(error));
    }
}

void JsonValue::fail(std::string_view rest) const {
    Location{file_}.fail(fmt::format("{} {}", title_, rest));
}

void JsonValue::reject(std::string_view wanted) const {
    fail(fmt::format("must be {}, not {}", wanted,
                     node_->is_structured() ? fmt::format("an {}", node_->type_name())
                                            : excerpt(node_->dump(-1, ' ', true))));
}

std::int64_t JsonValue::integer() const {
    constexpr double largest_exact = 9e15;
    if (node_->is_number_integer() &&
        (!node_->is_number_unsigned() || node_->get<std::int64_t>() >= 0)) {
        return node_->get<std::int64_t>();
    }
    const double real = node_->is_number_float() ? node_->get<double>() : 0.5;
    if (std::trunc(real) != real || std::abs(real) > largest_exact) reject("a whole number");
    return static_cast<std::int64_t>(real);
}

std::string JsonValue::text() const {
    if (!node_->is_string()) reject("a string");
    return node_->get<std::string>();
}

std::vector<JsonValue> JsonValue::elements() const {
    if (!node_->is_array()) reject("an array");
    std::vector<JsonValue> values;
    for (const nlohmann::json& element : *node_) {
        values.emplace_back(element, fmt::format("entry {} of {}", values.size() + 1, title_),
                            *file_);
    }
    return values;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    if (!node_->is_object()) reject("an object");
    const auto member = node_->find(key);
    if (member == node_->end() || member->is_null()) return std::nullopt;
    return JsonValue(*member, fmt::format("'{}' of {}", key, title_), *file_);
}

JsonValue JsonValue::require(std::string_view key) const {
    std::optional<JsonValue> member = find(key);
    if (!member) fail(fmt::format("needs '{}'", key));
    return *std::move(member);
}

std::string JsonValue::text_or_empty(std::string_view key) const {
    const std::optional<JsonValue> member = find(key);
    return member ? member->text() : "";
}

void JsonValue::allow_only(std::span<const std::string_view> keys) const {
    if (!node_->is_object()) reject("an object");
    for (const auto& [key, member] : node_->items()) {
        if (std::ranges::count(keys, key) != 0) continue;
        const std::string near = suggestion(key, keys);
        fail(fmt::format(
            "has no key {}{}", excerpt(key),
            near.empty() ? fmt::format("; its keys are {}", fmt::join(keys, ", ")) : near));
    }
}

}  // namespace throng::io
