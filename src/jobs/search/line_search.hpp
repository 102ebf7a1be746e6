// Finds the nearest thing in a straight line: in the chunks and the shards around the start, and if
// that does not settle it, through the parts of each bucket.
#pragma once

#include "search/nearest_query.hpp"
#include "search/shard_views.hpp"

namespace throng::jobs {

/// The answer is exact, so it does not depend on the order in which chunks are read.
class LineSearch {
public:
    struct Options {
        StraightLine line{};
        bool keeps_to_level = false;
        /// Scores each thing that could be best by `Places::walk`, which `line` must not exceed.
        bool asks_for_walks = false;
    };

    LineSearch(const BoardData& data, const Selection& selection, ShardViews& views,
               const NearestQuery& query, Options options, Nearest& best)
        : data_(data),
          selection_(selection),
          views_(views),
          query_(query),
          options_(options),
          best_(best) {}

    void run();

    /// Whether a tile is within the query's range.
    [[nodiscard]] bool is_in_range(Position at) const {
        return query_.range == SleeperTerms::any_range ||
               manhattan(at, query_.range_from) <= query_.range;
    }
    /// Makes an entry the best if it is. Returns true if no later entry with its key could be.
    bool consider(const ShardView& view, Entry entry, Position at, Distance distance);
    /// Reads ids if the two are tied.
    bool beats_best(Nearest& candidate);

    static Spot spot_of(Entry entry, Position at);

private:
    [[nodiscard]] Distance distance_to(const Box& box) const;
    /// Returns a score that nothing in the box beats, or `no_way` if nothing there could be best.
    [[nodiscard]] Distance bound(const Box& box) const;
    /// Notes that all of a box has been read. Returns true if nothing outside it could be better.
    bool is_settled_by(const Box& read);
    // These return true if they have settled the search.
    bool read_rings(int rings);
    bool read_shards();
    void read_parts(const Bucket& bucket);
    /// Reads some chunks of a shard, the nearest first.
    void read_chunks(Position shard, std::uint64_t chunks);
    void read_chunk(const ShardView& view, Position corner);
    /// Returns whether later entries with the block's last key may still matter.
    bool read_block(const ShardView& view, std::span<const Entry> block, Position corner);

    const BoardData& data_;
    const Selection& selection_;
    ShardViews& views_;
    const NearestQuery& query_;
    Options options_;
    Nearest& best_;
    Box read_{{1, 0, 0}, {}};
};

}  // namespace throng::jobs
