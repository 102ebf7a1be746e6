#include "ai/script_requests.hpp"

#include "ai/ai_actions.hpp"
#include "ai/mind_memory.hpp"
#include "ai/script_arguments.hpp"
#include "ai/script_commands.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

class Request {
public:
    Request(const Bodies& bodies, AiState& ai, const minds::Outcome& request)
        : bodies_(bodies),
          ai_(ai),
          self_(request.who),
          actor_(bodies, ai, self_),
          in_(bodies.senses.catalog, bodies.workers, ai.library.need_names(),
              bodies.walkers[self_].at.z, request.arguments) {}

    void walk_to() {
        const Position to = in_.position();
        if (is_valid()) actor_.walk(to);
    }

    void wander() {
        const std::int64_t radius =
            in_.number_or(steps::Wander{}.radius, "radius", 1, jobs::max_coordinate);
        if (is_valid()) actor_.wander(static_cast<std::int32_t>(radius));
    }

    void flee() {
        const Tick ticks = ticks_or(steps::Flee{}.ticks);
        if (is_valid()) actor_.flee(ticks);
    }

    void claim() {
        if (!in_.has_more()) return actor_.claim_job();
        std::vector<Amount> amounts;
        while (in_.has_more()) amounts.push_back(amount());
        in_.expect(check_needs(bodies_.senses.catalog, "claim", amounts));
        if (!is_valid()) return;
        ItemNeeds& wanted = ai_.wanted;
        resolve_needs(bodies_.senses.catalog, {amounts}, wanted.kinds, wanted.needs);
        if (!actor_.claim_items(wanted.needs)) return actor_.finish({false});
        const Worker& worker = bodies_.workers[self_];
        actor_.finish({worker.target.x, worker.target.y, worker.target.z});
    }

    void work() {
        const Tick patience = ticks_or(0);
        if (is_valid()) actor_.work(patience);
    }

    void use() {
        const Tick ticks = ticks_or(steps::Use{}.ticks);
        if (is_valid()) actor_.use(ticks);
    }

    void equip() {
        const Amount wanted = amount();
        if (in_.is_valid()) in_.expect(check_equipment(bodies_.senses.catalog, wanted));
        if (!is_valid()) return;
        resolve_equipment(bodies_.senses.catalog, wanted, ai_.wanted);
        if (actor_.claim_items(ai_.wanted.needs)) bodies_.workers[self_].is_equipping = true;
        actor_.use(0);
    }

    void release() {
        if (!is_valid()) return;
        actor_.drop_claim();
        actor_.finish({true});
    }

    void send() {
        const Slot to = in_.worker();
        std::array<minds::Value, values_per_letter> values;
        for (minds::Value& value : values) value = in_.value("message");
        if (!is_valid()) return;
        std::pmr::string& letter = ai_.letter;
        write_letter(letter, bodies_.workers[self_].id, values);
        actor_.finish({to != no_slot && bodies_.workers[to].has_mind &&
                       Actor(bodies_, ai_, to).take_letter(letter)});
    }

    void receive() {
        const auto patience = in_.has_more() ? std::optional(ticks_or(0)) : std::nullopt;
        if (is_valid()) actor_.receive(patience);
    }

    void satisfy_need() {
        const Slot need = in_.need();
        const std::int64_t levels = in_.number_or(full_need, "levels", 0, full_need);
        if (!is_valid()) return;
        actor_.satisfy(need, static_cast<std::int32_t>(levels));
        actor_.finish({true});
    }

    void make() {
        const auto [kind, quantity] = amount();
        submit(Items{.where = {.at = bodies_.walkers[self_].at},
                     .kind = kind,
                     .quantity = quantity,
                     .owner = own_owner()});
    }

    void post() {
        Position at = bodies_.walkers[self_].at;
        Jobs job{.owner = own_owner()};
        while (in_.has_more()) read_key(in_.text("key"), job, at);
        job.where.at = at;
        const Names& types = bodies_.senses.catalog.types();
        if (!job.type.empty() && types.find(job.type) == no_slot)
            in_.expect(types.unknown("type", "job type", job.type));
        submit(job);
    }

