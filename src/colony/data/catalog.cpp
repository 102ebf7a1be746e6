#include "data/catalog.hpp"

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {
namespace {

using detail::check_range;
using detail::in_quotes;
using detail::invalid;

Result<> check_kind_numbers(const Kind& kind) {
    THRONG_TRY(check_range("weight", kind.weight, 1, max_quantity));
    THRONG_TRY(check_range("spoils", kind.spoils, 0, max_tick));
    THRONG_TRY(check_range("batch", kind.batch, 0, kind.spoils != 0 ? kind.spoils : max_tick));
    THRONG_TRY(check_range("holds", kind.holds, 0, max_quantity));
    if (kind.spoils == 0 && !kind.spoils_into.empty())
        return invalid("spoils_into", "'spoils_into' needs 'spoils'");
    if (kind.holds != 0 && !kind.fixed)
        return invalid("holds", "only a kind with 'fixed = true' has 'holds'");
    if (kind.fixed && (kind.equipment || !kind.installs.empty()))
        return invalid("fixed",
                       "a fixed kind is never carried, so it has no 'equipment' or 'installs'");
    return {};
}

}  // namespace

Catalog::Catalog(Memory* memory)
    : kinds_(memory),
      records_(memory),
      bases_(memory),
      variants_(memory),
      rules_(memory),
      bonuses_(memory),
      tags_(memory),
      tagged_(memory),
      filter_names_(memory),
      filters_(memory),
      types_(memory),
      zones_(memory),
      owners_(memory),
      materials_(memory) {}

Result<> Catalog::declare(std::span<const Kind> declared) {
    for (const Kind& kind : declared) THRONG_TRY(declare_name(kind));
    for (NamedFilter& filter : filters_) resolve_kinds(filter);
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const Result<> valid = declare_rules(declared[i]);
        if (valid) continue;
        const auto& [code, message, field] = valid.error();
        return Error{code, "for the kind " + in_quotes(declared[i].name) + ", " + message,
                     "kinds." + std::to_string(i) + "." + field};
    }
    return {};
}

Result<> Catalog::declare_name(const Kind& declared) {
    THRONG_TRY(check_room(new_kinds(declared.name), 0));
    if (declared.name.empty()) return invalid("kinds", "a kind needs a name");
    const jobs::Kind added = kind(declared.name);
    rules_.resize(kinds_.size());
    rules_[(*this)[added].name].fixed |= declared.fixed;
    has_fixed_ = has_fixed_ || declared.fixed;
    for (const std::string& tag : declared.tags) {
        if (tag.empty())
            return invalid("kinds", "a tag of " + in_quotes(declared.name) + " is empty");
        tagged_.push_back({tags_.intern(tag), added});
    }
    return {};
}

Result<> Catalog::declare_rules(const Kind& declared) {
    THRONG_TRY(check_kind_numbers(declared));
    std::size_t types = 0;
    for (const Rate& bonus : declared.bonuses) types += new_types(bonus.type);
    THRONG_TRY(
        check_room(declared.spoils_into.empty() ? 0 : new_kinds(declared.spoils_into), types));
    const jobs::Kind own = kind(declared.name);
    KindRules& rules = rules_[(*this)[own].name];
    rules.equipment = declared.equipment;
    rules.spoils = declared.spoils;
    rules.batch = declared.batch != 0 ? declared.batch : (declared.spoils + 15) / 16;
    rules.holds = declared.holds;
    has_ages_ = has_ages_ || rules.batch != 0;
    has_equipment_ = has_equipment_ || rules.equipment;
    declared_.add(rules.fixed, declared.weight, rules.spoils, rules.batch, rules.holds,
                  rules.equipment, std::string_view(declared.spoils_into),
                  std::string_view(declared.installs));
    if (!declared.spoils_into.empty()) {
        THRONG_TRY(check_new_kind("spoils_into", declared.spoils_into));
        rules.spoils_into = kind(declared.spoils_into);
    }
    if (!declared.installs.empty()) {
        const Slot name = kinds_.find(declared.installs);
        if (name >= rules_.size() || !rules_[name].fixed)
            return invalid("installs",
                           in_quotes(declared.installs) + " must be declared with 'fixed = true'");
        rules.installs = bases_[name];
        if (!rules_[name].installed_from) rules_[name].installed_from = own;
    }
    for (const auto& [name, percent] : declared.bonuses) {
        if (name.empty() || name == haul)
            return invalid("bonuses", "'bonuses' names job types, and not 'haul'");
        THRONG_TRY(check_range("bonuses." + name, percent, 1, max_rate));
        bonuses_.push_back({own, type(name), percent});
        declared_.add(bonuses_.back().type, percent);
    }
    return {};
}

