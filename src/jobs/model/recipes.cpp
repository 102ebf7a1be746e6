#include "model/recipes.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

bool KindMatch::has_by_traits(Kind kind) const {
    if (recipes_->name_in(*recipe_, kind) != named_) return false;
    if (!recipe_->has_filters) return true;
    const KindTable& table = recipes_->table();
    bool is_accepted = false;
    for_each_need(recipes_->naming(*recipe_, needs_, named_), [&](std::size_t i) {
        Filter filter = table.filters[recipe_->needs[i].filter];
        if (ignores_youth_) filter.min_age = 0;
        is_accepted = is_accepted || table.passes(filter, kind);
    });
    return is_accepted;
}

bool KindMatch::is_for_kit_tools() const {
    bool are_tools = true;
    for_each_need(recipes_->naming(*recipe_, needs_, named_), [&](std::size_t i) {
        are_tools = are_tools && recipe_->needs[i].tool && !recipe_->needs[i].from_map;
    });
    return are_tools;
}

Recipes::Recipes(KindTable& table, Memory* memory)
    : table_(table),
      kind_sets_(memory),
      singles_(memory),
      keys_(memory),
      recipes_(memory),
      counted_(memory),
      counted_set_(memory),
      draft_kinds_(memory),
      draft_needs_(memory),
      draft_key_(memory) {}

Result<Slot> Recipes::intern(const Job& job) {
    if (job.needs.size() > max_needs) {
        return Error{ErrorCode::limit, "a job has at most " + std::to_string(max_needs) + " needs",
                     "needs"};
    }
    THRONG_TRY(detail::check_range("keep", job.keep.value_or(0), 0, max_units));
    if (job.keep && job.makes.empty()) {
        return detail::invalid("keep", "a bill needs a product to keep, but 'makes' is empty");
    }
    for (const Amount& product : job.makes) {
        THRONG_TRY(detail::check_range("makes", product.quantity, 1, max_units));
    }
    draft_needs_.clear();
    for (const Need& need : job.needs) {
        THRONG_TRY(detail::check_range("needs", need.quantity, 1, max_units));
        const Result<FilterId> filter = table_.filters.intern(need.filter);
        if (!filter) return filter.error();
        const Slot kinds = intern_kinds(need);
        draft_needs_.push_back({kinds, need.quantity, need.mix || draft_kinds_.size() == 1,
                                need.tool, *filter, need.oldest_first, need.from_map});
    }
    if (draft_needs_.size() > 1) THRONG_TRY(check_overlaps());
    THRONG_TRY(detail::check_range("min_workers", job.min_workers, 1, 255));
    const std::uint8_t most = job.max_workers != 0 ? job.max_workers : job.min_workers;
    THRONG_TRY(detail::check_range("max_workers", most, job.min_workers, 255));
    return intern_draft(job.makes, job.keep, {job.skill, job.min_workers, most, job.owner},
                        job.moves);
}

Result<> Recipes::check_overlaps() const {
    if (draft_needs_.size() <= max_overlapping_needs &&
        std::ranges::all_of(draft_needs_, &Demand::mix)) {
        return {};
    }
    const NeedSet overlapping = overlapping_in_draft();
    if (std::cmp_greater(std::popcount(overlapping), max_overlapping_needs)) {
        return Error{ErrorCode::limit,
                     "at most " + std::to_string(max_overlapping_needs) +
                         " needs of a job may accept a kind that another of them accepts",
                     "needs"};
    }
    bool all_mix = true;
    for_each_need(overlapping, [&](std::size_t i) { all_mix = all_mix && draft_needs_[i].mix; });
    if (all_mix) return {};
    return detail::invalid("needs",
                           "a need that may not be mixed accepts a kind that another need accepts");
}

Slot Recipes::intern_kinds(std::span<const Kind> kinds) {
    draft_kinds_.assign(kinds.begin(), kinds.end());
    return intern_sorted();
}

Slot Recipes::intern_kinds(const Need& need) {
    draft_kinds_.assign(need.substitutes.begin(), need.substitutes.end());
    draft_kinds_.push_back(need.kind);
    return intern_sorted();
}

Slot Recipes::intern_sorted() {
    std::ranges::sort(draft_kinds_);
    draft_kinds_.erase(std::ranges::unique(draft_kinds_).begin(), draft_kinds_.end());
    return kind_sets_.intern(draft_kinds_);
}

Slot Recipes::intern_draft(std::span<const Amount> makes, std::optional<Units> keep,
                           Staffing staffing, bool moves) {
    const auto [skill, least, most, owner] = staffing;
    const auto bit = [](bool is_set, unsigned place) { return std::int64_t{is_set} << place; };
    draft_key_.assign({keep.value_or(-1),
                       std::ssize(draft_needs_) << 24 | skill << 16 | least << 8 | most,
                       static_cast<std::int64_t>(owner) << 1 | bit(moves, 0)});
    for (const Demand& need : draft_needs_) {
        draft_key_.insert(draft_key_.end(),
                          {static_cast<std::int64_t>(need.filter) << 32 | need.kinds,
                           need.quantity << 4 | bit(need.from_map, 3) | bit(need.oldest_first, 2) |
                               bit(need.mix, 1) | bit(need.tool, 0)});
    }
    for (const auto& [kind, quantity] : makes) {
        draft_key_.insert(draft_key_.end(), {static_cast<std::int64_t>(kind), quantity});
    }
    const Slot slot = keys_.intern(draft_key_);
    if (slot < recipes_.extent()) return slot;

    Recipe& recipe = recipes_[recipes_.acquire()];
    recipe.needs.assign(draft_needs_.begin(), draft_needs_.end());
    recipe.makes.assign(makes.begin(), makes.end());
    recipe.keep = keep;
    recipe.staffing = staffing;
    recipe.moves = moves;
    recipe.overlapping = overlapping_in_draft();
    recipe.hash = hash_of(recipe);
    has_overlaps_ = has_overlaps_ || recipe.overlapping != 0;
    for (const Demand& need : recipe.needs) {
        recipe.has_filters = recipe.has_filters || need.filter != FilterId::any;
        count_substitutes(need.kinds);
    }
    for (const Amount& product : makes) {
        if (keep) count(product.kind);
    }
    recipe.condition = keep || (makes.empty() && most == 1) ? slot : intern_draft({}, {}, {skill});
    if (most > 1) {
        draft_needs_.clear();
        recipe.helpers_condition = intern_draft({}, {}, {skill});
    }
    return slot;
}

