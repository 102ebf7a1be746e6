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

namespace throng::colony {

/// Applies to work that matches all of the first four members that are given.
struct Bias {
    std::string worker{};
    std::string type{};
    std::optional<Rectangle> area{};
    std::optional<std::int32_t> level{};
    bool veto = false;
    std::int32_t penalty = 0;  ///< The work seems this many tiles worse. Penalties add up.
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
};

}  // namespace throng::colony
