// The pieces that several panels are made of. Each draws into the current ImGui window.
#pragma once

#include "frame.hpp"
#include "window.hpp"

namespace throng::view {

/// Draws a heading with a little room above it.
void draw_heading(const char* text);
/// Draws wrapped text.
void draw_text(ImU32 colour, const std::string& text);
/// Moves to the column of values, after drawing a label at the start of the line.
void draw_label(const std::string& label);
/// Draws a label and its value, unless the value is empty.
void draw_fact(const std::string& label, const std::string& value);
/// Draws a label and a bar that is filled to `part` of `whole`.
void draw_meter(const std::string& label, std::int64_t part, std::int64_t whole, ImU32 colour);

/// Draws a button that is lit while `is_on`. Returns whether it was pressed.
bool toggle(const std::string& label, bool is_on, float width = 0);
/// Returns the width of a button that shares the rest of the line with one other.
float half_width();
/// Draws a list of `names` and of those in `more` that it lacks. Returns whether one was picked.
bool choose(const char* label, std::string& choice, std::vector<std::string> names,
            const state::Snapshot<std::string>& more, float width = 120);

/// Returns a number with commas between its thousands.
std::string grouped(std::int64_t number);
/// Returns amounts as "2 wool, 1 bread".
std::string listed(std::span<const colony::Amount> amounts);
/// Returns ids as "#2, #5", without any that is 0.
template <class Id>
std::string numbered(const std::vector<Id>& ids) {
    std::string text;
    for (const Id id : ids) {
        if (id != 0) text += (text.empty() ? "#" : ", #") + std::to_string(id.value);
    }
    return text;
}
/// Returns a title such as "worker #3 'ada'". The name may be empty.
std::string title_of(const char* what, std::uint64_t id, const std::string& name = {});

}  // namespace throng::view
