// The panels that set something.
#include <fmt/format.h>

#include "panels.hpp"

namespace throng::view {
namespace {

/// Gives -1, 0 or 1.
int stepper(const char* id, const std::string& text) {
    ImGui::PushID(id);
    ImGui::SameLine(0, 22);
    const bool less = ImGui::Button("-", {26, 0});
    ImGui::SameLine();
    const bool more = ImGui::Button("+", {26, 0});
    ImGui::SameLine();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopID();
    return int{more} - int{less};
}

/// Two buttons a row.
template <class Choice>
void pick_one(Choice& choice, std::span<const char* const> names, bool is_numbered) {
    const float width = half_width();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        const std::string label = is_numbered ? fmt::format("{} {}", i + 1, names[i]) : names[i];
        if (toggle(label, choice == static_cast<Choice>(i), width)) choice = static_cast<Choice>(i);
    }
}

void draw_file(Controls& controls) {
    std::array<char, 4096> name{};
    controls.file.copy(name.data(), name.size() - 1);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputText("##file", name.data(), name.size())) controls.file = name.data();
    const float width = half_width();
    if (ImGui::Button("F5 Save", {width, 0})) controls.requests.emplace_back(Save{controls.file});
    ImGui::SameLine();
    if (ImGui::Button("F9 Load", {width, 0})) controls.requests.emplace_back(Load{controls.file});
}

}  // namespace

void draw_top_bar(const Frame& frame, Controls& controls) {
    if (toggle("Pause", controls.is_paused)) controls.is_paused = !controls.is_paused;
    ImGui::SameLine();
    if (ImGui::Button("Step")) controls.step_once();
    if (const int change = stepper("speed", fmt::format("speed {:g}", controls.speed)))
        controls.change_speed(change > 0);
    const nav::Size map = frame.world.size;
    if (map.levels > 1) {
        controls.camera.level += stepper("level", fmt::format("level {}", controls.camera.level));
        controls.camera.keep_on(map);
    }
    const colony::Totals& totals = frame.totals;
    const auto figure = [](const char* name, const std::string& value) {
        ImGui::SameLine(0, 24);
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine();
        ImGui::TextUnformatted(value.c_str());
    };
    figure("tick", grouped(frame.world.tick));
    figure("workers", grouped(totals.workers));
    figure("open jobs", grouped(totals.jobs_open));
    figure("done", grouped(totals.jobs_done));
    figure("hauled", grouped(totals.units_hauled));
    figure("fps", fmt::format("{:.0f}", ImGui::GetIO().Framerate));
    if (controls.camera.contains(controls.pointer))
        figure("tile", to_string(controls.camera.tile_under(controls.pointer, map)));
}

void draw_tools(const Frame& frame, Controls& controls) {
    Stroke& stroke = controls.stroke;
    draw_heading("TOOL");
    pick_one(stroke.tool, tool_names, true);
    if (stroke.tool == Tool::mine || stroke.tool == Tool::build)
        choose(stroke.tool == Tool::mine ? "yields" : "takes", stroke.material, {""},
               frame.world.kinds);
    if (stroke.tool == Tool::workers)
        choose("first", stroke.profession, {"build", "mine"}, frame.world.job_types);
    draw_heading("OVERLAY");
    pick_one(controls.overlay, overlay_names, false);
    const int movers = static_cast<int>(frame.world.movers.size());
    int mover = std::min(static_cast<int>(controls.mover), movers - 1);
    if (movers > 1 && controls.overlay != Overlay::none && controls.overlay != Overlay::stuck) {
        ImGui::SetNextItemWidth(120);
        ImGui::SliderInt("mover", &mover, 0, movers - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    }
    controls.mover = static_cast<Mover>(mover);
    draw_heading("FILE");
    draw_file(controls);
}

}  // namespace throng::view
