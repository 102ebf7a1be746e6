// ThrongStack and ThrongStockpile.
#include "handle_class.hpp"

namespace throng::godot {
namespace {

using colony::StackView;
using colony::StockpileView;

struct StackHandle final : Handle {
    static constexpr const char* name = "ThrongStack";
    using View = StackView;

    StackHandle() : Handle(Sort::stack) {}
    [[nodiscard]] Result<View> view_in(const colony::Colony& colony) const {
        return colony.stack(colony::StackId(id));
    }

    [[nodiscard]] std::int64_t or_all(std::int64_t units) const {
        const Game& played = node().game();
        return units != -1 ? units : played.map.check(view_in(played.colony)).quantity;
    }
    bool move_to(Vector2i cell, std::int64_t units, std::int64_t level) const {
        return command(
            "moves",
            dictionary_of({{"to", cell}, {"to_level", level}, {"quantity", or_all(units)}}));
    }
    bool remove(std::int64_t units) const {
        return command("removals", dictionary_of({{"quantity", or_all(units)}}));
    }
};

struct StockpileHandle final : Handle {
    static constexpr const char* name = "ThrongStockpile";
    using View = StockpileView;

    StockpileHandle() : Handle(Sort::stockpile) {}
    [[nodiscard]] Result<View> view_in(const colony::Colony& colony) const {
        return colony.stockpile(colony::StockpileId(id));
    }

    bool remove() const { return command("clearings"); }
};

void register_stack() {
    const HandleClass<StackHandle> type(
        "The items on one cell that are alike, as [method ThrongColony.add_items] returns them.");
    type.view("kind", &StackView::kind, "What the items are.");
    type.view("quantity", &StackView::quantity, "How many units it has.");
    type.view("claimed", &StackView::claimed, "How many of its units workers have claimed.");
    type.view("claimed_by", &StackView::claimed_by, "The workers that have claimed some.");
    type.view("forbidden", &StackView::forbidden, "Nobody takes forbidden items.", "forbids");
    type.view("stockpile", &StackView::stockpile,
              "The stockpile that it lies in and that accepts it, or `null`.");
    type.view("owner", &StackView::owner, "Whose the items are, or empty for nobody's.",
              "item_updates");
    type.view("quality", &StackView::quality, "From 0 to 255.", "item_updates");
    type.view("material", &StackView::material, "What the items are made of, or empty.",
              "item_updates");
    type.view("age", &StackView::age, "How many ticks old the items are, if their kind spoils.",
              "item_updates");
    type.view("spoils_at", &StackView::spoils_at,
              "The tick at which the items spoil, or 0 for never.");
    type.method<&StackHandle::move_to>(
        "move_to", {"cell", {"units", -1}, {"level", auto_level}},
        "Puts so many of its units, or all, on another cell at once.");
    type.method<&StackHandle::remove>("remove", {{"units", -1}},
                                      "Takes so many of its units, or all, out of the world.");
}

void register_stockpile() {
    const HandleClass<StockpileHandle> type(
        "Cells that haulers bring items to, as [method ThrongColony.add_stockpile] returns them.");
    type.view("cells", &StockpileView::tiles, "All of its cells.");
    type.view("accepts", &StockpileView::accepts,
              "The kinds of item that it takes, or empty for all.");
    type.view("contents", &StockpileView::contents, "The units that it holds, by kind.");
    type.view("capacity", &StockpileView::capacity, "How many units fit on each cell.");
    type.view("priority", &StockpileView::priority, "Items go to the stockpile with the highest.");
    type.view("owner", &StockpileView::owner, "Whose workers fill it, or empty for anyone's.");
    type.method<&StockpileHandle::remove>("remove", {},
                                          "Removes it. Its items stay where they lie.");
}

}  // namespace

void register_item_handles() {
    register_stack();
    register_stockpile();
}

}  // namespace throng::godot
