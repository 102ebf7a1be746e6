#include "devices.hpp"

namespace hunter_killer {
namespace {

using namespace std::chrono_literals;

constexpr int rate = 22'050;

SDL_AudioDeviceID open_speaker() {
    SDL_AudioSpec format{};
    format.freq = rate;
    format.format = AUDIO_F32SYS;
    format.channels = 1;
    format.samples = 256;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return 0;
    const SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    SDL_PauseAudioDevice(speaker, 0);
    return speaker;
}

}  // namespace

Devices::Devices(Scheduler& scheduler, bool has_sound)
    : speaker_(has_sound ? open_speaker() : 0),
      pad_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0 ? SDL_GameControllerOpen(0) : nullptr),
      mixer_(scheduler,
             {.period = 10ms, .task = {.on = scheduler.add_thread({.name = "sound"}).value()}},
             [this](Beat /*beat*/) { mix(); }),
      rumble_(scheduler, {.on = scheduler.main_thread()}, [this] {
          if (pad_ != nullptr) SDL_GameControllerRumble(pad_, 0xc000, 0x4000, 200);
      }) {}

void Devices::react(const Flash& flash) {
    constexpr std::array<Voice, 5> by_kind{{{140, 0.5F, 4000},
                                            {55, 0.7F, 14000},
                                            {1500, 0.1F, 3000},
                                            {220, 0.6F, 2200},
                                            {330, 0.9F, 1200}}};
    static_cast<void>(cues_.try_push(by_kind.at(static_cast<std::size_t>(flash.kind))));
    if (flash.hits_player) rumble_.request();
}

/// Keeps 40 ms queued, so that a late run is not heard.
void Devices::mix() {
    while (const std::optional<Voice> cue = cues_.try_pop()) {
        if (speaker_ != 0 && voices_.size() < 8) voices_.push_back(*cue);
    }
    std::array<float, rate / 100> samples{};
    while (speaker_ != 0 && SDL_GetQueuedAudioSize(speaker_) < 4 * sizeof samples) {
        for (float& sample : samples) {
            sample = 0;
            for (Voice& voice : voices_) {
                const auto time = static_cast<float>(voice.played++);
                const float left = std::max(0.0F, 1 - time / static_cast<float>(voice.length));
                const float tone =
                    std::sin(2 * std::numbers::pi_v<float> * voice.pitch * time / rate);
                const float noise = static_cast<float>(random_.below(201)) / 100 - 1;
                sample += 0.12F * left * left * std::lerp(tone, noise, voice.noise);
            }
        }
        std::erase_if(voices_, [](const Voice& voice) { return voice.played >= voice.length; });
        if (SDL_QueueAudio(speaker_, samples.data(), sizeof samples) != 0) return;
    }
}

}  // namespace hunter_killer
