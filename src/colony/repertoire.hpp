// All that minds can do: the needs, steps and trees of a `Behaviour`, with their names resolved.
#pragma once

#include "names.hpp"

namespace throng::colony {

struct World;

inline constexpr std::int32_t full_need = 100;

/// Items that a step uses, or waits for.
struct Wanted {
    explicit Wanted(Memory* memory) : kinds(memory), needs(memory) {}

    std::pmr::vector<jobs::Kind> kinds;
    std::pmr::vector<jobs::Need> needs;  ///< They point into `kinds`.
};

/// A step of some tree. Its slot is its key, and those under one node are in a row.
struct Measure {
    explicit Measure(Memory* memory) : used(memory), awaited(memory) {}

    [[nodiscard]] const minds::Program* program() const {
        const auto* run = std::get_if<steps::Run>(&step.what);
        return run != nullptr ? run->program.get() : nullptr;
    }

    Step step;
    Wanted used;
    Wanted awaited;
    Slot satisfies = no_slot;
    bool is_with_work = false;  ///< It or another step of its action is `steps::Work`.
    std::uint64_t version = 0;  ///< Of its program, as the minds know it.
};

/// A tree as workers have it.
struct Outlook {
    minds::Tree tree;
    std::uint32_t needs = 0;  ///< A bit for each that it has a node for.
};

class Repertoire {
public:
    explicit Repertoire(Memory* memory);

    /// An error's field is "needs.INDEX.KEY" or "trees.INDEX.NODE".
    Result<> learn(const World& world, const Behaviour& behaviour,
                   std::span<const minds::Function> functions);
    /// The slot of an outlook, or `no_slot` for a worker without a mind. `check_mind` has passed.
    Slot tree_for(const Workers& workers);

    [[nodiscard]] const Names& need_names() const { return need_names_; }
    [[nodiscard]] std::span<const Need> needs() const { return needs_; }
    [[nodiscard]] const Outlook& outlook(Slot slot) const { return outlooks_[slot]; }
    [[nodiscard]] std::size_t outlook_count() const { return outlooks_.size(); }
    Pool<Measure>& measures() { return measures_; }
    [[nodiscard]] const Pool<Measure>& measures() const { return measures_; }
    /// The measures that have a program.
    [[nodiscard]] std::span<const Slot> scripted() const { return scripted_; }
    /// Whether a node takes its priority from this key of the memory.
    [[nodiscard]] bool is_sensed(std::string_view key) const {
        return sensed_.find(key) != no_slot;
    }
    [[nodiscard]] std::uint64_t hash() const;
    /// What has changed since it was made.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

private:
    friend Result<> check_mind(const Repertoire* repertoire, const Workers& workers);
    class Loader;

    struct Branch {
        minds::Node node;
        std::uint32_t needs = 0;
    };

    [[nodiscard]] Branch compose(Slot tree, std::span<const Slot> needs) const;

    Memory* memory_;
    Names need_names_;
    std::pmr::vector<Need> needs_;
    Names sensed_;
    Names tree_names_;
    std::pmr::vector<Branch> trees_;
    std::pmr::vector<Branch> remedies_;  ///< By need.
    std::pmr::vector<Branch> standard_;  ///< Flee, work and idle.
    Pool<Measure> measures_;
    std::pmr::vector<Slot> scripted_;
    detail::Interner<Slot> combinations_;  ///< A tree or `no_slot`, and needs.
    std::pmr::vector<Outlook> outlooks_;   ///< By combination.
    detail::Hasher definitions_;
};

/// `repertoire` is null in a colony without needs or trees.
Result<> check_mind(const Repertoire* repertoire, const Workers& workers);

}  // namespace throng::colony
