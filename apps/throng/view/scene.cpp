#include "scene.hpp"

#include "backdrop.hpp"
#include "looks.hpp"

namespace throng::view {
namespace {

using colony::Snapshot;

class Scene {
public:
    Scene(const Frame& frame, const Camera& camera)
        : frame_(frame), world_(frame.world), camera_(camera), seen_(camera.seen(world_.size)) {}

    void draw_relief() const {
        if (!brush_.is_detailed()) return;
        seen_.for_each([&](Position at) {
            const nav::Tile tile = world_.tiles[world_.size.index_of(at)];
            if (tile.ladder) brush_.ladder(pixel(at));
            if (tile.is_open()) return;
            if (is_open(at - Position{0, 1})) strip(at, 0, 0.1F, faded(ink, 0.25F));
            if (is_open(at + Position{0, 1})) strip(at, 0.76F, 1, faded(shade, 0.45F));
        });
        for (const Position at : marks_.scaffolds) {
            if (sees(at)) brush_.scaffold(pixel(at));
        }
        if (frame_.owners.empty()) return;
        for (const Snapshot::StockpileTile& tile : world_.stockpile_tiles) {
            if (sees(tile.at)) brush_.owner(pixel(tile.at), 1, tile.owner);
        }
    }

    void draw_things() const {
        for (const nav::Link& link : world_.links) {
            for (const Position end : {link.from, link.to}) {
                if (sees(end))
                    list_.AddCircle(im(pixel(end)), 0.4F * camera_.zoom, link_colour, 12, 2);
            }
        }
        for (const Snapshot::Job& job : world_.jobs) {
            if (!sees(job.at) || std::ranges::binary_search(marks_.jobs_on_targets, job.id.value))
                continue;
            brush_.job(pixel(job.at), job.reshapes, job.taken);
            brush_.owner(pixel(job.at), 0.76F, job.owner);
        }
        for (const auto* stacks : {&world_.stacks, &world_.deliveries}) {
            for (const Snapshot::Stack& stack : *stacks) {
                if (sees(stack.at)) draw_stack(stack);
            }
        }
    }

    void draw_workers(const Crowd& crowd) const {
        constexpr std::size_t most_shapes = 20'000;
        std::map<std::uint64_t, const Snapshot::Worker*> loads;  // By carrier.
        for (const Crowd::Figure& figure : crowd.seen()) {
            const Snapshot::Worker& worker = *figure.worker;
            const Vec middle = middle_of(figure);
            const Brush brush(list_, camera_.zoom * size_of(worker));
            if (crowd.seen().size() > most_shapes) {
                brush.square(middle, 0.8F, plain_colour(trade_of(worker), worker.owner));
            } else if (marks_.carried.contains(worker.id)) {
                loads[marks_.carried.at(worker.id)] = &worker;
            } else {
                brush.worker(middle, trade_of(worker), worker.activity, worker.owner);
                if (worker.cargo > 0 && brush.is_detailed()) brush.cargo(middle, worker.cargo_kind);
                if (contains(marks_.drafted, worker.id)) brush.drafted(middle);
                if (contains(marks_.targets, worker.id)) brush.target(middle);
            }
        }
        if (loads.empty()) return;
        // A carried worker takes no steps of its own, so it is drawn where its carrier is.
        for (const Crowd::Figure& figure : crowd.seen()) {
            const auto load = loads.find(figure.worker->id);
            if (load == loads.end()) continue;
            brush_.carried(middle_of(figure), trade_of(*load->second), load->second->owner);
        }
    }

    /// Goes over the workers, since they often stand on their jobs.
    void draw_progress() const {
        if (!brush_.is_detailed()) return;
        for (const Snapshot::Job& job : world_.jobs) {
            const colony::Tick hundredths = job.done + job.rate * (world_.tick - job.since);
            if (hundredths <= 0 || !sees(job.at)) continue;
            const float share = static_cast<float>(hundredths) / static_cast<float>(100 * job.work);
            brush_.progress(pixel(job.at), std::min(share, 1.0F));
        }
    }

