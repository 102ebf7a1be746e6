// Finds who would build a scaffold for a job, and from where.
#pragma once

#include "state/colony_state.hpp"
#include "throng/jobs/enclosure.hpp"

namespace throng::colony {

/// One worker who stands for all those of a job type that move alike and are in one area.
struct Builder {
    Slot worker = no_slot;
    Mover mover{};
    Area area = Area::none;
    std::int64_t area_tiles = 0;
    std::uint8_t skill = 0;
    jobs::Zone zone{};
    jobs::Owner owner{};
};

/// All that it keeps follows from the workers as they are, so none of it is saved.
class Builders {
public:
    explicit Builders(const ColonyState& state);

    /// Call when workers may have moved, or the map has changed.
    void forget_places() { placed_type_.reset(); }
    /// Returns a few who may work at `at`, those of the largest area first. They are valid until
    /// the next call.
    std::span<const Builder> find(jobs::JobType type, std::uint8_t skill, jobs::Owner owner,
                                  Position at);

    /// Returns any worker as a builder, as far as where it can go.
    [[nodiscard]] Builder of(Slot worker) const;

    /// Whether a builder can get to a position.
    [[nodiscard]] bool can_get_to(const Builder& builder, Position at) const {
        return state_.grid.area_at(at, builder.mover) == builder.area;
    }
    /// Whether a builder can get to where it could change a tile.
    [[nodiscard]] bool can_reach(const Builder& builder, Position tile) const;
    /// Whether a builder can make the change that was tried from where that does not shut it in.
    [[nodiscard]] bool has_safe_stand(const Builder& builder, const jobs::Enclosure& tried) const;

private:
    struct Trade {
        jobs::JobType type{};
        Slot worker = no_slot;
        std::uint8_t skill = 0;
        jobs::Zone zone{};
    };

    void list_trades();
    void place(jobs::JobType type);

    const ColonyState& state_;
    std::optional<std::uint64_t> listed_version_;
    std::pmr::vector<Trade> trades_;  ///< By type, and then by worker.
    std::optional<jobs::JobType> placed_type_;
    std::pmr::vector<Builder> placed_;
    std::pmr::vector<Builder> found_;
};

}  // namespace throng::colony
