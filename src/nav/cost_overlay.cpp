#include "throng/nav/cost_overlay.hpp"

#include <optional>

#include "map/checks.hpp"
#include "map/overlay_state.hpp"
#include "map/saved_size.hpp"

namespace throng::nav {
namespace {

constexpr std::uint32_t overlay_format = 1;

template <class Test>
Result<> add_where(OverlayState& state, const Box& box, std::int32_t percent, Test counts) {
    std::optional<Position> misfit;
    for_each_in(state.size(), box, [&](Position p) {
        const std::int64_t sum = std::int64_t{state.at(p)} + percent;
        if (!misfit && counts(p) && (sum < 0 || sum > max_extra_percent)) misfit = p;
    });
    if (misfit) {
        return detail::invalid(
            "percent", "adding " + std::to_string(percent) + " to the " +
                           std::to_string(state.at(*misfit)) + " at " + to_string(*misfit) +
                           " would leave the range from 0 to " + std::to_string(max_extra_percent));
    }
    for_each_in(state.size(), box, [&](Position p) {
        if (counts(p)) state.set(p, state.at(p) + percent);
    });
    return {};
}

}  // namespace

CostOverlay::CostOverlay(const Grid& grid, std::pmr::memory_resource* memory)
    : state_(detail::make_owned<OverlayState>(detail::or_default(memory), grid.size(),
                                              grid.neighbours() == 6, detail::or_default(memory))) {
}
CostOverlay::CostOverlay(CostOverlay&&) noexcept = default;
CostOverlay::~CostOverlay() = default;

CostOverlay& CostOverlay::operator=(CostOverlay&& other) noexcept(false) {
    if (!state_ || !other.state_ || state_->size() != other.state_->size() ||
        state_->is_hex() != other.state_->is_hex()) {
        state_ = std::move(other.state_);
    } else if (this != &other) {
        state_->clear();
        other.state_->for_each([&](Position p, int percent) { state_->set(p, percent); });
    }
    return *this;
}

const OverlayState* state_of(const CostOverlay* overlay) {
    return overlay != nullptr ? overlay->state_.get() : nullptr;
}

Result<> check_overlay(const CostOverlay* overlay, Size map) {
    if (overlay == nullptr || state_of(overlay)->size() == map) return {};
    return detail::invalid("costs", "this overlay was made for a map of another size");
}

Result<> check_saved_overlay(bool had_overlay, const CostOverlay* overlay, Size map) {
    if (had_overlay == (overlay != nullptr)) return check_overlay(overlay, map);
    return detail::invalid(
        "costs", had_overlay ? "this was saved with a cost overlay, so 'load' needs that too"
                             : "this was saved without a cost overlay, so 'load' takes none");
}

Result<> CostOverlay::set(Position at, std::int32_t percent) {
    THRONG_TRY(check_on_map("at", state_->size(), at));
    THRONG_TRY(detail::check_range("percent", percent, 0, max_extra_percent));
    state_->set(at, percent);
    return {};
}

Result<> CostOverlay::add(const Box& box, std::int32_t percent) {
    const auto [low, high] = box;
    if (low.x > high.x || low.y > high.y || low.z > high.z) {
        return detail::invalid(
            "box", "the box's 'min' " + to_string(low) + " is beyond its 'max' " + to_string(high));
    }
    return add_where(*state_, box, percent, [](Position /*p*/) { return true; });
}

Result<> CostOverlay::add_around(Position centre, std::int32_t range, std::int32_t percent) {
    THRONG_TRY(check_on_map("centre", state_->size(), centre));
    THRONG_TRY(detail::check_range("range", range, 0, std::int64_t{2} * max_side));
    const Metric metric{.is_hex = state_->is_hex()};
    const Position reach{range, range};
    return add_where(*state_, {centre - reach, centre + reach}, percent, [&](Position p) {
        return metric.crow_squared(p, centre) <= std::int64_t{range} * range;
    });
}

void CostOverlay::clear() {
    state_->clear();
}

std::int32_t CostOverlay::at(Position at) const {
    return state_->size().contains(at) ? state_->at(at) : 0;
}

/// Lists the tiles that have a cost in order, each by how many it skips.
std::string CostOverlay::save() const {
    const Size size = state_->size();
    std::vector<std::pair<std::uint32_t, std::uint16_t>> tiles;
    state_->for_each(
        [&](Position p, std::uint16_t percent) { tiles.emplace_back(size.index_of(p), percent); });
    std::ranges::sort(tiles);
    std::uint32_t next = 0;
    for (auto& [index, percent] : tiles) index -= std::exchange(next, index + 1);
    detail::Writer out("cost overlay", overlay_format, std::pmr::get_default_resource());
    write_size(out, size);
    out(tiles);
    return out.seal();
}

Result<CostOverlay> CostOverlay::load(const Grid& grid, std::string_view saved,
                                      std::pmr::memory_resource* memory) {
    const Size size = grid.size();
    detail::Reader in(saved);
    THRONG_TRY(in.open("cost overlay", overlay_format));
    THRONG_TRY(read_size(in, size));
    CostOverlay overlay(grid, memory);
    std::uint32_t next = 0;
    for (auto left = in.count(); in.more(left); ++next) {
        next += in.below(static_cast<std::size_t>(size.tiles()) - next);
        const auto percent = static_cast<int>(in.below(max_extra_percent + 1));
        if (in.ok()) overlay.state_->set(size.position_of(next), percent);
    }
    THRONG_TRY(in.close());
    return overlay;
}

}  // namespace throng::nav
