// Events as lines of JSON. docs/events.md lists the keys.
#include <fmt/compile.h>

#include <nlohmann/json.hpp>

#include "text/tile_text.hpp"
#include "throng/io/report.hpp"

namespace throng::io {
namespace {

using colony::Event;

/// There are millions of lines, so they are formatted directly.
class EventLines {
public:
    EventLines(std::span<const Surface> surfaces, const colony::Colony* source)
        : surfaces_(surfaces), source_(source) {}

    void add(const Event& event) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"({{"tick":{},"event":"{}")"),
                       event.tick, to_string(event.kind));
        add_position("at", event.at);
        add_subjects(event);
        add_details(event);
        add_traits(event.traits);
        if (event.task != colony::Task::none) add_word("task", to_string(event.task));
        if (event.cause != colony::Cause::none) add_word("cause", to_string(event.cause));
        if (event.repeats) add_value("repeats", true);
        if (event.forbidden) add_value("forbidden", true);
        text += "}\n";
    }

    std::string text;

private:
    void add_subjects(const Event& event) {
        add_unless_zero("worker", event.worker);
        add_unless_zero("job", event.job);
        if (event.job != 0) add_name("type", event.type, &colony::Colony::job_type_name);
        add_unless_zero("stack", event.stack);
        add_unless_zero("target", event.target);
        add_unless_zero("stockpile", event.stockpile);
        add_unless_zero("worker_user", event.worker_user);
        add_unless_zero("job_user", event.job_user);
        add_unless_zero("user", event.user);
    }

    void add_traits(const colony::Traits& traits) {
        if (traits.owner != 0) add_name("owner", traits.owner, &colony::Colony::owner_name);
        add_unless_zero("quality", traits.quality);
        if (traits.material != 0)
            add_name("material", traits.material, &colony::Colony::material_name);
        if (traits.made != 0) add_value("made", traits.made);
    }

    void add_details(const Event& event) {
        using enum colony::EventKind;
        switch (event.kind) {
            case tile:
                return add_word("tile", symbol_of(event.tile, surfaces_));
            case join:
            case updated:
                return add_unless_zero("mover", static_cast<std::uint64_t>(event.mover));
            case step:
            case finishing:
                return add_value("until", event.until);
            case posted:
            case job_changed:
                add_value("work", event.quantity);
                return add_value("priority", event.priority);
            case progressed:
                add_value("progress", event.quantity);
                add_unless_zero("fraction", event.fraction);
                add_value("rate", int{event.rate});
                return add_unless_zero("until", static_cast<std::uint64_t>(event.until));
            case shifted:
            case stack_changed:
                add_position("from", event.from);
                [[fallthrough]];
            case created:
            case destroyed:
            case picked_up:
            case put_down:
            case equipped:
            case unequipped:
            case spoiled:
            case stack_added:
            case stack_removed:
                add_name("kind", event.item, &colony::Colony::kind_name);
                add_value("quantity", event.quantity);
                return add_unless_zero("carried_by", event.carried ? event.worker : 0);
            case activity_changed:
                return add_word("activity", to_string(event.activity));
            case need_changed:
                add_name("need", event.need, &colony::Colony::need_name);
                add_value("level", event.quantity);
                return add_value("until", event.until);
            case stockpile_added:
                add_value("priority", event.priority);
                [[fallthrough]];
            case stockpile_removed:
                return add_value("tiles", event.quantity);
            case link_added:
                add_value("cost", event.quantity);
                add_value("one_way", event.one_way);
                add_value("movers", event.movers);
                [[fallthrough]];
            case link_removed:
            case job_moved:
                return add_position("from", event.from);
            case order_ended:
                add_word("order", to_string(event.order));
                [[fallthrough]];
            case arrived:
                return add_value("command", event.number);
            case called:
            case call_ended:
                return add_value("call", event.number);
            case danger_added:
            case danger_ended:
                add_value("radius", event.quantity);
                return add_value("until", event.until);
            default:
                return;
        }
    }

    void add_value(std::string_view key, const auto& value) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"(,"{}":{})"), key, value);
    }
    void add_unless_zero(std::string_view key, std::uint64_t number) {
        if (number != 0) add_value(key, number);
    }
    /// For a text that needs no escapes.
    void add_word(std::string_view key, std::string_view word) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"(,"{}":"{}")"), key, word);
    }
    void add_position(std::string_view key, Position at) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"(,"{}":[{},{},{}])"), key, at.x,
                       at.y, at.z);
    }
    template <class Number>
    void add_name(std::string_view key, Number number,
                  std::string_view (colony::Colony::*name_of)(Number) const) {
        if (source_ == nullptr) return add_value(key, int{number});
        const nlohmann::json name = (source_->*name_of)(number);
        add_value(key, name.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }

    std::span<const Surface> surfaces_;
    const colony::Colony* source_;
};

}  // namespace

std::string to_json_lines(std::span<const Event> events, std::span<const Surface> surfaces,
                          const colony::Colony* source) {
    EventLines lines(surfaces, source);
    for (const Event& event : events) lines.add(event);
    return std::move(lines.text);
}

}  // namespace throng::io
