// What the colony says: of the selection, and of its own accord.
#include <fmt/format.h>

#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

void write(ImU32 colour, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void draw_claims(std::span<const colony::Explanation::Claim> claims) {
    constexpr std::array verbs{"fetch", "deliver", "work", "store", "assist", "use"};
    if (!claims.empty()) draw_heading("Claims");
    for (int number = 1; const auto& [action, at, kind, quantity] : claims) {
        write(ink, fmt::format(
                       "{}. {}{} at {}", number++, verbs.at(static_cast<std::size_t>(action)),
                       kind.empty() ? "" : fmt::format(" {} {}", quantity, kind), to_string(at)));
    }
}

void draw_mind(std::span<const minds::Verdict> tree) {
    if (!tree.empty()) draw_heading("Mind");
    for (const minds::Verdict& node : tree) {
        const float indent = 1 + 10 * static_cast<float>(node.depth);
        const bool is_running = node.kind == minds::Verdict::Kind::running;
        ImGui::Indent(indent);
        write(is_running      ? rgb(0x5fe08a)
              : node.priority ? ink
                              : dim_ink,
              fmt::format("{}{} {}", is_running ? "> " : "", node.name, node.sentence));
        ImGui::Unindent(indent);
    }
}

std::string describe_tile(const Frame& frame, Position at) {
    const nav::Tile* tile = frame.world.tiles.find(frame.world.size.index_of(at));
    if (tile == nullptr || !tile->is_open()) return "A wall.";
    const bool is_named = tile->surface != 0 && tile->surface < frame.surfaces.size();
    return fmt::format(
        "{}{}{}, at a cost of {}.", is_named ? frame.surfaces[tile->surface].name : "Ground",
        tile->ladder ? " with a ladder" : "",
        std::ranges::count(frame.world.stockpiles, at) != 0 ? " with a stockpile" : "", tile->cost);
}

}  // namespace

void draw_inspector(const Frame& frame) {
    draw_heading("INSPECTOR");
    if (!frame.inspection) {
        return write(dim_ink,
                     "Click a worker, a job or an item. A second click on a worker "
                     "picks the tile under it.");
    }
    const auto& [selection, subjects] = *frame.inspection;
    if (selection.worker == 0) {
        write(accent, "tile " + to_string(selection.at));
        write(ink, describe_tile(frame, selection.at));
    } else if (subjects.empty()) {
        write(ink, "The worker has left.");
    }
    for (const colony::Explanation& said : subjects) {
        if (selection.worker == 0) ImGui::Separator();
        write(accent, said.subject);
        write(ink, said.sentence);
        if (!said.path.empty()) {
            write(dim_ink, fmt::format("Steps to go to {}: {}", to_string(said.path.back()),
                                       said.path.size()));
        }
        draw_claims(said.claims);
        draw_mind(said.tree);
    }
}

void draw_log(const Frame& frame) {
    if (!frame.log.empty()) draw_heading("MESSAGES");
    for (const Line& line : frame.log) write(line.is_warning ? rgb(0xff9f45) : ink, line.text);
}

}  // namespace throng::view
