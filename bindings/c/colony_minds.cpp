// Host actions, and what a game tells and asks its workers' minds.
#include "colony.hpp"
#include "host_actions.hpp"

using namespace throng;
using namespace throng::c;

namespace {

throng_value value_for_c(const colony::ScriptValue& value, Answer& answer) {
    throng_value out{};
    out.text = "";
    out.type = static_cast<std::uint32_t>(value.index());
    if (const auto* flag = std::get_if<bool>(&value)) out.number = flag_of(*flag);
    if (const auto* number = std::get_if<std::int64_t>(&value)) out.number = *number;
    if (const auto* text = std::get_if<std::string>(&value)) out.text = answer.text(*text);
    return out;
}

const throng_value* values_for_c(const std::vector<colony::ScriptValue>& values, Answer& answer) {
    return answer.list<throng_value>(
        values, [&](const colony::ScriptValue& value) { return value_for_c(value, answer); });
}

bool is_success(std::span<const colony::ScriptValue> results) {
    using colony::ScriptValue;
    return results.empty() || (results[0] != ScriptValue{} && results[0] != ScriptValue{false});
}

Denial call_is_over(std::uint64_t id) {
    return {THRONG_NOT_FOUND, "that worker does not wait on the call " + std::to_string(id)};
}

/// Returns the turn that a call is, if it is one. The worker must be waiting on that call.
std::optional<bindings::HostTurn> awaited_call(const colony::Colony& colony, std::uint64_t worker,
                                               std::uint64_t id) {
    const Result<colony::CallView> call = colony.call(colony::WorkerId{worker});
    if (!call || call->id != id) throw call_is_over(id);
    return bindings::host_turn_of(*call);
}

bindings::HostTurn awaited_turn(const colony::Colony& colony, std::uint64_t worker,
                                std::uint64_t id) {
    std::optional<bindings::HostTurn> turn = awaited_call(colony, worker, id);
    if (!turn) refuse("that call is no turn; answer it with throng_colony_answer");
    return *std::move(turn);
}

/// The commands that are due run first, and may end the call.
void give_answer(colony::Colony& colony, const colony::Answer& answer) {
    if (!colony.result(check(colony.submit(answer, {.at_once = true}))))
        throw call_is_over(answer.call);
}

}  // namespace

throng_status throng_colony_turns(throng_colony* colony, size_t struct_size,
                                  const throng_turn** turns, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        Answer& answer = self.answers.turns;
        const RowsOutput out(answer, struct_size, turns, count);
        for (const colony::CallView& waiting : self.colony.calls()) {
            const std::optional<bindings::HostTurn> turn = bindings::host_turn_of(waiting);
            if (!turn) continue;
            out.add({.worker = turn->worker,
                     .call = turn->call,
                     .calls_made = turn->calls_made,
                     .action = answer.text(turn->action),
                     .results = values_for_c(turn->results, answer),
                     .result_count = static_cast<std::uint32_t>(turn->results.size()),
                     .succeeded = flag_of(is_success(turn->results)),
                     .reserved = {}});
        }
        out.finish();
    });
}

throng_status throng_colony_end_action(throng_colony* colony, uint64_t worker, uint64_t call,
                                       int32_t succeeded) {
    return c::call<ColonyObject>(colony, [&](ColonyObject& self) {
        if (succeeded != 0 && succeeded != 1) refuse("'succeeded' must be 0 or 1");
        give_answer(self.colony,
                    bindings::end_action(awaited_turn(self.colony, worker, call), succeeded == 1));
    });
}

throng_status throng_colony_call_from_action(throng_colony* colony, uint64_t worker, uint64_t call,
                                             const char* function, const throng_value* arguments,
                                             size_t count) {
    return c::call<ColonyObject>(colony, [&](ColonyObject& self) {
        const std::string_view name = &given(function, "function");
        const std::vector<colony::ScriptValue> values = values_of(arguments, count, "arguments");
        give_answer(self.colony, bindings::call_from_action(awaited_turn(self.colony, worker, call),
                                                            name, values));
    });
}

