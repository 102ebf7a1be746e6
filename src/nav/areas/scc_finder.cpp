#include "areas/scc_finder.hpp"

#include <algorithm>
#include <ranges>

namespace throng::nav {

SccFinder::SccFinder(detail::Memory* memory)
    : arcs_(memory),
      nodes_(memory),
      next_arc_(memory),
      seen_(memory),
      path_(memory),
      finished_(memory),
      members_(memory) {}

SccFinder::Node SccFinder::index_of(Node node) const {
    return static_cast<Node>(std::ranges::lower_bound(nodes_, node) - nodes_.begin());
}

void SccFinder::index_arcs() {
    std::ranges::sort(arcs_);
    next_arc_.assign(nodes_.size(), arcs_.size());
    for (std::size_t i = arcs_.size(); i-- > 0;) next_arc_[arcs_[i].first] = i;
    seen_.assign(nodes_.size(), false);
}

template <class Finish>
void SccFinder::walk(Node root, Finish finish) {
    const auto enter = [&](Node node) {
        if (seen_[node]) return;
        seen_[node] = true;
        path_.push_back(node);
    };
    for (enter(root); !path_.empty();) {
        const Node node = path_.back();
        if (std::size_t& arc = next_arc_[node]; arc < arcs_.size() && arcs_[arc].first == node) {
            enter(arcs_[arc++].second);
        } else {
            finish(node);
            path_.pop_back();
        }
    }
}

std::span<const SccFinder::Member> SccFinder::find() {
    std::ranges::sort(arcs_);
    arcs_.erase(std::ranges::unique(arcs_).begin(), arcs_.end());
    nodes_.clear();
    for (const auto& [from, to] : arcs_) nodes_.insert(nodes_.end(), {from, to});
    std::ranges::sort(nodes_);
    nodes_.erase(std::ranges::unique(nodes_).begin(), nodes_.end());
    for (Arc& arc : arcs_) arc = {index_of(arc.first), index_of(arc.second)};

    index_arcs();
    finished_.clear();
    for (Node root = 0; root < nodes_.size(); ++root) {
        walk(root, [&](Node node) { finished_.push_back(node); });
    }

    for (auto& [from, to] : arcs_) std::swap(from, to);
    index_arcs();
    members_.clear();
    for (const Node root : std::views::reverse(finished_)) {
        walk(root, [&](Node node) { members_.push_back({nodes_[root], nodes_[node]}); });
    }
    return members_;
}

}  // namespace throng::nav
