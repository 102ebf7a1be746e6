#include "grid_requests.hpp"

#include "grid.hpp"

namespace throng::godot {

std::int64_t PathRequests::add(const Trip& trip, Reference<GridPath> path) {
    serve_next_frame();
    const std::int64_t number = ++last_number_;
    if (path.target != nullptr) {
        path->request = number;
        path->is_pending = true;
    } else {
        look_for_awaiter();
        unawaited_.insert(fresh_ = number);
    }
    requests_[number] = {trip, std::move(path)};
    unasked_.push_back(number);
    return number;
}

void PathRequests::look_for_awaiter() {
    const std::int64_t number = std::exchange(fresh_, 0);
    awaiters_.look(grid_.self(), number, unawaited_.size() > 1);
    if (awaiters_.awaits(number)) unawaited_.erase(number);
}

void PathRequests::cancel(std::int64_t number) {
    if (number == fresh_) look_for_awaiter();
    const auto cancelled = requests_.extract(number);
    if (!cancelled) return;
    const Request& request = cancelled.mapped();
    unawaited_.erase(number);
    if (request.path.target != nullptr) request.path->is_pending = false;
    if (service_ && searched_.erase(request.ticket) != 0) check(service_->release(request.ticket));
    if (!awaiters_.awaits(number)) return;
    cancelled_.push_back(number);
    serve_next_frame();
}

void PathRequests::map_changed(Position at) {
    if (service_) service_->map_changed(at);
}

void PathRequests::forget_map() {
    service_.reset();
    searched_.clear();
    unasked_.clear();
    for (auto& [number, request] : requests_) {
        request.ticket = {};
        if (!request.answer) unasked_.push_back(number);
    }
}

/// No search runs between these calls, so the grid can be freed at any time.
void PathRequests::serve_next_frame() {
    if (is_scheduled_) return;
    const Variant tree = singleton("Engine").call("get_main_loop");
    if (tree.object() == nullptr) refuse("there is no scene tree yet");
    const Variant me = grid_.self();
    const Variant method = Name("_serve_requests");
    constexpr int one_shot = 4;
    tree.call("connect", "process_frame",
              Variant::make(GDEXTENSION_VARIANT_TYPE_CALLABLE, std::array{&me, &method}), one_shot);
    is_scheduled_ = true;
}

void PathRequests::start(std::int64_t number, Request& request) {
    try {
        request.query = grid_.query_for(request.trip);
    } catch (const bindings::Refusal&) {  // The grid lacks one of its cells, or its mover.
        request.answer.emplace();
        answered_.push_back(number);
        return;
    }
    if (!service_) {
        executor_ = shared_executor();
        service_.emplace(grid_.map()->grid, nav::PathServiceOptions{executor_.get()});
    }
    // Other answers may be held back for one that is awaited, so that goes first.
    request.ticket = check(service_->request(request.query, int{awaiters_.awaits(number)}));
    searched_[request.ticket] = number;
}

void PathRequests::search() {
    for (const std::int64_t number : std::exchange(unasked_, {})) {
        if (const auto request = requests_.find(number); request != requests_.end())
            start(number, request->second);
    }
    if (!service_) return;
    for (const nav::PathEvent& event : service_->step()) {
        const std::int64_t number = searched_.extract(event.ticket).mapped();
        Request& request = requests_.at(number);
        request.answer = Route::of(grid_, request.query, check(service_->path(event.ticket)));
        answered_.push_back(number);
        check(service_->release(std::exchange(request.ticket, {})));
    }
}

void PathRequests::serve() {
    is_scheduled_ = false;
    is_telling_ = true;
    if (fresh_ != 0) look_for_awaiter();
    for (const std::int64_t number : std::exchange(cancelled_, {})) wake_awaiter(number, IdPath());
    if (!grid_.is_dirty()) search();
    if (!unasked_.empty() || !searched_.empty()) serve_next_frame();
}

void PathRequests::wake_awaiter(std::int64_t number, const IdPath& ids) {
    if (Variant relay = awaiters_.take_relay(number); !relay.is_null())
        signals_.push_back({PathAwaiters::relay_signal, {number, ids}, std::move(relay)});
}

void PathRequests::tell(std::int64_t number) {
    const auto entry = requests_.extract(number);
    if (!entry) return;  // A handler has cancelled it.
    const Reference<GridPath>& path = entry.mapped().path;
    Route route = std::move(entry.mapped().answer).value_or(Route{});
    if (path.target != nullptr) {
        path->route = std::move(route);
        path->is_pending = false;
        signals_.push_back({"found", {path.value}, path.value});
        return;
    }
    unawaited_.erase(number);
    const IdPath ids = route.ids();
    signals_.push_back({"path_found", {number, ids}});
    wake_awaiter(number, ids);
}

std::optional<Signal> PathRequests::take_signal() {
    while (is_telling_ && signals_.empty()) {
        if (fresh_ != 0) look_for_awaiter();  // The last handler has made a request.
        if (!held_.empty() && !awaiters_.awaits_up_to(held_.front().latest)) {
            tell(held_.front().number);
            held_.pop_front();
        } else if (answered_.empty()) {
            break;
        } else if (unawaited_.contains(answered_.front())) {
            held_.push_back({answered_.front(), last_number_});
            answered_.pop_front();
        } else {
            tell(answered_.front());
            answered_.pop_front();
        }
    }
    if (signals_.empty()) {
        is_telling_ = false;
        return std::nullopt;
    }
    Signal next = std::move(signals_.front());
    signals_.pop_front();
    return next;
}

}  // namespace throng::godot
