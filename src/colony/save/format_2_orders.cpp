#include "save/format_2_orders.hpp"
#include "commands/packing.hpp"

namespace throng::colony {
namespace {

void read_order(detail::Reader& in, Order& x) {
    Placement& where = x.where;
    nav::Link& link = x.link;
    in(x.verb, x.state.number, x.state.every, where.at, where.area, where.level, where.count,
       x.name, x.worker_name, x.tree, x.tile, link.from, link.to, link.cost, link.one_way,
       link.movers);
    in(x.mover, x.kind, x.type, x.priority, x.units, x.keep, x.ticks, x.zone, x.range,
       x.preference.prefer, x.preference.centre, x.station, x.skill, x.min_workers, x.max_workers,
       x.forbidden, x.state.last_scattered, x.state.has_warned);
    in(x.kinds, x.does, x.ranks, x.skills, x.after, x.boxes, x.letter, x.makes);
    std::span<const jobs::Kind> rest = x.kinds;
    for (std::size_t left = in.count(); in.more(left);) {
        const std::size_t choices = 1 + in.below(rest.size());
        if (!in.ok()) break;
        Order::Input& input = x.inputs.emplace_back();
        input.kinds.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(choices));
        in(input.quantity, input.mix, input.tool);
        rest = rest.subspan(choices);
    }
}

class Translation : OrderTranslator {
public:
    Translation(const OrderTranslator& translator, const Order& order)
        : OrderTranslator(translator), x_(order) {}

    [[nodiscard]] Command command() const {
        switch (x_.verb) {
            case Verb::edit:
                return Edit{x_.where, tile().value_or(nav::wall)};
            case Verb::remove_link:
                return RemoveLink{x_.link.from, x_.link.to};
            case Verb::add_link:
                return AddLink{x_.link};
            case Verb::zone:
                return zone();
            case Verb::preference:
                return Preference{type(x_.type), x_.preference.prefer, x_.preference.centre};
            case Verb::stockpile:
                return Stockpile{x_.where, names_covering(x_.kinds), x_.units, x_.priority};
            case Verb::items:
                return Items{x_.where, kind(x_.kind), x_.units, x_.forbidden};
            case Verb::workers:
                return workers();
            case Verb::jobs:
                return jobs();
            case Verb::cancel:
                return x_.name != no_slot ? Cancel{job()} : Cancel{.where = cover()};
            case Verb::interrupt:
                return Interrupt{worker(), x_.ticks};
            case Verb::remove_worker:
                return RemoveWorker{worker()};
            case Verb::remove_items:
                return RemoveItems{x_.where, kind(x_.kind), x_.units};
            case Verb::move_items:
                return MoveItems{
                    x_.link.from, x_.link.to, kind(x_.kind),
                    x_.units != jobs::max_units ? std::optional(x_.units) : std::nullopt};
            case Verb::forbid:
                return Forbid{cover(), x_.kinds.empty() ? "" : name_for(x_.kinds), x_.forbidden};
            case Verb::retrain:
                return trained(Retrain{worker()});
            case Verb::set_priority:
                return SetPriority{job(), x_.priority};
            case Verb::force:
                return Force{job(), text(worker_names, x_.worker_name)};
            case Verb::use:
                return Use{worker(), inputs(false), x_.ticks};
            case Verb::danger:
                return Danger{x_.where, static_cast<std::int32_t>(x_.units), x_.ticks};
            case Verb::message:
                return message();
            case Verb::remove_stockpiles:
                return RemoveStockpiles{cover()};
        }
        in.expect(false);
        return {};
    }

private:
    /// Returns "" for `no_slot`.
    [[nodiscard]] std::string text(const Names& names, Slot slot) const {
        return slot != no_slot && in.expect(slot < names.size()) ? std::string(names[slot]) : "";
    }
    [[nodiscard]] std::string worker() const { return text(worker_names, x_.name); }
    [[nodiscard]] std::string job() const { return text(job_names, x_.name); }
    [[nodiscard]] std::string kind(jobs::Kind id) const {
        return text(catalog.kinds(), static_cast<Slot>(id));
    }
    [[nodiscard]] std::string type(jobs::JobType id) const {
        return id == jobs::JobType::haul ? std::string(Catalog::haul)
                                         : text(catalog.types(), static_cast<Slot>(id));
    }
    /// Everywhere is 0, and so wraps to `no_slot`.
    [[nodiscard]] std::string zone_name() const {
        return text(catalog.zones(), static_cast<Slot>(x_.zone) - 1);
    }

    /// Under rules version 2 an order could lay a tile that is too dear for a mover.
    [[nodiscard]] std::optional<nav::Tile> tile() const {
        return x_.tile ? std::optional(nav::within_cost_limit(*x_.tile, grid.movers()))
                       : std::nullopt;
    }

