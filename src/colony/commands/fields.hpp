// How a command describes its members. The checks, the reader, `pack`, the hash, the save and the
// reference table all work from that description.
#pragma once

#include <span>
#include <variant>
#include "throng/colony/commands.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::colony {

/// The version of `pack`. A field that is added gives the next as its `since`.
inline constexpr std::uint32_t command_format = 2;

struct Field {
    std::string_view key{};
    std::string_view help{};
    /// The range of a number, beside that of its type.
    std::int64_t min = INT64_MIN;
    std::int64_t max = INT64_MAX;
    /// A record must have the key, and a text or a reference may not be empty.
    bool required = false;
    std::string_view unless{};   ///< A key that stands in for a required one.
    bool may_be_empty = false;   ///< Of a required text, in C++.
    bool may_be_blank = false;   ///< A record may give "", which means none.
    bool zero_is_unset = false;  ///< In C++, although it is below `min`.
    /// If it is set, a record may not give an empty list, since that does this.
    std::string_view if_empty{};
    bool is_key = true;  ///< False for a member that must stay unset.
    std::uint32_t since = 1;
};

/// A level of the map.
struct LevelMember {
    std::optional<std::int32_t>* level;
    /// For a command that covers this area whole. Records that give no level, and commands that
    /// were packed in format 1, then mean all levels.
    const std::optional<Rectangle>* covered = nullptr;

    void default_to_all_levels() const {
        if (covered != nullptr && *covered && !*level) *level = all_levels;
    }
};

/// Names in which a record may nest equals. `ranks` is a field of its own too.
struct RankedMember {
    std::variant<std::vector<std::string>*, std::optional<std::vector<std::string>>*> names;
    std::vector<std::uint16_t>* ranks;
};

/// An enumeration, which records give by the names of its enumerators.
struct WordMember {
    template <class Enum>
        requires std::is_same_v<std::underlying_type_t<Enum>, unsigned char>
    WordMember(Enum& chosen, std::span<const std::string_view> choices)
        : index(reinterpret_cast<unsigned char*>(&chosen)), words(choices) {}

    unsigned char* index;
    std::span<const std::string_view> words;
};

/// A bit for each mover.
struct MoversMember {
    std::uint32_t* bits;
};

/// Points to one member of a command.
using Member =
    std::variant<std::int64_t*, std::int32_t*, std::uint8_t*, std::uint64_t*, bool*, std::string*,
                 Position*, nav::Tile*, Mover*, WorkerRef*, JobRef*, JobList*,
                 std::optional<StackId>*, std::optional<StockpileId>*, std::optional<std::int64_t>*,
                 std::optional<std::int32_t>*, std::optional<Position>*, std::optional<Rectangle>*,
                 std::optional<nav::Tile>*, std::vector<std::int64_t>*, std::vector<std::uint16_t>*,
                 std::vector<std::string>*, std::vector<Rectangle>*, std::vector<Amount>*,
                 std::vector<Skill>*, std::vector<Rate>*, std::vector<NeedLevel>*, ScriptValue*,
                 std::vector<ScriptValue>*, WorkerList*, std::optional<bool>*,
                 std::optional<Mover>*, std::optional<std::string>*,
                 std::optional<std::vector<std::string>>*, std::optional<std::vector<Amount>>*,
                 LevelMember, RankedMember, WordMember, MoversMember>;

/// A description calls this for each member, in the order in which they are packed. New ones go
/// last.
using FieldVisitor = FunctionRef<void(Member, const Field&)>;

/// Describes where the copies of a command go.
inline void describe_placement(FieldVisitor field, Placement& where) {
    field(&where.at, {.key = "at", .help = "The tile for every copy"});
    field(&where.area, {.key = "area", .help = "The copies go on random open tiles of it"});
    field(LevelMember{&where.level}, {.key = "level", .help = "The level to scatter them on"});
    field(&where.count, {.key = "count", .help = "How many copies; 1 if left out"});
}

/// Describes the tiles that a command acts on, all of them.
inline void describe_cover(FieldVisitor field, Placement& where) {
    field(&where.at, {.key = "at", .help = "The one tile that it acts on"});
    field(&where.area, {.key = "area", .help = "It acts on every tile of this"});
    field(LevelMember{&where.level, &where.area},
          {.key = "level", .help = "The level that it acts on; all if left out"});
    field(&where.count, {.key = "count", .is_key = false});
}

inline void describe_worker(FieldVisitor field, WorkerRef& worker) {
    field(&worker, {.key = "worker", .help = "The worker", .required = true});
}

inline void describe_job(FieldVisitor field, JobRef& job) {
    field(&job, {.key = "job", .help = "The job", .required = true});
}

inline void describe_owner(FieldVisitor field, std::string& owner) {
    field(&owner,
          {.key = "owner", .help = "Its [owner](owners.md); nobody if left out", .since = 2});
}

inline void describe_owner(FieldVisitor field, std::optional<std::string>& owner) {
    field(&owner, {.key = "owner",
                   .help = R"(Its [owner](owners.md); `""` for nobody)",
                   .may_be_blank = true,
                   .since = 2});
}

/// Describes the traits of what a job makes.
inline void describe_product_traits(FieldVisitor field, std::optional<std::int32_t>& quality,
                                    std::string& material) {
    field(&quality, {.key = "quality",
                     .help = "The quality of the products",
                     .min = 0,
                     .max = 255,
                     .since = 2});
    field(&material, {.key = "material", .help = "The material of the products", .since = 2});
}

inline void describe_user(FieldVisitor field, std::uint64_t& user) {
    field(&user, {.key = "user", .help = "The game's own 64-bit value", .since = 2});
}

inline void describe_schedule(FieldVisitor field, Schedule& schedule) {
    field(&schedule.tick, {.key = "tick",
                           .help = "When it runs. One that has passed means the next",
                           .min = 0,
                           .max = max_tick});
    field(&schedule.every, {.key = "every",
                            .help = "It runs again every so many ticks; once if left out",
                            .min = 1,
                            .max = max_tick,
                            .zero_is_unset = true});
    field(&schedule.at_once, {.key = "at_once", .is_key = false, .since = 2});
}

}  // namespace throng::colony
