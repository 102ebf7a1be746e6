// The commands that speak to a worker's mind.
#include "ai/mind_memory.hpp"
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

struct MessageCommand : CommandDefinition<Message> {
    static constexpr CommandHeader header{
        .tag = 20,
        .name = "Message",
        .table = "messages",
        .help = "Sends a letter to a worker's [mind](minds.md#calls)."};

    static void describe(FieldVisitor field, Message& message) {
        describe_worker(field, message.worker);
        field(&message.text,
              {.key = "text", .help = "At most 256 bytes", .required = true, .may_be_empty = true});
        field(&message.numbers, {.key = "numbers", .help = "At most two"});
    }

    static Result<> check(const CheckContext& /*context*/, const Message& message) {
        if (message.numbers.size() >= values_per_letter)
            return detail::invalid("numbers", "a message has at most two numbers");
        return check_text("text", message.text);
    }

    static void run(CommandRun& run, const Message& message) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(message.worker));
        if (slot == no_slot) return;
        std::array<minds::Value, values_per_letter> values{message.text};
        std::ranges::copy(message.numbers, values.begin() + 1);
        write_letter(run.scratch.letter, 0, values);
        const bool has_mind = workers[slot].has_mind;
        if (has_mind && run.ai->actor(slot).take_letter(run.scratch.letter)) return;
        run.skip("the " + workers.subject_of(slot) +
                 (has_mind ? " has a full mailbox" : " has no mind"));
    }
};

struct AnswerCommand : CommandDefinition<Answer> {
    static constexpr CommandHeader header{
        .tag = 29,
        .name = "Answer",
        .table = "answers",
        .help =
            "Answers the [call](outcomes.md#functions-that-take-time) that a worker's script waits "
            "on."};

    static void describe(FieldVisitor field, Answer& answer) {
        describe_worker(field, answer.worker);
        field(&answer.call, {.key = "call",
                             .help = "The id of the call; whichever it is if left out",
                             .min = 1,
                             .zero_is_unset = true});
        field(&answer.values, {.key = "values", .help = "What the call returns: at most four"});
    }

    static Result<> check(const CheckContext& /*context*/, const Answer& answer) {
        if (answer.values.size() > minds::Reply::max_values)
            return detail::invalid("values", "an answer has at most four values");
        for (const ScriptValue& value : answer.values) {
            if (const auto* text = std::get_if<std::string>(&value))
                THRONG_TRY(check_text("values", *text));
        }
        return {};
    }

    static void run(CommandRun& run, const Answer& answer) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(answer.worker));
        if (slot == no_slot) return;
        if (run.ai == nullptr || !run.ai->state.calls.contains(slot))
            return run.skip("the " + workers.subject_of(slot) + " waits on no call");
        if (answer.call != 0 && answer.call != run.ai->state.calls.at(slot).id)
            return run.skip("the " + workers.subject_of(slot) + " no longer waits on that call");
        minds::Reply reply;
        for (const ScriptValue& value : answer.values) {
            std::visit([&](const auto& own) { reply.values[reply.count++] = minds::Value(own); },
                       value);
        }
        run.ai->actor(slot).end_call(Cause::none);
        run.ai->actor(slot).finish(reply);
    }
};

}  // namespace

std::span<const CommandType> mind_commands() {
    return command_family<MessageCommand, AnswerCommand>;
}

}  // namespace throng::colony
