// What a game tells the job board, and what it hears back. board.hpp shows their use.
//
// Spans are copied before a call returns. Coordinates lie within ±max_coordinate, and quantities
// between 1 and max_units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "throng/core/areas.hpp"
#include "throng/core/id.hpp"
#include "throng/core/position.hpp"

namespace throng::jobs {

// The game's own ids: indices, ECS entities, anything. Every value is allowed, 0 included.
enum class WorkerId : std::uint64_t {};
enum class StackId : std::uint64_t {};
enum class SiteId : std::uint64_t {};
enum class JobId : std::uint64_t {};

/// A kind of item, numbered by the game.
enum class Kind : std::uint16_t {};
/// A type of job, numbered by the game. Hauls are not posted: the board finds them itself.
enum class JobType : std::uint16_t { haul = 0xffff };

using Units = std::int64_t;

inline constexpr std::int32_t max_coordinate = 1 << 24;
inline constexpr Units max_units = Units{1} << 46;
inline constexpr std::size_t max_needs = 64;
/// Of the needs of one job, how many may accept a kind that another of them also accepts.
inline constexpr std::size_t max_overlapping_needs = 8;

struct Worker {
    Position at{};
    std::span<const JobType> does{};  ///< Best first.
    Units carry = 10;                 ///< In one trip.
    Mover mover{};
};

/// Items of one kind in one place.
struct Stack {
    Position at{};
    Kind kind{};
    Units quantity = 1;
    std::optional<SiteId> site{};  ///< The site that it lies in, whether or not that accepts it.
};

/// A place to store items, one kind at a time: a stockpile tile, a shelf, a chest.
struct Site {
    Position at{};
    std::span<const Kind> accepts{};  ///< Empty for every kind.
    Units capacity = 50;
    std::int32_t priority = 0;  ///< Stored items move only to a strictly higher one.
};

struct Need {
    Kind kind{};
    Units quantity = 1;
    std::span<const Kind> substitutes{};  ///< As good as `kind`, and may be mixed with it.
};

struct Amount {
    Kind kind{};
    Units quantity = 1;
};

struct Job {
    JobType type{};
    Position at{};
    std::int32_t priority = 0;  ///< Higher first, within a type.
    /// Worked from one of the four tiles beside `at`. So is any job where no mover can stand.
    bool beside = false;
    std::span<const Need> needs{};
    /// Only bills read this. The game makes the products and reports them with `set_stack`.
    std::span<const Amount> makes{};
    /// Jobs that must finish first. They may be posted later. The board forgets a finished job, so
    /// leave those out.
    std::span<const JobId> after{};
    /// If set, the job is a bill and stays on the board. It is offered while fewer units than this
    /// of a product exist or are being made, not counting those claimed as inputs, or while another
    /// job is short of more than is on its way.
    std::optional<Units> keep{};
};

/// Names one step of one assignment, and goes stale when that step is reported or revoked.
using Ticket = Id<struct TicketTag>;

enum class Action : std::uint8_t {
    fetch,    ///< Pick up `quantity` of `kind` from `stack`.
    deliver,  ///< Leave the load at the job, and go back for more. It still belongs to the job.
    work,     ///< Do `job`. Reporting this finishes it and uses up all that was fetched.
    store,    ///< Put `quantity` of `kind` into `site`. Reporting this ends the haul.
};

/// "Go to `at`, and do this."
struct Step {
    Ticket ticket{};
    WorkerId worker{};
    std::optional<JobId> job{};  ///< Empty in a haul.
    Action action = Action::work;
    Kind kind{};
    Position at{};
    Units quantity = 0;
    StackId stack{};
    SiteId site{};
};

struct Progress {
    /// False for a stale ticket. Nothing changed then, and the game should change nothing either.
    bool accepted = false;
    /// Empty if the assignment is over.
    std::optional<Step> next{};
};

/// Why a job is not done yet: the first of these that applies.
enum class Reason : std::uint8_t {
    taken,          ///< A worker is on it.
    after,          ///< It waits for another job.
    missing_input,  ///< Too little is unclaimed, in all or where its workers can get at it.
    no_worker,      ///< No worker does its type.
    unreachable,    ///< No worker of its type can get there.
    held,           ///< The game holds it back.
    queued,         ///< Its workers are busy, or it is a bill whose product is in stock.
};

struct Explanation {
    Reason reason = Reason::queued;
    std::optional<WorkerId> worker{};  ///< With `taken`.
    std::optional<Kind> missing{};     ///< With `missing_input`: the kind that it waits for.
};

struct Holding {
    Units quantity = 0;
    Units claimed = 0;
};

}  // namespace throng::jobs