    void command() {
        const std::string_view table = in_.text("command");
        std::vector<minds::Value> pairs;
        while (in_.has_more()) {
            pairs.push_back(in_.value("key"));
            pairs.push_back(in_.value("value"));
        }
        if (!is_valid()) return;
        const Result<Command> read = read_script_command(table, pairs, bodies_.walkers[self_].at.z);
        read ? submit(*read) : actor_.finish(minds::Reply::refusal(read.error().message));
    }

private:
    /// Refuses the call if not.
    bool is_valid() {
        if (in_.is_valid()) return true;
        actor_.finish(in_.refusal());
        return false;
    }

    [[nodiscard]] std::string own_owner() const {
        return std::string(bodies_.senses.catalog.name_of(bodies_.workers[self_].owner));
    }

    Tick ticks_or(Tick missing) { return in_.number_or(missing, "ticks", 0, max_tick); }

    Amount amount() {
        return {std::string(in_.kind()),
                in_.is_number_next() ? in_.number("quantity", 1, max_quantity) : 1};
    }

    void read_key(std::string_view key, Jobs& job, Position& at) {
        for (auto [prefix, list] :
             {std::pair{"needs.", &job.needs}, {"makes.", &job.makes}, {"tools.", &job.tools}}) {
            if (!key.starts_with(prefix)) continue;
            const std::string_view kind = key.substr(key.find('.') + 1);
            in_.expect(bodies_.senses.catalog.check_known(key, kind));
            return list->push_back({std::string(kind), in_.number(key, 1, max_quantity)});
        }
        if (key == "x" || key == "y" || key == "z") {
            *std::array{&at.x, &at.y, &at.z}.at(static_cast<std::size_t>(key.front() - 'x')) =
                in_.coordinate(key);
        } else if (key == "type" || key == "station") {
            (key == "type" ? job.type : job.station) = in_.text(key);
        } else if (key == "work") {
            job.work = in_.number(key, 0, max_tick);
        } else if (key == "priority") {
            job.priority = in_.coordinate(key);
        } else if (key == "becomes") {
            const std::string_view tile = in_.text(key);
            job.becomes = tile == "#" ? nav::wall : nav::ground;
            if (tile != "#" && tile != ".")
                in_.expect(detail::invalid(key, "'becomes' must be '#' or '.'"));
        } else if (key == "needs" || key == "makes" || key == "tools") {
            in_.expect(detail::invalid(
                key, detail::in_quotes(key) + " gives units by kind, like { log = 2 }"));
        } else {
            in_.expect(detail::invalid(key, "a job has no key " + detail::in_quotes(key) +
                                                "; its keys are type, x, y, z, work, priority, "
                                                "needs, makes, tools, station and becomes"));
        }
    }

    void submit(const Command& command) {
        if (!is_valid()) return;
        const Result<std::uint64_t> number = ai_.submit(command);
        actor_.finish(number ? minds::Reply{true} : minds::Reply::refusal(number.error().message));
    }

    const Bodies& bodies_;
    AiState& ai_;
    Slot self_;
    Actor actor_;
    Arguments in_;
};

constexpr std::array<std::pair<const char*, void (Request::*)()>, 14> requests{{
    {"walk_to", &Request::walk_to},
    {"wander", &Request::wander},
    {"flee", &Request::flee},
    {"claim", &Request::claim},
    {"work", &Request::work},
    {"use", &Request::use},
    {"release", &Request::release},
    {"send", &Request::send},
    {"receive", &Request::receive},
    {"satisfy", &Request::satisfy_need},
    {"make", &Request::make},
    {"post", &Request::post},
    {"command", &Request::command},
    {"equip", &Request::equip},
}};

}  // namespace

std::vector<minds::Function> list_requests() {
    std::vector<minds::Function> functions;
    functions.reserve(requests.size());
    for (const auto& [name, member] : requests)
        functions.push_back({.name = name, .takes_empty_tables = member == &Request::command});
    return functions;
}

void run_request(const Bodies& bodies, AiState& ai, const minds::Outcome& request) {
    const Slot own = ai.requests[request.function];
    if (own != no_slot) return (Request(bodies, ai, request).*requests.at(own).second)();
    Actor(bodies, ai, request.who).call(ai.functions[request.function].name, request.arguments);
}

}  // namespace throng::colony
