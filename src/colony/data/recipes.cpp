#include "data/recipes.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Collects the needs of one command.
class NeedList {
public:
    /// Needs may name what is in `makes`, which the catalog does not know yet.
    NeedList(const Catalog& catalog, std::span<const Amount> makes)
        : catalog_(catalog), makes_(makes) {}

    Result<> add(const std::string& field, std::span<const Amount> amounts, bool mix,
                 bool may_be_fixed) {
        if (needs_.size() + amounts.size() > jobs::max_needs) {
            return Error{ErrorCode::limit,
                         "a job has at most " + std::to_string(jobs::max_needs) + " needs", field};
        }
        for (const auto& [name, quantity] : amounts) {
            if (std::ranges::count(makes_, name, &Amount::kind) == 0) {
                THRONG_TRY(catalog_.check_known(field, name));
            }
            THRONG_TRY(detail::check_range(std::string(field).append(".").append(name), quantity, 1,
                                           max_quantity));
            Entry& need = needs_.emplace_back(
                Entry{name, std::pmr::vector<jobs::Kind>(std::pmr::new_delete_resource()), mix});
            catalog_.expand(name, need.kinds);
            for (const jobs::Kind kind : need.kinds) {
                if (may_be_fixed || !catalog_.is_fixed(kind)) continue;
                return detail::invalid(field, detail::in_quotes(catalog_.name_of(kind)) +
                                                  " is fixed and cannot be fetched; name it as the "
                                                  "job's 'station'");
            }
        }
        return {};
    }

    [[nodiscard]] Result<> check_overlaps() const {
        std::size_t overlapping = 0;
        for (const Entry& need : needs_) {
            const auto other = std::ranges::find_if(needs_, [&](const Entry& rival) {
                return &rival != &need &&
                       (rival.name == need.name ||
                        std::ranges::find_first_of(need.kinds, rival.kinds) != need.kinds.end());
            });
            if (other == needs_.end()) continue;
            ++overlapping;
            if (need.mix || need.kinds.size() < 2) continue;
            return detail::invalid("mix", "with 'mix = false', " + detail::in_quotes(need.name) +
                                              " may not share a kind with " +
                                              detail::in_quotes(other->name));
        }
        if (overlapping <= jobs::max_overlapping_needs) return {};
        return Error{ErrorCode::limit,
                     "at most " + std::to_string(jobs::max_overlapping_needs) +
                         " needs of a job may take a kind that another of them takes",
                     "needs"};
    }

private:
    struct Entry {
        std::string_view name;
        std::pmr::vector<jobs::Kind> kinds;
        bool mix;
    };

    const Catalog& catalog_;
    std::span<const Amount> makes_;
    std::vector<Entry> needs_;
};

Result<> check_station(const Catalog& catalog, std::string_view name) {
    if (name.empty()) return {};
    THRONG_TRY(catalog.check_known("station", name));
    THRONG_TRY(catalog.check_new_kind("station", name));
    if (catalog.is_fixed(catalog.known_kind(name))) return {};
    return detail::invalid("station", detail::in_quotes(name) +
                                          " is no station; declare its kind with 'fixed = true'");
}

}  // namespace

Result<> check_products(const Catalog& catalog, std::span<const Amount> makes) {
    for (const Amount& product : makes) {
        THRONG_TRY(catalog.check_new_kind("makes", product.kind));
        THRONG_TRY(detail::check_range("makes." + product.kind, product.quantity, 1, max_quantity));
    }
    return {};
}

Result<> check_recipe(const Catalog& catalog, const Jobs& jobs) {
    std::size_t new_kinds = 0;
    for (const Amount& product : jobs.makes) new_kinds += catalog.new_kinds(product.kind);
    THRONG_TRY(catalog.check_room(new_kinds, catalog.new_types(jobs.type)));
    if (jobs.keep && jobs.makes.empty()) {
        return detail::invalid("keep", "'keep' needs a product in 'makes'");
    }
    THRONG_TRY(check_products(catalog, jobs.makes));
    THRONG_TRY(check_station(catalog, jobs.station));
    NeedList needs(catalog, jobs.makes);
    THRONG_TRY(needs.add("needs", jobs.needs, jobs.mix, false));
    THRONG_TRY(needs.add("tools", jobs.tools, true, false));
    return needs.check_overlaps();
}

Result<> check_needs(const Catalog& catalog, const std::string& field,
                     std::span<const Amount> needs) {
    if (needs.empty()) {
        return detail::invalid(field,
                               detail::in_quotes(field) + " is empty, so there is nothing to use");
    }
    NeedList list(catalog, {});
    THRONG_TRY(list.add(field, needs, true, true));
    return list.check_overlaps();
}

Result<> check_kit(const Catalog& catalog, const std::string& field, std::span<const Amount> kit) {
    THRONG_TRY(detail::check_range(field, std::ssize(kit), 0, jobs::max_kit));
    THRONG_TRY(catalog.check_room(kit.size(), 0));
    for (const auto& [name, quantity] : kit) {
        THRONG_TRY(catalog.check_new_kind(field, name));
        THRONG_TRY(detail::check_range(std::string(field).append(".").append(name), quantity, 1,
                                       max_quantity));
        if (catalog.new_kinds(name) == 0 && catalog.is_fixed(catalog.known_kind(name)))
            return detail::invalid(field,
                                   detail::in_quotes(name) + " is fixed, and is never carried");
    }
    return {};
}

Result<> check_has_age(const Catalog& catalog, std::string_view kind) {
    if (catalog.new_kinds(kind) == 0 && catalog.rules_of(catalog.known_kind(kind)).batch != 0)
        return {};
    return detail::invalid(
        "age", detail::in_quotes(kind) + " has no age; declare its kind with 'spoils' or 'batch'");
}

Result<> check_equipment(const Catalog& catalog, const Amount& amount) {
    THRONG_TRY(check_needs(catalog, "kind", {&amount, 1}));
    for (const jobs::Kind kind : catalog.kinds_for(amount.kind)) {
        if (catalog.is_fixed(kind))
            return detail::invalid("kind", detail::in_quotes(catalog.name_of(kind)) +
                                               " is fixed, and is never carried");
    }
    return {};
}

void resolve_equipment(const Catalog& catalog, const Amount& amount, ItemNeeds& wanted) {
    resolve_needs(catalog, {.tools = {&amount, 1}}, wanted.kinds, wanted.needs);
    wanted.needs.front().from_map = true;
}

void resolve_needs(const Catalog& catalog, const Inputs& inputs,
                   std::pmr::vector<jobs::Kind>& kinds, std::pmr::vector<jobs::Need>& needs) {
    const auto amount = [&](std::size_t i) -> const Amount& {
        return i < inputs.needs.size() ? inputs.needs[i] : inputs.tools[i - inputs.needs.size()];
    };
    const std::size_t count = inputs.needs.size() + inputs.tools.size();
    kinds.clear();
    needs.clear();
    std::array<std::size_t, jobs::max_needs + 1> starts{};
    for (std::size_t i = 0; i < count; ++i) {
        catalog.expand(amount(i).kind, kinds);
        starts[i + 1] = kinds.size();
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto choices = std::span(kinds).subspan(starts[i], starts[i + 1] - starts[i]);
        const bool tool = i >= inputs.needs.size();
        const ItemFilter* filter = catalog.find_filter(amount(i).kind);
        needs.push_back({choices.front(), amount(i).quantity, choices.subspan(1),
                         inputs.mix || tool, tool, catalog.filter_of(amount(i).kind),
                         filter != nullptr && filter->oldest_first});
    }
}

}  // namespace throng::colony
