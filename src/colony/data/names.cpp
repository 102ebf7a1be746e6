#include "data/names.hpp"

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {

Error Names::unknown(std::string_view field, std::string_view what, std::string_view name) const {
    std::vector<std::string_view> known(size());
    for (Slot slot = 0; slot < size(); ++slot) known[slot] = (*this)[slot];
    return {ErrorCode::not_found,
            "there is no " + std::string(what) + " named " + detail::in_quotes(name) +
                suggestion(name, known),
            std::string(field)};
}

Result<> Catalog::declare(const Kind& declared) {
    THRONG_TRY(check_room(1, 0));
    if (declared.name.empty()) return detail::invalid("kinds", "a kind needs a name");
    const jobs::Kind added = kind(declared.name);
    if (declared.fixed) fixed_.insert(std::ranges::upper_bound(fixed_, added), added);
    for (const std::string& tag : declared.tags) {
        if (tag.empty()) {
            return detail::invalid("kinds",
                                   "a tag of " + detail::in_quotes(declared.name) + " is empty");
        }
        tagged_.push_back({tags_.intern(tag), added});
    }
    return {};
}

Result<> Catalog::check_room(std::size_t kinds, std::size_t types) const {
    if (kinds_.size() + kinds <= most_names && types_.size() + types <= most_names) return {};
    return Error{ErrorCode::limit, "a colony has at most " + std::to_string(most_names) +
                                       " kinds, and as many job types"};
}

Result<> Catalog::check_new_kind(std::string_view field, std::string_view name) const {
    if (name.empty()) {
        return detail::invalid(field, detail::in_quotes(field) + " needs the name of a kind");
    }
    if (kinds_.find(name) == no_slot && tags_.find(name) != no_slot) {
        return detail::invalid(field, detail::in_quotes(name) + " is a tag, but " +
                                          detail::in_quotes(field) + " needs a kind");
    }
    return {};
}

Result<> Catalog::check_known(std::string_view field, std::string_view name) const {
    if (kinds_.find(name) != no_slot || tags_.find(name) != no_slot) return {};
    std::vector<std::string_view> known;
    for (const Names* names : {&kinds_, &tags_}) {
        for (Slot slot = 0; slot < names->size(); ++slot) known.push_back((*names)[slot]);
    }
    const std::string near = suggestion(name, known);
    return Error{
        ErrorCode::not_found,
        "there is no kind or tag " + detail::in_quotes(name) +
            (near.empty() ? "; declare it under 'kinds' if nothing places or makes it" : near),
        std::string(field)};
}

void Catalog::expand(std::string_view name, std::pmr::vector<jobs::Kind>& kinds) const {
    if (const Slot own = kinds_.find(name); own != no_slot) {
        kinds.push_back(static_cast<jobs::Kind>(own));
    }
    const Slot tag = tags_.find(name);
    for (const Tagged& tagged : tagged_) {
        if (tagged.tag == tag) kinds.push_back(tagged.kind);
    }
}

std::pmr::vector<jobs::Kind> Catalog::kinds_for(std::string_view name) const {
    std::pmr::vector<jobs::Kind> kinds(fixed_.get_allocator());
    expand(name, kinds);
    std::ranges::sort(kinds);
    kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    return kinds;
}

std::uint64_t Catalog::hash() const {
    detail::Hasher hasher;
    hasher.add(kinds_.hash(), tags_.hash(), types_.hash(), zones_.hash()).add_all(fixed_);
    for (const Tagged& tagged : tagged_) hasher.add(tagged.tag, tagged.kind);
    return hasher.value();
}

}  // namespace throng::colony
