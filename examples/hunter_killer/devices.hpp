// Sound as a periodic task, and a pad's rumble on request. Either may be missing.
#pragma once

#include "game.hpp"
#include "throng/core/mpsc_queue.hpp"
#include "throng/core/random.hpp"
#include "window.hpp"

namespace hunter_killer {

class Devices {
public:
    /// For the main thread, while there is a window.
    Devices(Scheduler& scheduler, bool has_sound);

    /// For any thread.
    void react(const Flash& flash);

private:
    /// A tone and noise that die away.
    struct Voice {
        float pitch = 0;  ///< In hertz.
        float noise = 0;  ///< Its share.
        int length = 0;   ///< In samples.
        int played = 0;
    };

    void mix();

    SDL_AudioDeviceID speaker_;  // SDL closes these two when the window ends.
    SDL_GameController* pad_;
    MpscQueue<Voice> cues_{64};
    std::vector<Voice> voices_;
    Random random_;
    PeriodicTask mixer_;
    RequestTask rumble_;
};

}  // namespace hunter_killer
