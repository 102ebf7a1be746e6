// The part of Buckets that decides whether a bill is called for.
#include "index/buckets.hpp"

namespace throng::jobs {

void Buckets::count_bill(Slot recipe, int change) {
    std::int64_t& posted = posted_bills_.find_or_add(recipe, 0);
    posted += change;
    if (posted != (change > 0 ? 1 : 0)) return;

    const Recipe& bill = recipes_[recipe];
    have_bills_changed_ = true;
    for (const Amount& product : bill.makes) tally(product.kind).makers += change;
    recipes_.for_each_kind(bill, bill.all_needs(), [&](Kind kind) {
        std::pmr::vector<Slot>& users = tally(kind).using_bills;
        change > 0 ? users.push_back(recipe) : static_cast<void>(std::erase(users, recipe));
    });
}

void Buckets::set_maker(Slot slot, bool is_open) {
    const ReachableSet whole = in_zone(buckets_[slot].reachable, Zone{});
    for (const Amount& product : recipes_[buckets_[slot].category.condition()].makes) {
        const Slot stock = open_stock(whole, product.kind);
        for (auto* bills : {&tally(product.kind).bills, &stocks_[stock].bills})
            is_open ? bills->push_back(slot) : static_cast<void>(std::erase(*bills, slot));
        close_stock_if_unused(stock);
    }
}

std::span<const Slot> Buckets::bills_for(ReachableSet whole, Kind kind) const {
    if (whole == everywhere) return find_tally(kind)->bills;
    const Stock* stock = find_stock(whole, kind);
    return stock != nullptr ? stock->bills : std::span<const Slot>();
}

void Buckets::count_coming(ReachableSet whole, Kind kind, Units units) {
    if (units == 0) return;
    Units& sum = coming_.find_or_add(key_of(whole, kind), 0);
    sum += units;
    if (sum == 0) coming_.erase(key_of(whole, kind));
    touch(kind, whole);
}

Units Buckets::coming(ReachableSet whole, Kind kind) const {
    return follows(options_, Rule::bills_count_reach) ? coming_.value_or(key_of(whole, kind), 0)
                                                      : coming_for(owner_of(whole), kind);
}

bool Buckets::has_counted(const detail::FlatMap<SetKey, Units>& coming) const {
    return coming.sorted() == coming_.sorted();
}

void Buckets::touch(Kind kind, ReachableSet reachable) {
    if (posted_bills_.size() == 0 && contested_stocks_ == 0) return;
    const ReachableSet whole =
        follows(options_, Rule::bills_count_reach) ? in_zone(reachable, Zone{}) : everywhere;
    const auto add = [&](Kind added) {
        const SetKey key = key_of(whole, added);
        const bool is_new = !std::exchange(is_touched_.find_or_add(key, false), true);
        if (is_new) touched_.push_back(key);
        return is_new;
    };
    const bool is_interchangeable = tally(kind).interchangeable;
    if (add(kind) && is_interchangeable) std::ranges::for_each(interchangeable_, add);
}

void Buckets::touch_wanted(ReachableSet reachable) {
    wants_.for_each_kind([&](Kind kind) { touch(kind, reachable); });
}

void Buckets::touch_inputs(const Bucket& bucket) {
    for (Slot use = bucket.first_use; use != no_slot; use = watches_[use].next)
        touch(stocks_[watches_[use].stock].kind, bucket.reachable);
}

void Buckets::review_bills() {
    if (std::exchange(have_bills_changed_, false)) {
        for (Slot kind = 0; kind < tallies_.extent(); ++kind) {
            if (!tallies_[kind].bills.empty()) touch(static_cast<Kind>(kind));
        }
    }
    // A want may accept what has changed in place of what a bill makes.
    const std::size_t changed = touched_.size();
    for (std::size_t i = 0; i < changed; ++i) touch_wanted(touched_[i].set);

    for (std::size_t i = 0; i < touched_.size(); ++i)  // NOLINT(*-loop-convert): it grows.
        review_touched(touched_[i].set, touched_[i].kind());
    for (const SetKey key : touched_) is_touched_.erase(key);
    touched_.clear();
}

void Buckets::review_touched(ReachableSet whole, Kind kind) {
    const auto review_bill = [&](Slot bill) {
        review(bill);
        review_calls_of(buckets_[bill]);
    };
    for (const Slot bill : bills_for(whole, kind)) {
        review_bill(bill);
        // Whether a bill is wanted may decide whether those that make its inputs are.
        touch_inputs(buckets_[bill]);
    }
    const Tally& counts = tally(kind);
    if (whole == everywhere) {
        for (const Slot stock : counts.contested) review_calls(stock);
    } else if (const Slot* stock = stock_slots_.find(key_of(whole, kind));
               stock != nullptr && stocks_[*stock].is_contested) {
        review_calls(*stock);
    }
    if (counts.makers == 0) return;
    // A bill that makes the kind might now undo one that uses it.
    for (const Slot recipe : counts.using_bills) {
        for (const Slot bill : bills_for(whole, recipes_[recipe].makes.front().kind)) {
            if (buckets_[bill].category.condition() == recipe) review_bill(bill);
        }
    }
}

Units Buckets::left_after(Slot recipe, ReachableSet reachable, Kind kind, Units units) const {
    const Units taken = recipe != no_slot ? recipes_.used_up(recipes_[recipe], kind) : 0;
    return std::max<Units>(units - taken, 0) + coming(in_zone(reachable, Zone{}), kind);
}

void Buckets::ask_users_of(Kind kind, ReachableSet reachable, Slot bill, Slot after) const {
    // Making more would not help a job that waits for what there is to age.
    const auto in_sight = [&](const KindMatch& match) {
        return left_after(after, reachable, match.named(),
                          available(reachable, match.once_aged())) +
               (match.is_for_kit_tools() ? in_kits(owner_of(reachable), match.named()) : 0);
    };
    const Stock* stock = find_stock(reachable, kind);
    for (Slot use = stock != nullptr ? stock->users : no_slot; use != no_slot;
         use = watches_[use].hook.next) {
        const Bucket& user = buckets_[watches_[use].bucket];
        const Slot condition = user.category.condition();
        if (user.visit == visits_ || condition == bill || condition == after ||
            !recipes_.is_short_of(recipes_[condition], kind, in_sight))
            continue;
        user.visit = visits_;
        asking_.push_back(condition);
    }
}

/// Follows shortages from the bill to the jobs that use its products, until one leads to a plain
/// job, a want, or a bill below its own stock. It reads no bucket's state, so bills that need each
/// other's products cannot keep each other going.
Buckets::Urge Buckets::urge_of(Slot bill, ReachableSet reachable, Urge enough, Slot after) const {
    const ReachableSet whole = in_zone(reachable, Zone{});
    const Owner owner = owner_of(whole);
    const auto in_reach = [&](const KindMatch& match) {
        return left_after(after, whole, match.named(), available(whole, match.once_aged()));
    };
    const auto in_stock = [&](Kind kind) {
        const Units units = follows(options_, Rule::bills_count_reach) ? available(whole, kind)
                                                                       : unclaimed_for(owner, kind);
        return left_after(after, whole, kind, units) + in_kits(owner, kind);
    };

    Urge urge = Urge::none;
    ++visits_;
    for (asking_.assign(1, bill); !asking_.empty();) {
        const Slot asked = asking_.back();
        const Recipe& maker = recipes_[asked];
        asking_.pop_back();
        if (!maker.keep) return Urge::demand;
        for (const auto& [kind, quantity] : maker.makes) {
            if (asked == bill && after != no_slot && recipes_.used_up(recipes_[after], kind) == 0)
                continue;
            if (in_stock(kind) < maker.keep)
                urge = std::max(urge, asked == bill ? Urge::keep : Urge::demand);
            if (wants_.exceed(whole, kind, in_reach)) urge = Urge::demand;
            if (urge >= enough) return urge;
            ask_users_of(kind, reachable, bill, after);
        }
    }
    return urge;
}

/// Goes from the bill's products through the bills that use them, and notes how many runs of each
/// one run of the first would feed. A loop that multiplies, as seeds and wheat do, undoes nothing.
void Buckets::list_undoers(Slot bill, Owner owner) const {
    constexpr int longest_loop = 3;
    constexpr Units one_run = 1 << 12;
    constexpr Units largest = 1 << 24;  // So that no product overflows.
    const Recipe& first = recipes_[bill];
    undoers_.clear();
    fed_.assign(1, {bill, one_run});

    const auto feed = [&](Kind kind, Units units, std::size_t level_end) {
        for (const Slot user : find_tally(kind)->using_bills) {
            const Units used = recipes_.used_up(recipes_[user], kind);
            if (used == 0 || !may_use(owner, recipes_[user].staffing.owner)) continue;
            const Units runs = std::min(units / std::min(used, largest), largest * one_run);
            const auto known = std::ranges::find(fed_, user, &std::pair<Slot, Units>::first);
            if (known == fed_.end()) {
                fed_.emplace_back(user, runs);
            } else if (std::cmp_greater_equal(known - fed_.begin(), level_end)) {
                known->second = std::max(known->second, runs);
            }
        }
    };
    std::size_t next = 0;
    for (int depth = 0; depth <= longest_loop; ++depth) {
        for (const std::size_t level_end = fed_.size(); next < level_end; ++next) {
            const auto [maker, runs] = fed_[next];
            for (const auto& [kind, quantity] : recipes_[maker].makes) {
                const Units units = runs * std::min(quantity, largest);
                const Units used = std::min(recipes_.used_up(first, kind), largest);
                if (maker != bill && used != 0 && units <= used * one_run)
                    undoers_.push_back(maker);
                if (depth < longest_loop) feed(kind, units, level_end);
            }
        }
    }
}

bool Buckets::would_be_undone(const Bucket& bill) const {
    if (!follows(options_, Rule::bills_never_undo)) return false;
    const Slot recipe = bill.category.condition();
    bool has_made_input = false;
    recipes_.for_each_kind(recipes_[recipe], recipes_[recipe].all_needs(),
                           [&](Kind kind) { has_made_input |= is_made_by_a_bill(kind); });
    if (!has_made_input) return false;

    list_undoers(recipe, owner_of(bill.reachable));
    if (undoers_.empty()) return false;
    const Urge own = urge_of(recipe, bill.reachable, Urge::demand);
    return own != Urge::none && std::ranges::any_of(undoers_, [&](Slot other) {
               return urge_of(other, bill.reachable, own, recipe) >= own;
           });
}

bool Buckets::is_wanted(const Bucket& bill) const {
    return urge_of(bill.category.condition(), bill.reachable, Urge::keep) != Urge::none &&
           !would_be_undone(bill);
}

Units Buckets::runs_to_keep(const Recipe& bill, ReachableSet reachable) const {
    if (!bill.keep) return 0;
    const ReachableSet whole = in_zone(reachable, Zone{});
    Units runs = 0;
    for (const auto& [kind, quantity] : bill.makes) {
        const Units aim = std::max(*bill.keep, wants_.total(whole, kind));
        const Units lacking =
            aim - available(whole, kind) - coming(whole, kind) - in_kits(owner_of(whole), kind);
        runs = std::max(runs, (lacking + quantity - 1) / quantity);
    }
    return runs;
}

}  // namespace throng::jobs
