// A board as bytes: its options, its data, and what it has yet to tell its sleepers and the game.
#include "board_state.hpp"
#include "save/news_save.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::jobs {

static void fields(auto& archive, Preference& preference) {
    archive(preference.prefer, preference.centre);
}

namespace {

constexpr std::uint32_t board_format = 3;
constexpr std::uint32_t oldest_board_format = 2;

void rules_of(auto& archive, BoardOptions& options) {
    archive(options.movers, options.ageing, options.matching, options.takeover, options.gather,
            options.back_off);
}

void save_board(detail::SaveWriter& out, const BoardState& board) {
    const BoardData& data = board.data;
    BoardOptions options = data.options;
    rules_of(out, options);
    out(options.spread, options.rules_off.bits, options.keep_for, data.preferences.sorted());
    for (unsigned zone = 1; zone <= std::numeric_limits<std::uint8_t>::max(); ++zone) {
        const Zones& zones = data.places.zones();
        if (zones.has(static_cast<Zone>(zone))) out(zone, zones.boxes(static_cast<Zone>(zone)));
    }
    out(0U);
    data.backoffs.save(out);
    data.kinds.save(out);
    out(data.places.owners(), data.index.buckets.has_refusals());
    data.kits.save(out);
    out(data.index.buckets.arrivals());
    data.inventory.save(out, data.workers.save(out));
    data.jobs.save(out, data.workers);
    board.tickets.save(out);
    board.throttle.save(out);
    data.wants.save(out);
    board.matcher.second_look().save(out);
    save_news(data, out);
}

void load_kinds_and_owners(BoardData& data, detail::Reader& in) {
    data.kinds.load(in);
    for (const Owner owner : in.get<std::vector<Owner>>()) data.places.add_owner(owner);
    if (in.get<bool>()) data.index.buckets.note_refusal();
    data.kits.load(in);
    for (const auto& kind : in.get<std::vector<Buckets::Arrivals>>())
        data.index.buckets.restore_arrivals(kind);
}

}  // namespace

void Tickets::save(detail::SaveWriter& out) const {
    out(std::span(changed_).subspan(next_changed_));
    out.later(
        [journeys = takeovers_.journeys(), workers = data_.workers.extent()](detail::Writer& rest) {
            std::vector<std::optional<Position>> goals(workers);
            for (const Record& journey : journeys) goals[journey.slot] = journey.at;
            for (const std::optional<Position>& goal : goals) rest(goal);
        });
}

void Tickets::load(detail::Reader& in) {
    for (std::size_t left = in.count(); in.more(left);) {
        const Slot worker = in.below(data_.workers.extent());
        const Slot cause =
            in.version() >= 3 ? in.below(static_cast<std::size_t>(ChangeCause::put_off) + 1) : 0;
        changed_.emplace_back(worker, static_cast<ChangeCause>(cause));
    }
    for (Slot slot = 0; slot < data_.workers.extent(); ++slot) {
        const auto goal = in.get<std::optional<Position>>();
        if (goal && in.expect(allowed_positions.contains(*goal))) takeovers_.list(slot, *goal);
    }
}

std::string Board::save() const {
    detail::SaveWriter out("board", board_format, detail::SaveTime::now, state_->data.memory);
    save_board(out, *state_);
    return out.seal();
}

PendingSave Board::begin_save() const {
    detail::SaveWriter out("board", board_format, detail::SaveTime::later, nullptr);
    save_board(out, *state_);
    return out.defer();
}

Result<Board> Board::load(std::string_view saved, const BoardOptions& given) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("board", board_format, oldest_board_format));
    BoardOptions options = given;
    rules_of(in, options);
    in(options.spread);
    if (in.version() >= 3) {
        in(options.rules_off.bits, options.keep_for);
    } else if (options.takeover == 0) {
        options.takeover = given.takeover;  // In format 2 that is what an unset option was.
    }
    Board board(options);
    for (const auto& [type, preference] : in.get<std::vector<std::pair<JobType, Preference>>>()) {
        in.expect(board.set_preference(type, preference).has_value());
    }
    for (auto zone = in.get<Zone>(); zone != Zone{}; in(zone)) {
        in.expect(board.set_zone(zone, in.get<std::vector<Box>>()).has_value());
    }
    BoardData& data = board.state_->data;
    data.backoffs.load(in);
    in.expect(data.backoffs.now() < max_steps);
    data.kinds.set_now(static_cast<std::int64_t>(data.backoffs.now() % max_steps));
    if (in.version() >= 3) load_kinds_and_owners(data, in);
    data.workers.load(in);
    if (data.kinds.has_weights()) data.workers.weigh_loads();
    for (Slot slot = 0; slot < data.workers.extent(); ++slot)
        board.state_->has_had_direct_orders |= data.workers[slot].is_ordered;
    data.inventory.load(in, data.workers);
    data.jobs.load(in, data.workers, data.inventory.changed_stations());
    board.state_->tickets.load(in);
    board.state_->throttle.load(in);
    if (in.version() >= 3) {
        data.wants.load(in, [&](Slot slot) {
            return slot < data.workers.extent() && data.workers[slot].profile != no_slot;
        });
        data.index.buckets.touch_wanted();
        board.state_->matcher.second_look().load(in);
    }
    const bool is_same_map = in.ok() && load_news(data, in);
    THRONG_TRY(in.close());
    if (!is_same_map) {
        return detail::invalid("areas", "the board was saved on another map; load the map first");
    }
    // Format 2 knows no dangers.
    if (in.version() == 2 && options.dangers != nullptr) board.danger_changed(allowed_positions);
    if (const Result<> sound = board.audit(); !sound) return in.damaged(sound.error().message);
    return board;
}

}  // namespace throng::jobs
