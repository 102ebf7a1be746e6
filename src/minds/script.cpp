// Runs a graph of blocks.
#include <algorithm>

#include "script_graph.hpp"
#include "unknown_function.hpp"

namespace throng::minds {
namespace {

/// What entering or leaving a block costs, in Lua instructions.
constexpr Work work_per_block = 2;

class BlockProcess final : public Process {
public:
    BlockProcess(std::shared_ptr<const ScriptData> script, Memory* memory)
        : script_(std::move(script)), stack_(memory) {}

    Status resume(Slice& slice) override {
        if (stack_.empty() && !begin(slice)) return Status::failed;
        if (std::exchange(awaits_reply_, false) && !finish_call(slice, slice.answer())) {
            return Status::failed;
        }
        while (!stack_.empty()) {
            const std::string_view name = name_of(top());
            if (!advance(slice)) return Status::paused;
            if (!slice.spend(work_per_block, name) && !stack_.empty()) return Status::paused;
        }
        return has_succeeded_ ? Status::succeeded : Status::failed;
    }

    [[nodiscard]] std::string place() const override {
        if (stack_.empty()) return script_->name;
        return script_->name + ", block " + detail::in_quotes(name_of(top()));
    }

    [[nodiscard]] std::string trace() const override {
        std::string lines;
        for (std::size_t end = stack_.size(); end != 0; end -= 2) {
            lines.append(lines.empty() ? "" : "\n").append("  in the block ");
            lines += detail::in_quotes(name_of(static_cast<Slot>(stack_[end - 2])));
        }
        return lines;
    }

private:
    [[nodiscard]] Slot top() const { return static_cast<Slot>(stack_[stack_.size() - 2]); }
    [[nodiscard]] std::string_view name_of(Slot block) const {
        return script_->graph.blocks[block].name;
    }
    template <class What>
    [[nodiscard]] const What& top_as() const {
        return *std::get_if<What>(&script_->graph.blocks[top()].what);
    }

    bool begin(Slice& slice) {
        const std::span<const std::int64_t> kept = slice.kept();
        bool is_valid = kept.size() % 2 == 0;
        for (std::size_t i = 0; i < kept.size(); ++i) {
            is_valid = is_valid && kept[i] >= 0 &&
                       kept[i] < (i % 2 == 0 ? std::ssize(script_->linked) : 2 * forever);
        }
        if (!is_valid) slice.fault(script_->name + ": its saved place is not in it");
        if (is_valid) stack_.assign(kept.begin(), kept.end());
        if (stack_.empty()) enter(script_->start);
        return is_valid;
    }

    void enter(Slot block) {
        has_succeeded_ = true;
        if (block != no_slot) stack_.insert(stack_.end(), {block, 0});
    }

    void leave(bool succeeded) {
        has_succeeded_ = succeeded;
        stack_.resize(stack_.size() - 2);
    }

    /// Takes one step of the top block. False if the script must pause.
    bool advance(Slice& slice) {
        const LinkedBlock& block = script_->linked[top()];
        if (block.kind == BlockKind::loop && stack_.back() % 2 == 0 && has_succeeded_) {
            slice.keep(stack_);  // So a loop without end has a short journal.
        }
        const auto stage = static_cast<std::size_t>(stack_.back()++);
        switch (block.kind) {
            case BlockKind::sequence:
                has_succeeded_&& stage < block.parts.size() ? enter(block.parts[stage])
                                                            : leave(has_succeeded_);
                break;
            case BlockKind::branch:
                stage < 2 ? enter(block.parts[stage == 0 ? 0 : 2 - std::size_t{has_succeeded_}])
                          : leave(has_succeeded_);
                break;
            case BlockKind::loop:
                advance_loop(block, stack_.back() - 1);
                break;
            case BlockKind::wait:
                stage == 0 ? slice.sleep(top_as<Block::Wait>().ticks) : leave(true);
                return stage != 0;
            case BlockKind::call:
                return call(slice, block);
        }
        return true;
    }

    /// Even stages come before the condition, and odd ones before the body.
    void advance_loop(const LinkedBlock& block, std::int64_t stage) {
        const std::int64_t times = top_as<Block::Loop>().times;
        const bool is_at_body = stage % 2 != 0;
        if (!has_succeeded_) return leave(is_at_body);
        if (times != 0 && stage / 2 == times) return leave(true);
        enter(block.parts[std::size_t{is_at_body}]);
    }

    bool call(Slice& slice, const LinkedBlock& block) {
        const std::string& name = top_as<Block::Call>().function;
        const std::optional<std::size_t> function = slice.find(name);
        if (!function) {
            slice.fault(place() + ": " + unknown_function(name, slice.functions()));
            return false;
        }
        const Reply* reply = slice.call(*function, block.arguments, name_of(top()));
        awaits_reply_ = reply == nullptr;
        return reply != nullptr && finish_call(slice, *reply);
    }

    /// Leaves a call. False if it was refused.
    bool finish_call(Slice& slice, const Reply& reply) {
        const auto& [function, arguments, min, max] = top_as<Block::Call>();
        if (!reply.error.empty()) {
            slice.fault(place() + ": " + function + ": " + reply.error);
            return false;
        }
        const auto* number = std::get_if<std::int64_t>(reply.values.data());
        leave(min || max ? number != nullptr && *number >= min.value_or(*number) &&
                               *number <= max.value_or(*number)
                         : reply.succeeded());
        return true;
    }

    std::shared_ptr<const ScriptData> script_;
    /// For each block that it is in, the block and how many steps of it have been taken.
    std::pmr::vector<std::int64_t> stack_;
    bool has_succeeded_ = true;  ///< The block that was left last, or true on entering one.
    bool awaits_reply_ = false;
};

}  // namespace

Result<std::shared_ptr<Script>> Script::create(std::string_view name, const Graph& graph,
                                               std::pmr::memory_resource* memory) {
    memory = detail::or_default(memory);
    auto data = link_graph(name, graph, memory);
    if (!data) return data.error();
    return std::allocate_shared<Script>(std::pmr::polymorphic_allocator<>(memory), Key{},
                                        *std::move(data));
}

Result<> Script::replace(const Graph& graph) {
    auto data = link_graph(data_->name, graph, data_->memory);
    if (!data) return data.error();
    data_ = *std::move(data);
    return {};
}

std::string_view Script::name() const {
    return data_->name;
}

std::uint64_t Script::version() const {
    return data_->version;
}

Result<> Script::check(std::span<const Function> functions) const {
    for (const Block& block : data_->graph.blocks) {
        const auto* call = std::get_if<Block::Call>(&block.what);
        if (call == nullptr ||
            std::ranges::count(functions, call->function, &Function::name) != 0) {
            continue;
        }
        return Error{ErrorCode::not_found, data_->name + ": in the block " +
                                               detail::in_quotes(block.name) + ", " +
                                               unknown_function(call->function, functions)};
    }
    return {};
}

std::shared_ptr<Process> Script::start(Who /*who*/, std::pmr::memory_resource* memory) const {
    return std::allocate_shared<BlockProcess>(std::pmr::polymorphic_allocator<>(memory), data_,
                                              memory);
}

}  // namespace throng::minds
