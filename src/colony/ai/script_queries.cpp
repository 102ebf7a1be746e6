#include "ai/script_queries.hpp"

#include "ai/mind_memory.hpp"
#include "ai/needs.hpp"
#include "ai/ratings.hpp"
#include "ai/script_arguments.hpp"

namespace throng::colony {
namespace {

using minds::Reply;

class Query {
public:
    Query(const Senses& senses, AiState& ai, const minds::Call& call)
        : senses_(senses),
          ai_(ai),
          call_(call),
          self_(call.who),
          in_(senses.catalog, senses.workers, ai.library.need_names(),
              senses.walkers[call.who].at.z, call.arguments) {}

    Reply answer(Reply (Query::*query)()) {
        Reply reply = (this->*query)();
        return in_.is_valid() ? reply : in_.refusal();
    }

    Reply now() { return {senses_.now}; }
    Reply id() { return {static_cast<std::int64_t>(senses_.workers[self_].id)}; }

    Reply name() {
        const Slot own = senses_.workers[self_].name;
        return own != no_slot ? Reply{senses_.workers.names.names()[own]} : Reply{minds::Value{}};
    }

    Reply position() {
        const Slot worker = worker_or_self();
        if (worker == no_slot) return {false};
        const Position at = senses_.walkers[worker].at;
        return {at.x, at.y, at.z};
    }

    Reply need() {
        const Slot which = in_.need();
        const Slot worker = worker_or_self();
        if (worker == no_slot || !senses_.workers[worker].has_mind) return {false};
        return {which != no_slot ? need_level(ai_, worker, which, senses_.now) : 0};
    }

    Reply is_downed() {
        const Slot worker = worker_or_self();
        return {worker != no_slot && senses_.workers[worker].activity == Activity::downed};
    }

    Reply is_target() {
        const Slot worker = worker_or_self();
        const std::string_view type = in_.has_more() ? in_.text("type") : "";
        bool found = false;
        senses_.jobs.targets.for_each_on(worker, [&](const TargetedJob& entry) {
            found = found || type.empty() ||
                    senses_.catalog.name_of(senses_.jobs.terms_of(entry.job).type) == type;
        });
        return {found};
    }

    Reply job() {
        const Worker& worker = senses_.workers[self_];
        if (worker.task != Task::job && worker.task != Task::help) return {false};
        const JobStore& jobs = senses_.jobs;
        const auto number = [](std::uint64_t id) { return static_cast<std::int64_t>(id); };
        Reply reply{number(jobs[worker.job].id),
                    senses_.catalog.name_of(jobs.terms_of(worker.job).type)};
        if (jobs.targets.has(worker.job))
            reply.values[reply.count++] =
                number(senses_.workers[jobs.targets[worker.job].target].id);
        return reply;
    }

    /// Returns the worker with the lowest id above `after` that is within a radius, and has a tree
    /// if one is named.
    Reply next_worker() {
        constexpr std::int64_t widest = 256;
        const auto after = static_cast<std::uint64_t>(in_.number("after", 0, INT64_MAX));
        const auto radius = static_cast<std::int32_t>(in_.number("radius", 0, widest));
        const std::string_view tree = in_.has_more() ? in_.text("tree") : "";
        const Slot wanted = ai_.library.tree_names().find(tree);
        if (!tree.empty() && wanted == no_slot)
            in_.expect(ai_.library.tree_names().unknown("tree", "tree", tree));
        const ActiveDanger circle{walker().at, radius};
        std::uint64_t best = UINT64_MAX;
        minds::Work work = radius * radius / 64;
        senses_.walkers.for_each_in_chunks(circle.box(), [&](Slot slot) {
            ++work;
            const Worker& other = senses_.workers[slot];
            if (slot != self_ && other.id > after && circle.covers(senses_.walkers[slot].at) &&
                (tree.empty() ||
                 (other.has_mind &&
                  ai_.library.tree_of(std::as_const(ai_).of(slot).mind_tree) == wanted)))
                best = std::min(best, other.id);
        });
        return costing(work,
                       best != UINT64_MAX ? Reply{static_cast<std::int64_t>(best)} : Reply{false});
    }

    Reply count() {
        const jobs::Need wanted = need_for_kind();
        Units units = 0;
        for (const jobs::Kind base : ai_.lanes[call_.lane].kinds) {
            senses_.ground.for_each_variant(base, [&](jobs::Kind kind) {
                if (is_its_own(kind) && senses_.catalog.passes(wanted.filter, kind, senses_.now))
                    units += senses_.ground.count(kind).total;
            });
        }
        return {units};
    }

    Reply available() {
        const jobs::Need wanted = need_for_kind();
        return {in_.is_valid() ? Supplies{senses_}.available_to(self_, wanted) : 0};
    }

    Reply items() {
        const std::string_view wanted = in_.kind();
        const Position at = in_.position();
        Units units = 0;
        if (!is_on_map(at)) return {units};
        senses_.ground.for_each_stack_in({at, at}, [&](const Stack& stack) {
            if (senses_.catalog.matches(wanted, stack.kind, senses_.now)) units += stack.quantity;
        });
        return {units};
    }

    Reply in_kit() {
        const std::string_view wanted = in_.kind();
        Units units = 0;
        senses_.workers.for_each_in_kit(worker_or_self(), [&](const Load& load) {
            if (senses_.catalog.matches(wanted, load.kind, senses_.now)) units += load.quantity;
        });
        return {units};
    }

    Reply owner() {
        const Slot worker = worker_or_self();
        if (worker == no_slot || senses_.workers[worker].owner == jobs::Owner{})
            return {minds::Value{}};
        return {senses_.catalog.name_of(senses_.workers[worker].owner)};
    }

