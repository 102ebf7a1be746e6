// A game's own say in who does what, as data or as code.
//
//     options.biases = {{.worker = "ada", .type = "mine", .area = caves, .veto = true}};
//     options.judge = &morale;
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "throng/colony/commands.hpp"
#include "throng/colony/events.hpp"

namespace throng::colony {

/// Applies to work that matches all of the first four members that are given.
struct Bias {
    std::string worker{};
    std::string type{};
    std::optional<Rectangle> area{};
    std::optional<std::int32_t> level{};
    bool veto = false;
    std::int32_t penalty = 0;  ///< The work seems this many tiles worse. Penalties add up.

    enum class About : std::uint8_t {
        work,
        items,       ///< The inputs, tools and meals that the worker takes from the area.
        stockpiles,  ///< Those in the area that it hauls to.
    };
    /// A bias about anything but work is a veto.
    About about = About::work;
    std::string kind{};  ///< A kind or a tag, for a bias that is not about work. Empty for all.
};

/// Work that a worker could take. Names may be empty.
struct Candidate {
    std::uint64_t worker = 0;  ///< As in events.
    std::string_view worker_name{};
    Position from{};
    std::string_view type{};
    std::string_view job_name{};
    std::string_view kind{};  ///< Of a haul.
    Position at{};
    JobId job{};  ///< 0 for a haul.
    /// The game's values on the worker and on the job.
    std::uint64_t worker_user = 0;
    std::uint64_t job_user = 0;
};

/// Items that a worker could take for a job or for itself, or a place that it could haul them to.
struct ItemCandidate {
    WorkerId worker{};
    std::uint64_t worker_user = 0;
    Position from{};
    std::string_view kind{};
    Traits traits{};
    Position at{};  ///< Of the items, or of the stockpile's tile.

    // For an input or a tool. They are 0 or empty for a meal and a bed.
    JobId job{};
    std::uint64_t job_user = 0;
    std::string_view type{};

    // For a haul.
    StockpileId stockpile{};
    std::uint64_t stockpile_user = 0;
};

/// It is asked from several threads at once, in no fixed order, so an answer must depend only on
/// what does not change during a tick. It must not call the colony. When a no becomes a yes, call
/// `Colony::reconsider`.
class Judge {
public:
    Judge() = default;
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    virtual ~Judge() = default;

    [[nodiscard]] virtual bool allows(const Candidate& /*candidate*/) const { return true; }
    /// In tiles, as in `Bias`.
    [[nodiscard]] virtual std::uint32_t penalty(const Candidate& /*candidate*/) const { return 0; }

    /// Whether a worker may take items as an input, a tool, a meal or a bed. If not, it takes the
    /// next best.
    [[nodiscard]] virtual bool allows_items(const ItemCandidate& /*candidate*/) const {
        return true;
    }

    /// Whether a worker may haul items to a stockpile's tile. If not, it takes the next best.
    [[nodiscard]] virtual bool allows_stockpile(const ItemCandidate& /*candidate*/) const {
        return true;
    }

    /// Returns how fast a worker does a job, in percent from 1 to `max_rate`. `usual` is what its
    /// rates, its skill and its tools give. It is asked whenever the worker begins or resumes.
    [[nodiscard]] virtual std::int32_t rate(const Candidate& /*candidate*/,
                                            std::int32_t usual) const {
        return usual;
    }

    /// Decides what a job with `decide_within` gives, as the command does, whose `job` is not read.
    /// With no answer, or one that is not valid, the worker waits for the command.
    [[nodiscard]] virtual std::optional<Decide> decide(const Candidate& /*candidate*/) const {
        return std::nullopt;
    }
};

}  // namespace throng::colony
