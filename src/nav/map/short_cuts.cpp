#include "map/short_cuts.hpp"

#include "map/sorted_vector.hpp"

namespace throng::nav {

ShortCuts::ShortCuts(const MoveRules& rules, Memory* memory)
    : metric_{rules.diagonals ? diagonal_step : 2 * straight_step,
              rules.has_slopes() ? diagonal_step - straight_step : straight_step, rules.is_hex},
      plain_level_(metric_.level),
      all_(memory),
      portals_(memory),
      cheap_levels_(memory) {}

template <class Update>
void ShortCuts::update_lists(const LinkEnd& end, Update update) {
    const Position gap = end.there - end.here;
    const Cost cost = end.cost * straight_step;
    const Cost sideways = metric_.between({}, Position{gap.x, gap.y});
    if (cost < sideways) {
        update(all_, end);
        if (sideways - cost > chunk_side * straight_step) update(portals_, end);
    } else if (gap.z != 0) {
        const Cost level = (cost - sideways) / static_cast<Cost>(std::abs(gap.z));
        if (level < plain_level_) update(cheap_levels_, level);
        metric_.level = cheap_levels_.empty() ? plain_level_ : cheap_levels_.front();
    }
}

void ShortCuts::add(const LinkEnd& end) {
    update_lists(end, [](auto& list, const auto& item) { insert_sorted(list, item); });
}

void ShortCuts::remove(const LinkEnd& end) {
    update_lists(end, [](auto& list, const auto& item) { erase_sorted(list, item); });
}

}  // namespace throng::nav
