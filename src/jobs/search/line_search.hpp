// Finds the nearest thing in a straight line: in the chunks around the start while things are
// dense, and otherwise through the parts of each bucket.
#pragma once

#include "search/nearest.hpp"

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

    LineSearch(const BoardData& data, const Selection& selection, const NearestQuery& query,
               Options options, Nearest& best)
        : data_(data), selection_(selection), query_(query), options_(options), best_(best) {}

    void run();

    /// Whether a tile is within the query's range.
    [[nodiscard]] bool is_in_range(Position at) const {
        return query_.range == SleeperTerms::any_range ||
               manhattan(at, query_.range_from) <= query_.range;
    }
    /// Makes an entry the best if it is. Returns true if no later entry with its key could be.
    bool consider(Entry entry, Position at, Distance distance);

    static Spot spot_of(Entry entry, Position at);

private:
    [[nodiscard]] Distance distance_to(const Box& box) const;
    /// Returns a score that nothing in the box beats, or `no_way`.
    [[nodiscard]] Distance bound(const Box& box) const;
    [[nodiscard]] int rings_worth_reading() const;
    /// Returns true if nothing outside the rings could be better.
    bool read_rings();
    void read_parts(const Bucket& bucket);
    void read_part(const Part& part);
    void read_chunk(const ChunkList& chunk, Position corner, Tag mask, Tag bits);
    /// Returns whether later entries with the block's last key may still matter.
    bool read_block(std::span<const Entry> block, Position corner, Tag mask, Tag bits);

    const BoardData& data_;
    const Selection& selection_;
    const NearestQuery& query_;
    Options options_;
    Nearest& best_;
    Box read_{{1, 0, 0}, {}};  ///< The rings that have been read.
};

}  // namespace throng::jobs
