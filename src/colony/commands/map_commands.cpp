// The commands that change the map, or mark parts of it.
#include "commands/command_families.hpp"
#include "commands/field_checks.hpp"
#include "commands/scatter.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/spaced_edits.hpp"

namespace throng::colony {
namespace {

void describe_ends(FieldVisitor field, Position& from, Position& to) {
    field(&from, {.key = "from", .help = "One end", .required = true});
    field(&to, {.key = "to", .help = "The other end", .required = true});
}

struct EditCommand : CommandDefinition<Edit> {
    static constexpr CommandHeader header{.tag = 0,
                                          .name = "Edit",
                                          .table = "edits",
                                          .help = "Changes tiles.",
                                          .cause = Cause::unreachable};

    static void describe(FieldVisitor field, Edit& edit) {
        describe_placement(field, edit.where);
        field(&edit.tile, {.key = "tile", .help = "What the tile becomes", .required = true});
    }

    static Result<> check(const CheckContext& /*context*/, const Edit& edit) {
        constexpr std::int64_t most_edits = 16'000'000;
        return check_placement(edit.where, most_edits);
    }

    static void run(CommandRun& run, const Edit& edit) {
        const ScatterRequest request{.where = edit.where, .tile = edit.tile};
        if (edit.where.at)
            return for_each_copy(run, request,
                                 [&](Position at) { return set_one(run, at, edit.tile); });

        // Harmless edits that are far apart wait, and are then made together on every core.
        std::pmr::vector<JobEdit>& waiting = run.scratch.edits;
        SpacedEdits spacing(run.state.grid, run.state.memory);
        const auto set_waiting = [&] {
            if (!waiting.empty()) run.rules.map.set_tiles(waiting);
            run.rules.assignments.handle_changes(run.cause);
            waiting.clear();
            spacing.clear();
        };
        Scatter scatter(run, request);
        while (const std::optional<Position> at = scatter.next()) {
            if (spacing.has_any_near(*at)) set_waiting();
            if (!scatter.would_draw(*at)) {
                scatter.retry();
            } else if (run.rules.map.is_harmless(*at, edit.tile)) {
                waiting.push_back({{*at, edit.tile}, *at});
                spacing.add(*at);

            } else {
                set_waiting();
                if (!set_one(run, *at, edit.tile)) break;
            }
        }
        set_waiting();
    }

    static bool set_one(CommandRun& run, Position at, nav::Tile tile) {
        const Result<> set = run.rules.map.set_tile(at, tile, std::nullopt);
        if (!set) run.warn(set.error().message);
        return set.has_value();
    }
};

struct RemoveLinkCommand : CommandDefinition<RemoveLink> {
    static constexpr CommandHeader header{
        .tag = 1,
        .name = "RemoveLink",
        .table = "unlinks",
        .help = "Removes the links between two tiles, whichever way they lead.",
        .cause = Cause::unreachable};

    static void describe(FieldVisitor field, RemoveLink& link) {
        describe_ends(field, link.from, link.to);
    }

    static Result<> check(const CheckContext& context, const RemoveLink& link) {
        return nav::check_link(context.grid.size(), {link.from, link.to});
    }

    static void run(CommandRun& run, const RemoveLink& link) {
        if (run.rules.map.remove_link(link.from, link.to)) return;
        run.fail({ErrorCode::not_found, "there is no link between " + to_string(link.from) +
                                            " and " + to_string(link.to)});
    }
};

struct AddLinkCommand : CommandDefinition<AddLink> {
    static constexpr CommandHeader header{
        .tag = 2,
        .name = "AddLink",
        .table = "links",
        .help =
            "Makes one step between any two tiles. It replaces a link that differs only in cost. "
            "In a scenario file, one with no `tick` or `every` is there before any command runs."};

