// Numbers and texts as bytes that mean the same on every platform.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>

namespace throng::detail {

using Bytes = std::pmr::string;

/// Seven bits a byte, the lowest first. The top bit says that more follow.
inline void put_unsigned(Bytes& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<char>(value | 0x80U));
    out.push_back(static_cast<char>(value));
}

/// As 0, -1, 1, -2 and so on, so that small negative numbers are short too.
inline void put_signed(Bytes& out, std::int64_t value) {
    put_unsigned(out, static_cast<std::uint64_t>(value) << 1U ^ (value < 0 ? ~0ULL : 0));
}

inline void put_text(Bytes& out, std::string_view text) {
    put_unsigned(out, text.size());
    out.append(text);
}

/// Takes any bytes. After its first mistake it is not `ok`, and gives only zeros and empty texts.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t take_unsigned(std::uint64_t most = ~0ULL) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return expect(value <= most) ? value : 0;
        }
        expect(false);
        return 0;
    }

    std::int64_t take_signed() {
        const std::uint64_t folded = take_unsigned();
        return static_cast<std::int64_t>(folded >> 1U ^ (0 - (folded & 1U)));
    }

    /// Of things that take at least a byte each, so that no count outgrows the input.
    std::size_t take_count() {
        const std::uint64_t count = take_unsigned();
        return expect(count <= rest_.size()) ? static_cast<std::size_t>(count) : 0;
    }

    std::string_view take_text() {
        const std::size_t size = take_count();
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return text;
    }

    bool expect(bool holds) {
        if (!holds) {
            is_ok_ = false;
            rest_ = {};
        }
        return is_ok_;
    }

    [[nodiscard]] bool ok() const { return is_ok_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    std::string_view rest_;
    bool is_ok_ = true;
};

}  // namespace throng::detail
