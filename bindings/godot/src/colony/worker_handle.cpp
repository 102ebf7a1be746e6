// ThrongWorker.
#include "handle_class.hpp"

namespace throng::godot {
namespace {

using colony::WorkerView;

struct WorkerHandle final : Handle {
    static constexpr const char* name = "ThrongWorker";
    using View = WorkerView;

    WorkerHandle() : Handle(Sort::worker) {}
    [[nodiscard]] Result<View> view_in(const colony::Colony& colony) const {
        return colony.worker(colony::WorkerId(id));
    }

    void warn_if_own_action_orders() const {
        const auto mind = game()->minds.find(id);
        if (mind == game()->minds.end() || !mind->second["is_active"].as<bool>() ||
            mind->second["_call"].as<std::int64_t>() == 0)
            return;
        warn(
            "An order ends the action that gives it to its own worker. In an action, await the "
            "mind's methods, such as mind.walk_to().");
    }

    Reference<Order> order(const char* table, const Dictionary& fields) const {
        if (game() != nullptr) {
            warn_if_own_action_orders();
            return give_order(node(), table, with_id(fields));
        }
        report(name, title() + " is of a colony that has been freed, started anew or loaded");
        return Order::refused();
    }

    Reference<Order> move_to(Vector2i cell, bool queue, std::int64_t level) const {
        return order(
            "walks",
            dictionary_of(
                {{"to", cell}, {"to_level", level}, {"queue", queue}, {"hold", is_drafted()}}));
    }
    Reference<Order> do_job(const Object<"ThrongJob">& job, bool queue) const {
        return order("orders", dictionary_of({{"job", job}, {"replace", !queue}}));
    }
    Reference<Order> haul(const Object<"ThrongStack">& stack, bool queue) const {
        return order("hauls", dictionary_of({{"stack", stack}, {"replace", !queue}}));
    }
    Reference<Order> equip(const StringName& kind, std::int64_t quantity, bool queue) const {
        return order("equips",
                     dictionary_of({{"kind", kind}, {"quantity", quantity}, {"replace", !queue}}));
    }
    bool unequip(const StringName& kind) const {
        return command("unequips", dictionary_of({{"kind", kind}}));
    }
    bool use(const Dictionary& items, std::int64_t ticks) const {
        return command("uses", dictionary_of({{"needs", items}, {"ticks", ticks}}));
    }
    bool release(bool all) const { return command("releases", dictionary_of({{"all", all}})); }
    bool interrupt(std::int64_t ticks) const {
        return command("interrupts", dictionary_of({{"ticks", ticks}}));
    }
    bool update(const Dictionary& fields) const { return command("updates", fields); }
    bool remove() const { return command("removals"); }
    bool teleport(Vector2i cell, std::int64_t level) const {
        const std::int64_t own = node().game().level_for(static_cast<std::int64_t>(id), level);
        return update(dictionary_of({{"at", cell}, {"at_level", own}}));
    }
    bool set_need(const StringName& need, std::int64_t level) const {
        return update(dictionary_of({{"levels", dictionary_of({{need.text().c_str(), level}})}}));
    }
    bool send(const std::string& text, const Int64s& numbers) const {
        return command("messages", dictionary_of({{"text", text}, {"numbers", numbers}}));
    }
    bool remember(const std::string& key, const Variant& value) const {
        if (value.type() > GDEXTENSION_VARIANT_TYPE_STRING &&
            value.type() != GDEXTENSION_VARIANT_TYPE_STRING_NAME)
            refuse("a mind remembers a bool, an int or a text, and not " + value.type_name() +
                   "; give each part a key of its own");
        Dictionary fields = dictionary_of({{"key", key}});
        if (!value.is_null()) fields.set("value", value);
        return command("memories", fields);
    }
    [[nodiscard]] Variant recall(const std::string& key) const {
        if (game() == nullptr) return {};
        const Result<colony::ScriptValue> value = game()->colony.recall(colony::WorkerId(id), key);
        return value ? variant_of(*value) : Variant();
    }

