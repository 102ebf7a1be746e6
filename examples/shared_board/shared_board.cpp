// Threads of the game's own that post, claim and cancel whenever they like.
#include "throng/jobs/shared_board.hpp"

#include <array>
#include <atomic>
#include <iostream>
#include <thread>
#include <vector>

int main() {
    using namespace throng::jobs;

    static constexpr JobType mine{0};
    static constexpr std::array mining{mine};

    SharedBoard board({}, mining);  // Mining has a list, and so a lock, of its own.
    std::vector<Posting> seams(100);
    for (std::uint32_t i = 0; i < seams.size(); ++i) {
        seams[i] = board.post(JobId{i}, {.type = mine, .at = {static_cast<int>(i), 0}}).value();
    }

    std::atomic<int> ended = 0;
    const auto dig = [&](WorkerId miner) {
        while (Assignment work = board.claim(miner, {.does = mining}).value()) {
            if (work.report()) ++ended;
        }
    };
    std::thread ada(dig, WorkerId{1});
    std::thread bo(dig, WorkerId{2});
    for (const Posting& seam : seams) {
        if (seam.cancel()) ++ended;
    }
    ada.join();
    bo.join();
    std::cout << ended << " jobs were either done or cancelled\n";
}
