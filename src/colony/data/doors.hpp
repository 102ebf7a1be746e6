// Doors that only one owner's workers pass. The grid has a copy of each mover for each such owner,
// so areas and paths need know nothing of owners.
#pragma once

#include "data/catalog.hpp"

namespace throng::colony {

class Doors {
public:
    Doors() = default;
    /// `movers` is how many the grid has. The owners of doors get the catalog's first numbers.
    Doors(std::span<const Door> doors, std::size_t movers, Catalog& catalog);

    /// Returns the movers for the grid: the map's own, which no door lets through, and then the
    /// same again for each owner of doors.
    static Result<std::vector<nav::MoverClass>> movers_for(std::span<const Door> doors,
                                                           std::span<const nav::MoverClass> movers);
    /// Returns a link that lets the copies of its movers through too. The map has `given` movers.
    static nav::Link for_all_copies(nav::Link link, unsigned given);

    /// How many movers the game has given.
    [[nodiscard]] unsigned given_movers() const { return given_; }
    [[nodiscard]] Mover mover_for(Mover given, jobs::Owner owner) const {
        const auto number = static_cast<unsigned>(owner);
        return static_cast<Mover>(static_cast<unsigned>(given) +
                                  (number <= owners_ ? number * given_ : 0));
    }
    [[nodiscard]] Mover given_mover(Mover own) const {
        return owners_ == 0 ? own : static_cast<Mover>(static_cast<unsigned>(own) % given_);
    }
    [[nodiscard]] nav::Link link_for(const nav::Link& given) const {
        return owners_ == 0 ? given : for_all_copies(given, given_);
    }

private:
    unsigned given_ = 1;
    unsigned owners_ = 0;
};

}  // namespace throng::colony
