// The panels that set something.
#include <fmt/format.h>

#include "panels.hpp"

namespace throng::view {
namespace {

bool toggle(const std::string& label, bool is_on, float width = 0) {
    const ImGuiCol look = is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(look));
    const bool is_pressed = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor();
    return is_pressed;
}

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

void choose(const char* label, std::string& choice, std::vector<std::string> names,
            const state::Snapshot<std::string>& more) {
    const auto shown = [](const std::string& name) { return name.empty() ? "none" : name.c_str(); };
    ImGui::SetNextItemWidth(120);
    if (!ImGui::BeginCombo(label, shown(choice))) return;
    for (const std::string& name : more) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    for (const std::string& name : names) {
        if (ImGui::Selectable(shown(name), name == choice)) choice = name;
    }
    ImGui::EndCombo();
}

/// Two buttons a row.
template <class Choice>
void pick_one(Choice& choice, std::span<const char* const> names, bool is_numbered) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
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
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ImGui::Button("F5 Save", {width, 0})) controls.requests.emplace_back(Save{controls.file});
    ImGui::SameLine();
    if (ImGui::Button("F9 Load", {width, 0})) controls.requests.emplace_back(Load{controls.file});
}

}  // namespace

void draw_heading(const char* text) {
    if (ImGui::GetCursorPosY() > 20) ImGui::Dummy({0, 6});
    ImGui::TextDisabled("%s", text);
}

std::string grouped(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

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
