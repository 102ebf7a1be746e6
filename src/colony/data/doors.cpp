#include "data/doors.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {

Doors::Doors(std::span<const Door> doors, std::size_t movers, Catalog& catalog) {
    for (const Door& door : doors) catalog.owner(door.owner);
    owners_ = catalog.owners().size();
    given_ = std::max(static_cast<unsigned>(movers) / (owners_ + 1), 1U);
}

Result<std::vector<nav::MoverClass>> Doors::movers_for(std::span<const Door> doors,
                                                       std::span<const nav::MoverClass> movers) {
    std::vector<nav::MoverClass> given(movers.begin(), movers.end());
    if (given.empty()) given.emplace_back();
    std::vector<std::string_view> owners{""};
    for (const Door& door : doors) {
        THRONG_TRY(detail::check_range("doors.surface", door.surface, 1, nav::max_surfaces - 1));
        if (door.owner.empty()) return detail::invalid("doors", "a door needs an 'owner'");
        if (std::ranges::count(owners, door.owner) == 0) owners.emplace_back(door.owner);
    }
    if (given.size() * owners.size() > nav::max_movers) {
        return Error{ErrorCode::limit,
                     std::to_string(given.size()) + " movers, for nobody and for " +
                         std::to_string(owners.size() - 1) +
                         " owners of doors, are more than the " + std::to_string(nav::max_movers) +
                         " that a grid has",
                     "doors"};
    }
    std::vector<nav::MoverClass> all;
    for (const std::string_view owner : owners) {
        for (const nav::MoverClass& mover : given) {
            nav::MoverClass& copy = all.emplace_back(mover);
            for (const Door& door : doors) copy.costs[door.surface] = 0;
            for (const Door& door : doors) {
                // A mover that says nothing of a door takes it as ground.
                const std::uint8_t cost = mover.costs[door.surface];
                if (door.owner == owner)
                    copy.costs[door.surface] = cost != 0 ? cost : mover.costs[0];
            }
        }
    }
    return all;
}

nav::Link Doors::for_all_copies(nav::Link link, unsigned given) {
    const std::uint32_t own = std::exchange(link.movers, 0);
    for (unsigned mover = 0; mover < nav::max_movers; ++mover)
        link.movers |= (own >> mover % given & 1U) << mover;
    return link;
}

}  // namespace throng::colony
