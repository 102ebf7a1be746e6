// A turn is a call of the function `host_turn`, which takes time, with the action's name, the
// number of calls that it has made and the last one's results. The answer is a flag that ends the
// action, or a function's name with its arguments packed into the three texts that an answer has
// left.
#include "host_actions.hpp"

#include <algorithm>

#include "refusal.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::bindings {
namespace {

using minds::Reply;
using minds::Slice;
using minds::Status;
using minds::Value;

constexpr std::string_view turn_function = "host_turn";
/// Tells host actions from other programs in a save.
constexpr std::string_view program_prefix = "host:";
constexpr std::size_t bytes_per_text = 256;
constexpr std::size_t most_argument_bytes = (Reply::max_values - 1) * bytes_per_text;

/// Appends the values that `minds::pack` has put in `bytes`, into which their texts point.
void unpack_all(std::string_view bytes, std::vector<Value>& values) {
    // A value takes at least a byte, so no damage can make this endless.
    for (std::size_t left = bytes.size(); left != 0 && !bytes.empty(); --left)
        values.push_back(minds::unpack(bytes));
}

class HostProcess final : public minds::Process {
public:
    explicit HostProcess(std::string_view program) : program_(program) {}

    Status resume(Slice& slice) override {
        if (awaits_ == Awaits::host) return obey(slice);
        if (awaits_ == Awaits::call) return report(slice, slice.answer());
        return awaits_ == Awaits::alarm ? report(slice, {true}) : ask_host(slice);
    }

    [[nodiscard]] std::string place() const override { return std::string(program_); }

private:
    enum class Awaits : std::uint8_t { nothing, host, call, alarm };

    /// The kept state is the number of calls made, and then each byte of the packed results.
    Status ask_host(Slice& slice) {
        const std::span<const std::int64_t> kept = slice.kept();
        std::string results;
        for (std::size_t i = 1; i < kept.size(); ++i) results += static_cast<char>(kept[i]);
        std::vector<Value> arguments{program_.substr(program_prefix.size()),
                                     kept.empty() ? std::int64_t{0} : kept.front()};
        unpack_all(results, arguments);
        awaits_ = Awaits::host;
        slice.call(slice.find(turn_function).value_or(0), arguments);
        return Status::paused;
    }

    /// Empties the journal too, so an action can go on for ever and a load replays only one turn.
    Status report(Slice& slice, const Reply& reply) {
        if (!reply.error.empty()) return fail(slice, function_ + ": " + reply.error);
        std::pmr::string results(std::pmr::new_delete_resource());
        for (std::size_t i = 0; i < reply.count; ++i) minds::pack(results, reply.values[i]);
        std::vector<std::int64_t> state{slice.kept().empty() ? 1 : slice.kept().front() + 1};
        for (const char byte : results) state.push_back(static_cast<unsigned char>(byte));
        slice.keep(state);
        return ask_host(slice);
    }

    Status obey(Slice& slice) {
        const Reply& answer = slice.answer();
        const auto* function = std::get_if<std::string_view>(answer.values.data());
        if (function == nullptr) return answer.succeeded() ? Status::succeeded : Status::failed;
        function_ = *function;
        std::string packed;
        for (const Value& part : std::span(answer.values).subspan(1)) {
            if (const auto* text = std::get_if<std::string_view>(&part)) packed += *text;
        }
        std::vector<Value> arguments;
        unpack_all(packed, arguments);
        if (function_ == "wait") return wait(slice, arguments);
        const std::optional<std::size_t> index = slice.find(function_);
        if (!index || function_ == turn_function) return fail(slice, unknown_function(slice));
        awaits_ = Awaits::call;
        const Reply* reply = slice.call(*index, arguments);
        return reply != nullptr ? report(slice, *reply) : Status::paused;
    }

    Status wait(Slice& slice, std::span<const Value> arguments) {
        const auto* ticks =
            arguments.size() == 1 ? std::get_if<std::int64_t>(arguments.data()) : nullptr;
        if (ticks == nullptr || *ticks < 0 || *ticks > colony::max_tick)
            return fail(slice, "wait: it takes one number of ticks, from 0 to 10^12");
        awaits_ = Awaits::alarm;
        slice.sleep(*ticks);
        return Status::paused;
    }

