// What the symbols and the keys mean.
#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

void draw_key(const std::string& label, FunctionRef<void(const Brush&, Vec)> symbol) {
    constexpr float side = 16;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    symbol(Brush(*ImGui::GetWindowDrawList(), side), Vec{at.x, at.y} + Vec{side, side} * 0.5F);
    ImGui::Dummy({side + 2, side - 1});
    ImGui::SameLine();
    ImGui::TextUnformatted(label.c_str());
}

void draw_swatch(const std::string& label, ImU32 colour) {
    draw_key(label, [&](const Brush& brush, Vec at) { brush.square(at, 0.9F, colour); });
}

using KeyHelp = std::pair<const char*, const char*>;

void draw_key_table(const char* heading, std::span<const KeyHelp> keys) {
    draw_heading(heading);
    for (const auto& [key, meaning] : keys) {
        ImGui::TextUnformatted(key);
        ImGui::SameLine(150);
        ImGui::TextDisabled("%s", meaning);
    }
}

/// Each of these is listed only while there is one.
void draw_state_keys(const Frame& frame, const Crowd& crowd) {
    using enum colony::Activity;
    constexpr std::size_t most_owners = 12;
    for (std::size_t i = 0; i < std::min(frame.owners.size(), most_owners); ++i) {
        draw_key("owner: " + frame.owners[i],
                 [&](const Brush& brush, Vec at) { brush.worker(at, 0, working, i + 1); });
    }
    for (const auto& look : {std::pair(marching, "ordered to walk"), std::pair(downed, "downed"),
                             std::pair(awaiting, "awaits the outcome")}) {
        if (!crowd.has(look.first)) continue;
        draw_key(look.second, [&](const Brush& brush, Vec at) { brush.worker(at, 1, look.first); });
    }
    if (!frame.marks->drafted.empty())
        draw_key("drafted", [](const Brush& brush, Vec at) { brush.drafted(at); });
    if (!frame.marks->carried.empty()) {
        draw_key("carried", [](const Brush& brush, Vec at) {
            brush.worker(at, 1);
            brush.carried(at, 0, 0);
        });
    }
    if (!frame.marks->targets.empty())
        draw_key("target of a job", [](const Brush& brush, Vec at) { brush.target(at); });
}

void draw_terrain_keys(const Frame& frame) {
    if (!frame.world.dangers.empty()) {
        draw_key("danger", [](const Brush& brush, Vec at) { brush.danger(at, 0.45F); });
    }
    draw_swatch("stockpile", stockpile_colour);
    draw_swatch("wall", wall_colour);
    draw_swatch("slow ground", slow_colour);
    for (std::size_t i = 1; i < frame.surfaces.size(); ++i)
        draw_swatch(frame.surfaces[i].name, colour_of({.surface = static_cast<std::uint8_t>(i)}));
    if (frame.world.size.levels > 1)
        draw_key("ladder", [](const Brush& brush, Vec at) { brush.ladder(at); });
    if (!frame.marks->scaffolds.empty())
        draw_key("scaffold", [](const Brush& brush, Vec at) { brush.scaffold(at); });
    if (frame.world.links.empty()) return;
    draw_key("end of a link", [](const Brush& /*brush*/, Vec at) {
        ImGui::GetWindowDrawList()->AddCircle(im(at), 6, link_colour, 12, 2);
    });
}

}  // namespace

void draw_legend(const Frame& frame, const Controls& controls, const Crowd& crowd) {
    constexpr std::uint32_t most_kinds = 8;
    const colony::Snapshot& world = frame.world;
    if (controls.overlay == Overlay::stuck) {
        draw_heading("STUCK JOBS");
        for (auto i = static_cast<std::size_t>(JobState::after); i < job_states; ++i) {
            draw_key(job_swatches.at(i).name, [&](const Brush& brush, Vec at) {
                brush.stuck(at, static_cast<JobState>(i));
            });
        }
    }
    draw_heading("WORKERS");
    for (std::uint32_t trade = 0; trade < crowd.trades().size(); ++trade) {
        if (crowd.trades()[trade] == 0) continue;
        draw_key(trade == 0 ? "no work" : world.job_types[trade - 1],
                 [&](const Brush& brush, Vec at) { brush.worker(at, trade); });
        ImGui::SameLine();
        ImGui::TextDisabled("%s",
                            grouped(static_cast<std::int64_t>(crowd.trades()[trade])).c_str());
    }
    draw_state_keys(frame, crowd);
    ImGui::TextDisabled("Dim: idle. A square: cargo.");
    draw_heading("MAP");
    if (controls.has_workers())
        draw_key("order", [](const Brush& brush, Vec at) { brush.waypoint(at); });
    draw_key("job", [](const Brush& brush, Vec at) { brush.job(at, false, false); });
    draw_key("job, taken", [](const Brush& brush, Vec at) { brush.job(at, false, true); });
    draw_key("job, half done", [](const Brush& brush, Vec at) {
        brush.job(at, false, true);
        brush.progress(at, 0.5F);
    });
    draw_key("to mine or build", [](const Brush& brush, Vec at) { brush.job(at, true, false); });
    for (std::uint32_t kind = 0; kind < most_kinds && kind < world.kinds.size(); ++kind)
        draw_key(world.kinds[kind],
                 [&](const Brush& brush, Vec at) { brush.square(at, 0.5F, colour_of_kind(kind)); });
    draw_terrain_keys(frame);
}

void draw_key_help() {
    constexpr std::array<KeyHelp, 10> keys{{
        {"Left drag", "select, use the tool"},
        {"Right drag, WASD", "pan"},
        {"Wheel, Q E", "zoom"},
        {"Home", "whole map"},
        {"PgUp PgDn", "level"},
        {"Space, N", "pause, step"},
        {"Comma, period", "slower, faster"},
        {"O", "next overlay"},
        {"H", "hide panels"},
        {"Esc", "drop tool, deselect"},
    }};
    constexpr std::array<KeyHelp, 8> worker_keys{{
        {"Right click, F", "walk, work, haul"},
        {"Shift", "add, queue"},
        {"M, G, U", "walk, equip, use"},
        {"T", "draft, undraft"},
        {"L", "end all orders"},
        {"I", "stop for 5 s"},
        {"R", "like other work best"},
        {"Delete", "remove"},
    }};
    draw_key_table("KEYS", keys);
    draw_key_table("WITH WORKERS SELECTED", worker_keys);
}

}  // namespace throng::view