    void draw_dangers() const {
        for (const Snapshot::Danger& danger : world_.dangers) {
            const float radius = static_cast<float>(danger.radius) + 0.5F;
            const Vec at = pixel(danger.at);
            const Vec nearest{std::clamp(at.x, camera_.low.x, camera_.high.x),
                              std::clamp(at.y, camera_.low.y, camera_.high.y)};
            if (danger.at.z == camera_.level && length(nearest - at) <= radius * camera_.zoom)
                brush_.danger(at, radius);
        }
    }

    void draw_flow() const {
        const Tint* tint = frame_.tint.get();
        if (tint == nullptr || tint->steps.empty() || !brush_.is_detailed()) return;
        seen_.for_each([&](Position at) {
            const std::optional<std::size_t> index = tint->lattice.index_of(at);
            const Vec step = index ? corner_of(tint->steps[*index]) : Vec{};
            if (step != Vec{}) brush_.arrow(pixel(at), step, faded(ink, 0.45F));
        });
    }

    void draw_stuck() const {
        list_.AddRectFilled(im(camera_.low), im(camera_.high), faded(shade, 0.45F));
        for (const auto& [at, state] : frame_.census->stuck) {
            if (sees(at)) brush_.stuck(pixel(at), state);
        }
    }

    /// Draws a ring round each worker, where it is drawn, which is between two tiles.
    void draw_rings(const Squad& workers, const Crowd& crowd) const {
        for (const Crowd::Figure& figure : crowd.seen()) {
            if (!contains(workers, figure.worker->id)) continue;
            const float radius = 0.75F * camera_.zoom * size_of(*figure.worker);
            list_.AddCircle(im(middle_of(figure)), std::max(radius, 7.0F), accent, 24, 2);
        }
    }

    void draw_selection_box(Vec corner, Vec opposite) const {
        const ImVec2 low{std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)};
        const ImVec2 high{std::max(corner.x, opposite.x), std::max(corner.y, opposite.y)};
        list_.AddRectFilled(low, high, faded(accent, 0.12F));
        list_.AddRect(low, high, accent);
    }

    void draw_inspection(const Inspection& inspection, const Crowd& crowd) const {
        const bool is_squad = inspection.selection.workers.size() > 1;
        Squad workers;
        for (const InspectedWorker& worker : inspection.workers) {
            draw_way(worker.explanation, !is_squad);
            draw_orders(worker);
            workers.push_back(worker.view.id);
        }
        if (inspection.stockpile && brush_.is_detailed()) {
            for (const Position tile : inspection.stockpile->tiles) {
                if (sees(tile)) brush_.outline(pixel(tile), 1, faded(accent, 0.3F));
            }
        }
        if (!inspection.selection.workers.empty()) return;
        std::ranges::sort(workers, {}, &colony::WorkerId::value);
        draw_rings(workers, crowd);
        draw_box({inspection.selection.at, inspection.selection.at}, accent, 0);
    }

    void draw_box(const Box& tiles, ImU32 colour, float fill) const {
        if (tiles.min.z != camera_.level) return;
        const ImVec2 low = im(camera_.to_screen(corner_of(tiles.min)) - Vec{1, 1});
        const ImVec2 high = im(camera_.to_screen(corner_of(tiles.max) + Vec{1, 1}) + Vec{1, 1});
        list_.AddRectFilled(low, high, faded(colour, fill));
        list_.AddRect(low, high, colour, 0, 0, 2);
    }

private:
    [[nodiscard]] bool sees(Position at) const { return seen_.index_of(at).has_value(); }
    [[nodiscard]] Vec pixel(Position at) const { return camera_.to_screen(centre_of(at)); }
    [[nodiscard]] bool is_open(Position at) const {
        return world_.size.contains(at) && world_.tiles[world_.size.index_of(at)].is_open();
    }

    [[nodiscard]] float size_of(const Snapshot::Worker& worker) const {
        return static_cast<float>(world_.movers[static_cast<std::uint32_t>(worker.mover)].size);
    }
    [[nodiscard]] Vec middle_of(const Crowd::Figure& figure) const {
        return camera_.to_screen(figure.at + Vec{0.5F, 0.5F} * (size_of(*figure.worker) - 1));
    }

