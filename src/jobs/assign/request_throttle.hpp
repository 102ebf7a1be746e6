// Spreads a crowd of seekers over several steps, first come first served.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

/// A step serves as many as have lately asked in one, and a fixed number more. So a steady demand
/// of any size does not wait, and a sudden one makes no step much longer than the rest.
class RequestThrottle {
public:
    RequestThrottle(BoardData& data, Memory* memory) : data_(data), line_(memory) {}

    /// Replaces those who have just asked with those whose turn it is. Returns how many sleepers
    /// the step may wake besides.
    Units admit(std::pmr::vector<Slot>& seekers);

    /// 0 while it has held nobody up and expects nobody.
    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

private:
    [[nodiscard]] std::span<const Slot> waiting() const { return std::span(line_).subspan(first_); }
    void hold_up(std::size_t first_newcomer);
    bool sleep_unasked(Slot worker);

    BoardData& data_;
    /// From `first_` on. One that has stopped seeking keeps its place, in case it asks again.
    std::pmr::vector<Slot> line_;
    std::size_t first_ = 0;
    Units recent_ = 0;  ///< A fading sum of those who have asked.
};

}  // namespace throng::jobs
