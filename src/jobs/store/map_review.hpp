// Brings the index up to date after the map or a zone has changed.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

class MapReview {
public:
    MapReview(BoardData& data, Memory* memory);

    /// The journals must be empty, and are afterwards.
    void run(const MapChange& change);

private:
    struct Stale {
        Thing thing = Thing::job;
        Slot slot = no_slot;

        friend auto operator<=>(const Stale&, const Stale&) = default;
    };
    /// Apart, so that lanes do not write to one cache line.
    struct alignas(detail::cache_line) Lane {
        explicit Lane(Memory* memory) : nearby(memory), stale(memory) {}
        std::pmr::vector<Stale> nearby;
        std::pmr::vector<Stale> stale;
    };

    void find_stale(std::span<const Box> boxes, Lane& lane) const;
    [[nodiscard]] bool is_current(Stale thing) const;
    void relist(Stale thing);

    BoardData& data_;
    Pool<Lane> lanes_;
    std::pmr::vector<Box> boxes_;
    std::pmr::vector<Stale> stale_;
};

}  // namespace throng::jobs
