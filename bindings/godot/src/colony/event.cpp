#include "event.hpp"

#include "handle_class.hpp"

namespace throng::godot {
namespace {

using colony::Event;
using colony::EventKind;

/// Cells and names are worked out at once, so that they outlast the game. Handles are made only
/// when they are asked for.
struct EventObject final : Instance {
    static constexpr const char* name = "ThrongEvent";

    [[nodiscard]] std::string title() const override {
        return std::string(to_string(event.kind)) + " at " + text_of(cell, level) + " in tick " +
               std::to_string(event.tick);
    }

    Event event{};
    std::weak_ptr<Game> game;
    Vector2i cell{};
    Vector2i from_cell{};
    std::int64_t level = 0;
    std::int64_t from_level = 0;
    std::string job_type;
    std::string item;
    std::string need;
    std::string owner;
    std::string material;
};

using EventClass = Class<EventObject>;

template <auto member>
void add_number(const EventClass& type, const char* name, std::string_view help) {
    type.reader(
        name, [](const EventObject& self) { return static_cast<std::int64_t>(self.event.*member); },
        help);
}

template <auto member>
void add_flag(const EventClass& type, const char* name, std::string_view help) {
    type.reader(name, [](const EventObject& self) { return self.event.*member; }, help);
}

template <auto member>
void add_text(const EventClass& type, const char* name, std::string_view help) {
    type.reader(name, [](const EventObject& self) { return name_from(self.*member); }, help);
}

/// The enumerator `none` is empty.
template <auto member>
void add_word(const EventClass& type, const char* name, std::string_view help) {
    type.reader(
        name,
        [](const EventObject& self) {
            const std::string_view word = to_string(self.event.*member);
            return name_from(word == "none" ? "" : word);
        },
        help);
}

template <ClassName class_name, Sort sort, auto member>
void add_handle(const EventClass& type, const std::string& name, const std::string& what) {
    type.reader(
        name,
        [](const EventObject& self) {
            const std::shared_ptr<Game> game = self.game.lock();
            return Object<class_name>(game && game->owner != nullptr
                                          ? game->handle(sort, self.event.*member)
                                          : Variant());
        },
        "The " + what + ", or `null`.");
    add_number<member>(type, (name + "_id").c_str(),
                       "The id of [member " + name + "], or 0. Reading it makes no handle.");
}

}  // namespace

Variant object_of_event(Game& game, const Event& event) {
    using enum EventKind;
    constexpr colony::EventKinds with_items{created,     destroyed,     picked_up,    put_down,
                                            shifted,     equipped,      unequipped,   spoiled,
                                            stack_added, stack_changed, stack_removed};
    constexpr colony::EventKinds with_origin{shifted, stack_changed, job_moved, link_added,
                                             link_removed};
    const CellLayout& layout = game.map.layout;
    const Reference<EventObject> made = Reference<EventObject>::make();
    made->event = event;
    made->game = game.weak_from_this();
    made->cell = layout.cell_of(event.at);
    made->level = layout.level_of(event.at);
    if (with_origin.has(event.kind)) {
        made->from_cell = layout.cell_of(event.from);
        made->from_level = layout.level_of(event.from);
    }
    if (event.job != 0U) made->job_type = game.colony.job_type_name(event.type);
    if (with_items.has(event.kind)) made->item = game.colony.kind_name(event.item);
    if (event.kind == need_changed) made->need = game.colony.need_name(event.need);
    made->owner = game.colony.owner_name(event.traits.owner);
    made->material = game.colony.material_name(event.traits.material);
    return made.value;
}

void register_event() {
    const EventClass type(
        "RefCounted",
        "Something that has happened in a colony, as its signals pass it.\n"
        "The thing that it is about may be gone by now, so the event has what there is to know. "
        "Members that a kind of event has no use for are empty. The manual's page on events lists "
        "which it has.");
    add_word<&Event::kind>(type, "kind", "What happened, such as `picked_up`.");
    add_number<&Event::tick>(type, "tick", "The tick in which it happened.");
    type.reader("cell", &EventObject::cell, "Where it happened.");
    type.reader("level", &EventObject::level, "The level of [member cell].");
    type.reader("from_cell", &EventObject::from_cell,
                "Where items or a job were before, or where a link starts.");
    type.reader("from_level", &EventObject::from_level, "The level of [member from_cell].");
    add_handle<"ThrongWorker", Sort::worker, &Event::worker>(type, "worker",
                                                             "worker that it is about");
    add_handle<"ThrongJob", Sort::job, &Event::job>(type, "job", "job that it is about");
    add_handle<"ThrongStack", Sort::stack, &Event::stack>(type, "stack", "stack that it is about");
    add_handle<"ThrongStockpile", Sort::stockpile, &Event::stockpile>(type, "stockpile",
                                                                      "stockpile that it is about");
    add_handle<"ThrongWorker", Sort::worker, &Event::target>(
        type, "target", "worker that the job is done to, or that bars the way");
    add_text<&EventObject::job_type>(type, "job_type", "The name of the job's type.");
    add_text<&EventObject::item>(type, "item", "The kind of item.");
    add_number<&Event::quantity>(
        type, "quantity",
        "Units of items, a job's ticks of work, a need's level, or a danger's radius.");
    add_number<&Event::until>(
        type, "until",
        "The tick at which the step, the work or the danger ends, or the need reaches 100.");
    add_number<&Event::priority>(type, "priority", "The priority of the job or the stockpile.");
    add_number<&Event::rate>(type, "rate",
                             "How fast the job is now worked on, in percent of one usual worker.");
    add_text<&EventObject::need>(type, "need", "The need that has changed.");
    add_word<&Event::activity>(
        type, "state", "For a change of state, the worker's new [member ThrongWorker.state].");
    add_word<&Event::task>(type, "task", "The worker's task: `job`, `help`, `haul` or `use`.");
    add_word<&Event::order>(type, "order",
                            "The sort of order that has ended: `walk`, `job`, `haul` or `equip`.");
    add_word<&Event::cause>(type, "cause",
                            "Why something was given up, ended or changed, such as `unreachable`.");
    add_text<&EventObject::owner>(type, "owner",
                                  "Whose the items, the worker, the job or the stockpile are.");
    add_text<&EventObject::material>(type, "material", "What the items are made of.");
    type.reader(
        "quality", [](const EventObject& self) { return std::int64_t{self.event.traits.quality}; },
        "The quality of the items.");
    type.reader(
        "solid", [](const EventObject& self) { return !self.event.tile.is_open(); },
        "Whether the cell that has changed is now solid.");
    add_flag<&Event::repeats>(type, "repeats", "Whether the job stays open when it is done.");
    add_flag<&Event::carried>(type, "carried",
                              "Whether the items are in the worker's hands, and not on the cell.");
    add_flag<&Event::forbidden>(type, "forbidden", "Whether the stack is forbidden.");
    add_flag<&Event::one_way>(type, "one_way", "Whether the link leads one way only.");
}

}  // namespace throng::godot
