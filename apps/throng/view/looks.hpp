// The viewer's colours and symbols, for the map and its legend alike.
#pragma once

#include "frame.hpp"
#include "window.hpp"

namespace throng::view {

inline constexpr ImU32 ink = rgb(0xe6e9ee);
inline constexpr ImU32 dim_ink = rgb(0x8d97a5);
inline constexpr ImU32 shade = rgb(0x101216);
inline constexpr ImU32 accent = rgb(0xffd23f);
inline constexpr ImU32 ground_colour = rgb(0x27332c);
inline constexpr ImU32 wall_colour = rgb(0x6c7480);
inline constexpr ImU32 slow_colour = rgb(0x1f4560);
inline constexpr ImU32 ladder_colour = rgb(0xb0702f);
inline constexpr ImU32 scaffold_colour = rgb(0xe8d9a8);
inline constexpr ImU32 order_colour = rgb(0x7fd6ff);
inline constexpr ImU32 link_colour = rgb(0xe8a2ff);
inline constexpr ImU32 stockpile_colour = rgb(0x66522a);
inline constexpr ImU32 job_colour = rgb(0x5f8a6c);
inline constexpr ImU32 reshaping_colour = rgb(0xe08fb5);
inline constexpr ImU32 item_colour = rgb(0xc9bd9d);
inline constexpr ImU32 progress_colour = rgb(0x5fe08a);
inline constexpr ImU32 danger_colour = rgb(0xff6b57);

struct Swatch {
    const char* name;
    ImU32 colour;
};
/// By `JobState`. The stuck overlay marks a job with the first letter.
inline constexpr std::array<Swatch, job_states> job_swatches{
    {{"being done", rgb(0x5fe08a)},
     {"queued", rgb(0x4d6a85)},
     {"after another", rgb(0xd98cff)},
     {"input missing", rgb(0xffd23f)},
     {"no worker", rgb(0x3ee6d8)},
     {"unreachable", rgb(0xff6b57)},
     {"would trap or hang", rgb(0xff9ec4)}}};

/// Eight bright ones, and then the same again.
ImU32 nth_colour(std::size_t index);
ImU32 colour_of(nav::Tile tile);
ImU32 colour_of_kind(std::size_t kind);
/// For an owner from 1 on. Six differ, and then they repeat.
ImU32 colour_of_owner(std::size_t owner);
/// For a worker that is too small for a shape: its owner's colour, or else that of its trade.
ImU32 plain_colour(std::size_t trade, std::size_t owner);

/// Draws things of the size of a tile, in pixels, around a centre.
class Brush {
public:
    Brush(ImDrawList& list, float tile) : list_(list), tile_(tile) {}

    /// Each of the first 56 trades has its own pair of shape and colour.
    void worker(Vec at, std::size_t trade, colony::Activity activity = colony::Activity::working,
                std::size_t owner = 0) const;
    /// Draws a downed worker on the shoulder of the one that carries it.
    void carried(Vec at, std::size_t trade, std::size_t owner) const;
    /// Draws the frame of a worker that holds its place between orders.
    void drafted(Vec at) const;
    /// Draws the sights on a worker that a job is aimed at.
    void target(Vec at) const;
    /// Draws a corner in an owner's colour on a job, a stack or a stockpile, unless that is 0.
    void owner(Vec at, float share, std::size_t owner) const;
    /// Draws where an order leads.
    void waypoint(Vec at) const;
    void scaffold(Vec at) const;
    void job(Vec at, bool reshapes, bool taken) const;
    void items(Vec at, std::size_t kind, bool forbidden = false) const;
    /// Draws a bar along the bottom of a job, filled to a share from 0 to 1.
    void progress(Vec at, float share) const;
    /// Draws what a worker carries, at its lower right.
    void cargo(Vec at, std::size_t kind) const;
    /// Draws a disc whose radius is in tiles.
    void danger(Vec at, float radius) const;
    void stuck(Vec at, JobState state) const;
    void ladder(Vec at) const;
    void arrow(Vec at, Vec direction, ImU32 colour) const;
    void square(Vec at, float share, ImU32 colour) const;
    void outline(Vec at, float share, ImU32 colour) const;
    void text(Vec at, const std::string& text, ImU32 colour) const;

    /// Below this a thing is a plain square.
    [[nodiscard]] bool is_detailed() const { return tile_ >= 8; }

private:
    void badge(Vec at, colony::Activity activity) const;
    void line(Vec at, Vec from, Vec to, ImU32 colour) const;

    ImDrawList& list_;
    float tile_;
};

}  // namespace throng::view
