#include "save/names_save.hpp"

#include "save/fields.hpp"

namespace throng::colony {

static void fields(auto& archive, KindRecord& x) {
    archive(x.state, x.base, x.traits.owner, x.traits.quality, x.traits.material, x.traits.made,
            x.is_set_aside);
}

namespace {

/// Bases and variants share one numbering. Returns the numbers of the variants, which are left
/// free.
std::vector<jobs::Kind> load_kinds(detail::Reader& in, Catalog& catalog) {
    std::vector<jobs::Kind> variants;
    Slot number = 0;
    for (std::size_t left = in.count(); in.more(left) && in.expect(number < Catalog::most_names);
         ++number) {
        if (in.get<bool>()) {
            in.expect(static_cast<Slot>(catalog.kind(in.take_text())) == number);
        } else if (in.expect(number == catalog.kind_count() && number != 0)) {
            catalog.set_variant(variants.emplace_back(static_cast<jobs::Kind>(number)),
                                {KindRecord::State::free});
        }
    }
    in.expect(number == catalog.kind_count());
    return variants;
}

void load_variants(detail::Reader& in, const Catalog& catalog, Variants& variants,
                   std::span<const jobs::Kind> numbers) {
    using enum KindRecord::State;
    for (const jobs::Kind kind : numbers) {
        auto record = in.get<KindRecord>();
        const Tick made = record.traits.made.value_or(0);
        if (!in.expect(record.state != base && record.state <= free && catalog.has(record.base) &&
                       catalog[record.base].state == base && made >= -max_tick &&
                       made < minds::forever / 2))
            return;
        record.name = catalog[record.base].name;
        variants.restore(kind, record);
    }
}

}  // namespace

void save_catalog(detail::Writer& out, const Catalog& catalog, const Variants& variants) {
    for (const Names* names :
         {&catalog.types(), &catalog.zones(), &catalog.owners(), &catalog.materials()})
        save_names(out, *names);
    out(catalog.kind_count());
    for (Slot number = 0; number < catalog.kind_count(); ++number) {
        const auto kind = static_cast<jobs::Kind>(number);
        const bool is_base = catalog[kind].state == KindRecord::State::base;
        out(is_base);
        if (is_base) out(catalog.name_of(kind));
    }
    for (Slot number = 0; number < catalog.kind_count(); ++number) {
        const KindRecord& record = catalog[static_cast<jobs::Kind>(number)];
        if (record.state != KindRecord::State::base) out(record);
    }
    out(variants.kept, catalog.filters().size());
    for (Slot filter = 0; filter < catalog.filters().size(); ++filter)
        out(*catalog.find_filter(catalog.filters()[filter]));
}

void load_catalog(detail::Reader& in, Catalog& catalog, Variants& variants,
                  std::span<const Definitions> later) {
    load_names(in, catalog.types(), [&](std::string_view name) { catalog.type(name); });
    load_names(in, catalog.zones(), [&](std::string_view name) { catalog.zone(name); });
    load_names(in, catalog.owners(), [&](std::string_view name) { catalog.owner(name); });
    load_names(in, catalog.materials(), [&](std::string_view name) { catalog.material(name); });
    const std::vector<jobs::Kind> variant_numbers = load_kinds(in, catalog);
    const Slot kind_count = catalog.kind_count();
    for (const Definitions& definitions : later)
        in.expect(catalog.declare(definitions.kinds) && catalog.kind_count() == kind_count);
    load_variants(in, catalog, variants, variant_numbers);
    in(variants.kept);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto filter = in.get<ItemFilter>();
        if (in.expect(catalog.check_filter(filter).has_value())) catalog.declare_filter(filter);
    }
}

void load_catalog_of_format_2(detail::Reader& in, Catalog& catalog) {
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
