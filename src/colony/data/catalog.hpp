// What the names in commands stand for: kinds of item and their variants, tags, filters, job types,
// zones, owners and materials.
#pragma once

#include <deque>

#include "data/names.hpp"

namespace throng::colony {

/// Snapshots and events number job types from hauling, which is the board's highest and so wraps
/// to 0.
constexpr std::uint16_t public_number(jobs::JobType type) {
    return static_cast<std::uint16_t>(static_cast<unsigned>(type) + 1);
}

/// What a `Kind` says, with its names resolved.
struct KindRules {
    bool fixed = false;
    bool equipment = false;
    Tick spoils = 0;
    Tick batch = 0;  ///< 0 if it has no age.
    Units holds = 0;
    std::optional<jobs::Kind> spoils_into{};
    std::optional<jobs::Kind> installs{};
    std::optional<jobs::Kind> installed_from{};
};

/// One of the board's kinds. Unlike units are kept apart by being of different ones, so beside a
/// base for each name there is a variant for each set of traits that some units have.
struct KindRecord {
    enum class State : std::uint8_t { base, variant, retired, free };

    State state = State::base;
    jobs::Kind base{};
    std::uint16_t name = 0;  ///< Of its base. Events and snapshots give this number.
    jobs::Traits traits{};
    bool is_set_aside = false;
};

class Catalog {
public:
    static constexpr std::string_view haul = "haul";
    /// Of kinds with their variants, of job types and of materials: the board numbers them in 16
    /// bits.
    static constexpr std::size_t most_names = 0xffff;
    static constexpr Slot most_owners = 255;

    explicit Catalog(Memory* memory);

    /// Gives kinds their properties, which none of them has had. Filters take in those that have
    /// their tags.
    Result<> declare(std::span<const Kind> declared);
    /// Fails unless this many more kinds and types could be added.
    [[nodiscard]] Result<> check_room(std::size_t kinds, std::size_t types) const;
    /// 1 if naming it would take room, and else 0.
    [[nodiscard]] std::size_t new_kinds(std::string_view name) const {
        return kinds_.find(name) == no_slot ? 1 : 0;
    }
    [[nodiscard]] std::size_t new_types(std::string_view name) const {
        return !name.empty() && types_.find(name) == no_slot ? 1 : 0;
    }
    /// Fails if `name` is empty, or is a tag or a filter where a kind is wanted.
    [[nodiscard]] Result<> check_new_kind(std::string_view field, std::string_view name) const;
    /// Fails, suggesting a near name, unless `name` is a kind, a tag, or a filter that has kinds.
    [[nodiscard]] Result<> check_known(std::string_view field, std::string_view name) const;
    /// Fails if there is no room for an owner or a material of these names, which may be empty.
    [[nodiscard]] Result<> check_traits(std::string_view owner,
                                        std::string_view material = {}) const;

    // Each of these adds the name if it is new. The empty one is everywhere, nobody and none.
    jobs::Kind kind(std::string_view name);
    jobs::JobType type(std::string_view name) {
        return name == haul ? jobs::JobType::haul : static_cast<jobs::JobType>(types_.intern(name));
    }
    jobs::Zone zone(std::string_view name) {
        return static_cast<jobs::Zone>(name.empty() ? 0 : zones_.intern(name) + 1);
    }
    jobs::Owner owner(std::string_view name) {
        return static_cast<jobs::Owner>(name.empty() ? 0 : owners_.intern(name) + 1);
    }
    std::uint16_t material(std::string_view name) {
        return static_cast<std::uint16_t>(name.empty() ? 0 : materials_.intern(name) + 1);
    }

    /// For a name that is a kind's.
    [[nodiscard]] jobs::Kind known_kind(std::string_view name) const {
        return base_named(kinds_.find(name));
    }
    [[nodiscard]] jobs::Kind base_named(Slot name) const { return bases_[name]; }
    [[nodiscard]] std::optional<jobs::JobType> find_type(std::string_view name) const {
        if (name == haul) return jobs::JobType::haul;
        const Slot slot = types_.find(name);
        return slot != no_slot ? std::optional(static_cast<jobs::JobType>(slot)) : std::nullopt;
    }

    /// Appends the base kinds that a kind, a tag or a filter stands for.
    void expand(std::string_view name, std::pmr::vector<jobs::Kind>& kinds) const;
    /// Returns the same, sorted and each once.
    [[nodiscard]] std::pmr::vector<jobs::Kind> kinds_for(std::string_view name) const;

    /// Fails unless a filter is valid, and is new or the same as the one of its name.
    [[nodiscard]] Result<> check_filter(const ItemFilter& filter) const;
    void declare_filter(const ItemFilter& filter);
    /// Returns the filter of that name, or for any other name one that all units pass.
    [[nodiscard]] jobs::Filter filter_of(std::string_view name) const;
    [[nodiscard]] const ItemFilter* find_filter(std::string_view name) const;
    /// Whether units of a kind are what a kind, a tag or a filter stands for. "" stands for all.
    [[nodiscard]] bool matches(std::string_view name, jobs::Kind kind, Tick now) const;
    [[nodiscard]] bool passes(const jobs::Filter& filter, jobs::Kind kind, Tick now) const;

