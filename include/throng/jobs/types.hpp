// What a game tells the job board, and what it hears back. board.hpp shows their use.
//
// Spans are copied before a call returns. Coordinates lie within ±max_coordinate, and quantities
// between 1 and max_units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <array>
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
/// A part of the map that workers can be kept to, numbered by the game. Zone 0 is everywhere.
enum class Zone : std::uint8_t {};
/// A player or a faction, numbered by the game. Owner 0 is nobody, and anyone may use what is that.
enum class Owner : std::uint8_t {};

/// Whether a worker or a site of the owner `user` may have what belongs to `owner`.
constexpr bool may_use(Owner user, Owner owner) {
    return owner == Owner{} || owner == user;
}

using Units = std::int64_t;

inline constexpr std::int32_t max_coordinate = 1 << 24;
inline constexpr Units max_units = Units{1} << 46;
inline constexpr std::size_t max_needs = 64;
/// Of the needs of one job, how many may accept a kind that another of them also accepts.
inline constexpr std::size_t max_overlapping_needs = 8;
/// Of the entries of a worker's kit.
inline constexpr std::size_t max_kit = 128;
/// Of the units in one kit, so that the kits of all workers add up without overflow.
inline constexpr Units max_kit_units = Units{1} << 32;
/// Bounds ages, and the step counts at which things were made, either way.
inline constexpr std::int64_t max_steps = std::int64_t{1} << 60;

struct Amount {
    Kind kind{};
    Units quantity = 1;

    friend bool operator==(const Amount&, const Amount&) = default;
};

/// What sets the units of a variant apart from others of its base kind.
struct Traits {
    Owner owner{};
    std::uint8_t quality = 0;
    std::uint16_t material = 0;
    /// The `Board::step_count` at which its age was 0. It may be negative. If empty, it never ages.
    std::optional<std::int64_t> made{};

    friend bool operator==(const Traits&, const Traits&) = default;
};

/// What a kind is. One that has not been described is a base kind of weight 1.
struct KindInfo {
    /// Makes it a variant of that kind, which must not be a variant itself.
    std::optional<Kind> base{};
    Traits traits{};   ///< Only a variant has any but the defaults.
    Units weight = 1;  ///< Of one unit, against `Worker::carry`. A variant has its base's instead.
    /// The variant is kept for a job that names it. No need for its base takes it, it is never
    /// hauled, and bills do not count it. A site counts it as its base.
    bool set_aside = false;

    friend bool operator==(const KindInfo&, const KindInfo&) = default;
};

/// Which variants will do. A base kind is tested as a variant with the default traits.
struct Filter {
    std::uint8_t min_quality = 0;
    std::uint8_t max_quality = 255;
    std::span<const std::uint16_t> materials{};  ///< Empty for any.
    std::int64_t min_age = 0;                    ///< In steps.
    std::optional<std::int64_t> max_age{};
};

struct Worker {
    Position at{};
    std::span<const JobType> does{};  ///< Best first, unless `ranks` says otherwise.
    Units carry = 10;  ///< The weight of one trip. Empty hands can always lift one unit.
    Mover mover{};
    /// Empty, or one for each of `does`: lower goes first. Types of equal rank count as one list.
    std::span<const std::uint16_t> ranks{};
    /// Empty, or one for each of `does`. See `Job::skill`.
    std::span<const std::uint8_t> skills{};
    /// It takes only jobs, stacks and sites that lie there, wherever it is itself.
    Zone zone{};
    /// It takes no job or haul that is further from it, by Manhattan distance. Inputs may be.
    std::optional<std::uint32_t> range{};
    /// It takes only the jobs, stacks and sites that are this owner's or nobody's.
    Owner owner{};
    /// What it has on it between jobs. See `Board::set_kit`.
    std::span<const Amount> kit{};
};

/// Two values of the game's own, which the board keeps and saves but never reads.
using UserData = std::array<std::uint64_t, 2>;

/// Items of one kind in one place.
struct Stack {
    Position at{};
    Kind kind{};
    Units quantity = 1;
    std::optional<SiteId> site{};  ///< The site that it lies in, whether or not that accepts it.
    bool forbidden = false;        ///< Nobody may claim it, and bills do not count it.
    /// A bed or a workbench: it is used where it stands, by `quantity` workers at once. It is never
    /// fetched, hauled or used up.
    bool fixed = false;
    UserData user{};
};

/// A stack as the board has it, so that a game needs no copy of its own.
struct StackView {
    StackId id{};
    Position at{};
    Kind kind{};
    bool forbidden = false;
    bool fixed = false;
    bool is_stored = false;  ///< It lies in a site that accepts its kind.
    /// A small number that no other stack has while this one is on the board, for a row of the
    /// game's. It differs after a load.
    std::uint32_t index = 0;
    Units quantity = 0;
    UserData user{};
};

/// A place to store items: a stockpile tile, a shelf, a chest.
struct Site {
    Position at{};
    std::span<const Kind> accepts{};  ///< Base kinds, with their variants. Empty for every kind.
    Units capacity = 50;
    std::int32_t priority = 0;  ///< Stored items move only to a strictly higher one.
    Filter filter{};
    /// It holds several kinds under its one capacity. Otherwise it holds one base kind at a time.
    bool mixed = false;
    /// Only this owner's workers fill it, and it accepts no other owner's goods.
    Owner owner{};
};

/// A base kind stands for itself and its variants, and a variant for itself alone. If a job names
/// both, that variant meets only the needs that name it.
struct Need {
    Kind kind{};
    Units quantity = 1;
    std::span<const Kind> substitutes{};  ///< As good as `kind`.
    /// If false, all units are of one base kind, and no other need of the job may accept these
    /// kinds.
    bool mix = true;
    /// It is fetched but not used up, and bills go on counting it meanwhile.
    bool tool = false;
    Filter filter{};
    /// The variant with the lowest `made` goes first, and of that the nearest stack.
    bool oldest_first = false;
    bool from_map = false;  ///< The worker's kit does not meet it.
};

