// All is tried on copies first, so that a refusal changes nothing. A load resolves every name anew
// with all the kinds that there are by then. So what is in force must pass with the new kinds too,
// and is resolved anew here, or else a colony would part from its own save.
#include "definitions.hpp"

#include <charconv>

#include "ai/behaviour_loader.hpp"
#include "commands/job_terms.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;

void add_versions(const Node& node, std::string& bytes) {
    for (const Step& step : node.steps) {
        const auto* run = std::get_if<steps::Run>(&step.what);
        if (run != nullptr && run->program) bytes += " " + std::to_string(run->program->version());
    }
    for (const Node& child : node.children) add_versions(child, bytes);
}

// Two definitions are the same if these give the same bytes.
std::string fingerprint_of(const Kind& kind) {
    return pack_definitions({.kinds = {kind}});
}
std::string fingerprint_of(const Need& need) {
    return pack_definitions({.needs = {need}});
}
std::string fingerprint_of(const Node& tree) {
    std::string bytes = pack_definitions({.trees = {tree}});
    add_versions(tree, bytes);
    return bytes;
}

/// Whether it has nothing but a name, and so says no more than a command that mentions it.
bool is_bare(const Kind& kind) {
    return fingerprint_of(kind) == fingerprint_of(Kind{kind.name});
}
bool is_bare(const auto& /*need_or_tree*/) {
    return false;
}

/// Picks what is new from one list of the caller's, and remembers where each stood in that.
template <class T>
class NewEntries {
public:
    NewEntries(std::string list, std::string noun, std::vector<T> Definitions::* member)
        : list_(std::move(list)), noun_(std::move(noun)), member_(member) {}

    Result<> pick(const ColonyState& state, std::span<const T> first, const Definitions& given,
                  Definitions& fresh) {
        std::vector<std::span<const T>> known{first};
        for (const Definitions& later : state.definitions) known.emplace_back(later.*member_);
        known.emplace_back();
        for (std::size_t i = 0; i < (given.*member_).size(); ++i) {
            const T& entry = (given.*member_)[i];
            known.back() = fresh.*member_;
            const Standing standing = standing_of(entry, known);
            if (standing == Standing::differs) {
                return detail::invalid(list_ + "." + std::to_string(i),
                                       "the " + noun_ + " " + in_quotes(entry.name) +
                                           " is already defined otherwise, and never changes");
            }
            if (standing == Standing::same) continue;
            (fresh.*member_).push_back(entry);
            places_.push_back(i);
        }
        return {};
    }

    /// Has an error whose field is "LIST.INDEX..." count as the caller does, and name its subject.
    void translate(Error& error, const Definitions& fresh) const {
        if (!error.field.starts_with(list_ + ".")) return;
        const char* end = error.field.data() + error.field.size();
        std::size_t index = 0;
        const char* rest = std::from_chars(&error.field[list_.size() + 1], end, index).ptr;
        error.field = list_ + "." + std::to_string(places_[index]) + std::string(rest, end);
        const std::string subject =
            "for the " + noun_ + " " + in_quotes((fresh.*member_)[index].name) + ", ";
        if (!error.message.starts_with(subject)) error.message.insert(0, subject);
    }

private:
    enum class Standing : std::uint8_t { fresh, same, differs };

    static Standing standing_of(const T& entry, std::span<const std::span<const T>> known) {
        Standing standing = Standing::fresh;
        for (const std::span<const T> list : known) {
            for (const T& earlier : list) {
                if (earlier.name != entry.name) continue;
                if (fingerprint_of(earlier) == fingerprint_of(entry)) return Standing::same;
                if (!is_bare(earlier)) standing = Standing::differs;
            }
        }
        return standing;
    }

    std::string list_;
    std::string noun_;
    std::vector<T> Definitions::* member_;
    std::vector<std::size_t> places_;
};

bool is_in_use(const ColonyState& state, jobs::Kind kind) {
    if (state.ground.count(kind).total != 0 || !state.catalog.variants_of(kind).empty())
        return true;
    for (Slot slot = 0; slot < state.jobs.terms.extent(); ++slot) {
        const JobTerms& terms = state.jobs.terms[slot];
        if (terms.users != 0 && std::ranges::count(terms.makes, kind, &jobs::Amount::kind) != 0)
            return true;
    }
    return false;
}

Result<> check_later_kind(const ColonyState& state, Kind kind) {
    const Catalog& catalog = state.catalog;
    THRONG_TRY(catalog.check_new_kind("name", kind.name));
    for (const std::string& tag : std::exchange(kind.tags, {})) {
        if (catalog.find_filter(tag) != nullptr)
            return detail::invalid("tags", in_quotes(tag) + " is a filter, so it cannot be a tag");
    }
    if (catalog.new_kinds(kind.name) != 0 || is_bare(kind) ||
        !is_in_use(state, catalog.known_kind(kind.name)))
        return {};
    return detail::invalid("name",
                           "there are units or a job makes some, so it can only get 'tags'; define "
                           "a kind before it is used");
}

