// A frame graph inside a frame loop. With a file name as its argument, it also writes a trace.
#include <fstream>
#include <iostream>

#include "throng/tasks/frame_graph.hpp"
#include "throng/tasks/frame_loop.hpp"
#include "throng/tasks/trace.hpp"

int main(int argc, char** argv) {
    using namespace throng;

    std::ofstream file;
    if (argc > 1) file.open(argv[1]);
    Tracer tracer;
    TraceWriter writer(file);
    Scheduler scheduler({.tracer = &tracer});

    float speed = 0;
    float ball = 0;
    int poses = 0;
    int sparks = 0;

    FrameGraph graph;
    graph.add({.name = "input", .writes = {"speed"}, .on = scheduler.main_thread()},
              [&] { speed = 1; });
    const NodeId move =
        graph.add({.name = "move", .reads = {"speed"}, .writes = {"ball"}}, [&] { ball += speed; });
    graph.add({.name = "blend poses", .inside = move, .optional = true}, [&] { ++poses; });
    graph.add({.name = "sparks", .reads = {"ball"}, .optional = true}, [&] { ++sparks; });
    std::cout << graph.to_graphviz();

    float drawn = 0;
    bool went_back = false;

    FrameLoop<float> loop(scheduler);
    const auto tick = [&](const LoopTick& now, float& next) {
        graph.run(scheduler, {.shed_optional = now.is_overloaded}).value();
        next = ball;
        writer.write(tracer.end_frame());
        if (now.number == 29) loop.stop();
    };
    const auto render = [&](const float& from, const float& to, float blend) {
        const float at = from + (to - from) * blend;
        went_back = went_back || at < drawn;
        drawn = at;
    };
    const FrameLoopReport report = loop.run(tick, render).value();

    std::cout << report.ticks << " ticks moved the ball to " << ball << ", and the picture "
              << (went_back ? "jumped" : "never went back") << '\n';
}
