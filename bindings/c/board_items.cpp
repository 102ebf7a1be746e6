// A board's kinds, their variants, and its workers' kits.
#include "board.hpp"

using namespace throng;
using namespace throng::c;
using namespace throng::jobs;

throng_status throng_board_set_kinds(throng_board* board, const throng_kind* kinds, size_t count) {
    return call_for_each(
        board, kinds, count, "kinds", [](BoardObject& self, const throng_kind& x, size_t) {
            const Traits traits{Owner{x.owner}, x.quality, x.material, only_if(x.ages, x.made)};
            return self.board.set_kind(Kind{x.kind},
                                       {only_if(x.is_variant, Kind{x.base}), traits,
                                        x.weight != 0 ? x.weight : 1, x.set_aside != 0});
        });
}

throng_status throng_board_forget_kinds(throng_board* board, const uint16_t* kinds, size_t count) {
    return call_for_each(board, kinds, count, "kinds",
                         [](BoardObject& self, const uint16_t& x, size_t) {
                             return self.board.forget_kind(Kind{x});
                         });
}

throng_status throng_board_take_aged_kinds(throng_board* board, const uint16_t** kinds,
                                           size_t* count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const Output out(kinds, count);
        self.kinds.clear();
        while (const std::optional<Kind> kind = self.board.take_aged_kind())
            self.kinds.push_back(static_cast<uint16_t>(*kind));
        out.set(self.kinds);
    });
}

throng_status throng_board_stacks_of(throng_board* board, uint16_t kind, const uint64_t** stacks,
                                     size_t* count, size_t* stored) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const Output out(stacks, count);
        size_t& stored_count = given(stored, "stored");
        std::vector<uint64_t> loose;
        self.ids.clear();
        self.board.for_each_stack_of(Kind{kind}, [&](const StackView& stack) {
            (stack.is_stored ? self.ids : loose).push_back(static_cast<uint64_t>(stack.id));
        });
        stored_count = self.ids.size();
        self.ids.insert(self.ids.end(), loose.begin(), loose.end());
        out.set(self.ids);
    });
}

throng_status throng_board_step_count(throng_board* board, int64_t* steps) {
    return call<BoardObject>(
        board, [&](BoardObject& self) { given(steps, "steps") = self.board.step_count(); });
}

throng_status throng_board_transfer_as(throng_board* board, uint64_t from_stack, uint64_t to_stack,
                                       int64_t quantity, uint16_t kind) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.transfer(StackId{from_stack}, StackId{to_stack}, quantity, Kind{kind}));
    });
}

throng_status throng_board_set_kit(throng_board* board, uint64_t worker, const throng_kit_item* kit,
                                   size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.set_kit(WorkerId{worker}, kit_of(self, kit, count)));
    });
}

throng_status throng_board_available(throng_board* board, uint64_t worker,
                                     const throng_position* at, const throng_need_ex* need,
                                     int64_t* units) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        given(units, "units") = self.board.available(WorkerId{worker}, from_c(given(at, "at")),
                                                     need_of(given(need, "need")));
    });
}
