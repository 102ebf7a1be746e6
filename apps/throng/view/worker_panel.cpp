// The inspector's page for a worker: the orders that it can be given, and what it is doing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

void draw_orders(const Frame& frame, const InspectedWorker& inspected, Controls& controls) {
    const colony::WorkerView& worker = inspected.view;
    const float width = half_width();
    if (ImGui::Button("I  Stop for 5 s", {width, 0})) controls.order(stop_briefly(worker.id));
    ImGui::SameLine();
    if (ImGui::Button("Del  Remove", {width, 0})) controls.order(colony::RemoveWorker{worker.id});
    if (toggle("F  Force or use", controls.is_assigning, width))
        controls.is_assigning = !controls.is_assigning;
    ImGui::SameLine();
    ImGui::BeginDisabled(inspected.forced.empty());
    if (ImGui::Button("L  Lift force", {width, 0})) controls.order(Release{worker.id});
    ImGui::EndDisabled();
    ImGui::AlignTextToFramePadding();
    draw_label("R  Likes best");
    std::string best = worker.does.empty() ? "" : worker.does.front();
    std::vector<std::string> types = worker.does;
    if (std::ranges::count(types, "haul") == 0) types.emplace_back("haul");
    if (choose("##best", best, std::move(types), frame.world.job_types, -1))
        controls.order(Favour{worker.id, best});
    draw_text(dim_ink, controls.is_assigning ? "Click a job to force, or items to use."
                                             : "Right-click: force a job, or use items.");
    ImGui::Separator();
}

void draw_state(const Frame& frame, const InspectedWorker& inspected) {
    const colony::WorkerView& worker = inspected.view;
    std::string activity(to_string(worker.activity));
    std::ranges::replace(activity, '_', ' ');
    if (worker.until > frame.world.tick)
        activity += fmt::format(", {} more ticks", grouped(worker.until - frame.world.tick));
    if (!worker.path.empty()) activity += " to " + to_string(worker.path.back());
    draw_fact("activity", activity);
    draw_fact("task", std::string(to_string(worker.task)));
    if (worker.job != 0) {
        draw_fact("job", fmt::format("{} #{}", worker.job_type, worker.job.value));
        draw_meter("progress", worker.progress, worker.work, progress_colour);
    }
    for (const colony::JobView& job : inspected.forced)
        draw_fact("forced", fmt::format("{} #{} at {}", job.type, job.id.value, to_string(job.at)));
    draw_fact("cargo", listed(worker.cargo));
    draw_fact("does", fmt::format("{}", fmt::join(worker.does, ", ")));
    draw_fact("zone", worker.zone);
    for (const auto& [need, level] : worker.needs)
        draw_meter(need, level, 100, mixed(accent, danger_colour, static_cast<float>(level) / 100));
}

void draw_claims(std::span<const colony::Explanation::Claim> claims) {
    constexpr std::array verbs{"fetch", "deliver", "work", "store", "assist", "use"};
    if (!claims.empty()) draw_heading("Claims");
    for (int number = 1; const auto& [action, at, kind, quantity] : claims) {
        draw_text(
            ink,
            fmt::format("{}. {}{} at {}", number++, verbs.at(static_cast<std::size_t>(action)),
                        kind.empty() ? "" : fmt::format(" {} {}", quantity, kind), to_string(at)));
    }
}

void draw_mind(std::span<const minds::Verdict> tree) {
    if (!tree.empty()) draw_heading("Mind");
    for (const minds::Verdict& node : tree) {
        const float indent = 1 + 10 * static_cast<float>(node.depth);
        const bool is_running = node.kind == minds::Verdict::Kind::running;
        ImGui::Indent(indent);
        draw_text(is_running      ? progress_colour
                  : node.priority ? ink
                                  : dim_ink,
                  fmt::format("{}{} {}", is_running ? "> " : "", node.name, node.sentence));
        ImGui::Unindent(indent);
    }
}

}  // namespace

void draw_worker_panel(const Frame& frame, const InspectedWorker& worker, Controls& controls) {
    draw_text(accent, title_of("worker", worker.view.id, worker.view.name) + " at " +
                          to_string(worker.view.at));
    draw_orders(frame, worker, controls);
    draw_state(frame, worker);
    draw_text(ink, worker.explanation.sentence);
    draw_claims(worker.explanation.claims);
    draw_mind(worker.explanation.tree);
}

}  // namespace throng::view
