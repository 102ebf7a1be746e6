#include "search/outwards.hpp"

namespace throng::jobs {
namespace {

/// Visits the things whose `line` from `from` is above `inner` and at most `outer`, which `visit`
/// may lower.
void for_each_in_ring(const BoardData& data, const Selection& selection, Position from,
                      StraightLine line, Distance inner, const Distance& outer,
                      FunctionRef<void(const Record&)> visit) {
    const auto read_chunk = [&](const Shard& shard, const Part& part, unsigned chunk) {
        const Position corner = chunk_corner(shard.corner, chunk);
        const Distance least = line.between(from, chunk_tiles(corner));
        if (least > outer || least + line.of(chunk_side, chunk_side, 0) <= inner) return;
        shard.chunks[chunk].for_each_between(0, ~std::uint32_t{0}, [&](Entry entry) {
            if ((entry.key & tags::category) != part.tag) return true;
            const Distance distance = line.between(from, corner + entry.offset());
            if (distance <= inner || distance > outer) return true;
            // A thing that two pieces border on is in two parts.
            const auto [record, listings] = data.read(entry.thing(), entry.slot);
            if (selection.find_part(listings, record.at) == &part) visit(record);
            return true;
        });
    };
    selection.for_each([&](const Bucket& bucket) {
        data.index.buckets.octrees().search(
            bucket.parts,
            [&](const Box& shards) { return line.between(from, tiles_of_shards(shards)); }, outer,
            [&](const Record& record) {
                const Shard& shard = data.index.shard_of_part(record);
                const Part& part = data.index.part(shard, record.slot);
                for_each_bit(part.chunks, [&](unsigned chunk) { read_chunk(shard, part, chunk); });
                return false;
            });
    });
}

}  // namespace

void for_each_selected(const BoardData& data, const Selection& selection,
                       FunctionRef<void(const Record&)> visit) {
    for_each_in_ring(data, selection, {}, {}, -1, NearestQuery::horizon, visit);
}

void visit_selected(const BoardData& data, const Selection& selection, Position from,
                    FunctionRef<bool(const Record&)> visit) {
    Distance outer = NearestQuery::horizon;
    for_each_in_ring(data, selection, from, {}, -1, outer, [&](const Record& record) {
        if (!visit(record)) outer = -1;
    });
}

bool visit_outwards(const BoardData& data, const Selection& selection, const NearestQuery& query,
                    std::pmr::vector<Nearest>& scratch, FunctionRef<bool(const Record&)> visit) {
    const bool walks = query.measure != Measure::manhattan;
    const StraightLine line = walks ? data.places.line() : StraightLine{};
    const auto is_later = [](const Nearest& a, const Nearest& b) { return b.is_before(a); };
    const auto add = [&](const Record& record) {
        const Spot there = spot_of(data, selection.thing(), record);
        const ReachableSet reachable = selection.reachable();
        const Distance distance = !walks ? line.between(query.from.at, record.at)
                                  : query.measure == Measure::walk_in
                                      ? data.places.walk(reachable, there, query.from)
                                      : data.places.walk(reachable, query.from, there);
        scratch.push_back({distance, record});
        std::ranges::push_heap(scratch, is_later);
    };
    scratch.clear();
    for (Distance inner = -1, outer = 4 * step_distance; inner < NearestQuery::horizon;
         inner = std::exchange(outer, 2 * outer)) {
        for_each_in_ring(data, selection, query.from.at, line, inner, outer, add);
        // Nothing beyond the ring has a walk shorter than its edge.
        while (!scratch.empty() &&
               (scratch.front().distance <= outer || outer >= NearestQuery::horizon)) {
            std::ranges::pop_heap(scratch, is_later);
            const Record next = scratch.back().record;
            scratch.pop_back();
            if (!visit(next)) return true;
        }
    }
    return false;
}

}  // namespace throng::jobs
