// What passes between the viewer's two threads: wishes to the simulation, and frames from it.
#pragma once

#include <algorithm>
#include <array>
#include <map>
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

/// Sorted.
using Squad = std::vector<colony::WorkerId>;

inline bool contains(const Squad& squad, colony::WorkerId worker) {
    return std::ranges::binary_search(squad, worker.value, {}, &colony::WorkerId::value);
}

/// Some workers, who are followed, or else a tile.
struct Selection {
    Position at{};
    Squad workers{};

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// A drag with a tool.
struct Stroke {
    Tool tool = Tool::inspect;
    Box tiles{};               ///< May hang over the edge of the map.
    std::string material{};    ///< That mining gives and building takes. May be empty.
    std::string profession{};  ///< What new workers like best.
};

enum class Verb : std::uint8_t {
    // These four are aimed at a tile.
    act,  ///< Whatever suits what is there: do a job, haul items, or else walk.
    walk,
    equip,
    use,

    draft,  ///< Has them hold where they are, or go back to work if they all hold already.
    release,
    stop,
    remove,
    favour,
};

/// What the player tells the selected workers.
struct SquadOrder {
    Verb verb = Verb::act;
    Squad workers{};
    Position at{};
    colony::WorkerId target{};  ///< The worker that is drawn under the pointer.
    bool queue = false;         ///< It follows their earlier orders, where else it ends them.
    std::string type{};         ///< To favour. Empty for the type that each likes least.
};

/// What the player tells some workers, or one job, stack or stockpile.
struct Order {
    using What = std::variant<colony::Command, SquadOrder>;

    What what;
    /// `Frame::loads` when it was given. After another load, its ids would stand for other things.
    std::uint64_t loads = 0;
};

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

/// One of a worker's orders.
struct Waypoint {
    std::string text{};            ///< Such as "haul log".
    std::optional<Position> at{};  ///< Empty if the worker has yet to choose, or has the items.
    colony::OrderKind kind = colony::OrderKind::walk;
    bool is_active = false;
};

struct InspectedWorker {
    colony::WorkerView view{};
    colony::Explanation explanation{};
    std::vector<Waypoint> orders{};
    std::vector<std::string> kit{};  ///< A line for each of `view.kit`, with its traits.
    colony::WorkerId target{};       ///< Of its job.
};

struct InspectedStack {
    colony::StackView view{};
    std::string sentence{};  ///< Who has claimed it.
};

/// The colony's answers about the selection.
struct Inspection {
    Selection selection{};
    std::string problem{};  ///< Why there are none, such as that the worker has left.
    /// The first of the selected workers, or else those who stand on the tile or have claimed what
    /// is there.
    std::vector<InspectedWorker> workers{};
    std::map<colony::Activity, std::int64_t> activities{};  ///< Counts all selected workers.
    // The rest are for a selected tile.
    colony::TileView tile{};
    std::vector<colony::JobView> jobs{};
    std::vector<InspectedStack> stacks{};
    std::optional<colony::StockpileView> stockpile{};
};

/// What the snapshot does not say about the things in view. It is empty if that is too many tiles.
struct Marks {
    Squad targets{};                                   ///< The workers that a job is aimed at.
    std::map<std::uint64_t, std::uint64_t> carried{};  ///< The id of each one's carrier.
    Squad drafted{};
    std::vector<std::uint64_t> jobs_on_targets{};  ///< Sorted.
    std::vector<Position> scaffolds{};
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
    std::vector<std::string> owners{};  ///< The names of the owners 1, 2 and so on.
    std::vector<Line> log{};
    Series<phase_names.size()> phases{};  ///< Milliseconds.
    std::shared_ptr<const Timeline> timeline = std::make_shared<Timeline>();
    std::shared_ptr<const Census> census = std::make_shared<Census>();
    std::shared_ptr<const Marks> marks = std::make_shared<Marks>();
    std::shared_ptr<const Inspection> inspection{};
    std::shared_ptr<const Tint> tint{};
};

}  // namespace throng::view
