// A running Clojure that does the cases of state.clj on request.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>

namespace throng::bench {

class ClojurePeer {
public:
    ClojurePeer();
    ClojurePeer(const ClojurePeer&) = delete;
    ClojurePeer& operator=(const ClojurePeer&) = delete;
    ~ClojurePeer();

    /// Nanoseconds for one operation.
    double run(const std::string& name);

private:
    pid_t process_ = 0;
    std::FILE* requests_ = nullptr;
    std::FILE* answers_ = nullptr;
};

}  // namespace throng::bench
