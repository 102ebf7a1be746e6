// The inspector's page for a tile: its jobs, stacks and stockpile, each with its commands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

/// Draws a title with a button at its right, and returns whether that was pressed. The title must
/// be unique on the page.
bool draw_section(const std::string& title, const char* button) {
    constexpr float width = 76;
    ImGui::Separator();
    const float right = ImGui::GetContentRegionMax().x - width;
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(right - 4);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(accent), "%s", title.c_str());
    ImGui::PopTextWrapPos();
    ImGui::SameLine(right);
    ImGui::PushID(title.c_str());
    const bool is_pressed = ImGui::Button(button, {width, 0});
    ImGui::PopID();
    return is_pressed;
}

void draw_priority(const colony::JobView& job, Controls& controls) {
    using Limits = std::numeric_limits<std::int32_t>;
    ImGui::AlignTextToFramePadding();
    draw_label("priority");
    if (ImGui::Button("-", {26, 0}) && job.priority > Limits::min())
        controls.order(colony::SetPriority{job.id, job.priority - 1});
    ImGui::SameLine();
    if (ImGui::Button("+", {26, 0}) && job.priority < Limits::max())
        controls.order(colony::SetPriority{job.id, job.priority + 1});
    ImGui::SameLine();
    ImGui::Text("%d", job.priority);
}

void draw_job(const colony::JobView& job, Controls& controls) {
    const std::string title = title_of("job", job.id, job.name);
    if (draw_section(title, "Cancel")) controls.order(colony::Cancel{job.id});
    ImGui::PushID(title.c_str());
    draw_fact("type", job.is_scaffold ? job.type + ", for a scaffold" : job.type);
    draw_fact("owner", job.owner);
    draw_fact("target", numbered(std::vector{job.target}));
    draw_fact("on stack", numbered(std::vector{job.stack}));
    draw_priority(job, controls);
    draw_meter("progress", job.progress, job.work, progress_colour);
    if (job.rate != 0) draw_fact("rate", fmt::format("{}%", job.rate));
    draw_fact("workers", numbered(job.workers));
    if (job.forced_on != 0) {
        draw_fact("forced on", numbered(std::vector{job.forced_on}));
        ImGui::SameLine();
        if (ImGui::SmallButton("Lift")) controls.order(colony::Force{job.id});
    }
    draw_fact("needs", listed(job.needs));
    draw_fact("tools", listed(job.tools));
    draw_fact("delivered", listed(job.delivered));
    draw_fact("makes", listed(job.makes));
    draw_text(ink, job.sentence);
    ImGui::PopID();
}

void draw_stack(const InspectedStack& inspected, colony::Tick now, Controls& controls) {
    const colony::StackView& stack = inspected.view;
    if (draw_section(title_of("stack", stack.id), stack.forbidden ? "Allow" : "Forbid"))
        controls.order(colony::Forbid{.forbidden = !stack.forbidden, .stack = stack.id});
    draw_fact("holds", grouped(stack.quantity) + " " + stack.kind);
    draw_fact("owner", stack.owner);
    if (stack.quality != 0) draw_fact("quality", std::to_string(stack.quality));
    draw_fact("material", stack.material);
    if (stack.age != 0) draw_fact("age", grouped(stack.age) + " ticks");
    if (stack.spoils_at != 0)
        draw_fact("spoils in",
                  grouped(std::max<colony::Tick>(stack.spoils_at - now, 0)) + " ticks");
    draw_fact("for job", numbered(std::vector{stack.set_aside_for}));
    draw_text(ink, inspected.sentence);
}

void draw_stockpile(const colony::StockpileView& stockpile, Controls& controls) {
    if (draw_section(title_of("stockpile", stockpile.id), "Remove"))
        controls.order(colony::RemoveStockpiles{.stockpile = stockpile.id});
    draw_fact("tiles", fmt::format("{}, for {} units each", grouped(std::ssize(stockpile.tiles)),
                                   grouped(stockpile.capacity)));
    draw_fact("owner", stockpile.owner);
    draw_fact("priority", std::to_string(stockpile.priority));
    draw_fact("accepts", stockpile.accepts.empty()
                             ? "everything"
                             : fmt::format("{}", fmt::join(stockpile.accepts, ", ")));
    draw_fact("filter", stockpile.filter);
    if (stockpile.mixed) draw_fact("mixed", "several kinds on a tile");
    draw_fact("holds", stockpile.contents.empty() ? "nothing" : listed(stockpile.contents));
}

std::string describe_tile(const Frame& frame, const colony::TileView& view) {
    const nav::Tile tile = view.tile;
    if (!tile.is_open()) return "A wall.";
    const char* ladder = view.is_scaffold ? " with a scaffold" : " with a ladder";
    const bool is_named = tile.surface != 0 && tile.surface < frame.surfaces.size();
    return fmt::format("{}{}, at a cost of {}.{}",
                       is_named ? frame.surfaces[tile.surface].name : "Ground",
                       tile.ladder ? ladder : "", nav::cost_text(tile.percent()),
                       view.in_danger ? " It is in danger." : "");
}

}  // namespace

void draw_tile_panel(const Frame& frame, const Inspection& inspection, Controls& controls) {
    draw_text(accent, "tile " + to_string(inspection.selection.at));
    draw_text(ink, describe_tile(frame, inspection.tile));
    for (const colony::JobView& job : inspection.jobs) draw_job(job, controls);
    for (const InspectedStack& stack : inspection.stacks)
        draw_stack(stack, frame.world.tick, controls);
    if (inspection.stockpile) draw_stockpile(*inspection.stockpile, controls);
    for (const InspectedWorker& worker : inspection.workers) {
        if (draw_section(title_of("worker", worker.view.id, worker.view.name), "Select"))
            controls.select(Selection{worker.view.at, {worker.view.id}});
        draw_text(ink, worker.explanation.sentence);
    }
}

}  // namespace throng::view
