#include "throng/nav/path_service.hpp"

#include "service/service_state.hpp"

namespace throng::nav {

PathService::PathService(const Grid& grid, const PathServiceOptions& options)
    : state_(detail::make_owned<State>(detail::or_default(options.memory), state_of(grid), options,
                                       detail::or_default(options.memory))) {}
PathService::PathService(PathService&&) noexcept = default;
PathService& PathService::operator=(PathService&&) noexcept = default;
PathService::~PathService() = default;

Result<PathTicket> PathService::request(const PathQuery& query, std::int32_t priority) {
    return state_->request(query, priority);
}

Result<> PathService::release(PathTicket ticket) {
    return state_->release(ticket);
}

std::span<const PathEvent> PathService::step() {
    return state_->step();
}

Result<Path> PathService::path(PathTicket ticket) const {
    return state_->path(ticket);
}

Result<> PathService::set_progress(PathTicket ticket, std::size_t tile) {
    return state_->set_progress(ticket, tile);
}

void PathService::map_changed(Position at) {
    state_->map_changed(at);
}

std::size_t PathService::pending() const {
    return state_->pending();
}

}  // namespace throng::nav
