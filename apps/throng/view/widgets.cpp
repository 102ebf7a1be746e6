#include "widgets.hpp"

#include <fmt/format.h>

#include "looks.hpp"

namespace throng::view {

void draw_heading(const char* text) {
    if (ImGui::GetCursorPosY() > 20) ImGui::Dummy({0, 6});
    ImGui::TextDisabled("%s", text);
}

void draw_text(ImU32 colour, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void draw_label(const std::string& label) {
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SameLine(std::max(100.0F, ImGui::CalcTextSize(label.c_str()).x + 20));
}

void draw_fact(const std::string& label, const std::string& value) {
    if (value.empty()) return;
    draw_label(label);
    draw_text(ink, value);
}

void draw_meter(const std::string& label, std::int64_t part, std::int64_t whole, ImU32 colour) {
    draw_label(label);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Vec low{corner.x, corner.y};
    const Vec size{ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()};
    const float share = whole > 0 ? static_cast<float>(part) / static_cast<float>(whole) : 0;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(low), im(low + size), ImGui::GetColorU32(ImGuiCol_FrameBg));
    list.AddRectFilled(im(low), im(low + Vec{size.x * share, size.y}), mixed(colour, shade, 0.5F));
    ImGui::Text(" %s of %s", grouped(part).c_str(), grouped(whole).c_str());
}

bool toggle(const std::string& label, bool is_on, float width) {
    const ImGuiCol look = is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(look));
    const bool is_pressed = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor();
    return is_pressed;
}

float half_width() {
    return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
}

bool choose(const char* label, std::string& choice, std::vector<std::string> names,
            const state::Snapshot<std::string>& more, float width) {
    const auto shown = [](const std::string& name) { return name.empty() ? "none" : name.c_str(); };
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo(label, shown(choice))) return false;
    for (const std::string& name : more) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    bool is_picked = false;
    for (const std::string& name : names) {
        if (!ImGui::Selectable(shown(name), name == choice)) continue;
        choice = name;
        is_picked = true;
    }
    ImGui::EndCombo();
    return is_picked;
}

std::string grouped(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string listed(std::span<const colony::Amount> amounts) {
    std::string text;
    for (const auto& [kind, quantity] : amounts)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", grouped(quantity), kind);
    return text;
}

std::string title_of(const char* what, std::uint64_t id, const std::string& name) {
    return fmt::format("{} #{}{}", what, id, name.empty() ? "" : " '" + name + "'");
}

}  // namespace throng::view
