#include "search/nearest.hpp"

#include "search/line_search.hpp"

namespace throng::jobs {
namespace {

bool differs(const Nearest& a, const Nearest& b) {
    return a.distance != b.distance || a.record.slot != b.record.slot;
}

/// Shows a selection to a map's search.
class SelectedTargets final : public Targets {
public:
    SelectedTargets(const BoardData& data, const Selection& selection, ShardViews& views,
                    const NearestQuery& query, Nearest& best)
        : data_(data), selection_(selection), views_(views), query_(query), best_(best) {}

    std::optional<Lead> best_in_line(StraightLine line) override {
        read_id(data_, selection_.thing(), best_);
        lead_ = {best_.distance, {best_.record.id}};
        LineSearch(data_, selection_, views_, query_, {.line = line, .keeps_to_level = true}, lead_)
            .run();
        if (!lead_.found()) {
            is_hopeless_ = !best_.found() && !has_any();
            return std::nullopt;
        }
        lead_spot_ = {lead_.record.at, lead_.access};
        lead_penalty_ = lead_.distance - line.between(query_.from.at, lead_.record.at);
        return Lead{lead_spot_, lead_.distance};
    }

    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        const ShardView& view = views_.at(corner);
        if ((view.chunks() >> chunk_in_shard(corner) & 1U) == 0) return;
        if (query_.filter != nullptr &&
            query_.filter->least_penalty(chunk_tiles(corner)).value_or(no_way + 1) >
                best_.distance) {
            return;
        }
        // Many things may lie on one tile, which has at most two spots.
        constexpr std::uint32_t tile_and_access = 0xff00'0000U | tags::beside;
        std::array<std::uint32_t, 2> last{tags::member, tags::member};
        std::uint64_t next = 0;
        view.list(corner).for_each_block(next, [&](std::span<const Entry> block) {
            for (const Entry entry : block) {
                const std::uint32_t spot = entry.key & tile_and_access;
                if (!view.may_have(entry) || std::exchange(last[spot & tags::beside], spot) == spot)
                    continue;
                visit(LineSearch::spot_of(entry, corner + entry.offset()));
            }
            if (!block.empty()) next = block.back().key + std::uint64_t{1};
        });
    }

    bool for_each_square_in(const Box& box, FunctionRef<bool(Position)> visit) override {
        const auto visit_shard = [&](Position corner) {
            for (std::uint64_t left = views_.at(corner).chunks(); left != 0; left &= left - 1) {
                const Position chunk =
                    chunk_corner(corner, static_cast<unsigned>(std::countr_zero(left)));
                if (overlap(chunk_tiles(chunk), box) && !visit(chunk)) return false;
            }
            return true;
        };
        const Position first = shard_corner(box.min);
        for (Position at = first; at.z <= box.max.z; ++at.z) {
            for (at.y = first.y; at.y <= box.max.y; at.y += shard_side) {
                for (at.x = first.x; at.x <= box.max.x; at.x += shard_side) {
                    if (!visit_shard(at)) return false;
                }
            }
        }
        return true;
    }

    bool offer(Spot spot, Distance walk) override {
        const Nearest before = best_;
        LineSearch search(data_, selection_, views_, query_, {}, best_);
        if (lead_.found() && spot == lead_spot_) {
            Nearest walked = lead_;
            walked.distance = walk + lead_penalty_;
            if (search.beats_best(walked)) best_ = walked;
        } else if (walk <= best_.distance && search.is_in_range(spot.at)) {
            offer_each_at(search, spot, walk);
        }
        return differs(before, best_);
    }

    [[nodiscard]] Distance limit() const override { return is_hopeless_ ? -1 : best_.distance; }

    [[nodiscard]] Box bounds() const override {
        if (!selection_.is_few()) return allowed_positions;
        std::optional<Box> all;
        const auto add = [&](const Box& box) { all = all ? united(*all, box) : box; };
        selection_.for_each([&](const Bucket& bucket) {
            constexpr std::uint32_t few_parts = 16;
            if (bucket.parts.size > few_parts) return add(allowed_positions);
            data_.index.buckets.octrees().for_each(bucket.parts, [&](const Record& record) {
                const Shard& shard = data_.index.shard_of_part(record);
                for_each_bit(data_.index.part(shard, record.slot).chunks, [&](unsigned chunk) {
                    add(chunk_tiles(chunk_corner(shard.corner, chunk)));
                });
            });
        });
        return all.value_or(Box{});
    }

private:
    /// Without this, a worker that refuses everything would search its whole area.
    [[nodiscard]] bool has_any() const {
        const bool may_refuse = query_.filter != nullptr || query_.range != SleeperTerms::any_range;
        if (!may_refuse || best_.distance != no_way) return true;
        Nearest any;
        LineSearch(data_, selection_, views_, query_, {}, any).run();
        return any.found();
    }

    void offer_each_at(LineSearch& search, Spot spot, Distance walk) {
        const ShardView& view = views_.at(spot.at);
        if (view.chunks() == 0) return;
        const std::uint32_t first =
            Entry::of({.at = spot.at}, tags::unlisted(selection_.thing())).key;
        const std::uint32_t last = first | tags::group | tags::member | tags::beside;
        // Each pass reads the entries of one key, until no later one could be better.
        for (std::optional<std::uint32_t> from = first; from;) {
            const std::uint32_t start = *from;
            from.reset();
            view.list(spot.at).for_each_between(start, last, [&](Entry entry) {
                if (view.may_have(entry) && LineSearch::spot_of(entry, spot.at) == spot &&
                    !search.consider(view, entry, spot.at, walk)) {
                    return true;
                }
                if (entry.key != last) from = entry.key + 1;
                return false;
            });
        }
    }

    const BoardData& data_;
    const Selection& selection_;
    ShardViews& views_;
    const NearestQuery& query_;
    Nearest& best_;
    Nearest lead_{};
    Spot lead_spot_{};
    Distance lead_penalty_ = 0;
    bool is_hopeless_ = false;
};

}  // namespace

bool improve(const BoardData& data, const Selection& selection, const NearestQuery& query,
             Nearest& best) {
    if (selection.empty()) return false;
    const Nearest before = best;
    const bool inwards = query.measure == Measure::walk_in;
    const ReachableSet reachable = selection.reachable();
    const Distances* map = data.places.distances();
    ShardViews views(data.index, selection);
    if (map == nullptr || (!inwards && query.measure != Measure::walk_out)) {
        const StraightLine line =
            query.measure == Measure::least_walk ? data.places.line() : StraightLine{};
        LineSearch(data, selection, views, query, {line}, best).run();
    } else if (SelectedTargets targets(data, selection, views, query, best);
               !map->find_nearest({query.from, mover_of(reachable), area_of(reachable), inwards,
                                   selection.thing() == Thing::job, query.has_rival},
                                  targets)) {
        LineSearch(data, selection, views, query,
                   {.line = data.places.line(), .asks_for_walks = true}, best)
            .run();
    }
    if (query.reads_id) read_id(data, selection.thing(), best);
    return differs(before, best);
}

Spot spot_of(const BoardData& data, Thing thing, const Record& record) {
    if (thing == Thing::job) return data.jobs[record.slot].spot();
    return {record.at, thing == Thing::sleeper ? Access::exactly : Access::on};
}

}  // namespace throng::jobs
