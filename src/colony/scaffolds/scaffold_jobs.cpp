#include "scaffolds/scaffold_jobs.hpp"

#include "commands/job_posting.hpp"
#include "commands/job_terms.hpp"
#include "commands/packing.hpp"

namespace throng::colony {

ScaffoldJobs::ScaffoldJobs(ColonyState& state, Rules& rules)
    : state_(state),
      rules_(rules),
      command_(state.memory),
      packer_(state.memory),
      scratch_(state.memory) {}

std::string_view ScaffoldJobs::terms_for(Slot served) {
    const Jobs own = command_of(state_.jobs.terms_of(served));
    const Jobs inherited{.type = own.type,
                         .work = state_.construction.piece_work,
                         .priority = state_.board.status(state_.jobs.board_id(served))->priority,
                         .skill = own.skill,
                         .owner = own.owner};
    packer_.clear();
    write_command(packer_, inherited);
    return packer_.bytes();
}

void ScaffoldJobs::set(Scaffold& scaffold, Position at, nav::Tile becomes) {
    const JobStore& store = state_.jobs;
    if (const Slot job = store.ids.find(scaffold.job);
        job != no_slot && store[job].at == at && store.terms_of(job).becomes == becomes)
        return;
    cancel(scaffold);
    Jobs jobs = command_of(scaffold).value_or(Jobs{});
    jobs.where.at = at;
    jobs.becomes = becomes;
    packer_.clear();
    write_command(packer_, jobs);
    // The game did not give this command, so it is not warned of what goes wrong with it.
    static_cast<CommandState&>(command_) = {.number = scaffold.command, .has_warned = true};
    command_.packed = packer_.bytes();
    CommandResult result;
    // No job of a scaffold satisfies a need, so posting it takes no minds.
    CommandRun posting{state_, rules_, nullptr, command_, Cause::job_cancelled, result, scratch_};
    post_jobs(posting, jobs);
    if (result.jobs.count != 0) scaffold.job = result.jobs.first;
    rules_.assignments.handle_changes(posting.cause);
    state_.jobs.release_terms(command_.job_terms);
}

void ScaffoldJobs::cancel(const Scaffold& scaffold) const {
    if (scaffold.job == 0) return;
    const jobs::JobId job = state_.jobs.board_id(state_.jobs.ids.find(scaffold.job));
    rules_.assignments.cancel_job(job);
}

std::optional<Jobs> command_of(const Scaffold& scaffold) {
    detail::Reader in(scaffold.packed);
    Command command = read_whole_command(in);
    Jobs* jobs = std::get_if<Jobs>(&command);
    return jobs != nullptr && in.close() ? std::optional(std::move(*jobs)) : std::nullopt;
}

bool is_going_on(jobs::Reason reason) {
    using enum jobs::Reason;
    return reason == taken || reason == queued || reason == being_supplied ||
           reason == backed_off || reason == station_busy;
}

}  // namespace throng::colony
