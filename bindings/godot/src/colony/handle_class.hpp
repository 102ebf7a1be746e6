// Makes the class of one sort of handle, whose properties are read from the colony's views.
#pragma once

#include "commanding.hpp"
#include "records.hpp"

namespace throng::godot {

/// Adds up a list by name.
template <class T, class Number>
Dictionary counts_of(const std::vector<T>& list, std::string T::* name, Number T::* number) {
    std::map<std::string, std::int64_t> sums;
    for (const T& entry : list) sums[entry.*name] += entry.*number;
    Dictionary all;
    for (const auto& [key, sum] : sums) all.set(Name(key), sum);
    all.call("make_read_only");  // It is a copy, so a change to it would be lost in silence.
    return all;
}

Dictionary dictionary_of(const std::vector<colony::Amount>& amounts);

inline StringName name_from(std::string_view text) {
    return StringName(Name(text));
}

/// Gives a member of a view in the form that GDScript has for it.
class Converter {
public:
    explicit Converter(Game& game) : game_(game) {}

    template <std::integral T>
    auto operator()(T number) const {
        return static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, std::int64_t>>(number);
    }
    template <class T>
        requires std::is_enum_v<T>
    StringName operator()(T value) const {
        return name_from(to_string(value));
    }
    StringName operator()(const std::string& text) const { return name_from(text); }
    Strings operator()(const std::vector<std::string>& names) const { return strings_of(names); }
    Dictionary operator()(const std::vector<colony::Amount>& all) const {
        return dictionary_of(all);
    }
    Vector2i operator()(Position at) const { return game_.map.layout.cell_of(at); }
    auto operator()(colony::WorkerId id) const {
        return Object<"ThrongWorker">(game_.handle(Sort::worker, id));
    }
    auto operator()(colony::JobId id) const {
        return Object<"ThrongJob">(game_.handle(Sort::job, id));
    }
    auto operator()(colony::StackId id) const {
        return Object<"ThrongStack">(game_.handle(Sort::stack, id));
    }
    auto operator()(colony::StockpileId id) const {
        return Object<"ThrongStockpile">(game_.handle(Sort::stockpile, id));
    }
    auto operator()(const std::vector<Position>& tiles) const {
        return list<ArrayOf<GDEXTENSION_VARIANT_TYPE_VECTOR2I>>(tiles);
    }
    auto operator()(const std::vector<colony::WorkerId>& ids) const {
        return list<ArrayOfObjects<"ThrongWorker">>(ids);
    }
    auto operator()(const std::vector<colony::JobId>& ids) const {
        return list<ArrayOfObjects<"ThrongJob">>(ids);
    }

private:
    template <class List, class T>
    List list(const std::vector<T>& values) const {
        List all;
        std::ranges::transform(values, resize<Variant>(all, values.size()).begin(),
                               [&](const T& value) { return Variant((*this)(value)); });
        return all;
    }

    Game& game_;
};

/// `T` derives from `Handle`, and has `view_in(colony)`, which gives the colony's view of it.
template <class T>
class HandleClass : public Class<T> {
public:
    using View = typename T::View;

    explicit HandleClass(std::string_view help) : Class<T>(Handle::name, help) {
        register_handle_signals(*this, T().sort);
        this->reader(
            "cell", [](const T& self) { return place_of(self).first; },
            "The cell that it is on. A walking worker counts as on the cell that it is "
            "stepping to, and a stockpile as on its first.");
        this->reader(
            "level", [](const T& self) { return place_of(self).second; },
            "The level of [member cell].");
        view("user", &View::user, "A number of your own, which is saved with the colony.",
             "user_values");
        this->template method<&explain>(
            "explain", {},
            "Returns a sentence for the player: what it is doing, or why it is stuck.");
    }

    /// Adds a property that is a member of the view, or that `read(game, view)` gives. With a
    /// `table`, assigning to it applies that command, with the property's name as the key.
    template <class Read>
    void view(const char* name, Read read, std::string_view help,
              const char* table = nullptr) const {
        if (table == nullptr) return this->reader(name, getter(read), help);
        this->reader(name, getter(read), help, [name, table](const T& self, const Variant& value) {
            self.command(table, dictionary_of({{name, value}}));
        });
    }

    /// Returns a function that gives the value for a handle, and an empty one once it is gone.
    template <class Read>
    static auto getter(Read read) {
        const auto convert = [read](Game& game, const View& view) {
            if constexpr (std::is_member_pointer_v<Read>) {
                return Converter(game)(view.*read);
            } else {
                return read(game, view);
            }
        };
        return [convert](const T& self) {
            using Value = std::invoke_result_t<decltype(convert), Game&, const View&>;
            const std::optional<View> view = view_of(self);
            return view ? convert(*self.game(), *view) : Value{};
        };
    }

    static std::optional<View> view_of(const T& self) {
        if (self.game() == nullptr) return std::nullopt;
        Result<View> view = self.view_in(self.game()->colony);
        return view ? std::optional(std::move(*view)) : std::nullopt;
    }

private:
    static std::pair<Vector2i, std::int64_t> place_of(const T& self) {
        const std::optional<View> view = view_of(self);
        if (!view) return {self.last_cell, self.last_level};
        Position at;
        if constexpr (requires { view->at; }) {
            at = view->at;
        } else {
            at = view->tiles.front();
        }
        return {self.game()->map.layout.cell_of(at), self.game()->map.layout.level_of(at)};
    }

    static std::string explain(T& self) {
        return getter([](const Game& game, const View& view) {
            return game.map.in_cells(check(game.colony.explain(view.id)).sentence);
        })(self);
    }
};

void register_worker_handle();
void register_job_handle();
void register_item_handles();

}  // namespace throng::godot
