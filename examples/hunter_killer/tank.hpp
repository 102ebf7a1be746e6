// A tank, and the rules that need nothing but tanks. Lengths are in tiles, and times in ticks.
#pragma once

#include <algorithm>
#include <numbers>

#include "vec.hpp"

namespace hunter_killer {

using namespace throng;

inline constexpr float top_speed = 0.085F;
inline constexpr float half_width = 0.36F;
inline constexpr int most_ammo = 20;

struct Tank {
    Vec at{};
    Vec velocity{};
    float hull = 0;  ///< Angles.
    float turret = 0;
    int health = 0;
    int plates = 1;  ///< Each turns away one shell from the front.
    int ammo = most_ammo;
    int kills = 0;
    int wait = 0;   ///< Until it can fire. In a wreck, until it is back.
    int lives = 0;  ///< How often it has been back.

    [[nodiscard]] bool is_wreck() const { return health <= 0; }

    void harm() {
        if (!is_wreck() && --health == 0) wait = 180;
    }
};

enum class Hit : std::uint8_t { hurt, destroyed, deflected };

/// By a shell that flies in the direction `flight`.
inline Hit strike(Tank& shooter, Tank& target, Vec flight) {
    if (target.plates > 0 && dot(flight, heading(target.hull)) < -0.8F * length(flight)) {
        --target.plates;
        return Hit::deflected;
    }
    target.harm();
    if (!target.is_wreck()) return Hit::hurt;
    ++shooter.kills;
    return Hit::destroyed;
}

/// By at most `most`, the shorter way round.
inline float turned(float angle, Vec towards, float most) {
    if (length(towards) < 0.005F) return angle;
    const float gap = std::remainder(angle_of(towards) - angle, 2 * std::numbers::pi_v<float>);
    return angle + std::clamp(gap, -most, most);
}

struct Pose {
    float sway = 0;     ///< Of the hull, as an angle.
    float stretch = 1;  ///< Of its length.
    float dust = 0;     ///< From 0 to 1.
};

/// Blends the two nearest of three animations: idling, rolling and racing.
inline Pose pose_at(float speed, float time) {
    const Pose idling{0.02F * std::sin(time), 1, 0};
    const Pose rolling{0.06F * std::sin(time / 4), 1, 0.3F};
    const Pose racing{0.02F * std::sin(time / 2), 1.1F, 1};
    const float pace = 2 * speed / top_speed;
    const Pose& a = pace < 1 ? idling : rolling;
    const Pose& b = pace < 1 ? rolling : racing;
    const float share = pace < 1 ? pace : pace - 1;
    return {std::lerp(a.sway, b.sway, share), std::lerp(a.stretch, b.stretch, share),
            std::lerp(a.dust, b.dust, share)};
}

}  // namespace hunter_killer