    [[nodiscard]] bool has(jobs::Kind kind) const {
        return static_cast<Slot>(kind) < records_.size();
    }
    [[nodiscard]] Slot kind_count() const { return static_cast<Slot>(records_.size()); }
    const KindRecord& operator[](jobs::Kind kind) const {
        return records_[static_cast<Slot>(kind)];
    }
    [[nodiscard]] jobs::Kind base_of(jobs::Kind kind) const { return (*this)[kind].base; }
    [[nodiscard]] const KindRules& rules_of(jobs::Kind kind) const {
        static constexpr KindRules plain;
        const Slot name = (*this)[kind].name;
        return name < rules_.size() ? rules_[name] : plain;
    }
    [[nodiscard]] bool is_fixed(jobs::Kind kind) const {
        return has_fixed_ && rules_of(kind).fixed;
    }
    /// Returns by how many percent a kind speeds up a job type.
    [[nodiscard]] std::int32_t bonus_of(jobs::Kind kind, jobs::JobType type) const;
    [[nodiscard]] Traits public_traits(jobs::Kind kind) const;

    /// Whether a variant has ever been made. Until then each kind's number is its name's.
    [[nodiscard]] bool has_variants() const { return records_.size() != bases_.size(); }
    [[nodiscard]] bool has_ages() const { return has_ages_; }
    [[nodiscard]] bool has_equipment() const { return has_equipment_; }
    [[nodiscard]] bool has_bonuses() const { return !bonuses_.empty(); }
    /// Returns the variants of a base that are in use, in the order of their numbers.
    [[nodiscard]] std::span<const jobs::Kind> variants_of(jobs::Kind base) const {
        return variants_[(*this)[base].name];
    }
    /// Replaces the record of a variant, or with the next number adds one.
    void set_variant(jobs::Kind kind, const KindRecord& record);

    [[nodiscard]] const Names& kinds() const { return kinds_; }
    [[nodiscard]] const Names& tags() const { return tags_; }
    [[nodiscard]] const Names& filters() const { return filter_names_; }
    [[nodiscard]] const Names& types() const { return types_; }
    [[nodiscard]] const Names& zones() const { return zones_; }
    [[nodiscard]] const Names& owners() const { return owners_; }
    [[nodiscard]] const Names& materials() const { return materials_; }

    [[nodiscard]] std::string_view name_of(jobs::JobType type) const {
        return type == jobs::JobType::haul ? haul : types_[static_cast<Slot>(type)];
    }
    [[nodiscard]] std::string_view name_of(jobs::Kind kind) const {
        return kinds_[(*this)[kind].name];
    }
    // These three return "" for 0, and for a number that has no name.
    [[nodiscard]] std::string_view name_of(jobs::Zone zone) const {
        return counted_from_one(zones_, static_cast<Slot>(zone));
    }
    [[nodiscard]] std::string_view name_of(jobs::Owner owner) const {
        return counted_from_one(owners_, static_cast<Slot>(owner));
    }
    [[nodiscard]] std::string_view material_name(std::uint16_t material) const {
        return counted_from_one(materials_, material);
    }

    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Tagged {
        Slot tag;
        jobs::Kind kind;
    };
    struct Bonus {
        jobs::Kind kind;
        jobs::JobType type;
        std::int32_t percent;
    };
    struct NamedFilter {
        ItemFilter given;
        std::pmr::vector<jobs::Kind> kinds;  ///< Sorted.
        std::pmr::vector<std::uint16_t> materials;
    };

    static std::string_view counted_from_one(const Names& names, Slot number) {
        return number != 0 && number <= names.size() ? names[number - 1] : std::string_view();
    }
    void resolve_kinds(NamedFilter& filter) const;
    Result<> declare_name(const Kind& kind);
    Result<> declare_rules(const Kind& kind);
    [[nodiscard]] Error unknown_kind(std::string_view field, std::string_view name) const;

    Names kinds_;
    std::pmr::vector<KindRecord> records_;
    // These three go by name.
    std::pmr::vector<jobs::Kind> bases_;
    std::pmr::vector<std::pmr::vector<jobs::Kind>> variants_;
    std::pmr::vector<KindRules> rules_;  ///< Up to the last kind that is declared.
    std::pmr::vector<Bonus> bonuses_;
    bool has_fixed_ = false;
    bool has_ages_ = false;
    bool has_equipment_ = false;
    detail::Hasher declared_;

    Names tags_;
    std::pmr::vector<Tagged> tagged_;
    Names filter_names_;
    std::pmr::deque<NamedFilter> filters_;  ///< Needs point into them, so they never move.
    Names types_;
    Names zones_;
    Names owners_;
    Names materials_;
};

}  // namespace throng::colony
