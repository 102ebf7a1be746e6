// Areas: the zones that links join both ways, directly or round a loop of one-way links.
#pragma once

#include <vector>

#include "regions.hpp"
#include "strong_parts.hpp"

namespace throng::nav {

/// An area has the number of one of its zones, so without links it is that zone and this is empty.
class AreaMap {
public:
    AreaMap(const Regions& regions, Memory* memory);

    /// Call it after a change to the links, or to the zone at an end of one. Adds to `changed` the
    /// tiles of each zone that is now in another area.
    void rebuild(std::pmr::vector<Box>& changed);

    /// Which zone names an area decides which tiles a later edit reports, so saves keep that.
    [[nodiscard]] bool names_its_area(Position p) const {
        return static_cast<std::uint32_t>(area_at(p)) ==
               static_cast<std::uint32_t>(regions_.zone_at(p));
    }
    /// Call `rebuild` after these.
    void name_area_after(Position p);

    [[nodiscard]] Area area_of(Zone zone) const {
        const auto index = static_cast<std::uint32_t>(zone);
        return Area{index < ties_.size() ? ties_[index].leader : index};
    }
    [[nodiscard]] Area area_at(Position p) const { return area_of(regions_.zone_at(p)); }

    /// Fills `areas`, in order, with `from` and all that one-way links lead to from there.
    void list_reachable(Area from, std::pmr::vector<Area>& areas) const;

    [[nodiscard]] std::int64_t tiles_in(Area area) const;
    [[nodiscard]] Area largest() const;
    [[nodiscard]] std::int64_t count() const { return regions_.zone_count() - followers_; }

private:
    struct Tie {
        std::uint32_t leader = 0;
        std::uint32_t next = 0;  ///< In a ring of the area's zones.
        std::uint32_t last_arc =
            0;  ///< Breaks ties, since the numbers of zones depend on past edits.
    };

    void tie(std::span<const StrongParts::Member> area);

    const Regions& regions_;
    std::pmr::vector<Tie> ties_;  ///< By zone. Those past the end stand alone.
    std::pmr::vector<Tie> old_ties_;
    std::int64_t followers_ = 0;
    std::pmr::vector<std::pair<Area, Area>> one_ways_;  ///< Sorted.
    StrongParts parts_;
};

}  // namespace throng::nav
