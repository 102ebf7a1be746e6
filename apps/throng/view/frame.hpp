// What passes between the viewer's two threads: wishes to the simulation, and frames from it.
#pragma once

#include <array>
#include <memory>
#include <variant>

#include "throng/colony/queries.hpp"
#include "throng/colony/views.hpp"
#include "throng/io/surface.hpp"

namespace throng::view {

enum class Tool : std::uint8_t { inspect, mine, build, stockpile, cancel, workers };
enum class Overlay : std::uint8_t { none, areas, regions, stuck, flow };
inline constexpr std::array overlay_names{"none", "areas", "regions", "stuck", "flow"};

/// Every `stride`th tile of a rectangle, in rows.
struct Lattice {
    Position corner{};
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::int32_t stride = 1;

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
    [[nodiscard]] std::optional<std::size_t> index_of(Position tile) const {
        const Position in = tile - corner;
        if (in.z != 0 || in.x < 0 || in.y < 0 || in.x >= columns * stride || in.y >= rows * stride)
            return std::nullopt;
        return in.y / stride * columns + in.x / stride;
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::int32_t y = 0; y < rows; ++y) {
            for (std::int32_t x = 0; x < columns; ++x)
                visit(corner + Position{x * stride, y * stride});
        }
    }
    friend bool operator==(const Lattice&, const Lattice&) = default;
};

/// A worker, who is followed, or else a tile.
struct Selection {
    Position at{};
    colony::WorkerId worker{};

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// A drag with a tool.
struct Stroke {
    Tool tool = Tool::inspect;
    Box tiles{};               ///< May hang over the edge of the map.
    std::string material{};    ///< That mining gives and building takes. May be empty.
    std::string profession{};  ///< What new workers like best.
};

/// Forces the first job of a tile on a worker, or lifts that if it is so already. On a tile without
/// a job, has the worker use an item of the kind that lies there.
struct Assign {
    colony::WorkerId worker{};
    Position at{};
};
/// Lifts every order that forces a job on a worker.
struct Release {
    colony::WorkerId worker{};
};
/// Makes a type of work the one that a worker likes best, and keeps the rest of its training.
struct Favour {
    colony::WorkerId worker{};
    std::string type{};  ///< Empty for the one that it likes least, which cycles through them.
};
/// What the player tells one worker, job, stack or stockpile.
struct Order {
    using What = std::variant<colony::Command, Assign, Release, Favour>;

    What what;
    /// `Frame::loads` when it was given. After another load, its ids would stand for other things.
    std::uint64_t loads = 0;
};

inline colony::Command stop_briefly(colony::WorkerId worker) {
    return colony::Interrupt{worker, 300};
}

struct StepOnce {};
struct Save {
    std::string file;
};
struct Load {
    std::string file;
};
using Request = std::variant<Stroke, Order, StepOnce, Save, Load>;

struct Wishes {
    double speed = 1;  ///< Ticks in a 60th of a second. 0 is paused.
    Overlay overlay = Overlay::none;
    Mover mover{};  ///< Whose areas and flow.
    Lattice seen{};
    std::optional<Selection> selection{};
};

struct InspectedWorker {
    colony::WorkerView view{};
    colony::Explanation explanation{};
    std::vector<colony::JobView> forced{};  ///< The jobs that are forced on it.
};

struct InspectedStack {
    colony::StackView view{};
    std::string sentence{};  ///< Who has claimed it.
};

/// The colony's answers about the selection.
struct Inspection {
    Selection selection{};
    std::string problem{};  ///< Why there are none, such as that the worker has left.
    /// The selected worker, or else those who stand on the tile or have claimed what is there.
    std::vector<InspectedWorker> workers{};
    // The rest are for a selected tile.
    colony::TileView tile{};
    std::vector<colony::JobView> jobs{};
    std::vector<InspectedStack> stacks{};
    std::optional<colony::StockpileView> stockpile{};
};

/// What an overlay shows of each tile.
struct Tint {
    Overlay overlay = Overlay::none;
    Lattice lattice{};
    /// 0 for nothing, and else an area, a region, or 1 more than a flow's length.
    std::vector<std::uint32_t> values{};
    std::vector<Position> steps{};  ///< Of a flow.
};

enum class JobState : std::uint8_t {
    taken,
    queued,
    after,
    no_input,
    no_worker,
    no_way,
    would_trap
};
inline constexpr std::size_t job_states = 7;
inline constexpr std::array phase_names{"apply", "minds", "assign", "advance", "publish"};

/// The latest samples of some quantities, the oldest first.
template <std::size_t count>
struct Series {
    static constexpr std::size_t most = 180;

    void add(const std::array<float, count>& sample) {
        if (samples.size() == most) samples.erase(samples.begin());
        samples.push_back(sample);
    }

    std::vector<std::array<float, count>> samples;
};

/// Of one tick, in milliseconds from its start.
struct Timeline {
    struct Span {
        std::string name;
        std::size_t thread = 0;
        float begin = 0;
        float end = 0;
    };

    std::vector<std::string> threads{};
    std::vector<Span> spans{};  ///< Each after those that it lies in.
    float length = 0;
};

struct Census {
    Series<job_states> history{};
    std::vector<std::pair<Position, JobState>> stuck{};
};

struct Line {
    std::string text;
    bool is_warning = false;
};

/// Cheap to copy. No pointer is null but those of what has not been asked for.
struct Frame {
    colony::Snapshot world{};
    double clock = 0;  ///< In ticks. At most one behind `world`.
    colony::Totals totals{};
    std::uint64_t loads = 0;
    std::uint64_t map_edits = 0;
    std::vector<io::Surface> surfaces{};
    std::vector<Line> log{};
    Series<phase_names.size()> phases{};  ///< Milliseconds.
    std::shared_ptr<const Timeline> timeline = std::make_shared<Timeline>();
    std::shared_ptr<const Census> census = std::make_shared<Census>();
    std::shared_ptr<const Inspection> inspection{};
    std::shared_ptr<const Tint> tint{};
};

}  // namespace throng::view
