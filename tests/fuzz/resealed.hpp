// Gets changed bytes past the checksums, to the code that reads what a save holds.
#pragma once

#include "throng/colony/colony.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/minds/script.hpp"

namespace throng::fuzz {

inline void reseal(std::string& bytes, std::size_t first, std::size_t size) {
    if (size < 8) return;
    const std::uint64_t checksum =
        detail::checksum_of(std::string_view(bytes).substr(first, size - 8));
    for (std::size_t i = 0; i < 8; ++i)
        bytes[first + size - 8 + i] = static_cast<char>(checksum >> (8 * i));
}

/// Of what `Colony::save` gave, changed. Every program that it names is one that wanders.
inline bool load_resealed(std::string_view input) {
    std::string bytes(input);
    std::size_t end = 0;  // Of the part before, whose checksum may look like a piece of a length.
    for (const std::string_view part : {"\4grid", "\5board", "\5minds", "\6runner"}) {
        const std::size_t first = bytes.find(part, end + 1);
        if (first == std::string::npos) continue;
        // A length stands before the part. All its bytes but the last are 128 or more.
        std::size_t length = first - 1;
        while (length > end && (bytes[length - 1] & 0x80) != 0) --length;
        const std::uint64_t size =
            detail::ByteReader(std::string_view(bytes).substr(length)).take_unsigned();
        if (size > bytes.size() - first) continue;
        reseal(bytes, first, size);
        end = first + size;
    }
    reseal(bytes, 0, bytes.size());
    const auto wander = [](std::string_view name) {
        return minds::Script::create(name, {"go", {{"go", minds::Block::Call{"wander"}}}}).value();
    };
    const Result<colony::Colony> colony = colony::Colony::load(bytes, {.programs = wander});
    return colony && colony->report().hash ==
                         colony::Colony::load(colony->save(), {.programs = wander}).value().hash();
}

}  // namespace throng::fuzz
