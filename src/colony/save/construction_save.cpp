#include "save/construction_save.hpp"

#include "commands/packing.hpp"
#include "scaffolds/scaffold_jobs.hpp"

namespace throng::colony {

static void fields(auto& archive, Tries& x) {
    archive(x.count, x.changes, x.not_before);
}
static void fields(auto& archive, ReachWatch::Entry& x) {
    archive(x.due, x.level, x.looks, x.is_hopeless, x.scaffolds);
}
static void fields(auto& archive, ScaffoldPiece& x) {
    archive(x.at, x.was);
}
static void fields(auto& archive, PlainScaffold& x) {
    archive(x.id, x.command, x.type, x.skill, x.owner, x.mover, x.home.at, x.home.tiles,
            x.last_older_stack, x.standing, x.serves, x.job, x.due, x.used_at, x.repairs,
            x.standing_at_repair, x.damage);
}

namespace {

void load_scaffold(detail::Reader& in, const nav::Grid& grid, Tick now, ScaffoldStore& store) {
    const auto plain = in.get<PlainScaffold>();
    const std::uint64_t before = store.all().empty() ? 0 : store.all().back().id;
    const Box damage = plain.damage.value_or(Box{});
    if (!in.expect(plain.id > before && grid.size().contains(damage.min) &&
                   grid.size().contains(damage.max) && plain.id <= store.issued &&
                   static_cast<std::size_t>(plain.mover) < grid.movers().size() &&
                   grid.size().contains(plain.home.at) && plain.used_at >= 0 &&
                   plain.used_at <= now && plain.repairs.count <= Tries::most))
        return;
    Scaffold& scaffold = store.add(plain, in.take_text());
    in(scaffold.stranded);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto piece = in.get<ScaffoldPiece>();
        if (!in.expect(grid.size().contains(piece.at) && store.find(piece.at) == nullptr)) return;
        store.add_piece(scaffold, piece);
    }
    in.expect(scaffold.standing <= scaffold.pieces.size());
}

}  // namespace

void Construction::save(detail::Writer& out) const {
    if (!is_on()) return;
    std::vector<Position> tiles(changed_tiles.begin(), changed_tiles.end());
    std::ranges::sort(tiles);
    out(changes, has_news, last_job_seen, last_worker_seen, tiles, held.size());
    for (const auto& [job, is_held] : held.sorted()) out(job);
    out(watch.entries().sorted(), scaffolds.issued, scaffolds.all().size());
    for (const Scaffold& scaffold : scaffolds.all())
        out(static_cast<const PlainScaffold&>(scaffold), scaffold.packed, scaffold.stranded,
            scaffold.pieces);
}

void Construction::load(detail::Reader& in) {
    if (!is_on()) return;
    in(changes, has_news, last_job_seen, last_worker_seen, changed_tiles);
    in.expect(last_job_seen <= jobs_.ids.issued);
    for (const Position at : changed_tiles) in.expect(grid_.size().contains(at));
    for (std::size_t left = in.count(); in.more(left);) {
        const auto job = in.get<Slot>();
        if (in.expect(jobs_.is_open(job))) held.find_or_add(job, true);
    }
    for (const auto& [job, entry] : in.get<std::vector<std::pair<Slot, ReachWatch::Entry>>>()) {
        if (in.expect(jobs_.is_open(job) && watch.find(job) == nullptr &&
                      entry.scaffolds.count <= Tries::most))
            watch.restore(job, entry);
    }
    in(scaffolds.issued);
    for (std::size_t left = in.count(); in.more(left);) load_scaffold(in, grid_, now_, scaffolds);
}

Result<> load_construction(detail::Reader& in, Construction& construction, CommandLayer& commands,
                           JobStore& jobs) {
    construction.load(in);
    for (const Scaffold& scaffold : construction.scaffolds.all()) {
        std::optional<Jobs> command = command_of(scaffold);
        if (!in.expect(command.has_value()) || !command) return in.close();
        command->where.at = scaffold.bounds.min;
        const Result<Slot> terms = commands.restore_terms(*command, scaffold.command);
        if (!in.expect(terms.has_value())) return in.close();
        jobs.release_terms(*terms);
    }
    return {};
}

}  // namespace throng::colony
