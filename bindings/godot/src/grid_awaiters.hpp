// Gives a script that awaits `path_found` the answer to its own request:
//
//     var request := grid.request_id_path(here, there)
//     var answer: Array = await grid.path_found
//
// A signal wakes all that await it, so such a script would get whichever path is found first. An
// await is a connection, though, and the one that appears right after a request is that request's.
// It is moved to a relay, a signal of its own.
#pragma once

#include <map>
#include <set>

#include "engine.hpp"

namespace throng::godot {

class PathAwaiters {
public:
    /// The name of each relay's signal.
    static constexpr const char* relay_signal = "answered";

    /// Looks for an await that has begun since the last look, and gives it to `request`, unless
    /// that is 0. With `has_others`, there are earlier requests that nobody awaits. If nothing else
    /// listens either, the script is collecting them all, and is left to hear every answer.
    void look(const Variant& grid, std::int64_t request, bool has_others);

    [[nodiscard]] bool awaits(std::int64_t request) const { return relays_.contains(request); }
    /// Whether this request or an earlier one is awaited.
    [[nodiscard]] bool awaits_up_to(std::int64_t request) const {
        return !relays_.empty() && relays_.begin()->first <= request;
    }
    /// Returns the object whose signal wakes the script that awaits a request, and forgets it.
    Variant take_relay(std::int64_t request);

private:
    std::map<std::int64_t, Variant> relays_;
    std::set<std::int64_t> seen_;  ///< The instance ids of the awaits that stay on the grid.
};

}  // namespace throng::godot
