// A board as bytes: its options, its ledger, and what it has yet to tell its sleepers and the game.
#include "board_state.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {

static void fields(auto& archive, Preference& preference) {
    archive(preference.prefer, preference.centre);
}

namespace {

constexpr std::uint32_t board_format = 2;
constexpr std::uint32_t oldest_board_format = 2;

void rules_of(auto& archive, BoardOptions& options) {
    archive(options.movers, options.ageing, options.matching, options.takeover, options.gather,
            options.back_off);
}

/// Calls `visit(bucket, record)` for each listing of each job and stack, in an order that does not
/// depend on slots or on the ids of areas.
template <class Visit>
void for_each_listing(const Ledger& ledger, Visit visit) {
    const auto visit_all = [&](const auto& thing, Slot slot, Listings listings, Spot spot) {
        if (listings.empty()) return;
        const Record record{static_cast<std::uint64_t>(thing.id), thing.at, slot};
        if (listings.more == no_slot) return visit(listings.first, record);
        ledger.places.for_each_realm(spot, [&](Realm realm) {
            ledger.places.for_each(listings, [&](Slot bucket) {
                if (ledger.index.realm_of(ledger.index.bucket(bucket)) == realm)
                    visit(bucket, record);
            });
        });
    };
    for (const auto& [id, slot] : ledger.backlog.by_id()) {
        const JobRecord& job = ledger.backlog[slot];
        visit_all(job, slot, job.buckets, job.spot());
    }
    for (const auto& [id, slot] : ledger.inventory.stacks_by_id()) {
        const StackRecord& stack = ledger.inventory.stack(slot);
        visit_all(stack, slot, stack.piles, {stack.at});
    }
}

// Which sleepers are woken depends on what has changed since they last looked, so that is saved
// too.
enum Tidings : std::uint8_t { was_ready = 1, all_is_news = 2, is_news = 4 };

std::vector<std::uint8_t> list_tidings(const Ledger& ledger) {
    std::vector<std::uint8_t> tidings;
    for_each_listing(ledger, [&](Slot slot, const Record& record) {
        const Bucket& bucket = ledger.index.bucket(slot);
        tidings.push_back(
            static_cast<std::uint8_t>((bucket.state == Readiness::ready ? was_ready : 0) |
                                      (bucket.is_news ? all_is_news : 0) |
                                      (ledger.index.is_news(slot, record) ? is_news : 0)));
    });
    return tidings;
}

/// False if they are not for these listings.
bool restore_tidings(Ledger& ledger, std::span<const std::uint8_t> tidings) {
    std::pmr::vector<News> unwanted(ledger.memory);
    ledger.index.settle();
    ledger.index.take_news(unwanted);
    std::size_t next = 0;
    for_each_listing(ledger, [&](Slot bucket, const Record& record) {
        const std::uint8_t flags = next < tidings.size() ? tidings[next] : 0;
        ++next;
        ledger.index.restore(bucket, (flags & was_ready) != 0, (flags & all_is_news) != 0);
        if ((flags & is_news) != 0) ledger.index.add_news(bucket, record);
    });
    return next == tidings.size();
}

}  // namespace

void Tickets::save(detail::Writer& out) const {
    out(std::span(changed_).subspan(next_changed_));
    for (Slot slot = 0; slot < ledger_.crew.extent(); ++slot) out(journeys_.goal_of(slot));
}

void Tickets::load(detail::Reader& in) {
    for (std::size_t left = in.count(); in.more(left);)
        changed_.push_back(in.below(ledger_.crew.extent()));
    for (Slot slot = 0; slot < ledger_.crew.extent(); ++slot) {
        const auto goal = in.get<std::optional<Position>>();
        if (goal && in.expect(allowed_positions.contains(*goal))) journeys_.list(slot, *goal);
    }
}

std::string Board::save() const {
    const Ledger& ledger = state_->ledger;
    detail::Writer out("board", board_format, ledger.memory);
    BoardOptions options = ledger.options;
    rules_of(out, options);
    out(options.spread, ledger.preferences.sorted());
    for (unsigned zone = 1; zone <= std::numeric_limits<std::uint8_t>::max(); ++zone) {
        const Zones& zones = ledger.places.zones();
        if (zones.has(static_cast<Zone>(zone))) out(zone, zones.boxes(static_cast<Zone>(zone)));
    }
    out(0U);
    ledger.setbacks.save(out);
    ledger.crew.save(out);
    ledger.inventory.save(out, ledger.crew);
    ledger.backlog.save(out);
    state_->tickets.save(out);
    state_->turnstile.save(out);
    out(list_tidings(ledger));
    return out.seal();
}

Result<Board> Board::load(std::string_view saved, const BoardOptions& given) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("board", board_format, oldest_board_format));
    BoardOptions options = given;
    rules_of(in, options);
    in(options.spread);
    Board board(options);
    for (const auto& [type, preference] : in.get<std::vector<std::pair<JobType, Preference>>>()) {
        in.expect(board.set_preference(type, preference).has_value());
    }
    for (auto zone = in.get<Zone>(); zone != Zone{}; in(zone)) {
        in.expect(board.set_zone(zone, in.get<std::vector<Box>>()).has_value());
    }
    Ledger& ledger = board.state_->ledger;
    ledger.setbacks.load(in);
    ledger.crew.load(in);
    ledger.inventory.load(in, ledger.crew);
    ledger.backlog.load(in, ledger.crew, ledger.inventory.changed_stations());
    board.state_->tickets.load(in);
    board.state_->turnstile.load(in);
    const auto tidings = in.get<std::vector<std::uint8_t>>();
    THRONG_TRY(in.close());
    if (!restore_tidings(ledger, tidings)) {
        return detail::invalid("areas", "the board was saved on another map; load the map first");
    }
    if (const Result<> sound = board.audit(); !sound) return in.damaged(sound.error().message);
    return board;
}

}  // namespace throng::jobs
