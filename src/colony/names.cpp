#include "names.hpp"

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {

Result<> Catalog::declare(const Kind& declared) {
    THRONG_TRY(check_room(1, 0));
    if (declared.name.empty()) return detail::invalid("kinds", "a kind needs a name");
    const jobs::Kind added = kind(declared.name);
    for (const std::string& tag : declared.tags) {
        if (tag.empty()) {
            return detail::invalid("kinds",
                                   "a tag of " + detail::quoted(declared.name) + " is empty");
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
        return detail::invalid(field, detail::quoted(field) + " needs the name of a kind");
    }
    if (kinds_.find(name) == no_slot && tags_.find(name) != no_slot) {
        return detail::invalid(field, detail::quoted(name) + " is a tag, but " +
                                          detail::quoted(field) + " needs a kind");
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
        "there is no kind or tag " + detail::quoted(name) +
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

bool Catalog::share_a_kind(std::string_view a, std::string_view b) const {
    std::pmr::vector<jobs::Kind> of_a(tagged_.get_allocator());
    std::pmr::vector<jobs::Kind> of_b(tagged_.get_allocator());
    expand(a, of_a);
    expand(b, of_b);
    return a == b || std::ranges::find_first_of(of_a, of_b) != of_a.end();
}

std::uint64_t Catalog::hash() const {
    detail::Hasher hasher;
    hasher.add(kinds_.hash(), tags_.hash(), types_.hash());
    for (const Tagged& tagged : tagged_) hasher.add(tagged.tag, tagged.kind);
    return hasher.value();
}

}  // namespace throng::colony
