#include "clojure_peer.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "harness.hpp"

namespace throng::bench {

ClojurePeer::ClojurePeer() {
    std::array<int, 2> requests{};
    std::array<int, 2> answers{};
    require(pipe2(requests.data(), O_CLOEXEC) == 0 && pipe2(answers.data(), O_CLOEXEC) == 0,
            "there are pipes");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, answers[1], STDOUT_FILENO);
    // These two flags make it two to three times as fast.
    std::array<std::string, 4> words{"env", "JAVA_TOOL_OPTIONS=-Xmx2g -XX:+UseParallelGC",
                                     "clojure", THRONG_SOURCE_DIR "/bench/state.clj"};
    std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(),
                                   words[3].data()};
    require(posix_spawnp(&process_, "env", &actions, nullptr, arguments.data(), environ) == 0,
            "Clojure starts");
    posix_spawn_file_actions_destroy(&actions);
    close(requests[0]);
    close(answers[1]);
    requests_ = fdopen(requests[1], "w");
    answers_ = fdopen(answers[0], "r");
}

ClojurePeer::~ClojurePeer() {
    std::fclose(requests_);
    waitpid(process_, nullptr, 0);
    std::fclose(answers_);
}

double ClojurePeer::run(const std::string& name) {
    fmt::print(requests_, "{}\n", name);
    std::fflush(requests_);
    std::array<char, 64> line{};
    require(std::fgets(line.data(), line.size(), answers_) != nullptr,
            "Clojure is installed, and answers");
    return std::strtod(line.data(), nullptr);
}

}  // namespace throng::bench
