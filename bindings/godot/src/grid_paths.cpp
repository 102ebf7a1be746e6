// ThrongGrid's searches, now and by signal.
#include <algorithm>

#include "grid.hpp"

namespace throng::godot {

nav::PathQuery Grid::query_for(Vector2i from_id, Vector2i to_id, bool allows_partial) {
    return {.from = map()->place_of(from_id),
            .to = map()->place_of(to_id),
            .closest = allows_partial,
            .fast = fast};
}

std::span<const Position> Grid::usable(const nav::Path& path, bool allows_partial) const {
    const bool is_usable =
        path.reached || (allows_partial && map_->grid.is_open(path.tiles.front()));
    return is_usable ? path.tiles : std::span<const Position>();
}

IdPath Grid::to_ids(std::span<const Position> tiles) const {
    IdPath ids;
    std::ranges::transform(tiles, resize<Variant>(ids, tiles.size()).begin(),
                           [&](Position at) { return Variant(map_->id_of(at)); });
    return ids;
}

IdPath Grid::get_id_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path) {
    const nav::PathQuery query = query_for(from_id, to_id, allow_partial_path);
    return to_ids(usable(check(map_->finder.find(query)), allow_partial_path));
}

Points Grid::get_point_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path) {
    const nav::PathQuery query = query_for(from_id, to_id, allow_partial_path);
    const std::span tiles = usable(check(map_->finder.find(query)), allow_partial_path);
    Points points;
    std::ranges::transform(tiles, resize<Vector2>(points, tiles.size()).begin(),
                           [&](Position at) { return get_point_position(map_->id_of(at)); });
    return points;
}

bool Grid::is_reachable(Vector2i from_id, Vector2i to_id) {
    const nav::PathQuery query = query_for(from_id, to_id, false);
    return map_->grid.connected(query.from, query.to);
}

Vector2i Grid::get_closest_reachable(Vector2i from_id, Vector2i to_id) {
    if (is_reachable(from_id, to_id)) return to_id;
    return map_->id_of(check(map_->finder.find(query_for(from_id, to_id, true))).tiles.back());
}

bool Grid::has_line_of_sight(Vector2i from_id, Vector2i to_id) {
    const nav::PathQuery query = query_for(from_id, to_id, false);
    return map_->grid.has_line_of_sight(query.from, query.to);
}

std::int64_t Grid::request_id_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path) {
    query_for(from_id, to_id, allow_partial_path);
    serve_next_frame();
    requests_[++last_request_] = {from_id, to_id, allow_partial_path};
    unasked_.push_back(last_request_);
    return last_request_;
}

void Grid::cancel_request(std::int64_t request) {
    const auto cancelled = requests_.extract(request);
    if (cancelled && service_ && searched_.erase(cancelled.mapped().ticket) != 0)
        check(service_->release(cancelled.mapped().ticket));
}

void Grid::drop_map() {
    service_.reset();
    searched_.clear();
    map_.reset();
    unasked_.clear();
    for (auto& [number, request] : requests_) {
        request.ticket = {};
        unasked_.push_back(number);
    }
}

/// No search runs between these calls, so the grid can be freed at any time.
void Grid::serve_next_frame() {
    if (is_scheduled_) return;
    const Variant tree = singleton("Engine").call("get_main_loop");
    if (tree.object() == nullptr) refuse("there is no scene tree yet");
    const Variant me = self();
    const Variant method = Variant("_serve_requests").to(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
    constexpr int one_shot = 4;
    tree.call("connect", "process_frame",
              Variant::make(GDEXTENSION_VARIANT_TYPE_CALLABLE, std::array{&me, &method}), one_shot);
    is_scheduled_ = true;
}

void Grid::search() {
    for (const std::int64_t number : std::exchange(unasked_, {})) {
        const auto request = requests_.find(number);
        if (request == requests_.end()) continue;
        auto& [from, to, allows_partial, ticket] = request->second;
        if (!is_in_boundsv(from) || !is_in_boundsv(to)) {  // The region has changed since.
            answers_.emplace_back(number, IdPath());
            continue;
        }
        if (!service_)
            service_.emplace(map()->grid,
                             nav::PathServiceOptions{(executor_ = shared_executor()).get()});
        searched_[ticket = check(service_->request(query_for(from, to, allows_partial)))] = number;
    }
    if (!service_) return;
    for (const nav::PathEvent& event : service_->step()) {
        const std::int64_t number = searched_.extract(event.ticket).mapped();
        const nav::Path path = check(service_->path(event.ticket));
        answers_.emplace_back(number, to_ids(usable(path, requests_[number].allows_partial)));
        check(service_->release(event.ticket));
    }
}

void Grid::serve_requests() {
    is_scheduled_ = false;
    if (!is_dirty_) search();
    if (!unasked_.empty() || !searched_.empty()) serve_next_frame();
}

std::optional<Signal> Grid::take_signal() {
    while (!answers_.empty()) {
        const auto [number, path] = std::move(answers_.front());
        answers_.pop_front();
        if (requests_.erase(number) != 0) return Signal{"path_found", number, path};
    }
    return std::nullopt;
}

}  // namespace throng::godot
