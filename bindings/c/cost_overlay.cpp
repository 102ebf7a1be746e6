#include "cost_overlay.hpp"

using namespace throng;
using namespace throng::c;

throng_status throng_cost_overlay_create(throng_grid* grid, throng_cost_overlay** overlay) {
    return create(overlay, [&] {
        const std::shared_ptr<GridObject> map = find<GridObject>(grid);
        const Hold hold(*map, Use::read);
        return std::make_shared<OverlayObject>(nav::CostOverlay(map->grid));
    });
}

throng_status throng_cost_overlay_set(throng_cost_overlay* overlay, const throng_position* at,
                                      const int32_t* percents, size_t count) {
    return call<OverlayObject>(overlay, [&](OverlayObject& self) {
        const std::span places = array(at, count, "at");
        const std::span all = array(percents, count, "percents");
        for_each(count, [&](std::size_t i) { check(self.overlay.set(from_c(places[i]), all[i])); });
    });
}

throng_status throng_cost_overlay_add(throng_cost_overlay* overlay, const throng_position* min,
                                      const throng_position* max, int32_t percent) {
    return call<OverlayObject>(overlay, [&](OverlayObject& self) {
        check(self.overlay.add({from_c(given(min, "min")), from_c(given(max, "max"))}, percent));
    });
}

throng_status throng_cost_overlay_add_around(throng_cost_overlay* overlay,
                                             const throng_position* centre, int32_t range,
                                             int32_t percent) {
    return call<OverlayObject>(overlay, [&](OverlayObject& self) {
        check(self.overlay.add_around(from_c(given(centre, "centre")), range, percent));
    });
}

throng_status throng_cost_overlay_clear(throng_cost_overlay* overlay) {
    return call<OverlayObject>(overlay, [](OverlayObject& self) { self.overlay.clear(); });
}

throng_status throng_cost_overlay_percents(throng_cost_overlay* overlay, const throng_position* at,
                                           size_t count, int32_t* percents) {
    const auto work = [&](const OverlayObject& self) {
        const std::span out = array(percents, count, "percents");
        for (std::size_t i = 0; const throng_position p : array(at, count, "at"))
            out[i++] = self.overlay.at(from_c(p));
    };
    return call<OverlayObject>(overlay, work, Use::read);
}

throng_status throng_cost_overlay_save(throng_cost_overlay* overlay, const void** bytes,
                                       size_t* size) {
    return call<OverlayObject>(overlay, [&](OverlayObject& self) {
        Output(bytes, size).set(self.text = self.overlay.save());
    });
}

throng_status throng_cost_overlay_load(throng_grid* grid, const void* bytes, size_t size,
                                       throng_cost_overlay** overlay) {
    return create(overlay, [&] {
        const std::shared_ptr<GridObject> map = find<GridObject>(grid);
        const Hold hold(*map, Use::read);
        return std::make_shared<OverlayObject>(
            check(nav::CostOverlay::load(map->grid, bytes_of(bytes, size))));
    });
}