Result<> Catalog::check_room(std::size_t kinds, std::size_t types) const {
    if (records_.size() + kinds <= most_names && types_.size() + types <= most_names) return {};
    return Error{ErrorCode::limit, "a colony has at most " + std::to_string(most_names) +
                                       " kinds, and as many job types"};
}

Result<> Catalog::check_new_kind(std::string_view field, std::string_view name) const {
    if (name.empty()) return invalid(field, in_quotes(field) + " needs the name of a kind");
    const bool is_filter = filter_names_.find(name) != no_slot;
    if (kinds_.find(name) != no_slot || (tags_.find(name) == no_slot && !is_filter)) return {};
    return invalid(field, in_quotes(name) + (is_filter ? " is a filter, but " : " is a tag, but ") +
                              in_quotes(field) + " needs a kind");
}

Result<> Catalog::check_known(std::string_view field, std::string_view name) const {
    if (kinds_.find(name) != no_slot || tags_.find(name) != no_slot) return {};
    const ItemFilter* filter = find_filter(name);
    if (filter == nullptr) return unknown_kind(field, name);
    if (!filter->kinds.empty()) return {};
    return invalid(
        field, "the filter " + in_quotes(name) + " has no 'kinds', so it is only for a stockpile");
}

Error Catalog::unknown_kind(std::string_view field, std::string_view name) const {
    std::vector<std::string_view> known;
    for (const Names* names : {&kinds_, &tags_, &filter_names_}) {
        for (Slot slot = 0; slot < names->size(); ++slot) known.push_back((*names)[slot]);
    }
    const std::string near = suggestion(name, known);
    return {ErrorCode::not_found,
            "there is no kind or tag " + in_quotes(name) +
                (near.empty() ? "; declare it under 'kinds' if nothing places or makes it" : near),
            std::string(field)};
}

Result<> Catalog::check_traits(std::string_view owner, std::string_view material) const {
    if (!owner.empty() && owners_.size() == most_owners && owners_.find(owner) == no_slot)
        return Error{ErrorCode::limit,
                     "a colony has at most " + std::to_string(most_owners) + " owners", "owner"};
    if (!material.empty() && materials_.size() == most_names &&
        materials_.find(material) == no_slot)
        return Error{ErrorCode::limit,
                     "a colony has at most " + std::to_string(most_names) + " materials",
                     "material"};
    return {};
}

jobs::Kind Catalog::kind(std::string_view name) {
    const Slot slot = kinds_.intern(name);
    if (slot == bases_.size()) {
        bases_.push_back(static_cast<jobs::Kind>(records_.size()));
        variants_.emplace_back();
        records_.push_back({.base = bases_.back(), .name = static_cast<std::uint16_t>(slot)});
    }
    return bases_[slot];
}

void Catalog::expand(std::string_view name, std::pmr::vector<jobs::Kind>& kinds) const {
    if (const Slot own = kinds_.find(name); own != no_slot) kinds.push_back(bases_[own]);
    const Slot tag = tags_.find(name);
    for (const Tagged& tagged : tagged_) {
        if (tagged.tag == tag) kinds.push_back(tagged.kind);
    }
    if (const Slot filter = filter_names_.find(name); filter != no_slot)
        kinds.insert(kinds.end(), filters_[filter].kinds.begin(), filters_[filter].kinds.end());
}

std::pmr::vector<jobs::Kind> Catalog::kinds_for(std::string_view name) const {
    std::pmr::vector<jobs::Kind> kinds(bases_.get_allocator());
    expand(name, kinds);
    std::ranges::sort(kinds);
    kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    return kinds;
}

Result<> Catalog::check_filter(const ItemFilter& filter) const {
    if (filter.name.empty()) return invalid("name", "a filter needs a name");
    if (const ItemFilter* earlier = find_filter(filter.name)) {
        if (*earlier == filter) return {};
        return invalid("name", "there is another filter named " + in_quotes(filter.name) +
                                   ", and a filter never changes");
    }
    if (kinds_.find(filter.name) != no_slot || tags_.find(filter.name) != no_slot)
        return invalid("name", in_quotes(filter.name) +
                                   " is a kind or a tag, so a filter cannot have that name");
    for (const std::string& name : filter.kinds) {
        if (find_filter(name) != nullptr)
            return invalid("kinds",
                           in_quotes(name) + " is a filter, but 'kinds' needs kinds or tags");
        THRONG_TRY(check_known("kinds", name));
    }
    if (std::ranges::count(filter.materials, std::string_view()) != 0)
        return invalid("materials", "'materials' needs names");
    if (materials_.size() + filter.materials.size() > most_names ||
        filter_names_.size() == most_names)
        return Error{ErrorCode::limit, "a colony has at most " + std::to_string(most_names) +
                                           " materials, and as many filters"};
    THRONG_TRY(check_range("max_quality", filter.max_quality, filter.min_quality, 255));
    THRONG_TRY(check_range("min_age", filter.min_age, 0, max_tick));
    return check_range("max_age", filter.max_age.value_or(max_tick), filter.min_age, max_tick);
}