Result<> check_orders_with(const Catalog& catalog, const OrderStore& store) {
    Result<> valid;
    store.for_each([&](Slot /*worker*/, const OrderQueue& queue) {
        for (const WorkerOrder& order : queue.orders) {
            if (valid && order.kind == OrderKind::equip && order.selector != no_slot)
                valid = check_equipment(catalog, {std::string(store.selectors[order.selector])});
        }
    });
    if (valid) return {};
    return detail::invalid("kinds",
                           "a worker has an order to equip, and then " + valid.error().message);
}

/// Declares kinds in a copy of the colony's catalog.
Result<> try_kinds(const Simulation& simulation, std::span<const Kind> kinds, Catalog& catalog) {
    if (kinds.empty()) return {};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Result<> valid = check_later_kind(simulation.state, kinds[i]);
        if (valid) continue;
        const auto& [code, message, field] = valid.error();
        return Error{code, message, "kinds." + std::to_string(i) + "." + field};
    }
    THRONG_TRY(catalog.declare(kinds));
    THRONG_TRY(check_orders_with(catalog, simulation.state.workers.orders));
    return simulation.commands->check_all_with(catalog);
}

/// Loads all needs and trees, old and new, into a library that is then thrown away.
Result<> try_behaviour(const Simulation& simulation, const Definitions& fresh,
                       const Catalog& catalog) {
    const ColonyState& state = simulation.state;
    detail::Owned<Ai> stand_in;
    if (!simulation.ai) {
        if (!has_behaviour(fresh)) return {};
        auto made = Ai::create(simulation.rules.bodies, state.options, state.memory);
        if (!made) return made.error();
        stand_in = *std::move(made);
    }
    const AiState& ai = (stand_in ? stand_in : simulation.ai)->state;
    const Senses senses{
        state.now,  state.grid,   catalog,     state.workers, state.walkers,
        state.jobs, state.ground, state.board, state.dangers, state.options.rules_off};
    BehaviourLibrary library(state.memory);
    const auto load = [&](const auto& source) {
        return load_behaviour(library, ai, senses, source.needs, source.trees);
    };
    Result<> earlier = load(state.options.behaviour);
    for (const Definitions& later : state.definitions) {
        if (earlier) earlier = load(later);
    }
    if (earlier) return load(fresh);
    return detail::invalid(
        "kinds", "they do not go with an earlier need or tree: " + earlier.error().message);
}

Result<> try_definitions(const Simulation& simulation, const Definitions& fresh) {
    Catalog catalog = simulation.state.catalog;
    THRONG_TRY(try_kinds(simulation, fresh.kinds, catalog));
    return try_behaviour(simulation, fresh, catalog);
}

/// Has all that names a tag or a filter take the kinds that have just joined it.
void spread_new_kinds(Simulation& simulation) {
    ColonyState& state = simulation.state;
    Rules& rules = simulation.rules;
    state.judge_adapter.resolve_kinds();
    if (simulation.ai) simulation.ai->state.library.resolve_kinds(state.catalog);
    const std::vector<Slot> widened = resolve_kinds(state.jobs, state.catalog);
    state.ground.resolve_stockpile_kinds();
    rules.assignments.handle_changes(Cause::stockpile_changed);
    for (Slot job = 0; !widened.empty() && job < state.jobs.extent(); ++job) {
        if (!state.jobs.is_open(job) ||
            !std::ranges::binary_search(widened, std::as_const(state.jobs)[job].terms))
            continue;
        rules.editor.repost(job, state.board.status(state.jobs.board_id(job))->priority);
        state.construction.job_changed(job);
        rules.assignments.handle_changes(Cause::job_changed);
    }
    rules.items.follow_changes();
    state.walkers.update_crowd();
}

void commit_definitions(Simulation& simulation, Definitions fresh) {
    ColonyState& state = simulation.state;
    if (!fresh.kinds.empty()) {
        state.catalog.declare(fresh.kinds).value();
        state.take_in(fresh.kinds);
        spread_new_kinds(simulation);
    }
    if (has_behaviour(fresh)) {
        simulation.start_minds().value();
        simulation.ai->define(fresh.needs, fresh.trees).value();
    }
    state.definitions.push_back(std::move(fresh));
}

}  // namespace

Result<> add_definitions(Simulation& simulation, const Definitions& given) {
    const ColonyState& state = simulation.state;
    NewEntries kinds("kinds", "kind", &Definitions::kinds);
    NewEntries needs("needs", "need", &Definitions::needs);
    NewEntries trees("trees", "tree", &Definitions::trees);
    Definitions fresh;
    THRONG_TRY(kinds.pick(state, state.options.kinds, given, fresh));
    THRONG_TRY(needs.pick(state, state.options.behaviour.needs, given, fresh));
    THRONG_TRY(trees.pick(state, state.options.behaviour.trees, given, fresh));
    if (fresh.kinds.empty() && !has_behaviour(fresh)) return {};
    if (const Result<> valid = try_definitions(simulation, fresh); !valid) {
        Error error = valid.error();
        kinds.translate(error, fresh);
        needs.translate(error, fresh);
        trees.translate(error, fresh);
        return error;
    }
    commit_definitions(simulation, std::move(fresh));
    return {};
}

}  // namespace throng::colony
