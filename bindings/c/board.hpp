// What the files of the board's functions share.
#pragma once

#include "call.hpp"
#include "throng/core/distances.hpp"
#include "throng/jobs/board.hpp"

namespace throng::c {

/// The map as the host's `area_at`, `distance` and `is_dangerous` give it. Any may be null.
struct HostAreas final : Areas, Distances, jobs::DangerMap {
    [[nodiscard]] Area area_at(Position at, Mover mover) const override {
        if (options.area_at == nullptr) return Area{1};
        const throng_position place = to_c(at);
        return Area{options.area_at(options.context, &place, static_cast<std::uint8_t>(mover))};
    }
    [[nodiscard]] const Distances* distances() const override {
        return options.distance != nullptr ? this : nullptr;
    }
    [[nodiscard]] Distance between(Position from, Position to, Mover mover) const override {
        const throng_position start = to_c(from);
        const throng_position end = to_c(to);
        const Distance walk =
            options.distance(options.context, &start, &end, static_cast<std::uint8_t>(mover));
        return walk < 0 ? no_way : std::min(walk, no_way);
    }

    [[nodiscard]] bool is_dangerous(Position at) const override {
        const throng_position place = to_c(at);
        return options.is_dangerous(options.context, &place) != 0;
    }

    throng_board_options options{};
};

struct BoardObject final : GridListener {
    using Handle = throng_board;
    static constexpr const char* noun = "board";

    void map_changed(Position /*at*/, std::span<const Box> boxes) override {
        for (const Box& box : boxes) board.map_changed(box);
    }

    std::shared_ptr<Executor> executor;
    HostAreas areas;
    jobs::Board board;
    // Scratch, and what calls have given by pointer.
    std::vector<throng_step> steps;
    std::vector<std::uint64_t> ids;
    std::vector<jobs::Need> needs;
    std::vector<jobs::Amount> makes;
    std::vector<jobs::Amount> kit;
    std::vector<std::uint16_t> kinds;
};

/// Of an array of numbers, as the enumeration that has the same bytes.
template <class Id, class Number>
std::span<const Id> ids_of(const Number* first, std::size_t count, const char* name) {
    static_assert(std::is_same_v<std::underlying_type_t<Id>, Number>);
    return {reinterpret_cast<const Id*>(array(first, count, name).data()), count};
}

template <class T>
std::optional<T> only_if(std::uint32_t condition, T value) {
    return condition != 0 ? std::optional(value) : std::nullopt;
}

inline jobs::Filter filter_of(const throng_filter& x) {
    return {x.min_quality, x.has_max_quality != 0 ? x.max_quality : jobs::Filter{}.max_quality,
            array(x.materials, x.material_count, "materials"), x.min_age,
            only_if(x.has_max_age, x.max_age)};
}

inline jobs::Need need_of(const throng_need& x) {
    return {jobs::Kind{x.kind}, x.quantity,
            ids_of<jobs::Kind>(x.substitutes, x.substitute_count, "substitutes"), x.one_kind == 0,
            x.tool != 0};
}

inline jobs::Need need_of(const throng_need_ex& x) {
    jobs::Need need = need_of(x.need);
    need.filter = filter_of(x.filter);
    need.oldest_first = x.oldest_first != 0;
    need.from_map = x.from_map != 0;
    return need;
}

/// Takes either sort of need.
template <class CNeed>
std::span<const jobs::Need> needs_of(BoardObject& self, const CNeed* needs, std::size_t count) {
    self.needs.clear();
    for (const CNeed& need : array(needs, count, "needs")) self.needs.push_back(need_of(need));
    return self.needs;
}

inline std::span<const jobs::Amount> kit_of(BoardObject& self, const throng_kit_item* kit,
                                            std::size_t count) {
    self.kit.clear();
    for (const throng_kit_item& items : array(kit, count, "kit"))
        self.kit.push_back({jobs::Kind{items.kind}, items.quantity});
    return self.kit;
}

/// Calls `visit(self, element, index)`, which gives a Result.
template <class T, class Visit>
throng_status call_for_each(throng_board* board, const T* first, std::size_t count,
                            const char* name, Visit visit) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const std::span all = array(first, count, name);
        for_each(count, [&](std::size_t i) { check(visit(self, all[i], i)); });
    });
}

}  // namespace throng::c