    [[nodiscard]] bool is_drafted() const;
};

using WorkerClass = HandleClass<WorkerHandle>;

bool WorkerHandle::is_drafted() const {
    return WorkerClass::getter(&WorkerView::holds)(*this);
}

void set_drafted(const WorkerHandle& self, const Variant& value) {
    if (value.as<bool>() == self.is_drafted()) return;
    if (!value.as<bool>()) return void(self.release(false));
    Game& game = self.node().game();
    const Position at = game.map.check(self.view_in(game.colony)).at;
    expect_commands(game);
    game.map.check(game.colony.apply(colony::Walk{.worker = self.id, .to = at, .hold = true}));
}

void set_node(WorkerHandle& self, const Variant& follower) {
    ColonyNode& node = self.node();
    Game& game = node.game();
    // A handler of its joining may run after it has left.
    if (const Result<WorkerView> worker = self.view_in(game.colony)) {
        game.followers.set({.id = self.id, .at = worker->at, .mover = worker->mover}, follower,
                           self.self(), {&game.map, game.map.grid->movers(), node.map_transform()});
    }
    self.follower = follower;
}

Int32s levels_of_path(Game& game, const WorkerView& worker) {
    Int32s levels;
    std::ranges::transform(worker.path, resize<std::int32_t>(levels, worker.path.size()).begin(),
                           [&](Position at) { return game.map.layout.level_of(at); });
    return levels;
}

using Dictionaries = ArrayOf<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;

Dictionaries orders_of(Game& game, const WorkerView& worker) {
    const Converter convert(game);
    const Dictionaries all;
    for (const colony::OrderView& order : worker.orders) {
        Dictionary own =
            dictionary_of({{"kind", convert(order.kind)}, {"is_active", order.is_active}});
        if (order.kind == colony::OrderKind::walk) own.set("cell", convert(order.to));
        if (order.job != 0U) own.set("job", convert(order.job));
        if (order.stack != 0U) own.set("stack", convert(order.stack));
        all.call("append", own);
    }
    return all;
}

Dictionaries claims_of(Game& game, const WorkerView& worker) {
    const Dictionaries all;
    for (const auto& claim : check(game.colony.explain(worker.id)).claims) {
        all.call("append", dictionary_of({{"action", Name(name_of(claim.action))},
                                          {"cell", game.map.layout.cell_of(claim.at)},
                                          {"level", game.map.layout.level_of(claim.at)},
                                          {"item", Name(claim.kind)},
                                          {"quantity", claim.quantity}}));
    }
    return all;
}

std::string explain_mind(WorkerHandle& self) {
    return WorkerClass::getter([](const Game& game, const WorkerView& worker) {
        std::string text;
        for (const minds::Verdict& verdict : check(game.colony.explain(worker.id)).tree) {
            text += verdict.kind == minds::Verdict::Kind::running ? "> " : "  ";
            text += std::string(2 * static_cast<std::size_t>(verdict.depth), ' ') + verdict.name +
                    " " + verdict.sentence + "\n";
        }
        return game.map.in_cells(text);
    })(self);
}

template <auto list, auto key, auto number>
Dictionary by_name(Game& /*game*/, const WorkerView& worker) {
    return counts_of(worker.*list, key, number);
}

void register_state(const WorkerClass& type) {
    type.reader(
        "type", [](const WorkerHandle& self) { return Object<"ThrongWorkerType">(self.type); },
        "What it was made from, or `null` if it came from a command.");
    type.reader(
        "node",
        [](const WorkerHandle& self) {
            return Object<"Node">(self.follower.object() != nullptr ? self.follower : Variant());
        },
        "A [Node2D], or on a [GridMap] a [Node3D], that the colony moves with the worker in "
        "every frame. When the worker has left, the node is yours to free.",
        &set_node);
    type.view(
        "name", [](Game&, const WorkerView& worker) { return worker.name; },
        "The name that it was given, if any.");
    type.view(
        "activity",
        [](Game&, const WorkerView& worker) {
            return name_from(name_of(pose_of(worker.activity)));
        },
        "What to animate: `idle`, `walking`, `working`, `using_items` or `downed`.");
    type.view(
        "state", &WorkerView::activity,
        "The activity in more detail, such as `marching`, `holding`, `roaming` or `assisting`.");
    type.view("task", &WorkerView::task,
              "What it has been assigned: `none`, `job`, `help`, `haul` or `use`.");
    type.view("job", &WorkerView::job, "The job that it leads or helps with, or `null`.");
    type.view("action", &WorkerView::action,
              "The name of the need or the [ThrongBehavior] that its mind is on.");
    type.view(
        "facing",
        [](Game& game, const WorkerView& worker) {
            return game.map.direction_of(worker.facing.x, worker.facing.y);
        },
        "The way that it looks, as a unit vector in the layer's space. In 3D that has x and z.");
    type.view("path", &WorkerView::path, "The cells that it has still to walk to.");
    type.view("path_levels", &levels_of_path, "The level of each cell of [member path].");
    type.view("claims", &claims_of,
              "The places that its task has claimed, in order. Each has `cell`, `level`, `action`, "
              "`item` and `quantity`.");
    type.view("cargo", &WorkerView::cargo, "The units in its hands, by kind.");
    type.view("kit", &by_name<&WorkerView::kit, &colony::KitView::kind, &colony::KitView::quantity>,
              "The units that it keeps between jobs, by kind.");
    type.view("needs",
              &by_name<&WorkerView::needs, &colony::NeedLevel::need, &colony::NeedLevel::level>,
              "The level of each of its needs, from 0 to 100. Change one with [method set_need].");
    type.view(
        "orders", &orders_of,
        "The orders that it has yet to finish. Each has `kind`, `is_active`, and as they apply "
        "`cell`, `job` and `stack`.");
    type.view("targeted_by", &WorkerView::targeted_by,
              "The jobs that are done to it, such as a hunt.");
    type.view("carried_by", &WorkerView::carried_by, "The worker that carries it, or `null`.");
}

void register_terms(const WorkerClass& type) {
    type.view("does", &WorkerView::does,
              "The job types that it does, the best first. Assign a new list to change them.",
              "updates");
    type.view("skills", &by_name<&WorkerView::skills, &colony::Skill::type, &colony::Skill::level>,
              "Its level in each job type. Assign a dictionary to change some.", "updates");
    type.view("owner", &WorkerView::owner, "Whose it is, or empty for nobody's.", "updates");
    type.view("ticks_per_tile", &WorkerView::ticks_per_tile,
              "How long a step on even ground takes it.", "updates");
    type.view("carry", &WorkerView::carry, "The weight that it takes on one trip.", "updates");
    type.view("zone", &WorkerView::zone, "The zone that it works in, or empty for everywhere.",
              "updates");
    type.view(
        "downed",
        [](Game&, const WorkerView& worker) { return worker.activity == colony::Activity::downed; },
        "A downed worker drops its work and its orders, and lies where it is.", "updates");
    type.reader("drafted", &WorkerHandle::is_drafted,
                "A drafted worker drops its work, and stands wherever it is ordered to.",
                &set_drafted);
}

void register_orders(const WorkerClass& type) {
    const Argument queue{"queue", false};
    const Argument level{"level", auto_level};
    type.method<&WorkerHandle::move_to>(
        "move_to", {"cell", queue, level},
        "Orders it to a cell, or as near as it can get. It goes back to work afterwards, unless it "
        "is "
        "[member drafted]. With [param queue] the walk follows its earlier orders.");
    type.method<&WorkerHandle::do_job>(
        "do_job", {"job", queue},
        "Orders it to do a job, whatever its job types are. Without [param queue] that ends its "
        "earlier orders.");
    type.method<&WorkerHandle::haul>("haul", {"stack", queue},
                                     "Orders it to take one load of a stack to a stockpile.");
    type.method<&WorkerHandle::equip>("equip", {"kind", {"quantity", 1}, queue},
                                      "Orders it to fetch the nearest items of a kind or a tag, "
                                      "and to keep them in its [member kit].");
    type.method<&WorkerHandle::unequip>(
        "unequip", {{"kind", name_from("")}},
        "Has it put down what is in its [member kit], or only the items of one kind.");
    type.method<&WorkerHandle::use>(
        "use", {"items", {"ticks", 60}},
        "Has it drop its work, fetch the nearest of these items, and use them for so many ticks.");
    type.method<&WorkerHandle::release>(
        "release", {{"all", false}},
        "Ends its walks and its draft, and with [param all] its other orders.");
    type.method<&WorkerHandle::interrupt>(
        "interrupt", {"ticks"}, "Has it drop its work, and do nothing for so many ticks.");
    type.method<&WorkerHandle::teleport>("teleport", {"cell", level},
                                         "Puts it on another cell at once.");
    type.method<&WorkerHandle::update>(
        "update", {"fields"},
        "Changes it by the keys of [ThrongUpdateCommand], such as `{range = 20}`.");
    type.method<&WorkerHandle::remove>(
        "remove", {}, "Takes it out of the world. It puts down what it carries first.");
}

void register_mind(const WorkerClass& type) {
    type.method<&WorkerHandle::set_need>(
        "set_need", {"need", "level"}, "Sets one of its [member needs] to a level from 0 to 100.");
    type.method<&WorkerHandle::send>("send", {"text", {"numbers", Int64s()}},
                                     "Sends its mind a letter with a text and up to two numbers. "
                                     "See [method ThrongMind.receive].");
    type.method<&WorkerHandle::remember>(
        "remember", {"key", "value"},
        "Stores a bool, an int or a text in its memory, which is saved with the colony and which "
        "[member ThrongBehavior.memory] reads. `null` forgets the key.");
    type.method<&WorkerHandle::recall>(
        "recall", {"key"}, "Returns what [method remember] has stored under a key, or `null`.");
    type.method<&explain_mind>(
        "explain_mind", {},
        "Returns its tree as lines of text: what runs, and why the rest does not.");
}

}  // namespace

void register_worker_handle() {
    const WorkerClass type(
        "A colonist, an animal or a raider, as [method ThrongColony.add_worker] returns it.\n"
        "[codeblock]\n"
        "var ada := colony.add_worker(cell, preload(\"colonist.tres\"))\n"
        "ada.node = $Ada\n"
        "ada.activity_changed.connect($Ada.play)\n"
        "await ada.move_to(gate).arrived\n"
        "[/codeblock]");
    type.signal(
        "activity_changed", {{"activity", declaration_of<StringName>}},
        "Emitted when [member activity] changes. Name five animations after the activities, "
        "and connect this to [method AnimatedSprite2D.play].");
    type.signal("turned", {{"facing", declaration_of<Vector2>}},
                "Emitted when [member facing] changes, while the worker has a [member node].");
    register_state(type);
    register_terms(type);
    register_orders(type);
    register_mind(type);
}

}  // namespace throng::godot
