// What a host action keeps from one turn to the next, and so in a save.
#pragma once

#include <algorithm>
#include <vector>

#include "throng/minds/program.hpp"

namespace throng::bindings {

/// Returns the values that `minds::pack` has put in `bytes`, into which their texts point.
inline std::vector<minds::Value> unpack_all(std::string_view bytes) {
    std::vector<minds::Value> values;
    // A value takes at least a byte, so no damage can make this endless.
    for (std::size_t left = bytes.size(); left != 0 && !bytes.empty(); --left)
        values.push_back(minds::unpack(bytes));
    return values;
}

inline std::string pack_all(std::span<const minds::Value> values) {
    std::pmr::string bytes(std::pmr::new_delete_resource());
    for (const minds::Value& value : values) minds::pack(bytes, value);
    return std::string(bytes);
}

/// The arguments and the results are packed.
struct HostCall {
    std::string function{};
    std::string arguments{};
    std::string results{};

    [[nodiscard]] bool is_claim() const { return function == "claim"; }
    [[nodiscard]] bool spends_claim() const { return function == "use" || function == "work"; }
};

class HostProgress {
public:
    /// Reads what `state` has returned. No numbers at all are the start of an action.
    explicit HostProgress(std::span<const std::int64_t> state) {
        if (state.empty()) return;
        calls_made_ = state.front();
        std::string bytes;
        for (const std::int64_t byte : state.subspan(1)) bytes += static_cast<char>(byte);
        std::vector<HostCall> calls;
        for (std::string_view rest = bytes; !rest.empty() && calls.size() < bytes.size();)
            calls.push_back({take_text(rest), take_text(rest), take_text(rest)});
        calls.resize(std::max<std::size_t>(calls.size(), 3));
        last_ = calls[0];
        claim_ = calls[1];
        letter_ = calls[2];
        kept_.assign(calls.begin() + 3, calls.end());
    }

    /// Returns the number of calls made, and then each byte of the packed calls.
    [[nodiscard]] std::vector<std::int64_t> state() const {
        std::vector<std::int64_t> state{calls_made_};
        const auto put = [&](const HostCall& call) {
            const std::array<minds::Value, 3> parts{call.function, call.arguments, call.results};
            for (const char byte : pack_all(parts))
                state.push_back(static_cast<unsigned char>(byte));
        };
        put(last_);
        put(claim_);
        put(letter_);
        std::ranges::for_each(kept_, put);
        return state;
    }

    [[nodiscard]] std::int64_t calls_made() const { return calls_made_; }
    [[nodiscard]] std::string_view last_results() const { return last_.results; }

    /// Counts a call that is over. `has_effect` says that it may be neither lost nor repeated.
    void finish(HostCall call, bool has_effect) {
        if (last_.spends_claim() || call.is_claim() || call.function == "release" ||
            call.function == "equip")
            claim_ = {};
        if (call.is_claim()) claim_ = call;
        if (call.function == "receive") letter_ = has_effect ? call : HostCall{};
        last_ = has_effect ? std::move(call) : HostCall{.results = std::move(call.results)};
        ++calls_made_;
    }

    /// Goes back to the start, and keeps the last call if it had an effect.
    void restart() {
        if (!last_.function.empty()) kept_.insert(kept_.begin(), last_);
        // The letter in hand does not come again, and its action would wait for it for ever.
        if (!letter_.function.empty() && last_.function != letter_.function)
            kept_.insert(kept_.begin(), letter_);
        // What `use` or `work` has spent cannot be claimed again, so their claim is kept as well.
        if (claim_.is_claim() && std::ranges::any_of(kept_, &HostCall::spends_claim) &&
            std::ranges::none_of(kept_, &HostCall::is_claim))
            kept_.insert(kept_.begin(), claim_);
        kept_.resize(std::min(kept_.size(), most_kept));
        calls_made_ = 0;
        last_ = claim_ = letter_ = {};
    }

    /// Removes a kept call like this one, and returns its results.
    std::optional<std::string> take_kept(const HostCall& call) {
        const auto found = std::ranges::find_if(kept_, [&](const HostCall& kept) {
            return kept.function == call.function &&
                   (kept.arguments == call.arguments || call.function == "receive");
        });
        if (found == kept_.end()) return std::nullopt;
        std::string results = std::move(found->results);
        kept_.erase(found);
        return results;
    }

private:
    /// Each load may add a call that the action never makes again.
    static constexpr std::size_t most_kept = 64;

    static std::string take_text(std::string_view& bytes) {
        const minds::Value value = minds::unpack(bytes);
        const auto* text = std::get_if<std::string_view>(&value);
        return text != nullptr ? std::string(*text) : std::string();
    }

    std::int64_t calls_made_ = 0;
    HostCall last_;               ///< Only its results, unless it had an effect.
    HostCall claim_;              ///< The claim that the worker holds, or that `last_` has spent.
    HostCall letter_;             ///< The latest `receive`, if it has given a letter.
    std::vector<HostCall> kept_;  ///< Calls whose results wait for the restarted action.
};

}  // namespace throng::bindings
