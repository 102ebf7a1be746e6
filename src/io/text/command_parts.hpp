// The values that biases, needs and trees write as commands do.
#pragma once

#include "throng/colony/commands.hpp"
#include "toml_reader.hpp"

namespace throng::io {

Position read_position(const Value& value);
colony::Rectangle read_rectangle(const Value& value);
/// Empty if the key is not there.
std::vector<colony::Amount> read_amounts(const Table& table, std::string_view key);

std::size_t index_of_word(const Value& value, std::span<const std::string_view> words);

/// `words` are in the order of the enum.
template <class Enum>
Enum read_word(const Value& value, std::span<const std::string_view> words) {
    return static_cast<Enum>(index_of_word(value, words));
}

}  // namespace throng::io