    /// Returns kinds and tags that stand for these kinds together, and for no others.
    [[nodiscard]] std::vector<std::string> names_covering(std::vector<jobs::Kind> kinds) const {
        std::ranges::sort(kinds);
        kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
        if (kinds.empty()) return {};
        std::vector<std::string> candidates;
        candidates.reserve(kinds.size());
        for (const jobs::Kind one : kinds) candidates.push_back(kind(one));
        if (kinds.size() == 1 && catalog.kinds_for(candidates.front()).size() == 1)
            return candidates;
        for (Slot tag = 0; tag < catalog.tags().size(); ++tag)
            candidates.emplace_back(catalog.tags()[tag]);
        std::vector<std::string> names;
        for (const std::string& name : candidates) {
            const std::pmr::vector<jobs::Kind> meant = catalog.kinds_for(name);
            if (std::ranges::equal(meant, kinds)) return {name};
            if (std::ranges::includes(kinds, meant)) names.push_back(name);
        }
        return names;
    }

    [[nodiscard]] std::string name_for(const std::vector<jobs::Kind>& kinds) const {
        const std::vector<std::string> names = names_covering(kinds);
        return in.expect(names.size() == 1) ? names.front() : "";
    }

    [[nodiscard]] std::vector<Amount> inputs(bool tools) const {
        std::vector<Amount> amounts;
        for (const Order::Input& input : x_.inputs) {
            if (input.tool == tools) amounts.push_back({name_for(input.kinds), input.quantity});
        }
        return amounts;
    }

    /// A box is on one level or on all.
    [[nodiscard]] Placement placement_of(const Box& box) const {
        if (!in.expect(grid.size().contains(box.min) && grid.size().contains(box.max))) return {};
        const Position size = box.max - box.min + Position{1, 1};
        return {.area = Rectangle{box.min.x, box.min.y, size.x, size.y},
                .level = size.z == 0 ? box.min.z : all_levels};
    }

    [[nodiscard]] Placement cover() const {
        return in.expect(x_.boxes.size() == 1) ? placement_of(x_.boxes.front()) : Placement{};
    }

    [[nodiscard]] Zone zone() const {
        Zone drawn{zone_name()};
        for (const Box& box : x_.boxes) {
            const Placement where = placement_of(box);
            drawn.areas.push_back(where.area.value_or(Rectangle{}));
            if (where.level != all_levels) drawn.level = where.level;
        }
        return drawn;
    }

    template <class WorkersOrRetrain>
    [[nodiscard]] WorkersOrRetrain trained(WorkersOrRetrain training) const {
        if (!in.expect(x_.skills.size() == x_.does.size())) return training;
        for (std::size_t i = 0; i < x_.does.size(); ++i) {
            training.does.push_back(type(x_.does[i]));
            if (x_.skills[i] != 0) training.skills.push_back({training.does.back(), x_.skills[i]});
        }
        training.ranks = x_.ranks;
        training.zone = zone_name();
        if (x_.range) training.range = static_cast<std::int32_t>(*x_.range);
        return training;
    }

    [[nodiscard]] Workers workers() const {
        const bool has_mind = x_.tree != no_slot &&
                              in.expect(library != nullptr && x_.tree < library->mind_tree_count());
        Workers added = trained(has_mind ? library->workers_with(x_.tree) : Workers{});
        added.where = x_.where;
        added.name = worker();
        added.ticks_per_tile = x_.ticks;
        added.carry = x_.units;
        added.mover = x_.mover;
        return added;
    }

    [[nodiscard]] Jobs jobs() const {
        Jobs posted{.where = x_.where,
                    .name = job(),
                    .type = type(x_.type),
                    .work = x_.ticks,
                    .priority = x_.priority,
                    .needs = inputs(false),
                    .becomes = tile(),
                    .keep = x_.keep,
                    .tools = inputs(true),
                    .mix = std::ranges::all_of(x_.inputs, &Order::Input::mix),
                    .skill = x_.skill,
                    .station = x_.station ? kind(*x_.station) : "",
                    .min_workers = x_.min_workers,
                    .max_workers = x_.max_workers};
        for (const auto& [product, quantity] : x_.makes)
            posted.makes.push_back({kind(product), quantity});
        for (const Slot name : x_.after) posted.after.push_back(text(job_names, name));
        return posted;
    }

    /// A letter is its sender, a text and up to two numbers.
    [[nodiscard]] Message message() const {
        Message sent{worker()};
        std::string_view rest = x_.letter;
        minds::unpack(rest);
        while (!rest.empty()) {
            const minds::Value value = minds::unpack(rest);
            if (const auto* words = std::get_if<std::string_view>(&value)) sent.text = *words;
            if (const auto* number = std::get_if<std::int64_t>(&value))
                sent.numbers.push_back(*number);
        }
        return sent;
    }

    const Order& x_;
};

}  // namespace

std::pair<std::vector<Order>, std::vector<QueuedOrder>> load_orders(detail::Reader& in) {
    Pool<QueuedOrder> slots(std::pmr::new_delete_resource());
    const std::vector<bool> used = in.slots(slots);
    std::vector<Order> orders;
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        Order& order = orders.emplace_back();
        if (used[slot]) read_order(in, order);
    }
    std::vector<QueuedOrder> queued;
    for (std::size_t left = in.count(); in.more(left);) {
        const QueuedOrder due{in.get<Tick>(), in.below(used.size())};
        if (in.expect(in.ok() && used[due.order])) queued.push_back(due);
    }
    return {std::move(orders), std::move(queued)};
}

Command OrderTranslator::command_of(const Order& order) const {
    return Translation(*this, order).command();
}

}  // namespace throng::colony