std::uint64_t Recipes::hash_of(const Recipe& recipe) const {
    const auto [skill, least, most, owner] = recipe.staffing;
    detail::Hasher hasher;
    hasher.add(recipe.keep.value_or(-1), recipe.needs.size(), skill, least, most);
    if (recipe.moves || owner != Owner{}) hasher.add(recipe.moves, owner);
    for (const Demand& need : recipe.needs) {
        hasher.add_all(kinds(need.kinds)).add(need.quantity, need.mix, need.tool);
        if (need.filter != FilterId::any || need.oldest_first || need.from_map)
            hasher.add(table_.filters.hash(need.filter), need.oldest_first, need.from_map);
    }
    for (const Amount& product : recipe.makes) hasher.add(product.kind, product.quantity);
    return hasher.value();
}

void Recipes::watch_ages(Slot recipe) {
    if (!recipes_[recipe].has_filters) return;
    for (const Demand& need : recipes_[recipe].needs) table_.watch_ages(need.filter);
}

void Recipes::count_substitutes(Slot set) {
    if (kinds(set).size() < 2) return;
    for (const Kind kind : kinds(set)) count(kind);
}

void Recipes::count(Kind kind) {
    if (!std::exchange(counted_set_.find_or_add(kind, false), true)) counted_.push_back(kind);
}

NeedSet Recipes::overlapping_in_draft() const {
    NeedSet overlapping = 0;
    for (std::size_t i = 0; i < draft_needs_.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const auto shared = [&](Kind kind) { return accepts(draft_needs_[j].kinds, kind); };
            if (std::ranges::any_of(kinds(draft_needs_[i].kinds), shared)) {
                overlapping |= NeedSet{1} << i | NeedSet{1} << j;
            }
        }
    }
    return overlapping;
}

NeedSet Recipes::accepting(const Recipe& recipe, NeedSet needs, Kind kind) const {
    NeedSet found = naming(recipe, needs, name_in(recipe, kind));
    for_each_need(recipe.has_filters ? found : 0, [&](std::size_t i) {
        if (!table_.passes(recipe.needs[i].filter, kind)) found &= ~(NeedSet{1} << i);
    });
    return found;
}

std::span<const Kind> Recipes::kinds_meeting(const Recipe& recipe, std::size_t need,
                                             std::pmr::vector<Kind>& storage) const {
    const std::span<const Kind> named = kinds(recipe.needs[need].kinds);
    const auto has_variants = [&](Kind kind) { return !table_.variants_of(kind).empty(); };
    if (!recipe.has_filters && std::ranges::none_of(named, has_variants)) return named;
    storage.clear();
    for_each_match(recipe, NeedSet{1} << need, [&](const KindMatch& match) {
        match.for_each([&](Kind kind) { storage.push_back(kind); });
    });
    std::ranges::sort(storage);
    return storage;
}

NeedSet Recipes::naming(const Recipe& recipe, NeedSet needs, Kind kind) const {
    NeedSet found = 0;
    for_each_need(needs, [&](std::size_t i) {
        if (accepts(recipe.needs[i].kinds, kind)) found |= NeedSet{1} << i;
    });
    return found;
}

Units Recipes::surplus(const Recipe& recipe, NeedSet needs, StockOf stock) const {
    Units left = 0;
    // A need that does not mix overlaps with none, so it comes alone.
    const bool mix = needs == 0 || recipe.needs[first_of(needs)].mix;
    for_each_match(recipe, needs, [&](const KindMatch& match) {
        left = mix ? left + stock(match) : std::max(left, stock(match));
    });
    for_each_need(needs, [&](std::size_t i) { left -= recipe.needs[i].quantity; });
    return left;
}

NeedSet Recipes::shortage(const Recipe& recipe, NeedSet needs, StockOf stock) const {
    for (NeedSet left = needs; left != 0; left &= left - 1) {
        const NeedSet need = NeedSet{1} << first_of(left);
        if (surplus(recipe, need, stock) < 0) return need;
    }
    const NeedSet rivals = recipe.overlapping & needs;
    for (NeedSet group = rivals; group != 0; group = (group - 1) & rivals) {
        if (!std::has_single_bit(group) && surplus(recipe, group, stock) < 0) return group;
    }
    return 0;
}

bool Recipes::is_short_of(const Recipe& recipe, Kind kind, StockOf stock) const {
    const NeedSet served = naming(recipe, recipe.all_needs(), kind);
    if ((served & recipe.overlapping) == 0) return surplus(recipe, served, stock) < 0;
    // The units missing are those of the group that is worst off. The kind helps if it is in all
    // such.
    Units worst_served = 0;
    Units worst_other = 0;
    for (NeedSet group = recipe.overlapping; group != 0; group = (group - 1) & recipe.overlapping) {
        Units& worst = (group & served) != 0 ? worst_served : worst_other;
        worst = std::min(worst, surplus(recipe, group, stock));
    }
    return worst_served < worst_other;
}

}  // namespace throng::jobs