throng_status throng_colony_calls(throng_colony* colony, size_t struct_size,
                                  const throng_call** calls, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        Answer& answer = self.answers.calls;
        const RowsOutput out(answer, struct_size, calls, count);
        for (const colony::CallView& waiting : self.colony.calls()) {
            if (bindings::host_turn_of(waiting)) continue;
            out.add({.worker = waiting.worker,
                     .call = waiting.id,
                     .function = answer.text(waiting.function),
                     .arguments = values_for_c(waiting.arguments, answer),
                     .argument_count = static_cast<std::uint32_t>(waiting.arguments.size()),
                     .reserved = 0});
        }
        out.finish();
    });
}

throng_status throng_colony_answer(throng_colony* colony, uint64_t worker, uint64_t call,
                                   const throng_value* values, size_t count) {
    return c::call<ColonyObject>(colony, [&](ColonyObject& self) {
        const colony::Answer answer{colony::WorkerId{worker}, call,
                                    values_of(values, count, "values")};
        if (awaited_call(self.colony, worker, call))
            refuse("that call is a turn; end its action, or make a call from it");
        give_answer(self.colony, answer);
    });
}

throng_status throng_colony_remember(throng_colony* colony, uint64_t worker, const char* key,
                                     const throng_value* value) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        check(self.colony.apply(colony::Remember{colony::WorkerId{worker}, &given(key, "key"),
                                                 values_of(value, 1, "value").front()}));
    });
}

throng_status throng_colony_recall(throng_colony* colony, uint64_t worker, const char* key,
                                   throng_value* value) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        throng_value& out = given(value, "value");
        const colony::ScriptValue known =
            check(self.colony.recall(colony::WorkerId{worker}, &given(key, "key")));
        out = value_for_c(known, self.answers.recall.renew());
    });
}

throng_status throng_colony_send(throng_colony* colony, uint64_t worker, const char* text,
                                 const int64_t* numbers, size_t count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const std::span all = array(numbers, count, "numbers");
        check(self.colony.apply(colony::Message{
            colony::WorkerId{worker}, &given(text, "text"), {all.begin(), all.end()}}));
    });
}

throng_status throng_colony_add_danger(throng_colony* colony, const throng_position* at,
                                       int32_t radius, int64_t ticks) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        check(self.colony.apply(colony::Danger{{.at = from_c(given(at, "at"))}, radius, ticks}));
    });
}

throng_status throng_colony_notices(throng_colony* colony, size_t struct_size,
                                    const throng_notice** notices, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        Answer& answer = self.answers.notices;
        const RowsOutput out(answer, struct_size, notices, count);
        for (const colony::Notice& notice : self.colony.notices()) {
            out.add({.worker = notice.worker,
                     .subject = answer.text(notice.subject),
                     .text = answer.text(notice.text),
                     .kind = number_of(notice.kind),
                     .reserved = {}});
        }
        out.finish();
    });
}

throng_status throng_colony_verdicts(throng_colony* colony, uint64_t worker, size_t struct_size,
                                     const throng_verdict** verdicts, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        Answer& answer = self.answers.verdicts;
        const RowsOutput out(answer, struct_size, verdicts, count);
        const colony::Explanation said = check(self.colony.explain(colony::WorkerId{worker}));
        for (const minds::Verdict& verdict : said.tree) {
            out.add({.name = answer.text(verdict.name),
                     .step = answer.text(verdict.step),
                     .sentence = answer.text(verdict.sentence),
                     .reserved_pointer = nullptr,
                     .depth = verdict.depth,
                     .bound = verdict.bound,
                     .priority = verdict.priority.value_or(-1),
                     .kind = number_of(verdict.kind),
                     .reserved = {}});
        }
        out.finish();
    });
}
