// Tick time by phase, one tick by thread, and jobs by state.
#include <fmt/format.h>

#include <numeric>

#include "looks.hpp"
#include "panels.hpp"

namespace throng::view {
namespace {

constexpr float line_height = 17;

ImU32 phase_colour(std::size_t phase) {
    return mixed(nth_colour(phase + 1), shade, 0.15F);
}

/// A rectangle of the window, under a title.
struct Chart {
    Vec low;
    Vec high;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    void begin(const std::string& title) {
        list.AddText(im(low), dim_ink, title.c_str());
        low.y += line_height + 3;
    }

    /// Takes a column at the right, the last at the top, as they are stacked.
    void add_keys(std::span<const Swatch> keys, std::span<const std::string> values, float width) {
        Vec at{high.x - width, low.y};
        for (std::size_t i = keys.size(); i-- > 0; at.y += line_height) {
            list.AddRectFilled(im(at + Vec{0, 3}), im(at + Vec{10, 13}), keys[i].colour);
            list.AddText(im(at + Vec{15, 0}), ink, keys[i].name);
            const float right = width - ImGui::CalcTextSize(values[i].c_str()).x;
            list.AddText(im(at + Vec{right, 0}), dim_ink, values[i].c_str());
        }
        high.x -= width + 8;
    }

    template <std::size_t count>
    void stack(const Series<count>& series, std::span<const Swatch> keys, float top) const {
        list.AddRectFilled(im(low), im(high), shade);
        const float width =
            (high.x - low.x) / std::max(8.0F, static_cast<float>(series.samples.size()));
        float x = high.x - width * static_cast<float>(series.samples.size());
        for (const std::array<float, count>& sample : series.samples) {
            float y = high.y;
            for (std::size_t i = 0; i < count; ++i) {
                const float above = std::max(low.y, y - (high.y - low.y) * sample.at(i) / top);
                if (above < y) list.AddRectFilled({x, above}, {x + width, y}, keys[i].colour);
                y = above;
            }
            x += width;
        }
    }
};

/// That `share` of the samples do not exceed, summed.
template <std::size_t count>
float level_of(const Series<count>& series, float share) {
    std::vector<float> sums{1e-3F};
    for (const auto& sample : series.samples)
        sums.push_back(std::accumulate(sample.begin(), sample.end(), 1e-6F));
    std::ranges::sort(sums);
    return sums[static_cast<std::size_t>(share * static_cast<float>(sums.size() - 1))];
}

void plot_phases(Chart chart, const Frame& frame) {
    std::vector<Swatch> keys;
    std::vector<std::string> means;
    const auto& samples = frame.phases.samples;
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
        float sum = 0;
        for (const auto& sample : samples) sum += sample.at(phase);
        keys.push_back({phase_names.at(phase), phase_colour(phase)});
        means.push_back(
            fmt::format("{:.3f}", sum / std::max(1.0F, static_cast<float>(samples.size()))));
    }
    const float top = 1.3F * level_of(frame.phases, 0.97F);
    chart.begin(fmt::format("TICK TIME, 0 to {:.3g} ms, and means", top));
    chart.add_keys(keys, means, 125);
    chart.stack(frame.phases, keys, top);
}

void plot_jobs(Chart chart, const Frame& frame) {
    const Series<job_states>& history = frame.census->history;
    std::vector<std::string> counts(job_states);
    for (std::size_t i = 0; i < job_states && !history.samples.empty(); ++i)
        counts[i] = grouped(static_cast<std::int64_t>(history.samples.back().at(i)));
    chart.begin("JOBS BY STATE");
    chart.add_keys(job_swatches, counts, 165);
    chart.stack(history, job_swatches, 1.1F * level_of(history, 1));
}

void plot_timeline(Chart chart, const Timeline& line) {
    constexpr float labels = 76;
    chart.begin(fmt::format("SLOWEST RECENT TICK, {:.3g} ms, by thread", line.length));
    const Vec size = chart.high - chart.low - Vec{labels, 0};
    std::vector<std::size_t> threads;  // Those that took part.
    for (const Timeline::Span& span : line.spans) {
        if (std::ranges::count(threads, span.thread) == 0) threads.push_back(span.thread);
    }
    const float height =
        std::min(44.0F, size.y / std::max(1.0F, static_cast<float>(threads.size())));
    for (Vec low = chart.low; const std::size_t thread : threads) {
        if (height >= 12) chart.list.AddText(im(low), ink, line.threads[thread].c_str());
        chart.list.AddRectFilled(im(low + Vec{labels, 0}), {chart.high.x, low.y + height - 2},
                                 shade);
        for (const Timeline::Span& span : line.spans) {
            if (span.thread != thread) continue;
            const auto phase = std::ranges::find(phase_names, span.name) - phase_names.begin();
            const bool is_phase = phase < std::ssize(phase_names);
            const ImVec2 from = im(low + Vec{labels + size.x * span.begin / line.length,
                                             is_phase ? 0 : height / 2 - 1});
            const ImVec2 to =
                im(low + Vec{labels + size.x * span.end / line.length + 1, height - 2});
            chart.list.AddRectFilled(from, to, is_phase ? phase_colour(phase) : rgb(0xb9c2cf));
            if (ImGui::CalcTextSize(span.name.c_str()).x + 6 < to.x - from.x && height >= 36)
                chart.list.AddText({from.x + 3, from.y + 2}, shade, span.name.c_str());
            if (ImGui::IsMouseHoveringRect(from, to))
                ImGui::SetTooltip("%s: %.3f ms", span.name.c_str(), span.end - span.begin);
        }
        low.y += height;
    }
}

}  // namespace

void draw_plots(const Frame& frame) {
    constexpr float gap = 20;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = (room.x - 2 * gap) / 3;
    const auto chart = [&](float column) {
        const Vec low{at.x + column * (width + gap), at.y};
        return Chart{low, low + Vec{width, room.y}};
    };
    plot_phases(chart(0), frame);
    plot_timeline(chart(1), *frame.timeline);
    plot_jobs(chart(2), frame);
}

}  // namespace throng::view
