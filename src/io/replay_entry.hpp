// What a replay holds after its start.
#pragma once

#include "game_bytes.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::io {

inline constexpr std::uint32_t replay_format = 1;
inline constexpr std::uint32_t entries_format = 2;

inline constexpr std::array<std::string_view, 7> hashed_parts{
    "map", "board", "workers", "jobs", "minds", "commands", "rest"};
using PartHashes = std::array<std::uint64_t, hashed_parts.size()>;

inline PartHashes hashes_of(const colony::Colony& colony) {
    const auto [map, board, workers, jobs, minds, commands, rest] = colony.hashes();
    return {map, board, workers, jobs, minds, commands, rest};
}

enum class Signal : std::uint8_t { reconsider, end, apply_commands };

/// What a call of `Colony::define` added, as `pack_definitions` gives it.
struct PackedDefinitions {
    std::string bytes;
};

void fields(auto& archive, PackedDefinitions& packed) {
    archive(packed.bytes);
}

struct ReplayEntry {
    colony::Tick tick = 0;  ///< How many had run.
    /// The string is a packed command.
    std::variant<PartHashes, std::string, ScriptText, Signal, PackedDefinitions> what;
};

void fields(auto& archive, ReplayEntry& entry) {
    archive(entry.tick, entry.what);
}

}  // namespace throng::io
