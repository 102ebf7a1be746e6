// One bit a tile, laid out so that a single load reads a long stretch of a line.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "throng/core/detail/memory.hpp"

namespace throng::nav {

using detail::Memory;

static_assert(std::endian::native == std::endian::little, "BitPlane loads bytes as words");

/// Lines are padded with 64 clear bits at each end, and levels with a clear line on each side, so
/// that scans and neighbour tests need no bounds checks.
class BitPlane {
public:
    /// How many bits of `ahead` and `behind` are valid.
    static constexpr int window = 57;

    BitPlane(int length, int lines, int levels, Memory* memory)
        : stride_((length + 7) / 8 + padding),
          lines_(lines + 1),
          bytes_(static_cast<std::size_t>((lines_ * levels + 1) * stride_ + 2 * padding), memory) {}

    /// `line` may be one off the map.
    [[nodiscard]] const std::uint8_t* line(int line, int level) const {
        return bytes_.data() + offset(line, level);
    }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }

    static bool test(const std::uint8_t* line, int at) {
        return ((line[at >> 3] >> (at & 7)) & 1) != 0;
    }
    /// Bit 0 is the tile `at`, and higher bits are the tiles after it.
    static std::uint64_t ahead(const std::uint8_t* line, int at) {
        return load(line + (at >> 3)) >> (at & 7);
    }
    /// Bit 63 is the tile `at`, and lower bits are the tiles before it.
    static std::uint64_t behind(const std::uint8_t* line, int at) {
        return load(line + (at >> 3) - 7) << (7 - (at & 7));
    }

    [[nodiscard]] bool test(int at, int line_index, int level) const {
        return test(line(line_index, level), at);
    }

    void prefetch(int at, int line_index, int level) const {
        detail::prefetch(line(line_index, level) + (at >> 3));
    }

    void set(int at, int line, int level, bool value) {
        std::uint8_t& byte = bytes_[static_cast<std::size_t>(offset(line, level) + (at >> 3))];
        const unsigned bit = 1U << (at & 7);
        byte = static_cast<std::uint8_t>(value ? byte | bit : byte & ~bit);
    }

private:
    static constexpr std::ptrdiff_t padding = 8;

    static std::uint64_t load(const std::uint8_t* bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    [[nodiscard]] std::ptrdiff_t offset(int line, int level) const {
        return (level * lines_ + line + 1) * stride_ + padding;
    }

    std::ptrdiff_t stride_;
    std::ptrdiff_t lines_;
    std::pmr::vector<std::uint8_t> bytes_;
};

}  // namespace throng::nav