/// Units of one particular stack.
struct Portion {
    StackId stack{};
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
    /// of a product are within reach or being made there, not counting those claimed as inputs, or
    /// while another job is short of more than is on its way.
    std::optional<Units> keep{};
    std::uint8_t skill = 0;  ///< The least that a worker must have in `type`.
    /// A fixed stack, of which the job takes one unit for as long as it has a worker. Claiming or
    /// freeing the last unit takes time in proportion to the jobs that name it.
    std::optional<StackId> station{};
    /// The first worker leads: it fetches the inputs and finishes the job. The others assist. A job
    /// starts only if `min_workers` who are busy or ask for work could come, and until they have,
    /// outranks all other work.
    std::uint8_t min_workers = 1;
    /// Places beyond `min_workers` open once the leader has everything. 0 for none.
    std::uint8_t max_workers = 0;
    /// Its place will change often, by `Board::move_job`. All inputs are fetched in one go whatever
    /// `carry`, and none are brought to it or left beside it beforehand.
    bool moves = false;
    /// A worker that never takes it, such as the patient of a healing job.
    std::optional<WorkerId> excluded{};
    /// Only this owner's workers take it. A job at an owner's station is that owner's too.
    Owner owner{};
};

/// Names one step of one assignment, and goes stale when that step is reported or revoked.
using Ticket = Id<struct TicketTag>;

enum class Action : std::uint8_t {
    fetch,    ///< Pick up `quantity` of `kind` from `stack`.
    deliver,  ///< Leave the load at the job, and go back for more. It still belongs to the job.
    work,     ///< Do `job`. Reporting this finishes it and uses up what was fetched, but for tools.
    store,    ///< Put `quantity` of `kind` into `site`.
    assist,   ///< Help with `job` until `take_change` says that it is over. A report leaves it.
    use,      ///< Use what was reserved. Reporting this uses it up, but for tools and fixed stacks.
};

/// Why a worker carries inputs to a job that it has not taken.
enum class SupplyRun : std::uint8_t {
    none,
    as_porter,   ///< It was idle, and the job is another's to do.
    for_itself,  ///< It brings a load for several jobs, and will then do them.
};

/// "Go to `at`, and do this."
struct Step {
    Ticket ticket{};
    WorkerId worker{};
    std::optional<JobId> job{};  ///< Empty in a haul or a reservation.
    Action action = Action::work;
    Kind kind{};  ///< Of `fetch` and `store`.
    Position at{};
    Units quantity = 0;
    StackId stack{};
    SiteId site{};
    Units progress = 0;     ///< Of `job`, as `advance` has counted it.
    bool tool = false;      ///< For `fetch`: put it back into the world when the assignment ends.
    bool optional = false;  ///< A hauler's `fetch` of one more stack. See `Board::skip`.
    std::uint8_t declined = 0;  ///< How often workers have declined to go here.
    /// A supply run is some `fetch` steps and one `deliver`. A `Change` then ends it, so the game
    /// puts the load into the world, where the worker stands, as it does for any assignment that is
    /// cut short. Until then the report of that `deliver` gives it again as `next`, now stale.
    SupplyRun supply = SupplyRun::none;
    /// For `fetch`: take the units from the worker's kit, where it stands. There is no `stack`.
    bool from_kit = false;

    friend bool operator==(const Step&, const Step&) = default;
};

enum class ChangeCause : std::uint8_t {
    facts,        ///< The game has changed a job, a stack, a site, a worker or the map.
    taken_over,   ///< A much nearer worker has the assignment now.
    supplied,     ///< Its supply run is done.
    better_plan,  ///< A more urgent job or a nearer input has turned up.
    needed,       ///< A reservation has taken what it was to haul.
    danger,       ///< Its job or its items lie in a danger, or beyond one.
    no_partner,   ///< It has waited long enough for the rest of its team.
    would_trap,   ///< Its wall would shut something in.
    put_off,      ///< The game has called `put_off`.
};

/// The board has changed an assignment, and the worker's ticket is stale.
struct Change {
    WorkerId worker{};
    /// What to do instead, because claimed items have moved. Empty if the assignment is over, as if
    /// by `interrupt`.
    std::optional<Step> step{};
    ChangeCause cause = ChangeCause::facts;
};

struct Progress {
    /// False for a stale ticket, and for work that still lacks its `min_workers`. False for a
    /// guarded wall whose builder must first go to `Board::safe_stand`, and for one that must wait,
    /// in which case a `Change` ends the assignment. The game should change nothing then.
    bool accepted = false;
    /// Empty if the assignment is over. Work that was not accepted comes again.
    std::optional<Step> next{};
};

struct Holding {
    Units quantity = 0;
    Units claimed = 0;
};

/// What may have changed about a job since it was posted.
struct JobStatus {
    std::int32_t priority = 0;
    std::optional<WorkerId> leader{};
    std::vector<WorkerId> helpers{};
    std::optional<WorkerId> forced_on{};
    bool finished_once = false;  ///< Of a bill. Jobs that came after it no longer wait.
};

/// The members of a `Worker` that say what work it takes. The lists are in order of rank.
struct Training {
    std::vector<JobType> does{};
    std::vector<std::uint16_t> ranks{};
    std::vector<std::uint8_t> skills{};
    Units carry = 0;
    Zone zone{};
    std::optional<std::uint32_t> range{};
    Owner owner{};
    std::vector<Amount> kit{};  ///< By kind, each once.
};

}  // namespace throng::jobs
