// What a mind keeps beyond one action: its memory and its letters.
#pragma once

#include "ai/ai_state.hpp"

namespace throng::colony {

/// Beside its sender.
inline constexpr std::size_t values_per_letter = minds::Reply::max_values - 1;
inline constexpr std::uint8_t most_letters = 64;

/// Fails if it is too long to be remembered or sent.
Result<> check_text(std::string_view field, std::string_view text);

/// Returns a value whose text points into `owned`.
minds::Value view_of(const ScriptValue& owned);
ScriptValue copy_of(const minds::Value& value);

/// A text points into the memory.
minds::Value recall(const Mind& mind, std::string_view key);
/// Nothing forgets the key. Fails, with nothing changed, if the memory is full.
Result<> remember(Mind& mind, std::string_view key, const minds::Value& value);

/// Replaces `letter`.
void write_letter(std::pmr::string& letter, std::uint64_t sender,
                  std::span<const minds::Value> values);

}  // namespace throng::colony
