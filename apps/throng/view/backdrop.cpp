#include "backdrop.hpp"

#include "looks.hpp"
#include "throng/core/random.hpp"

namespace throng::view {
namespace {

ImU32 tinted(ImU32 colour, const Tint& tint, Position at) {
    const std::optional<std::size_t> index = tint.lattice.index_of(at);
    const std::uint32_t value = index ? tint.values[*index] : 0;
    if (value == 0) return colour;
    if (tint.overlay == Overlay::flow) {
        const float nearness = 24 / (23 + static_cast<float>(value));
        const float band = value / 8 % 2 == 0 ? 0.5F : 0.42F;
        return mixed(colour, mixed(rgb(0x3558b8), accent, nearness), band);
    }
    const std::uint64_t dice = Random(2U * value + (tint.overlay == Overlay::areas ? 1 : 0)).next();
    return mixed(colour, mixed(nth_colour(1 + dice % 7), nth_colour(dice >> 8U), 0.35F), 0.38F);
}

}  // namespace

void Backdrop::draw(const Window& window, const Frame& frame, const Camera& camera,
                    const Crowd& crowd, bool is_thorough) {
    constexpr double tiles_a_second = 2e6;  // That are painted again for edits and overlays.
    const Lattice seen = camera.seen(frame.world.size);
    const bool is_due = is_thorough || (ImGui::GetTime() - painted_at_) * tiles_a_second >
                                           static_cast<double>(seen.size());
    if (seen != lattice_ || (is_due && (frame.tint != tint_ || frame.map_edits != map_edits_))) {
        lattice_ = seen;
        paint_tiles(frame);
    }
    texels_ = still_;
    for (const Position at : frame.world.stockpiles) plot(at, stockpile_colour, 1);
    if (camera.zoom < far) {
        paint_things(frame);
        const float share = seen.stride > 2 ? 0.55F : 1;
        for (const auto& [at, worker] : crowd.seen())
            plot(tile_at(at, camera.level), plain_colour(trade_of(*worker), worker->owner), share);
    }

    if (seen.columns > texture_size_.x || seen.rows > texture_size_.y) {
        texture_size_ = tile_at(window.size()) + Position{4, 4};
        texture_ = window.make_texture(texture_size_.x, texture_size_.y);
    }
    const SDL_Rect part{0, 0, seen.columns, seen.rows};
    SDL_UpdateTexture(texture_.get(), &part, texels_.data(), 4 * seen.columns);
    const Vec low = corner_of(seen.corner);
    const Vec size = corner_of({seen.columns, seen.rows});
    const Vec whole = corner_of(texture_size_);
    ImGui::GetBackgroundDrawList()->AddImage(
        texture_.get(), im(camera.to_screen(low)),
        im(camera.to_screen(low + size * static_cast<float>(seen.stride))), {0, 0},
        {size.x / whole.x, size.y / whole.y});
}

void Backdrop::paint_tiles(const Frame& frame) {
    const colony::Snapshot& world = frame.world;
    tint_ = frame.tint;
    map_edits_ = frame.map_edits;
    painted_at_ = ImGui::GetTime();
    still_.clear();
    lattice_.for_each([&](Position at) {
        const nav::Tile tile = world.tiles[world.size.index_of(at)];
        const bool is_air = world.voxel && at.z > 0 && tile.is_open() && !tile.ladder &&
                            world.tiles[world.size.index_of(at - Position{0, 0, 1})].is_open();
        const auto grain = static_cast<float>(Random(world.size.index_of(at)).next() % 4);
        const ImU32 colour = mixed(colour_of(tile), shade, is_air ? 0.75F : 0.022F * grain);
        still_.push_back(tint_ ? tinted(colour, *tint_, at) : colour);
    });
}

void Backdrop::paint_things(const Frame& frame) {
    const float share = lattice_.stride > 1 ? 0.2F : 0.6F;
    for (const colony::Snapshot::Job& job : frame.world.jobs)
        plot(job.at, job.reshapes ? reshaping_colour : job_colour, share);
    for (const colony::Snapshot::Stack& stack : frame.world.stacks)
        plot(stack.at, item_colour, share / 2);
}

void Backdrop::plot(Position at, ImU32 colour, float share) {
    if (const auto index = lattice_.index_of(at))
        texels_[*index] = mixed(texels_[*index], colour, share);
}

}  // namespace throng::view
