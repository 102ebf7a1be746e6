#include "save/commands_save.hpp"
#include "commands/packing.hpp"

namespace throng::colony {

static void fields(auto& archive, CommandState& x) {
    archive(x.number, x.rank, x.every, x.last_scattered, x.has_warned, x.job_terms);
}

namespace {

Command take_command(detail::Reader& in, std::uint32_t format) {
    detail::Reader packed(in.take_text());
    Command command = read_whole_command(packed, format);
    in.expect(packed.close().has_value());
    return command;
}

}  // namespace

TermsNumbers save_commands(detail::SaveWriter& out, const CommandQueue& queue,
                           const JobStore& jobs) {
    const auto numbers = std::make_shared<std::vector<Slot>>();
    out(command_format, queue.submitted);
    out.later([numbers, terms = out.freeze(jobs.terms)](detail::Writer& rest) {
        std::vector<std::pair<std::uint64_t, Slot>> used;
        for (Slot slot = 0; slot < terms.extent(); ++slot) {
            if (const SavedTerms each = terms[slot]; each.is_used)
                used.emplace_back(each.command, slot);
        }
        std::ranges::sort(used);
        numbers->resize(terms.extent());
        rest(used.size());
        for (Slot number = 0; const auto& [command, slot] : used) {
            const SavedTerms each = terms[slot];
            rest(command, each.has_warned, each.packed);
            (*numbers)[slot] = number++;
        }
    });

    std::vector<std::tuple<Tick, CommandState, std::string>> queued;
    queue.for_each([&](const QueuedCommand& command, Tick tick) {
        queued.emplace_back(tick, command, command.packed);
    });
    out.later([numbers, queued = std::move(queued)](detail::Writer& rest) mutable {
        for (auto& [tick, state, packed] : queued) {
            if (state.job_terms != no_slot) state.job_terms = (*numbers)[state.job_terms];
        }
        rest(queued);
    });

    out(jobs.awaited.size());
    for (const auto& [id, job] : jobs.awaited.sorted()) out(id, job.finished, job.cancelled);
    return numbers;
}

std::vector<Slot> load_commands(detail::Reader& in, CommandLayer& commands, JobStore& jobs) {
    const std::uint32_t format = in.below(command_format + 1);
    in(commands.queue.submitted);
    std::vector<Slot> slots;
    for (std::size_t left = in.count(); in.more(left);) {
        const auto number = in.get<std::uint64_t>();
        const auto has_warned = in.get<bool>();
        const Command command = take_command(in, format);
        if (!in.expect(std::holds_alternative<Jobs>(command))) break;
        const Result<Slot> slot = commands.restore_terms(std::get<Jobs>(command), number);
        if (!in.expect(slot.has_value())) break;
        jobs.terms[slots.emplace_back(*slot)].has_warned = has_warned;
    }
    for (std::size_t left = in.count(); in.more(left);) {
        const auto tick = in.get<Tick>();
        auto state = in.get<CommandState>();
        const Command command = take_command(in, format);
        if (!in.expect(state.job_terms == no_slot || state.job_terms < slots.size())) break;
        if (state.job_terms != no_slot) jobs.retain_terms(state.job_terms = slots[state.job_terms]);
        in.expect(commands.restore_queued(command, state, tick).has_value());
    }
    for (std::size_t left = in.count(); in.more(left);) {
        AwaitedJob* job = jobs.awaited.find(in.get<std::uint64_t>());
        if (in.expect(job != nullptr)) in(job->finished, job->cancelled);
    }
    return slots;
}

}  // namespace throng::colony
