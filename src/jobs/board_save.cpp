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
    out(options.spread, data.preferences.sorted());
    for (unsigned zone = 1; zone <= std::numeric_limits<std::uint8_t>::max(); ++zone) {
        const Zones& zones = data.places.zones();
        if (zones.has(static_cast<Zone>(zone))) out(zone, zones.boxes(static_cast<Zone>(zone)));
    }
    out(0U);
    data.backoffs.save(out);
    data.inventory.save(out, data.workers.save(out));
    data.jobs.save(out);
    board.tickets.save(out);
    board.throttle.save(out);
    save_news(data, out);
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
    for (std::size_t left = in.count(); in.more(left);)
        changed_.push_back(in.below(data_.workers.extent()));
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
    Board board(options);
    for (const auto& [type, preference] : in.get<std::vector<std::pair<JobType, Preference>>>()) {
        in.expect(board.set_preference(type, preference).has_value());
    }
    for (auto zone = in.get<Zone>(); zone != Zone{}; in(zone)) {
        in.expect(board.set_zone(zone, in.get<std::vector<Box>>()).has_value());
    }
    BoardData& data = board.state_->data;
    data.backoffs.load(in);
    data.workers.load(in);
    data.inventory.load(in, data.workers);
    data.jobs.load(in, data.workers, data.inventory.changed_stations());
    board.state_->tickets.load(in);
    board.state_->throttle.load(in);
    const bool is_same_map = in.ok() && load_news(data, in);
    THRONG_TRY(in.close());
    if (!is_same_map) {
        return detail::invalid("areas", "the board was saved on another map; load the map first");
    }
    if (const Result<> sound = board.audit(); !sound) return in.damaged(sound.error().message);
    return board;
}

}  // namespace throng::jobs