    static void describe(FieldVisitor field, AddLink& added) {
        nav::Link& link = added.link;
        describe_ends(field, link.from, link.to);
        field(&link.cost, {.key = "cost", .help = "In steps on even ground", .min = 1});
        field(&link.one_way, {.key = "one_way", .help = "It leads only from `from` to `to`"});
        field(MoversMember{&link.movers}, {.key = "movers",
                                           .help = "Who may take it; all if left out",
                                           .if_empty = "let every mover through"});
    }

    static Result<> check(const CheckContext& context, const AddLink& added) {
        return nav::check_link(context.grid.size(), added.link);
    }

    static void run(CommandRun& run, const AddLink& added) { run.rules.map.add_link(added.link); }
};

struct ZoneCommand : CommandDefinition<Zone> {
    static constexpr CommandHeader header{.tag = 3,
                                          .name = "Zone",
                                          .table = "zones",
                                          .help =
                                              "Draws or redraws a zone, which workers can be kept "
                                              "to. Until it is first drawn, a zone is nowhere.",
                                          .cause = Cause::zone_changed};

    static void describe(FieldVisitor field, Zone& zone) {
        field(&zone.name, {.key = "name", .help = "What workers call it", .required = true});
        field(&zone.areas, {.key = "areas", .help = "Its tiles", .required = true});
        field(LevelMember{&zone.level}, {.key = "level", .help = "Its level; all if left out"});
    }

    static Result<> check(const CheckContext& context, const Zone& zone) {
        constexpr Slot most_zones = 255;
        const Names& zones = context.catalog.zones();
        if (zones.size() < most_zones || zones.find(zone.name) != no_slot) return {};
        return Error{ErrorCode::limit,
                     "a colony has at most " + std::to_string(most_zones) + " zones", "name"};
    }

    static void declare(const Declarations& names, const Zone& zone) {
        if (names.catalog.zones().find(zone.name) != no_slot) return;
        names.board.set_zone(names.catalog.zone(zone.name), {}).value();
    }

    static void run(CommandRun& run, const Zone& zone) {
        std::pmr::vector<Box>& boxes = run.scratch.boxes;
        boxes.clear();
        for (const Rectangle& area : zone.areas)
            boxes.push_back(box_of(run.state.grid.size(), area, zone.level));
        run.state.board.set_zone(run.state.catalog.zone(zone.name), boxes).value();
    }
};

struct DangerCommand : CommandDefinition<Danger> {
    static constexpr CommandHeader header{.tag = 19,
                                          .name = "Danger",
                                          .table = "dangers",
                                          .help =
                                              "Marks a fire or a raider, which workers [keep out "
                                              "of](sensible-workers.md#danger). It does no harm."};

    static void describe(FieldVisitor field, Danger& danger) {
        describe_placement(field, danger.where);
        field(&danger.radius, {.key = "radius",
                               .help = "In tiles, in a straight line",
                               .min = 0,
                               .max = Dangers::widest});
        field(&danger.ticks,
              {.key = "ticks", .help = "How long it lasts", .min = 1, .max = max_tick});
    }

    static Result<> check(const CheckContext& /*context*/, const Danger& danger) {
        return check_placement(danger.where, Dangers::most);
    }

    static void run(CommandRun& run, const Danger& danger) {
        ColonyState& state = run.state;
        for_each_copy(run, {danger.where}, [&](Position at) {
            const ActiveDanger active{at, danger.radius, state.now + danger.ticks};
            if (!state.dangers.add(active)) {
                run.warn("it is skipped, because there are " + std::to_string(Dangers::most) +
                         " dangers already");
                return false;
            }
            state.changes.dangers = true;
            state.emit.danger(EventKind::danger_added, active);
            state.board.danger_changed(active.box());
            run.rules.assignments.handle_changes();
            if (run.ai != nullptr) run.ai->alert(active);
            return true;
        });
    }
};

}  // namespace

std::span<const CommandType> map_commands() {
    return command_family<EditCommand, RemoveLinkCommand, AddLinkCommand, ZoneCommand,
                          DangerCommand>;
}

}  // namespace throng::colony