    [[nodiscard]] std::string unknown_function(const Slice& slice) const {
        std::vector<std::string_view> names{"wait"};
        for (const minds::Function& function : slice.functions()) {
            if (function.name != turn_function) names.emplace_back(function.name);
        }
        return "there is no function '" + function_ + "'" + suggestion(function_, names);
    }

    /// A fault would stop the mind until its program changes, which this one never does.
    Status fail(Slice& slice, const std::string& why) const {
        const std::string message = place() + ": " + why;
        const Value line = std::string_view(message);
        const std::optional<std::size_t> print = slice.find("print");
        if (print && slice.functions()[*print].answer) slice.call(*print, {&line, 1});
        return Status::failed;
    }

    std::string_view program_;
    Awaits awaits_ = Awaits::nothing;
    std::string function_;  ///< The last that the host has called.
};

bool has_turn_function(std::span<const minds::Function> functions) {
    return std::ranges::any_of(functions, [](const minds::Function& function) {
        return function.name == turn_function && !function.answer;
    });
}

class HostProgram final : public minds::Program {
public:
    explicit HostProgram(std::string_view action) : name_(std::string(program_prefix) += action) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    [[nodiscard]] std::uint64_t version() const override { return 1; }
    [[nodiscard]] Result<> check(std::span<const minds::Function> functions) const override {
        if (name_ == program_prefix)
            return Error{ErrorCode::invalid_argument, "a host action needs a name"};
        if (has_turn_function(functions)) return {};
        return Error{ErrorCode::invalid_argument, "this colony does not allow host actions"};
    }
    [[nodiscard]] std::shared_ptr<minds::Process> start(
        minds::Who /*who*/, std::pmr::memory_resource* memory) const override {
        return std::allocate_shared<HostProcess>(std::pmr::polymorphic_allocator<>(memory), name_);
    }

private:
    std::string name_;
};

void add_turn_function(std::vector<minds::Function>& functions) {
    if (!has_turn_function(functions)) functions.push_back({std::string(turn_function)});
}

}  // namespace

std::shared_ptr<const minds::Program> host_action(std::string_view name) {
    return std::make_shared<HostProgram>(name);
}

bool is_host_action(std::string_view program) {
    return program.starts_with(program_prefix);
}

void allow_host_actions(colony::ColonyOptions& options) {
    add_turn_function(options.behaviour.functions);
}

void allow_host_actions(colony::LoadOptions& options) {
    add_turn_function(options.functions);
    options.programs = [others = std::move(options.programs)](std::string_view name) {
        if (is_host_action(name)) return host_action(name.substr(program_prefix.size()));
        return others ? others(name) : nullptr;
    };
}

std::optional<HostTurn> host_turn_of(const colony::CallView& call) {
    if (call.function != turn_function || call.arguments.size() < 2) return std::nullopt;
    const auto* action = std::get_if<std::string>(call.arguments.data());
    const auto* calls_made = std::get_if<std::int64_t>(&call.arguments[1]);
    if (action == nullptr || calls_made == nullptr) return std::nullopt;
    return HostTurn{.worker = call.worker,
                    .call = call.id,
                    .action = *action,
                    .is_start = *calls_made == 0,
                    .results = {call.arguments.begin() + 2, call.arguments.end()},
                    .calls_made = *calls_made};
}

colony::Answer end_action(const HostTurn& turn, bool succeeded) {
    return {turn.worker, turn.call, {succeeded}};
}

colony::Answer call_from_action(const HostTurn& turn, std::string_view function,
                                std::span<const colony::ScriptValue> arguments) {
    std::pmr::string packed(std::pmr::new_delete_resource());
    for (const colony::ScriptValue& argument : arguments)
        std::visit([&](const auto& value) { minds::pack(packed, Value(value)); }, argument);
    if (packed.size() > most_argument_bytes) {
        refuse("the call of '" + std::string(function) + "' has too many arguments: they take " +
               std::to_string(packed.size()) + " bytes, and at most " +
               std::to_string(most_argument_bytes) + " fit");
    }
    colony::Answer answer{turn.worker, turn.call, {std::string(function)}};
    for (std::size_t first = 0; first < packed.size(); first += bytes_per_text)
        answer.values.emplace_back(
            std::string(std::string_view(packed).substr(first, bytes_per_text)));
    return answer;
}

}  // namespace throng::bindings
