#include "inspect/explain.hpp"

#include "inspect/inspect_ai.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"
#include "work/building.hpp"

namespace throng::colony {
namespace {

class Explainer final : public jobs::Vocabulary {
public:
    explicit Explainer(const World& world) : world_(world) {}

    [[nodiscard]] std::string worker(jobs::WorkerId id) const override {
        return world_.subject_of(slot_of(id));
    }

    [[nodiscard]] std::string job(jobs::JobId id) const override {
        if (is_named(id)) return "job " + detail::in_quotes(name_of(id));
        const Slot slot = world_.find(id);
        return "the " + detail::in_quotes(world_.catalog.name_of(world_.order_of(slot).type)) +
               " job at " + to_string(world_.ground.job(slot).at);
    }

    [[nodiscard]] std::string kind(jobs::Kind id) const override {
        return detail::in_quotes(world_.catalog.name_of(id));
    }

    [[nodiscard]] Explanation of_worker(Slot slot) const {
        const Worker& record = world_.workers[slot];
        const jobs::WorkerExplanation why = world_.board.explain(world_.id_of(slot)).value();
        Explanation said{.about = Explanation::About::worker,
                         .subject = worker(world_.id_of(slot)),
                         .at = world_.walkers[slot].at,
                         .state = why.state,
                         .job = name_of(why.job),
                         .kind = name_of(why.kind ? why.kind : why.why.missing),
                         .workers = {record.number},
                         .sentence = to_string(why, *this)};
        said.path = world_.walkers.way_ahead(slot);
        said.claims = claims_of(record);
        if (why.state == jobs::WorkerState::blocked) said.reason = why.why.reason;
        if (said.reason == jobs::Reason::held) {
            said.sentence = "It is idle because " + job(why.job.value_or(jobs::JobId{})) + traps;
        }
        if (record.has_mind) explain_mind(world_, slot, said);
        if (record.activity == Activity::away) {
            said.sentence = "It is away until tick " + std::to_string(record.until) + ".";
        }
        if (record.activity == Activity::stepping_aside) {
            said.sentence = "It is getting out of the way of a wall.";
        }
        return said;
    }

    [[nodiscard]] Explanation of_job(Slot slot) const {
        const Job& record = world_.ground.job(slot);
        EnclosureCheck enclosure(world_.grid, world_.events.get_allocator().resource());
        const jobs::Explanation why = why_waiting(world_, slot, enclosure);
        Explanation said{
            .about = Explanation::About::job,
            .subject = job(record.id),
            .at = record.at,
            .reason = why.reason,
            .job = name_of(record.id),
            .kind = name_of(why.missing),
            .quantity = std::min(record.progress(world_.now), world_.order_of(slot).ticks),
            .sentence = to_string(why, *this)};
        if (why.worker) said.workers.push_back(world_.workers[slot_of(*why.worker)].number);
        if (why.reason == jobs::Reason::held) said.sentence = std::string("It") + traps;
        for (const Slot leader : world_.order_of(slot).after) {
            if (world_.job_names[leader].finished) continue;
            said.sentence = "It waits for " + job(World::named_job(leader)) + ".";
            break;
        }
        return said;
    }

    [[nodiscard]] Explanation of_items(const Stack& stack) const {
        Explanation said{.about = Explanation::About::items,
                         .subject = std::to_string(stack.quantity) + " " + kind(stack.kind) +
                                    " at " + to_string(stack.at),
                         .at = stack.at,
                         .kind = name_of(stack.kind)};
        for (const jobs::Holder& holder :
             world_.board.explain(world_.ground.id_of(stack)).value()) {
            said.workers.push_back(world_.workers[slot_of(holder.worker)].number);
            said.quantity += holder.quantity;
            said.sentence.append(said.sentence.empty() ? "" : " ").append(to_string(holder, *this));
        }
        if (said.workers.empty()) {
            said.sentence = stack.forbidden ? "It is forbidden." : "Nobody has claimed it.";
        }
        return said;
    }

private:
    static constexpr const char* traps = " would wall in a worker or a job.";

    [[nodiscard]] std::vector<Explanation::Claim> claims_of(const Worker& record) const {
        std::array<jobs::Step, 64> steps{};
        std::vector<Explanation::Claim> claims;
        for (const jobs::Step& step :
             std::span(steps).first(world_.board.steps(record.ticket, steps))) {
            claims.push_back({step.action, step.at});
            if (step.action != jobs::Action::fetch && step.action != jobs::Action::store) continue;
            claims.back().kind = name_of(step.kind);
            claims.back().quantity = step.quantity;
        }
        return claims;
    }

    [[nodiscard]] std::string name_of(std::optional<jobs::JobId> id) const {
        return id && is_named(*id) ? std::string(world_.job_names.names()[slot_of(*id)]) : "";
    }
    [[nodiscard]] std::string name_of(std::optional<jobs::Kind> id) const {
        return id ? std::string(world_.catalog.name_of(*id)) : "";
    }

    const World& world_;
};

}  // namespace

jobs::Explanation why_waiting(const World& world, Slot job, EnclosureCheck& enclosure) {
    jobs::Explanation why = world.board.explain(world.ground.job(job).id).value();
    if (why.reason == jobs::Reason::queued && builds_wall(world, job) &&
        find_trapped_job(world, enclosure, job) != no_slot) {
        why.reason = jobs::Reason::held;
    }
    return why;
}

Result<std::vector<Explanation>> explain_named(const World& world, std::string_view name) {
    const Explainer explainer(world);
    std::vector<Explanation> all;
    const Slot worker = world.worker_names.names().find(name);
    const Slot job = world.job_names.names().find(name);
    if (worker != no_slot) {
        const NamedWorker& named = world.worker_names[worker];
        all.push_back(
            named.worker != no_slot
                ? explainer.of_worker(named.worker)
                : Explanation{.subject = "worker " + detail::in_quotes(name),
                              .sentence = named.joined ? "It has left." : "It has not joined."});
    }
    if (job != no_slot && world.job_names[job].job != no_slot) {
        all.push_back(explainer.of_job(world.job_names[job].job));
    } else if (job != no_slot) {
        const NamedJob& named = world.job_names[job];
        const char* over = named.cancelled ? "It was cancelled." : "It has not been posted.";
        all.push_back({.about = Explanation::About::job,
                       .subject = explainer.job(World::named_job(job)),
                       .job = std::string(name),
                       .sentence = named.finished && !named.cancelled ? "It is done." : over});
    }
    if (!all.empty()) return all;
    std::vector<std::string_view> known;
    for (const Names* names : {&world.worker_names.names(), &world.job_names.names()}) {
        for (Slot slot = 0; slot < names->size(); ++slot) known.push_back((*names)[slot]);
    }
    return Error{
        ErrorCode::not_found,
        "there is no worker or job named " + detail::in_quotes(name) + suggestion(name, known),
        "name"};
}

Result<std::vector<Explanation>> explain_tile(const World& world, Position at) {
    THRONG_TRY(nav::check_position(world.grid.size(), at));
    const Explainer explainer(world);
    std::vector<Explanation> all;
    world.walkers.for_each_in_chunks({at, at}, [&](Slot worker) {
        if (world.walkers[worker].at == at) all.push_back(explainer.of_worker(worker));
    });
    std::ranges::sort(all, {}, &Explanation::workers);
    world.ground.for_each_job_around(at, [&](Slot job) {
        if (world.ground.job(job).at == at) all.push_back(explainer.of_job(job));
    });
    world.ground.for_each_stack_at(
        at, [&](const Stack& stack) { all.push_back(explainer.of_items(stack)); });
    return all;
}

}  // namespace throng::colony
