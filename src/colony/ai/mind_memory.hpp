// What a mind keeps beyond one action: its memory and its letters.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Beside its sender.
inline constexpr std::size_t values_per_letter = minds::Reply::max_values - 1;

/// Fails if it is too long to be remembered or sent.
Result<> check_text(std::string_view field, std::string_view text);

/// A text points into the memory.
minds::Value recall(const Mind& mind, std::string_view key);
/// Nothing forgets the key. Fails, with nothing changed, if the memory is full.
Result<> remember(Mind& mind, std::string_view key, const minds::Value& value);

/// Replaces `letter`.
void write_letter(std::pmr::string& letter, std::uint64_t sender,
                  std::span<const minds::Value> values);
/// False if the mailbox is full.
bool deliver(World& world, Slot worker, std::string_view letter);
/// Ends the worker's instruction with its oldest letter.
void read_letter(World& world, Slot worker);

}  // namespace throng::colony
