#include "script_graph.hpp"

#include <algorithm>
#include <map>

#include "journal.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::minds {
namespace {

using detail::in_quotes;

constexpr std::size_t deepest_block = 256;

Value view_of(const Literal& literal) {
    return std::visit([](const auto& value) { return Value(value); }, literal);
}

class Linker {
public:
    explicit Linker(ScriptData& script) : script_(script), blocks_(script.graph.blocks) {}

    Result<> link() {
        for (Slot i = 0; i < blocks_.size(); ++i) {
            const std::string& name = blocks_[i].name;
            if (name.empty()) return fail("block " + std::to_string(i + 1) + " needs a name");
            if (!slots_.emplace(name, i).second)
                return fail("two blocks are named " + in_quotes(name));
        }
        const Result<Slot> start = find("start", script_.graph.start);
        if (!start) return fail(start.error().message, start.error().code);
        script_.start = *start;
        for (const Block& block : blocks_) {
            LinkedBlock& linked = script_.linked.emplace_back();
            linked.kind = static_cast<BlockKind>(block.what.index());
            hasher_.add(std::string_view(block.name), linked.kind);
            const Result<> valid =
                std::visit([&](const auto& what) { return add(what); }, block.what);
            if (!valid) {
                return fail("in the block " + in_quotes(block.name) + ", " + valid.error().message,
                            valid.error().code);
            }
            hasher_.add_all(linked.parts);
        }
        script_.version = hasher_.add(script_.start).value();
        heights_.resize(blocks_.size());
        for (Slot i = 0; i < blocks_.size(); ++i) THRONG_TRY(check_depth(i));
        return {};
    }

private:
    [[nodiscard]] Error fail(const std::string& message,
                             ErrorCode code = ErrorCode::invalid_argument) const {
        return {code, script_.name + ": " + message};
    }

    [[nodiscard]] Result<Slot> find(std::string_view role, const std::string& name) const {
        if (name.empty())
            return detail::invalid({}, in_quotes(role) + " needs the name of a block");
        if (const auto found = slots_.find(name); found != slots_.end()) return found->second;
        std::vector<std::string_view> names;
        names.reserve(blocks_.size());
        for (const Block& block : blocks_) names.emplace_back(block.name);
        return Error{ErrorCode::not_found,
                     "there is no block named " + in_quotes(name) + suggestion(name, names)};
    }

    Result<> add_part(std::string_view role, const std::string& name, bool is_optional) {
        const Result<Slot> slot = name.empty() && is_optional ? no_slot : find(role, name);
        if (!slot) return slot.error();
        script_.linked.back().parts.push_back(*slot);
        return {};
    }

    Result<> add(const Block::Sequence& sequence) {
        for (const std::string& name : sequence.blocks) THRONG_TRY(add_part("blocks", name, false));
        return {};
    }

    Result<> add(const Block::Branch& branch) {
        THRONG_TRY(add_part("condition", branch.condition, false));
        THRONG_TRY(add_part("then", branch.then, true));
        return add_part("otherwise", branch.otherwise, true);
    }

    Result<> add(const Block::Loop& loop) {
        hasher_.add(loop.times);
        THRONG_TRY(detail::check_range("times", loop.times, 0, forever));
        THRONG_TRY(add_part("condition", loop.condition, true));
        return add_part("body", loop.body, false);
    }

    Result<> add(const Block::Wait& wait) {
        hasher_.add(wait.ticks);
        return detail::check_range("ticks", wait.ticks, 1, forever);
    }

    Result<> add(const Block::Call& call) {
        if (call.function.empty()) return detail::invalid({}, "'function' needs a name");
        if (call.max && call.min > call.max) return detail::invalid({}, "'min' is above 'max'");
        Bytes packed(script_.memory);
        for (const Literal& literal : call.arguments) {
            pack(packed, script_.linked.back().arguments.emplace_back(view_of(literal)));
        }
        hasher_.add(std::string_view(call.function), std::string_view(packed), call.min.has_value(),
                    call.min.value_or(0), call.max.has_value(), call.max.value_or(0));
        return {};
    }

    /// Finds how many blocks deep one goes, and with that any cycle.
    Result<> check_depth(Slot slot) {
        if (const auto again = std::ranges::find(path_, slot); again != path_.end()) {
            std::string cycle;
            for (auto on = again; on != path_.end(); ++on)
                cycle += in_quotes(blocks_[*on].name) + " to ";
            return fail("the blocks go in a cycle, from " + cycle + in_quotes(blocks_[slot].name) +
                        "; use a loop");
        }
        if (path_.size() + std::max<std::size_t>(heights_[slot], 1) > deepest_block) {
            return fail("blocks go at most " + std::to_string(deepest_block) + " deep",
                        ErrorCode::limit);
        }
        if (heights_[slot] != 0) return {};
        path_.push_back(slot);
        std::size_t below = 0;
        for (const Slot part : script_.linked[slot].parts) {
            if (part == no_slot) continue;
            THRONG_TRY(check_depth(part));
            below = std::max(below, heights_[part]);
        }
        path_.pop_back();
        heights_[slot] = below + 1;
        return {};
    }

    ScriptData& script_;
    const std::vector<Block>& blocks_;
    std::map<std::string_view, Slot> slots_;
    detail::Hasher hasher_;
    std::vector<std::size_t> heights_;
    std::vector<Slot> path_;
};

}  // namespace

Result<std::shared_ptr<const ScriptData>> link_graph(std::string_view name, const Graph& graph,
                                                     Memory* memory) {
    auto script = std::allocate_shared<ScriptData>(std::pmr::polymorphic_allocator<>(memory), name,
                                                   graph, memory);
    THRONG_TRY(Linker(*script).link());
    return {std::move(script)};
}

}  // namespace throng::minds
