// The places that minds flee from.
#pragma once

#include <optional>

#include "data/danger_cover.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/jobs/rules.hpp"

namespace throng::colony {

class Dangers final : public jobs::DangerMap {
public:
    static constexpr std::int64_t most = 4096;
    static constexpr std::int32_t widest = 1000;

    Dangers(nav::Size map, Memory* memory)
        : dangers_(memory),
          cover_(map, memory),
          cells_(memory),
          next_in_cell_(memory),
          ended_(memory) {}

    /// False if there are too many.
    bool add(const ActiveDanger& danger);
    /// Removes those that are over, and then calls `on_end` for each.
    void expire(Tick now, FunctionRef<void(const ActiveDanger&)> on_end);

    [[nodiscard]] bool empty() const { return dangers_.empty(); }
    /// When the last of those that cover a tile ends. 0 if none does.
    [[nodiscard]] Tick until(Position at) const;
    [[nodiscard]] bool is_dangerous(Position at) const override {
        return !empty() && cover_.covers(at);
    }
    /// A tile well out of all danger that the mover can get to, near `from` and away from the
    /// danger.
    [[nodiscard]] std::optional<Position> find_safe_tile(const nav::Grid& grid, Position from,
                                                         Mover mover) const;
    [[nodiscard]] std::span<const ActiveDanger> all() const { return dangers_; }

private:
    /// A worker flees this far beyond a danger's edge.
    static constexpr std::int32_t margin = 2;

    void list(Slot index);
    /// Visits at least the dangers that come within the margin of a tile.
    template <class Visit>
    void for_each_near(Position at, Visit visit) const;

    std::pmr::vector<ActiveDanger> dangers_;
    DangerCover cover_;
    /// Each danger is listed in the cell of its centre, in the finest grid whose cells are as wide
    /// as it is. These are the heads of the lists.
    detail::FlatMap<std::uint64_t, Slot> cells_;
    std::pmr::vector<Slot> next_in_cell_;   ///< By danger.
    std::pmr::vector<ActiveDanger> ended_;  ///< Scratch.
    std::uint32_t cell_sides_ = 0;          ///< A bit for each power of two that is in use.
    Tick first_end_ = 0;                    ///< No danger ends before this.
};

}  // namespace throng::colony
