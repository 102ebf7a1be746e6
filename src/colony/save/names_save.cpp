#include "save/names_save.hpp"

namespace throng::colony {

void save_catalog(detail::Writer& out, const Catalog& catalog) {
    for (const Names* names : {&catalog.kinds(), &catalog.types(), &catalog.zones()})
        save_names(out, *names);
}

void load_catalog(detail::Reader& in, Catalog& catalog) {
    load_names(in, catalog.kinds(), [&](std::string_view name) { catalog.kind(name); });
    load_names(in, catalog.types(), [&](std::string_view name) { catalog.type(name); });
    load_names(in, catalog.zones(), [&](std::string_view name) { catalog.zone(name); });
}

void save_names(detail::Writer& out, const Names& names) {
    out(names.size());
    for (Slot slot = 0; slot < names.size(); ++slot) out(names[slot]);
}

void load_names(detail::Reader& in, const Names& names,
                FunctionRef<void(std::string_view)> intern) {
    Slot slot = 0;
    for (std::size_t left = in.count(); in.more(left); ++slot) {
        const std::string_view name = in.take_text();
        intern(name);
        in.expect(names.find(name) == slot);
    }
    in.expect(slot == names.size());
}

}  // namespace throng::colony
