// The paths that a ThrongGrid searches a little in each frame, and the signals that bring them.
#pragma once

#include <deque>

#include "grid_awaiters.hpp"
#include "grid_path.hpp"
#include "throng/nav/path_service.hpp"

namespace throng::godot {

class PathRequests {
public:
    explicit PathRequests(Grid& grid) : grid_(grid) {}

    /// Returns the request's number. The answer goes to `path`, or without one to `path_found`.
    std::int64_t add(const Trip& trip, Reference<GridPath> path = {});
    void cancel(std::int64_t number);
    /// Does one frame's searching.
    void serve();
    std::optional<Signal> take_signal();

    void map_changed(Position at);
    /// Must be called before the grid drops its map. The searches start again on the next.
    void forget_map();

private:
    struct Request {
        Trip trip{};
        Reference<GridPath> path{};
        nav::PathTicket ticket{};
        nav::PathQuery query{};
        std::optional<Route> answer{};
    };
    /// An answer that nobody awaits. A script that awaits one of the requests up to `latest` may go
    /// on to await this one, so it is held back until those have been answered.
    struct Held {
        std::int64_t number = 0;
        std::int64_t latest = 0;
    };

    void look_for_awaiter();
    void serve_next_frame();
    void start(std::int64_t number, Request& request);
    void search();
    void tell(std::int64_t number);
    void wake_awaiter(std::int64_t number, const IdPath& ids);

    Grid& grid_;
    std::shared_ptr<Executor> executor_;
    std::optional<nav::PathService> service_;
    std::map<std::int64_t, Request> requests_;  ///< Until their signals are due.
    std::vector<std::int64_t> unasked_;         ///< Of the service.
    std::map<nav::PathTicket, std::int64_t> searched_;
    std::deque<std::int64_t> answered_;
    std::deque<Held> held_;
    std::vector<std::int64_t> cancelled_;  ///< Those that a script still awaits.
    std::deque<Signal> signals_;
    PathAwaiters awaiters_;
    std::set<std::int64_t> unawaited_;  ///< The requests for `path_found` that no await has.
    std::int64_t last_number_ = 0;
    std::int64_t fresh_ = 0;  ///< The request made since the last look for an await, or 0.
    bool is_scheduled_ = false;
    /// Signals come only after `serve`. After a request, the script has yet to begin its await.
    bool is_telling_ = false;
};

}  // namespace throng::godot
