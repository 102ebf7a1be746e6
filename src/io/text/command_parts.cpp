#include "command_parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace throng::io {
namespace {

std::vector<std::int32_t> read_numbers(const Value& value, std::size_t least, std::size_t most,
                                       std::string_view form) {
    std::vector<std::int32_t> numbers;
    for (const Value& element : value.elements(form)) numbers.push_back(element.integer32());
    if (numbers.size() < least || numbers.size() > most) {
        value.location().fail(
            fmt::format("'{}' must be {}, but has {} numbers", value.key(), form, numbers.size()));
    }
    numbers.resize(most);
    return numbers;
}

}  // namespace

Position read_position(const Value& value) {
    const auto numbers = read_numbers(value, 2, 3, "[x, y] or [x, y, z]");
    return {numbers[0], numbers[1], numbers[2]};
}

colony::Rectangle read_rectangle(const Value& value) {
    const auto numbers = read_numbers(value, 4, 4, "[x, y, width, height]");
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::vector<colony::Amount> read_amounts(const Table& table, std::string_view key) {
    std::vector<colony::Amount> amounts;
    if (const auto value = table.find(key)) {
        for (const Value& member : value->members("a table of units, like { log = 2 }")) {
            amounts.push_back({member.key(), member.integer()});
        }
    }
    return amounts;
}

std::size_t index_of_word(const Value& value, std::span<const std::string_view> words) {
    const std::string word = value.text();
    const auto found = std::ranges::find(words, word);
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    value.location().fail(
        fmt::format("'{}' is {}, but must be '{}' or '{}'", value.key(), excerpt(word),
                    fmt::join(words.first(words.size() - 1), "', '"), words.back()));
}

}  // namespace throng::io
