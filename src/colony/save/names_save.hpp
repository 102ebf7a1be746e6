// Names, and what became of their owners, in a save.
#pragma once

#include "data/jobs.hpp"
#include "data/workers.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::colony {

void save_catalog(detail::Writer& out, const Catalog& catalog, const Variants& variants);
/// The names that the rules have given are there already. The kinds of `later` get their
/// properties.
void load_catalog(detail::Reader& in, Catalog& catalog, Variants& variants,
                  std::span<const Definitions> later);
void load_catalog_of_format_2(detail::Reader& in, Catalog& catalog);

void save_names(detail::Writer& out, const Names& names);
/// Calls `intern(name)` for each, which must add it to `names` unless it is there.
void load_names(detail::Reader& in, const Names& names, FunctionRef<void(std::string_view)> intern);

void fields(auto& archive, WorkerName& x) {
    archive(x.joined, x.worker);
}
void fields(auto& archive, JobName& x) {
    archive(x.finished, x.cancelled, x.job, x.released_up_to);
    if (x.finished) archive(x.finish_number, x.finished_at, x.worker, x.worker_name);
}

template <class Record>
void save_name_table(detail::Writer& out, const NameTable<Record>& table) {
    save_names(out, table.names());
    for (Slot slot = 0; slot < table.size(); ++slot) out(table[slot]);
}

/// `read_record(record)` reads each.
template <class Record, class Read>
void load_name_table(detail::Reader& in, NameTable<Record>& table, Read read_record) {
    load_names(in, table.names(), [&](std::string_view name) { table.mention(name); });
    for (Slot slot = 0; slot < table.size(); ++slot) read_record(table[slot]);
}

}  // namespace throng::colony
