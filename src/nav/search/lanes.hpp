// Four costs that are worked on as one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define THRONG_SSE2
#endif

namespace throng::nav {

/// The plain form gives the same results, and compilers for other processors vectorise it.
struct alignas(16) Lanes {
    static constexpr int count = 4;
    /// `least` and `most` take values from this up to 2^31 - 2^23.
    static constexpr std::int32_t lowest = 1 << 23;

    std::array<std::int32_t, count> values;

    [[nodiscard]] std::int32_t operator[](int lane) const {
        return values[static_cast<std::size_t>(lane)];
    }
};

#ifdef THRONG_SSE2
// NOLINTBEGIN(portability-simd-intrinsics)

/// Lanes in a register.
struct Vector {
    __m128i bits;

    static Vector of(const Lanes& lanes) {
        return {_mm_load_si128(reinterpret_cast<const __m128i*>(&lanes))};
    }
    static Vector of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
        return {_mm_setr_epi32(a, b, c, d)};
    }
    static Vector all(std::int32_t value) { return {_mm_set1_epi32(value)}; }
    void store(Lanes& lanes) const { _mm_store_si128(reinterpret_cast<__m128i*>(&lanes), bits); }
    [[nodiscard]] std::int32_t first() const { return _mm_cvtsi128_si32(bits); }
    friend bool is_zero(Vector a) {
        return _mm_movemask_epi8(_mm_cmpeq_epi32(a.bits, _mm_setzero_si128())) == 0xffff;
    }
    [[nodiscard]] __m128 as_floats() const { return _mm_castsi128_ps(bits); }

    friend Vector operator+(Vector a, Vector b) { return {_mm_add_epi32(a.bits, b.bits)}; }
    friend Vector operator-(Vector a, Vector b) { return {_mm_sub_epi32(a.bits, b.bits)}; }
    friend Vector operator|(Vector a, Vector b) { return {_mm_or_si128(a.bits, b.bits)}; }
    friend Vector operator&(Vector a, Vector b) { return {_mm_and_si128(a.bits, b.bits)}; }
    friend Vector operator^(Vector a, Vector b) { return {_mm_xor_si128(a.bits, b.bits)}; }
    /// All bits in the lanes where it holds.
    friend Vector operator<(Vector a, Vector b) { return {_mm_cmplt_epi32(a.bits, b.bits)}; }
    // SSE2 has these only for floats, whose bits are in the same order. Nothing is rounded.
    friend Vector least(Vector a, Vector b) {
        return {_mm_castps_si128(_mm_min_ps(a.as_floats(), b.as_floats()))};
    }
    friend Vector most(Vector a, Vector b) {
        return {_mm_castps_si128(_mm_max_ps(a.as_floats(), b.as_floats()))};
    }
};

/// Returns two lanes of `low` and then two of `high`.
template <int A, int B, int C, int D>
Vector pick(Vector low, Vector high) {
    return {_mm_castps_si128(
        _mm_shuffle_ps(low.as_floats(), high.as_floats(), _MM_SHUFFLE(D, C, B, A)))};
}

template <int A, int B, int C, int D>
Vector pick(Vector from) {
    return {_mm_shuffle_epi32(from.bits, _MM_SHUFFLE(D, C, B, A))};
}

// NOLINTEND(portability-simd-intrinsics)
#else

struct Vector {
    Lanes lanes;

    template <class Operation>
    static Vector each(Vector a, Vector b, Operation operation) {
        const auto lane = [&](int i) {
            return static_cast<std::int32_t>(operation(a.lanes[i], b.lanes[i]));
        };
        return of(lane(0), lane(1), lane(2), lane(3));
    }
    static Vector of(const Lanes& lanes) { return {lanes}; }
    static Vector of(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
        return {{{a, b, c, d}}};
    }
    static Vector all(std::int32_t value) { return of(value, value, value, value); }
    void store(Lanes& to) const { to = lanes; }
    [[nodiscard]] std::int32_t first() const { return lanes[0]; }
    friend bool is_zero(Vector a) {
        return (a.lanes[0] | a.lanes[1] | a.lanes[2] | a.lanes[3]) == 0;
    }

    friend Vector operator+(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return x + y; });
    }
    friend Vector operator-(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return x - y; });
    }
    friend Vector operator|(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return x | y; });
    }
    friend Vector operator&(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return x & y; });
    }
    friend Vector operator^(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return x ^ y; });
    }
    friend Vector operator<(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return -int{x < y}; });
    }
    friend Vector least(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return std::min(x, y); });
    }
    friend Vector most(Vector a, Vector b) {
        return each(a, b, [](int x, int y) { return std::max(x, y); });
    }
};

template <int A, int B, int C, int D>
Vector pick(Vector low, Vector high) {
    return Vector::of(low.lanes[A], low.lanes[B], high.lanes[C], high.lanes[D]);
}

template <int A, int B, int C, int D>
Vector pick(Vector from) {
    return pick<A, B, C, D>(from, from);
}

#endif

/// Returns the lanes of `yes` in which `mask` has all bits, and of `no` in which it has none.
inline Vector choose(Vector mask, Vector yes, Vector no) {
    return no ^ ((yes ^ no) & mask);
}

inline std::int32_t least_lane(Vector lanes) {
    const Vector halves = least(lanes, pick<2, 3, 0, 1>(lanes));
    return least(halves, pick<1, 0, 3, 2>(halves)).first();
}

}  // namespace throng::nav
