// What the colony says: of the selection, and of its own accord.
#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {

void draw_inspector(const Frame& frame, Controls& controls) {
    draw_heading("INSPECTOR");
    if (!frame.inspection) {
        draw_text(
            dim_ink,
            "Click a worker or drag a box round several, and right-click to give orders. Click "
            "a job, an item or a stockpile to inspect it.");
        return draw_key_help();
    }
    const Inspection& inspection = *frame.inspection;
    if (!inspection.problem.empty()) return draw_text(ink, inspection.problem);
    if (inspection.selection.workers.empty()) return draw_tile_panel(frame, inspection, controls);
    if (inspection.selection.workers.size() > 1) return draw_squad_panel(inspection, controls);
    draw_worker_panel(frame, inspection.workers.front(), controls);
}

void draw_log(const Frame& frame) {
    draw_heading("MESSAGES");
    ImGui::BeginChild("lines");
    for (const Line& line : frame.log) draw_text(line.is_warning ? rgb(0xff9f45) : ink, line.text);
    // It follows the latest line, unless the player has scrolled up.
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

}  // namespace throng::view
