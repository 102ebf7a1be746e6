#include "throng/nav/flow_field.hpp"

#include "cost_overlay.hpp"

using namespace throng;
using namespace throng::c;

namespace {

struct FlowObject final : Object {
    using Handle = throng_flow_field;
    static constexpr const char* noun = "flow field";

    explicit FlowObject(const std::shared_ptr<GridObject>& map) : field(map->grid) { basis = map; }

    SharedOverlay costs;
    nav::FlowField field;
};

}  // namespace

throng_status throng_flow_field_create(throng_grid* grid, throng_flow_field** field) {
    return create(field, [&] {
        const std::shared_ptr<GridObject> map = find<GridObject>(grid);
        const Hold hold(*map, Use::read);
        return std::make_shared<FlowObject>(map);
    });
}

throng_status throng_flow_field_build(throng_flow_field* field, uint8_t mover,
                                      const throng_position* goals, size_t count,
                                      uint32_t max_length) {
    return throng_flow_field_build_with(field, nullptr, mover, goals, count, max_length);
}

throng_status throng_flow_field_build_with(throng_flow_field* field, throng_cost_overlay* costs,
                                           uint8_t mover, const throng_position* goals,
                                           size_t count, uint32_t max_length) {
    return call<FlowObject>(field, [&](FlowObject& self) {
        const BorrowedOverlay overlay(overlay_of(costs));
        check(self.field.build({convert<Position>(goals, count, "goals", from_c),
                                max_length != 0 ? max_length : UINT32_MAX, Mover{mover},
                                overlay.costs()}));
        self.costs = overlay.object();
    });
}

throng_status throng_flow_field_repair(throng_flow_field* field) {
    return call<FlowObject>(field, [](FlowObject& self) {
        const BorrowedOverlay overlay(self.costs);
        self.field.repair();
    });
}

throng_status throng_flow_field_save(throng_flow_field* field, const void** bytes, size_t* size) {
    return call<FlowObject>(field, [&](FlowObject& self) {
        const BorrowedOverlay overlay(self.costs);
        Output(bytes, size).set(self.text = self.field.save());
    });
}

throng_status throng_flow_field_load(throng_grid* grid, throng_cost_overlay* costs,
                                     const void* bytes, size_t size, throng_flow_field** field) {
    return create(field, [&] {
        const std::shared_ptr<GridObject> map = find<GridObject>(grid);
        const Hold hold(*map, Use::read);
        const BorrowedOverlay overlay(overlay_of(costs));
        auto object = std::make_shared<FlowObject>(map);
        object->field =
            check(nav::FlowField::load(map->grid, bytes_of(bytes, size), overlay.costs()));
        object->costs = overlay.object();
        return object;
    });
}

throng_status throng_flow_field_next(throng_flow_field* field, const throng_position* at,
                                     size_t count, throng_position* next) {
    const auto work = [&](const FlowObject& self) {
        const BorrowedOverlay overlay(self.costs);
        const std::span out = array(next, count, "next");
        for (std::size_t i = 0; const throng_position p : array(at, count, "at"))
            out[i++] = to_c(self.field.next(from_c(p)).value_or(from_c(p)));
    };
    return call<FlowObject>(field, work, Use::read);
}
