#include "tiled_cells.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>
#include <new>
#include <utility>

extern "C" {
#include <b64/cdecode.h>
}

namespace throng::io::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t bytes_per_cell = 4;

/// Each step makes at most one cell more than is wanted, whatever the data would expand to.
class CellReader {
public:
    CellReader(const Element& layer, const Element& block, std::size_t count)
        : layer_(layer), block_(block), count_(count) {}

    [[nodiscard]] std::vector<std::uint32_t> read() const {
        const std::string_view encoding = layer_.text("encoding");
        if (encoding.empty() || encoding == "csv") return from_csv();
        if (encoding != "base64") {
            fail(fmt::format("has the encoding {}, but only csv and base64 are read",
                             excerpt(encoding)));
        }
        const Bytes bytes = decompress(from_base64());
        check_count(bytes.size() / bytes_per_cell);
        if (bytes.size() % bytes_per_cell != 0) fail("ends in the middle of a tile");
        std::vector<std::uint32_t> cells(count_);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            cells[i / bytes_per_cell] |= std::uint32_t{bytes[i]} << (i % bytes_per_cell * 8);
        }
        return cells;
    }

private:
    [[noreturn]] void fail(std::string_view rest) const {
        block_.here.fail(fmt::format("{}the layer {} {}", &block_ == &layer_ ? "" : "a chunk of ",
                                     excerpt(layer_.text("name")), rest));
    }

    void check_count(std::size_t found) const {
        if (found > count_) fail(fmt::format("has more than the {} tiles of its size", count_));
        if (found < count_) fail(fmt::format("has only {} of its {} tiles", found, count_));
    }

    [[nodiscard]] std::vector<std::uint32_t> from_csv() const {
        std::vector<std::uint32_t> cells;
        for (std::string_view rest = trim(block_.text("data"));
             !rest.empty() && cells.size() <= count_;) {
            const std::string_view word = take_until(rest, ',');
            const std::optional<std::int64_t> id = parse_integer(trim(word));
            if (!id || !std::in_range<std::uint32_t>(*id)) {
                fail(fmt::format("has {} for tile {}, which is not a tile id", excerpt(trim(word)),
                                 cells.size() + 1));
            }
            cells.push_back(static_cast<std::uint32_t>(*id));
        }
        check_count(cells.size());
        return cells;
    }

    [[nodiscard]] Bytes from_base64() const {
        const std::string_view text = block_.text("data");
        // libb64 would skip any other character.
        constexpr std::string_view allowed =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n";
        if (text.find_first_not_of(allowed) != std::string_view::npos) fail("is not valid base64");
        Bytes bytes((text.size() / 4 + 1) * 3);
        base64_decodestate state{};
        base64_init_decodestate(&state);
        bytes.resize(static_cast<std::size_t>(
            base64_decode_block(std::to_address(text.begin()), static_cast<int>(text.size()),
                                reinterpret_cast<char*>(bytes.data()), &state)));
        return bytes;
    }

    [[nodiscard]] Bytes decompress(Bytes packed) const {
        const std::string_view method = layer_.text("compression");
        if (method.empty()) return packed;
        if (method != "zlib" && method != "gzip" && method != "zstd") {
            fail(fmt::format("has the compression {}, but only zlib, gzip and zstd are read",
                             excerpt(method)));
        }
        Bytes bytes((count_ + 1) * bytes_per_cell);
        const std::optional<std::size_t> size =
            method == "zstd" ? from_zstd(packed, bytes) : from_deflate(packed, bytes);
        if (!size) fail(fmt::format("has {} data that is damaged or cut short", method));
        bytes.resize(*size);
        return bytes;
    }

    // These two return how much of `out` they filled, which is all of it if there was more.
    static std::optional<std::size_t> from_zstd(const Bytes& packed, Bytes& out) {
        const std::size_t size =
            ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
        return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
    }

    static std::optional<std::size_t> from_deflate(const Bytes& packed, Bytes& out) {
        constexpr int zlib_or_gzip = MAX_WBITS + 32;
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        stream.next_out = out.data();
        stream.avail_out = static_cast<uInt>(out.size());
        if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
        const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
        inflateEnd(&stream);
        if (!ended && stream.avail_out > 0) return std::nullopt;
        return out.size() - stream.avail_out;
    }

    const Element& layer_;
    const Element& block_;
    std::size_t count_;
};

}  // namespace

std::vector<std::uint32_t> read_cells(const Element& layer, const Element& block,
                                      std::size_t count) {
    std::vector<std::uint32_t> cells = CellReader(layer, block, count).read();
    for (std::uint32_t& cell : cells) cell &= tile_id_mask;
    return cells;
}

}  // namespace throng::io::tiled
