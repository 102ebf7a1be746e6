// `./dev bench queues`. docs/performance.md describes the cases.
#include "queues.hpp"

int main(int argc, char** argv) {
    using namespace throng::bench;

    Report report("queues", {"search_fresh", "search_reused", "spsc", "mpsc", "mpmc"}, argc, argv);
    add_search_cases(report);
    add_transfer_cases(report);
    report.finish();
}
