// A turn is a call of the function `host_turn`, which takes time, with the action's name, the
// number of calls that it has made and the last one's results. The answer is a flag that ends the
// action, or a function's name with its arguments packed into the three texts that an answer has
// left.
#include "host_actions.hpp"

#include <algorithm>

#include "host_progress.hpp"
#include "refusal.hpp"
#include "throng/colony/command_info.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::bindings {
namespace {

using minds::Reply;
using minds::Slice;
using minds::Status;
using minds::Value;

constexpr std::string_view turn_function = "host_turn";
constexpr std::string_view restart_function = "restart";
/// Tells host actions from other programs in a save.
constexpr std::string_view program_prefix = "host:";
constexpr std::size_t bytes_per_text = 256;
constexpr std::size_t most_argument_bytes = (Reply::max_values - 1) * bytes_per_text;

/// Whether a call that has succeeded would do harm if it were lost or made twice. The game's own
/// functions that take time count as such.
bool has_effect(const Slice& slice, std::string_view function) {
    constexpr std::array<std::string_view, 5> harmless{"walk_to", "wander", "flee", "claim",
                                                       "release"};
    const std::optional<std::size_t> index = slice.find(function);
    return index && !slice.functions()[*index].answer &&
           std::ranges::count(harmless, function) == 0;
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

    Status ask_host(Slice& slice) {
        const HostProgress progress(slice.kept());
        std::vector<Value> arguments = unpack_all(progress.last_results());
        arguments.insert(arguments.begin(),
                         {program_.substr(program_prefix.size()), progress.calls_made()});
        awaits_ = Awaits::host;
        slice.call(slice.find(turn_function).value_or(0), arguments);
        return Status::paused;
    }

    /// Empties the journal too, so an action can go on for ever and a load replays only one turn.
    Status give_turn(Slice& slice, const HostProgress& progress) {
        slice.keep(progress.state());
        return ask_host(slice);
    }

    Status report(Slice& slice, const Reply& reply) {
        if (!reply.error.empty()) return fail(slice, call_.function + ": " + reply.error);
        call_.results = pack_all(std::span(reply.values).first(reply.count));
        HostProgress progress(slice.kept());
        progress.finish(call_, reply.succeeded() && has_effect(slice, call_.function));
        return give_turn(slice, progress);
    }

    Status obey(Slice& slice) {
        const Reply& answer = slice.answer();
        const auto* function = std::get_if<std::string_view>(answer.values.data());
        if (function == nullptr) return answer.succeeded() ? Status::succeeded : Status::failed;
        call_ = {.function = std::string(*function)};
        for (const Value& part : std::span(answer.values).subspan(1)) {
            if (const auto* text = std::get_if<std::string_view>(&part)) call_.arguments += *text;
        }
        HostProgress progress(slice.kept());
        if (call_.function == restart_function) {
            progress.restart();
        } else if (std::optional<std::string> results = progress.take_kept(call_)) {
            call_.results = *std::move(results);
            progress.finish(call_, has_effect(slice, call_.function));
        } else {
            return make_call(slice);
        }
        return give_turn(slice, progress);
    }

    Status make_call(Slice& slice) {
        const std::vector<Value> arguments = unpack_all(call_.arguments);
        if (call_.function == "wait") return wait(slice, arguments);
        const std::optional<std::size_t> index = slice.find(call_.function);
        if (!index || call_.function == turn_function) return fail(slice, unknown_function(slice));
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
        return "there is no function '" + call_.function + "'" + suggestion(call_.function, names);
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
    HostCall call_;  ///< The last that the host has called.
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
        if (std::ranges::count(functions, restart_function, &minds::Function::name) != 0) {
            return Error{ErrorCode::invalid_argument,
                         "host actions need the name 'restart', so rename that function"};
        }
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

/// A script's `command` takes a key before each value, and amounts as "needs.log", 2. A host may
/// also write "at", 4, 5 and "needs", "log", "needs", 2.
std::vector<colony::ScriptValue> command_pairs(std::span<const colony::ScriptValue> arguments) {
    const auto text_at = [&](std::size_t i) {
        return i < arguments.size() ? std::get_if<std::string>(&arguments[i]) : nullptr;
    };
    const std::string* table = text_at(0);
    if (table == nullptr) return {arguments.begin(), arguments.end()};
    std::vector<colony::ScriptValue> pairs{*table};
    std::string key;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        if (text_at(i) != nullptr) key = *text_at(i++);
        if (key.empty() || i == arguments.size())
            refuse("'command' takes the name of a command, and then keys with their values");
        const colony::FieldInfo* field = colony::find_field(*table, key);
        if (field != nullptr && field->type == colony::FieldType::counts && text_at(i) != nullptr) {
            const std::string path = key + "." + *text_at(i++);
            if (text_at(i) != nullptr && *text_at(i) == key) ++i;
            if (i == arguments.size()) refuse("'" + path + "' needs a number");
            pairs.insert(pairs.end(), {path, arguments[i]});
        } else {
            pairs.insert(pairs.end(), {key, arguments[i]});
        }
    }
    return pairs;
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

colony::Answer restart_action(const HostTurn& turn) {
    return call_from_action(turn, restart_function, {});
}

colony::Answer call_from_action(const HostTurn& turn, std::string_view function,
                                std::span<const colony::ScriptValue> arguments) {
    std::vector<colony::ScriptValue> pairs;
    if (function == "command") arguments = pairs = command_pairs(arguments);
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