    Reply has_job() { return {senses_.ground.has_job(in_.position())}; }
    Reply is_open() { return {senses_.grid.is_open(in_.position(), walker().mover)}; }
    Reply reachable() {
        return {senses_.grid.connected(walker().at, in_.position(), walker().mover)};
    }

    Reply can_see() {
        const Position at = in_.position();
        if (!is_on_map(at)) return {false};
        return costing(manhattan(walker().at, at),
                       {senses_.grid.has_line_of_sight(walker().at, at, walker().mover)});
    }

    Reply distance() {
        constexpr minds::Work work_per_expansion = 20;
        const Position to = in_.position();
        if (!is_on_map(to)) return {false};
        const nav::Path path =
            ai_.lanes[call_.lane]
                .finder.find({.from = walker().at, .to = to, .mover = walker().mover})
                .value();
        const std::int64_t steps = std::ssize(path.tiles) - 1;
        return costing(steps + work_per_expansion * path.expansions,
                       path.reached ? Reply{steps} : Reply{false});
    }

    Reply in_danger() {
        const Position at = in_.has_more() ? in_.position() : walker().at;
        return {is_on_map(at) && senses_.dangers.until(at) > senses_.now};
    }

    Reply chance() {
        constexpr std::int64_t certain = 100;
        return {ai_.draw_random(self_, senses_.workers[self_].id, certain) <
                in_.number("percent", 0, certain)};
    }

    Reply letters() { return {std::int64_t{ai_.of(self_).letters}}; }

    Reply recall_value() { return with_memory({recall(ai_.of(self_), in_.text("key"))}); }

    Reply remember_value() {
        const std::string_view key = in_.text("key");
        const minds::Value value = in_.value("value");
        Mind& mind = ai_.of(self_);
        if (in_.is_valid() && recall(mind, key) != value) {
            in_.expect(remember(mind, key, value));
            if (ai_.library.is_rated_key(key)) buffer().remembered.push_back(self_);
        }
        return with_memory({});
    }

    Reply print() {
        constexpr std::size_t longest = 1000;
        constexpr minds::Work work = 1000;  // So that the budget bounds the output.
        std::string line;
        for (const minds::Value& value : call_.arguments) {
            if (const auto* text = std::get_if<std::string_view>(&value))
                line.append(text->substr(0, longest));
            if (const auto* number = std::get_if<std::int64_t>(&value))
                line.append(std::to_string(*number));
            if (const auto* flag = std::get_if<bool>(&value)) line.append(*flag ? "true" : "false");
            line += ' ';
        }
        buffer().printed.emplace_back(self_, line.substr(0, std::min(longest, line.size() - 1)));
        in_.skip_rest();
        return costing(work, {});
    }

private:
    Slot worker_or_self() { return in_.has_more() ? in_.worker() : self_; }
    [[nodiscard]] const Walker& walker() const { return senses_.walkers[self_]; }
    [[nodiscard]] bool is_on_map(Position at) const { return senses_.grid.size().contains(at); }
    [[nodiscard]] AiState::Buffer& buffer() const { return ai_.buffers[self_ % minds::groups]; }

    /// Reads a kind, a tag or a filter. The need points into the lane's kinds.
    jobs::Need need_for_kind() {
        const std::string_view name = in_.kind();
        std::pmr::vector<jobs::Kind>& found = ai_.lanes[call_.lane].kinds;
        found.clear();
        senses_.catalog.expand(name, found);
        if (found.empty()) return {};
        return {.kind = found.front(),
                .substitutes = std::span(found).subspan(1),
                .filter = senses_.catalog.filter_of(name)};
    }

    [[nodiscard]] bool is_its_own(jobs::Kind kind) const {
        return jobs::may_use(senses_.workers[self_].owner, senses_.catalog[kind].traits.owner);
    }

    static Reply costing(minds::Work work, Reply reply) {
        reply.work += work;
        return reply;
    }

    [[nodiscard]] Reply with_memory(Reply reply) const {
        return costing(std::ssize(ai_.of(self_).memory) / 4, std::move(reply));
    }

    const Senses& senses_;
    AiState& ai_;
    const minds::Call& call_;
    Slot self_;
    Arguments in_;
};

constexpr std::array<std::pair<const char*, Reply (Query::*)()>, 25> queries{{
    {"now", &Query::now},
    {"id", &Query::id},
    {"name", &Query::name},
    {"position", &Query::position},
    {"need", &Query::need},
    {"count", &Query::count},
    {"available", &Query::available},
    {"items", &Query::items},
    {"has_job", &Query::has_job},
    {"is_open", &Query::is_open},
    {"reachable", &Query::reachable},
    {"can_see", &Query::can_see},
    {"distance", &Query::distance},
    {"in_danger", &Query::in_danger},
    {"chance", &Query::chance},
    {"letters", &Query::letters},
    {"recall", &Query::recall_value},
    {"remember", &Query::remember_value},
    {"print", &Query::print},
    {"is_downed", &Query::is_downed},
    {"is_target", &Query::is_target},
    {"job", &Query::job},
    {"in_kit", &Query::in_kit},
    {"owner", &Query::owner},
    {"next_worker", &Query::next_worker},
}};

}  // namespace

void add_queries(const Senses& senses, AiState& ai, std::vector<minds::Function>& functions) {
    for (const auto& [name, member] : queries) {
        functions.push_back({name, [&senses, &ai, query = member](const minds::Call& call) {
                                 return Query(senses, ai, call).answer(query);
                             }});
    }
}

}  // namespace throng::colony