void Catalog::declare_filter(const ItemFilter& filter) {
    if (find_filter(filter.name) != nullptr) return;
    NamedFilter named{filter, std::pmr::vector<jobs::Kind>(bases_.get_allocator()),
                      std::pmr::vector<std::uint16_t>(bases_.get_allocator())};
    resolve_kinds(named);
    for (const std::string& name : filter.materials) named.materials.push_back(material(name));
    filter_names_.intern(filter.name);
    filters_.push_back(std::move(named));
}

void Catalog::resolve_kinds(NamedFilter& filter) const {
    filter.kinds.clear();
    for (const std::string& name : filter.given.kinds) expand(name, filter.kinds);
    std::ranges::sort(filter.kinds);
    filter.kinds.erase(std::ranges::unique(filter.kinds).begin(), filter.kinds.end());
}

jobs::Filter Catalog::filter_of(std::string_view name) const {
    const Slot slot = filter_names_.find(name);
    if (slot == no_slot) return {};
    const ItemFilter& given = filters_[slot].given;
    return {given.min_quality, given.max_quality, filters_[slot].materials, given.min_age,
            given.max_age};
}

const ItemFilter* Catalog::find_filter(std::string_view name) const {
    const Slot slot = filter_names_.find(name);
    return slot != no_slot ? &filters_[slot].given : nullptr;
}

bool Catalog::matches(std::string_view name, jobs::Kind kind, Tick now) const {
    const jobs::Kind base = base_of(kind);
    if (name.empty() || name_of(base) == name) return true;
    if (const Slot filter = filter_names_.find(name); filter != no_slot) {
        const std::span<const jobs::Kind> kinds = filters_[filter].kinds;
        return (kinds.empty() || std::ranges::binary_search(kinds, base)) &&
               passes(filter_of(name), kind, now);
    }
    const Slot tag = tags_.find(name);
    return std::ranges::any_of(tagged_, [&](Tagged x) { return x.tag == tag && x.kind == base; });
}

bool Catalog::passes(const jobs::Filter& filter, jobs::Kind kind, Tick now) const {
    const jobs::Traits& traits = (*this)[kind].traits;
    const Tick age = now - traits.made.value_or(now);
    return traits.quality >= filter.min_quality && traits.quality <= filter.max_quality &&
           age >= filter.min_age && age <= filter.max_age.value_or(age) &&
           (filter.materials.empty() || std::ranges::count(filter.materials, traits.material) != 0);
}

std::int32_t Catalog::bonus_of(jobs::Kind kind, jobs::JobType type) const {
    const auto found = std::ranges::find_if(
        bonuses_, [&](const Bonus& x) { return x.kind == base_of(kind) && x.type == type; });
    return found != bonuses_.end() ? found->percent : 0;
}

Traits Catalog::public_traits(jobs::Kind kind) const {
    const jobs::Traits& traits = (*this)[kind].traits;
    return {static_cast<std::uint8_t>(traits.owner), traits.quality, traits.material,
            traits.made.value_or(0)};
}

void Catalog::set_variant(jobs::Kind kind, const KindRecord& record) {
    if (!has(kind)) records_.push_back({KindRecord::State::free});
    KindRecord& own = records_[static_cast<Slot>(kind)];
    if (own.state == KindRecord::State::variant) std::erase(variants_[own.name], kind);
    own = record;
    if (record.state != KindRecord::State::variant) return;
    std::pmr::vector<jobs::Kind>& siblings = variants_[record.name];
    siblings.insert(std::ranges::upper_bound(siblings, kind), kind);
}

std::uint64_t Catalog::hash() const {
    detail::Hasher hasher = declared_;
    for (const Names* names :
         {&kinds_, &tags_, &filter_names_, &types_, &zones_, &owners_, &materials_})
        hasher.add(names->hash());
    for (const Tagged& tagged : tagged_) hasher.add(tagged.tag, tagged.kind);
    for (const auto& [given, kinds, materials] : filters_) {
        hasher.add_all(kinds).add_all(materials);
        hasher.add(given.min_quality, given.max_quality, given.min_age, given.max_age.value_or(-1),
                   given.oldest_first);
    }
    for (const auto& [state, base, name, traits, is_set_aside] : records_)
        hasher.add(state, base, traits.owner, traits.quality, traits.material,
                   traits.made.value_or(0), is_set_aside);
    return hasher.value();
}

}  // namespace throng::colony
