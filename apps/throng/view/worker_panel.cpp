// The inspector's pages for one worker and for several: the orders to give, and what they are
// doing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

std::string in_words(colony::Activity activity) {
    std::string words(to_string(activity));
    std::ranges::replace(words, '_', ' ');
    return words;
}

const char* hint_for(std::optional<Verb> aimed) {
    if (!aimed) return "Right-click to order. Shift queues.";
    if (aimed == Verb::act) return "Click a job, a target, items or a tile.";
    return aimed == Verb::walk ? "Click where to go." : "Click the items.";
}

void draw_order_buttons(bool is_drafted, Controls& controls) {
    const float width = half_width();
    const auto aim = [&](const char* label, Verb verb) {
        if (toggle(label, controls.aimed == verb, width)) controls.aim(verb);
    };
    const auto command = [&](const char* label, Verb verb, bool is_on = false) {
        if (toggle(label, is_on, width)) controls.command(verb);
    };
    command(is_drafted ? "T  Undraft" : "T  Draft", Verb::draft, is_drafted);
    ImGui::SameLine();
    command("L  Release", Verb::release);
    aim("F  Work or haul", Verb::act);
    ImGui::SameLine();
    aim("M  Walk", Verb::walk);
    aim("G  Equip", Verb::equip);
    ImGui::SameLine();
    aim("U  Use", Verb::use);
    command("I  Stop for 5 s", Verb::stop);
    ImGui::SameLine();
    command("Del  Remove", Verb::remove);
    draw_text(dim_ink, hint_for(controls.aimed));
}

void draw_favourite(const Frame& frame, const colony::WorkerView& worker, Controls& controls) {
    ImGui::AlignTextToFramePadding();
    draw_label("R  Likes best");
    std::string best = worker.does.empty() ? "" : worker.does.front();
    std::vector<std::string> types = worker.does;
    if (std::ranges::count(types, "haul") == 0) types.emplace_back("haul");
    if (choose("##best", best, std::move(types), frame.world.job_types, -1))
        controls.command(Verb::favour, best);
}

void draw_state(const Frame& frame, const InspectedWorker& inspected) {
    const colony::WorkerView& worker = inspected.view;
    draw_fact("owner", worker.owner);
    std::string activity = in_words(worker.activity);
    if (worker.until > frame.world.tick)
        activity += fmt::format(", {} more ticks", grouped(worker.until - frame.world.tick));
    if (!worker.path.empty()) activity += " to " + to_string(worker.path.back());
    draw_fact("activity", activity);
    draw_fact("task", std::string(to_string(worker.task)));
    if (worker.job != 0) {
        draw_fact("job", fmt::format("{} #{}", worker.job_type, worker.job.value));
        draw_meter("progress", worker.progress, worker.work, progress_colour);
    }
    draw_fact("target", numbered(std::vector{inspected.target}));
    draw_fact("target of job", numbered(worker.targeted_by));
    draw_fact("carried by", numbered(std::vector{worker.carried_by}));
    if (worker.bed) draw_fact("bed", to_string(*worker.bed));
    draw_fact("cargo", listed(worker.cargo));
    draw_fact("does", fmt::format("{}", fmt::join(worker.does, ", ")));
    std::vector<std::string> rates;
    rates.reserve(worker.rates.size());
    for (const auto& [type, percent] : worker.rates)
        rates.push_back(fmt::format("{} {}%", type, percent));
    draw_fact("rates", fmt::format("{}", fmt::join(rates, ", ")));
    draw_fact("zone", worker.zone);
    for (const auto& [need, level] : worker.needs)
        draw_meter(need, level, 100, mixed(accent, danger_colour, static_cast<float>(level) / 100));
}

void draw_queue(std::span<const Waypoint> orders) {
    if (!orders.empty()) draw_heading("Orders");
    for (int number = 1; const Waypoint& order : orders) {
        const char* link = order.kind == colony::OrderKind::walk ? " to " : " at ";
        draw_text(order.is_active ? order_colour : ink,
                  fmt::format("{}. {}{}", number++, order.text,
                              order.at ? link + to_string(*order.at) : ""));
    }
}

void draw_kit(const InspectedWorker& worker, Controls& controls) {
    if (worker.kit.empty()) return;
    draw_heading("Kit");
    ImGui::SameLine();
    if (ImGui::SmallButton("Put down")) controls.order(colony::Unequip{worker.view.id});
    for (const std::string& line : worker.kit) draw_text(ink, line);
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
    draw_order_buttons(worker.view.holds, controls);
    draw_favourite(frame, worker.view, controls);
    ImGui::Separator();
    draw_state(frame, worker);
    draw_text(ink, worker.explanation.sentence);
    draw_queue(worker.orders);
    draw_kit(worker, controls);
    draw_claims(worker.explanation.claims);
    draw_mind(worker.explanation.tree);
}

void draw_squad_panel(const Inspection& inspection, Controls& controls) {
    std::int64_t size = 0;
    for (const auto& [activity, count] : inspection.activities) size += count;
    draw_text(accent, grouped(size) + (size == 1 ? " worker" : " workers"));
    const auto is_free = [](const InspectedWorker& worker) {
        return !worker.view.holds && worker.view.activity != colony::Activity::downed;
    };
    draw_order_buttons(std::ranges::none_of(inspection.workers, is_free), controls);
    ImGui::Separator();
    for (const auto& [activity, count] : inspection.activities)
        draw_fact(in_words(activity), grouped(count));
    ImGui::Separator();
    for (const InspectedWorker& worker : inspection.workers) {
        const colony::WorkerView& view = worker.view;
        // The part after ### keeps the row the same to ImGui while its activity changes.
        const std::string row = fmt::format("{}: {}###{}", title_of("worker", view.id, view.name),
                                            in_words(view.activity), view.id.value);
        if (ImGui::Selectable(row.c_str())) controls.select(Selection{view.at, {view.id}});
    }
}

}  // namespace throng::view
