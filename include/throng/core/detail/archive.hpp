// Writing values to a save and reading them back. docs/saves.md gives the encoding.
//
//     void fields(auto& archive, Link& link) { archive(link.from, link.to, link.cost); }
//
//     Writer out("grid", 1, memory);       Reader in(bytes);
//     out(size, links);                    THRONG_TRY(in.open("grid", 1));
//     return out.seal();                   in(size, links);
//                                          THRONG_TRY(in.close());
#pragma once

#include <optional>
#include <ranges>
#include <utility>
#include <variant>
#include <vector>

#include "throng/core/detail/bytes.hpp"
#include "throng/core/detail/pool.hpp"
#include "throng/core/position.hpp"
#include "throng/core/result.hpp"

namespace throng::detail {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept Variant = requires { sizeof(std::variant_size<T>); };
template <class T>
concept Text = std::convertible_to<const T&, std::string_view>;
template <class T>
concept FixedSize = requires { sizeof(std::tuple_size<T>); };

std::uint64_t checksum_of(std::string_view bytes);

class Writer {
public:
    /// `version` rises with any change to what follows.
    Writer(std::string_view what, std::uint32_t version, Memory* memory) : bytes_(memory) {
        (*this)(what, version);
    }
    /// For values that go inside another record, with no name, version or checksum of their own.
    explicit Writer(Memory* memory) : bytes_(memory) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    /// Which slots there are, and in what order the free ones will be used.
    template <class T, class Guard>
    void slots(const Pool<T, Guard>& pool) {
        (*this)(pool.extent(), pool.free_slots());
    }

    /// Adds bytes that another writer has encoded.
    void append(std::string_view encoded) { bytes_.append(encoded); }

    /// With a checksum at the end.
    [[nodiscard]] std::string seal() const;
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    void clear() { bytes_.clear(); }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            put(static_cast<std::underlying_type_t<T>>(value));
        } else if constexpr (std::is_unsigned_v<T>) {
            put_unsigned(bytes_, value);
        } else if constexpr (std::is_integral_v<T>) {
            put_signed(bytes_, value);
        } else if constexpr (Text<T>) {
            put_text(bytes_, value);
        } else if constexpr (Optional<T>) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (Variant<T>) {
            put(value.index());
            std::visit([&](const auto& chosen) { put(chosen); }, value);
        } else if constexpr (FixedSize<T>) {
            std::apply(*this, value);
        } else if constexpr (std::ranges::range<T>) {
            put(std::ranges::size(value));
            for (const auto& element : value) put(element);
        } else if constexpr (!std::is_same_v<T, std::monostate>) {
            fields(*this, const_cast<T&>(value));  // One list serves both ways.
        }
    }

    Bytes bytes_;
};

/// Takes any bytes. After its first mistake it is not `ok`, and gives only zeros and empty lists.
class Reader : public ByteReader {
public:
    using ByteReader::ByteReader;

    /// Checks what it is, that its version is from `oldest` to `latest`, and its checksum.
    Result<> open(std::string_view what, std::uint32_t latest, std::uint32_t oldest = 1);
    [[nodiscard]] std::uint32_t version() const { return version_; }
    /// Fails if anything has, or if bytes are left.
    Result<> close();
    [[nodiscard]] Error damaged(std::string_view why) const;

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

    template <class T>
    T get() {
        T value{};
        take(value);
        return value;
    }

    /// An index below `end`, or 0 after a mistake.
    Slot below(std::size_t end) {
        const auto index = get<Slot>();
        return expect(index < end) ? index : 0;
    }

    /// Counts down the things that follow: `for (auto left = in.count(); in.more(left);)`.
    std::size_t count() { return take_count(); }
    bool more(std::size_t& left) const { return ok() && left-- != 0; }

    /// Fills an empty pool, and says which of its slots are in use.
    template <class T, class Guard>
    std::vector<bool> slots(Pool<T, Guard>& pool) {
        std::vector<bool> used(count(), true);
        while (pool.extent() < used.size()) pool.acquire();
        for (std::size_t left = count(); more(left);) {
            const Slot slot = below(used.size());
            if (!expect(ok() && used[slot])) break;
            used[slot] = false;
            pool.release(slot);
        }
        return used;
    }

private:
    template <class T>
    void take(T& value) {
        if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(get<std::underlying_type_t<T>>());
        } else if constexpr (std::is_unsigned_v<T>) {
            value = static_cast<T>(take_unsigned((std::numeric_limits<T>::max)()));
        } else if constexpr (std::is_integral_v<T>) {
            const std::int64_t number = take_signed();
            value = expect(std::in_range<T>(number)) ? static_cast<T>(number) : 0;
        } else if constexpr (Text<T>) {
            value = take_text();
        } else if constexpr (Optional<T>) {
            value = get<bool>() ? T(get<typename T::value_type>()) : std::nullopt;
        } else if constexpr (Variant<T>) {
            take_choice<0>(value, below(std::variant_size_v<T>));
        } else if constexpr (FixedSize<T>) {
            std::apply(*this, value);
        } else if constexpr (std::ranges::range<T>) {
            take_list(value);
        } else if constexpr (!std::is_same_v<T, std::monostate>) {
            fields(*this, value);
        }
    }

    template <std::size_t index, class T>
    void take_choice(T& value, std::size_t chosen) {
        if (chosen == index) return take(value.template emplace<index>());
        if constexpr (index + 1 < std::variant_size_v<T>) take_choice<index + 1>(value, chosen);
    }

    template <class List>
    void take_list(List& list) {
        constexpr int deepest = 64;
        list.clear();
        expect(++depth_ <= deepest);
        for (std::size_t left = count(); more(left);) take(list.emplace_back());
        --depth_;
    }

    std::string_view what_;
    std::uint32_t version_ = 0;
    int depth_ = 0;
};

void fields(auto& archive, Position& at) {
    archive(at.x, at.y, at.z);
}

void fields(auto& archive, Box& box) {
    archive(box.min, box.max);
}

}  // namespace throng::detail
