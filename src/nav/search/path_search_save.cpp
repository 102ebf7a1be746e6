// A search that is under way, as bytes. A band or a sweep has seen no edit, or will be dropped, so
// it is enough to know how far it has come. The other searches outlast edits, and are saved whole.
#include "map/saved_size.hpp"
#include "search/path_search.hpp"

namespace throng::nav {

void PathSearch::save(detail::Writer& out) const {
    const bool is_edited = revision_ != current_revision();
    out(stage_, is_edited, seen_revision_ != current_revision(), static_cast<Slot>(restarts_),
        expansions_);
    if (is_making_passes() && !is_edited) return out(paid_);

    out(reaches_, has_met_overlay_, is_far_, nearest_, ends_.tiles(), tiles_);
    if (is_making_passes()) return;
    if (stage_ == Stage::coarse_path) return entrance_search_.save(out);
    if (stage_ == Stage::near) out(static_cast<Slot>(near_budget_));
    if (stage_ == Stage::next_leg || stage_ == Stage::leg) {
        out(coarse_path_.size());
        for (const auto& [from, to] : coarse_path_) out(from, to);
        out(passed_);
    }
    if (stage_ == Stage::leg) out(leg_end_, is_leg_fixed_);
    if (stage_ != Stage::next_leg) jump_search_.save(out);
}

void PathSearch::load(detail::Reader& in, const PathQuery& query) {
    const Size map = grid_.tiles.size();
    query_ = query;
    layer_ = &grid_.layer(query.mover);
    const auto stage = static_cast<Stage>(in.below(static_cast<std::size_t>(Stage::done)));
    const auto [is_edited, has_news] = in.get<std::pair<bool, bool>>();
    restarts_ = static_cast<int>(in.below(most_restarts));
    in(expansions_);
    in.expect(expansions_ >= 0 && expansions_ < INT64_MAX / 2 && (is_edited || !has_news));
    stage_ = stage;
    if (is_making_passes() && !is_edited) {
        start();
        for (auto left = in.get<std::int64_t>(); left > 0 && is_making_passes();) {
            if (make_passes(left) == SearchStatus::found) stage_ = Stage::done;
        }
        in.expect(stage_ == stage);
        return;
    }

    is_loaded_ = true;
    revision_ = current_revision() - std::uint64_t{is_edited};
    seen_revision_ = current_revision() - std::uint64_t{has_news};
    in(reaches_, has_met_overlay_, is_far_);
    nearest_ = read_tile(in, map);
    read_tiles(in, map, ends_.tiles());
    read_tiles(in, map, tiles_);
    in.expect(!ends_.tiles().empty() && !tiles_.empty());
    passed_ = 0;
    if (is_making_passes()) return;
    if (stage_ == Stage::coarse_path) return entrance_search_.load(in, *layer_);
    if (stage_ == Stage::near) near_budget_ = in.below(UINT16_MAX);
    if (stage_ == Stage::next_leg || stage_ == Stage::leg) {
        coarse_path_.clear();
        for (auto left = in.count(); in.more(left);)
            coarse_path_.push_back({read_tile(in, map), read_tile(in, map)});
        passed_ = in.below(coarse_path_.size() + 1);
    }
    if (stage_ == Stage::leg) {
        leg_end_ = read_tile(in, map);
        in(is_leg_fixed_);
        in.expect(passed_ > 0);
    }
    if (stage_ != Stage::next_leg) jump_search_.load(in, map_for_jumps());
}

}  // namespace throng::nav