    void draw_line(Position from, Position to, ImU32 colour, float width) const {
        if (from.z == camera_.level && to.z == camera_.level)
            list_.AddLine(im(pixel(from)), im(pixel(to)), colour, width);
    }

    /// Joins the places of a worker's orders, in the order in which it will go to them.
    void draw_orders(const InspectedWorker& worker) const {
        Position from = worker.view.at;
        for (const Waypoint& order : worker.orders) {
            if (!order.at) continue;
            const Position to = *order.at;
            draw_line(std::exchange(from, to), to, faded(order_colour, 0.7F), 1);
            if (order.kind != colony::OrderKind::walk) {
                draw_box({to, to}, order_colour, 0.2F);
            } else if (sees(to)) {
                brush_.waypoint(pixel(to));
            }
        }
    }

    void strip(Position at, float top, float bottom, ImU32 colour) const {
        list_.AddRectFilled(im(camera_.to_screen(corner_of(at) + Vec{0, top})),
                            im(camera_.to_screen(corner_of(at) + Vec{1, bottom})), colour);
    }

    void draw_stack(const Snapshot::Stack& stack) const {
        brush_.items(pixel(stack.at), stack.kind, stack.forbidden);
        brush_.owner(pixel(stack.at), 0.42F, stack.traits.owner);
        if (camera_.zoom < 32 || stack.quantity == 1) return;
        brush_.text(pixel(stack.at) + Vec{0, 0.33F * camera_.zoom}, std::to_string(stack.quantity),
                    ink);
    }

    /// Its path, and from there straight to each of its claims, which are numbered.
    void draw_way(const colony::Explanation& worker, bool with_claims) const {
        Position from = worker.at.value_or(Position{});
        for (const Position tile : worker.path)
            draw_line(std::exchange(from, tile), tile, accent, 2);
        if (!with_claims) return;
        for (const colony::Explanation::Claim& claim : worker.claims)
            draw_line(std::exchange(from, claim.at), claim.at, faded(accent, 0.45F), 1);
        for (std::size_t number = worker.claims.size(); number > 0; --number) {
            const Position at = worker.claims[number - 1].at;
            if (!sees(at)) continue;
            const Vec badge = pixel(at) + Vec{1, -1} * (0.35F * camera_.zoom + 5);
            list_.AddCircleFilled(im(badge), 9, accent, 16);
            brush_.text(badge, std::to_string(number), shade);
        }
    }

    const Frame& frame_;
    const Snapshot& world_;
    const Marks& marks_ = *frame_.marks;
    const Camera& camera_;
    Lattice seen_;
    ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
    Brush brush_{list_, camera_.zoom};
};

}  // namespace

void draw_scene(const Frame& frame, const Controls& controls, const Crowd& crowd) {
    const Camera& camera = controls.camera;
    const Scene scene(frame, camera);
    scene.draw_dangers();
    if (camera.zoom >= Backdrop::far) {
        scene.draw_relief();
        scene.draw_flow();
        scene.draw_things();
        scene.draw_workers(crowd);
        scene.draw_progress();
    }
    if (controls.overlay == Overlay::stuck) scene.draw_stuck();
    if (frame.inspection) scene.draw_inspection(*frame.inspection, crowd);
    if (controls.selection) scene.draw_rings(controls.selection->workers, crowd);
    const Tool tool = controls.stroke.tool;
    if (controls.box_start && controls.is_boxing()) {
        scene.draw_selection_box(camera.to_screen(*controls.box_start), controls.pointer);
    } else if (controls.anchor) {
        scene.draw_box(controls.stroke.tiles, tool == Tool::cancel ? danger_colour : ink, 0.2F);
    } else if ((tool != Tool::inspect || controls.aimed) && camera.contains(controls.pointer)) {
        const Position at = camera.tile_under(controls.pointer, frame.world.size);
        scene.draw_box({at, at}, faded(controls.aimed ? accent : ink, 0.6F), 0);
    }
}

}  // namespace throng::view
