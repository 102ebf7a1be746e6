// What a frame draws: the colony between two ticks, and where its map lies in the scene.
#pragma once

#include "cell_map.hpp"
#include "throng/colony/views.hpp"

namespace throng::godot {

struct Frame {
    /// Returns how far the centre of a mover is from that of its top left tile, along each axis.
    [[nodiscard]] float centre_of(Mover mover) const {
        return static_cast<float>(movers[static_cast<std::size_t>(mover)].size - 1) / 2;
    }
    /// Returns how much of a worker's last step is still to come, from 1 down to 0.
    [[nodiscard]] float step_left(const colony::Snapshot::Worker& worker) const {
        const auto ticks = static_cast<float>(static_cast<double>(worker.arrives) - time);
        return std::clamp(ticks / static_cast<float>(std::max(worker.step_ticks, 1U)), 0.0F, 1.0F);
    }
    /// Returns the point of a worker's centre, in the first layer's space. A snapshot does not say
    /// on which level the step began.
    [[nodiscard]] Vector3 point_of(const colony::Snapshot::Worker& worker,
                                   std::int32_t z_before) const {
        const float left = step_left(worker);
        const float centre = centre_of(worker.mover);
        const auto back = [&](std::int32_t to, std::int32_t step) {
            return static_cast<float>(to) - left * static_cast<float>(step);
        };
        return map->layout.point_at(back(worker.at.x, worker.step[0]) + centre,
                                    back(worker.at.y, worker.step[1]) + centre,
                                    back(worker.at.z, worker.at.z - z_before));
    }

    const CellMap* map = nullptr;
    std::span<const nav::MoverClass> movers{};
    Transform3D to_global{};  ///< For a 2D map too, which lies in the plane of x and y.
    colony::Snapshot world{};
    double time = 0;  ///< In ticks.
};

}  // namespace throng::godot
