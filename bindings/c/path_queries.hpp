// Queries from C, and their paths for C.
#pragma once

#include "cost_overlay.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::c {

/// What a call's options add to each of its queries.
class QueryOptions {
public:
    explicit QueryOptions(const throng_query_options* options)
        : own_(options != nullptr ? options_of(options) : throng_query_options{}),
          sight_(sight_of(own_.sight)),
          overlay_(overlay_of(own_.costs)) {}

    [[nodiscard]] const SharedOverlay& overlay() const { return overlay_.object(); }
    [[nodiscard]] nav::PathQuery query_of(const throng_query& query) const {
        return {.from = from_c(query.from),
                .to = from_c(query.to),
                .beside = query.beside != 0,
                .closest = query.closest != 0,
                .fast = query.fast != 0,
                .range = query.range,
                .mover = Mover{query.mover},
                .sight = sight_,
                .away = own_.away != 0,
                .costs = overlay_.costs()};
    }

private:
    throng_query_options own_;
    nav::Sight sight_;
    BorrowedOverlay overlay_;
};

inline throng_path path_of(const nav::Path& path) {
    return {reinterpret_cast<const throng_position*>(path.tiles.data()),
            static_cast<std::uint32_t>(path.tiles.size()), static_cast<std::uint32_t>(path.reached),
            path.length()};
}

}  // namespace throng::c
