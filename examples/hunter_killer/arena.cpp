#include "arena.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "throng/core/random.hpp"
#include "vec.hpp"

namespace hunter_killer {

Result<Arena> read_arena(const std::filesystem::path& file) {
    const auto wrong = [&](const std::string& why) {
        return Error{ErrorCode::invalid_argument, file.string() + ": " + why};
    };
    std::ifstream in(file);
    Arena arena{.size = {0, 0}};
    int players = 0;
    for (std::string row; in >> row; ++arena.size.height) {
        if (arena.size.height == 0) arena.size.width = static_cast<int>(row.size());
        const std::string name = "row " + std::to_string(arena.size.height + 1);
        if (std::ssize(row) != arena.size.width)
            return wrong(name + " differs in length from row 1");
        if (row.find_first_not_of(".T#PH") != std::string::npos)
            return wrong(name + " has other symbols than . T # P H");
        for (Position at{0, arena.size.height}; const char c : row) {
            arena.cells.push_back(c == 'T' ? Cell::tree : c == '#' ? Cell::rock : Cell::grass);
            if (c == 'P') arena.starts.insert(arena.starts.begin(), at), ++players;
            if (c == 'H') arena.starts.push_back(at);
            ++at.x;
        }
    }
    if (!in.eof()) return wrong("cannot be read");
    if (players != 1) return wrong("it must have one P, for the player");
    if (const Result<> fits = nav::check_size(arena.size); !fits)
        return wrong(fits.error().message);
    return arena;
}

Arena grow_forest(int hunters) {
    const int scale = 1 + static_cast<int>(std::sqrt(hunters / 100));
    Arena arena{.size = {40 * scale, 22 * scale}};
    const Position middle{20 * scale, 11 * scale};
    const auto tiles = static_cast<std::uint32_t>(arena.size.tiles());
    const auto from_middle = [&](std::uint32_t index) {
        return length(corner_of(arena.size.position_of(index) - middle));
    };
    Random random(7);
    arena.cells.resize(tiles);
    for (std::uint32_t copse = 0; copse < tiles / 45; ++copse) {
        Position at = arena.size.position_of(random.below(tiles));
        for (int i = 0; i < 6 && arena.size.contains(at); ++i) {
            arena.cells[arena.size.index_of(at)] = copse % 6 == 0 ? Cell::rock : Cell::tree;
            (random.below(2) == 0 ? at.x : at.y) += random.below(2) == 0 ? 1 : -1;
        }
    }
    for (std::uint32_t index = 0; index < tiles; ++index) {
        if (from_middle(index) < 6)
            arena.cells[index] = from_middle(index) < 4 ? Cell::grass : Cell::tree;
    }
    for (arena.starts = {middle}; std::ssize(arena.starts) <= hunters;) {
        const std::uint32_t index = random.below(tiles);
        if (!is_solid(arena.cells[index]) && from_middle(index) > 10)
            arena.starts.push_back(arena.size.position_of(index));
    }
    return arena;
}

}  // namespace hunter_killer
