// A point or a direction in the plane, in tiles or in pixels.
#pragma once

#include <cmath>

#include "throng/core/position.hpp"

namespace throng {

struct Vec {
    float x = 0;
    float y = 0;

    friend bool operator==(Vec, Vec) = default;
    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float k) { return {a.x * k, a.y * k}; }
};

inline float dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
inline float length(Vec a) {
    return std::sqrt(dot(a, a));
}
inline Vec lerp(Vec a, Vec b, float share) {
    return a + (b - a) * share;
}
inline Vec at_most(Vec a, float most) {
    return length(a) > most ? a * (most / length(a)) : a;
}
/// Of length 1. Angles run clockwise from the right.
inline Vec heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}
inline float angle_of(Vec a) {
    return std::atan2(a.y, a.x);
}

inline Vec corner_of(Position tile) {
    return {static_cast<float>(tile.x), static_cast<float>(tile.y)};
}
inline Vec centre_of(Position tile) {
    return corner_of(tile) + Vec{0.5F, 0.5F};
}
inline Position tile_at(Vec a, std::int32_t level = 0) {
    return {static_cast<std::int32_t>(std::floor(a.x)), static_cast<std::int32_t>(std::floor(a.y)),
            level};
}

}  // namespace throng
