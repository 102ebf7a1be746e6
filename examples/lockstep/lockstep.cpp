// Two players of one game, each in a process of its own and on its own number of threads. Only
// their commands cross the wire, and their colonies stay the same.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "throng/colony/colony.hpp"
#include "throng/tasks/scheduler.hpp"

namespace {

using namespace throng::colony;

constexpr Tick game_length = 600;
using History = std::array<std::uint64_t, game_length>;

void require(bool holds, const char* what) {
    if (holds) return;
    std::perror(what);
    std::_Exit(1);
}

void send_all(int socket, const void* bytes, std::size_t size) {
    require(send(socket, bytes, size, 0) == static_cast<ssize_t>(size), "send");
}

void receive_all(int socket, void* bytes, std::size_t size) {
    require(size == 0 || recv(socket, bytes, size, MSG_WAITALL) == static_cast<ssize_t>(size),
            "recv");
}

/// Sends this player's command, or nothing, and gives the other's.
std::string trade(int socket, const std::string& ours) {
    constexpr std::uint32_t longest = 65'536;
    std::uint32_t size = htonl(static_cast<std::uint32_t>(ours.size()));
    send_all(socket, &size, sizeof size);
    send_all(socket, ours.data(), ours.size());
    receive_all(socket, &size, sizeof size);
    require(ntohl(size) <= longest, "the length of a command");
    std::string theirs(ntohl(size), '\0');
    receive_all(socket, theirs.data(), theirs.size());
    return theirs;
}

/// What a player clicks, which the other cannot know.
std::string decide(std::size_t player, Tick tick) {
    if (player == 0 && tick % 20 == 0) {
        return pack(Jobs{.where = {.count = 30}, .type = "gather", .makes = {{"berry", 1}}});
    }
    if (player == 1 && tick % 7 == 0) return pack(Edit{{.count = 3}, throng::nav::wall});
    return {};
}

History play(std::size_t player, unsigned threads, int socket) {
    const int yes = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    throng::Scheduler scheduler({.threads = threads});
    Colony colony =
        Colony::create({.map = {.size = {64, 64}}, .seed = 7, .executor = &scheduler}).value();
    colony.submit(Workers{.where = {.count = 200}, .does = {"gather", "haul"}}).value();
    colony.submit(Stockpile{.where = {.area = {{30, 30, 8, 8}}}}).value();

    History hashes{};
    for (std::uint64_t& hash : hashes) {
        std::array<std::string, 2> commands;  // Both submit them in the order of the players.
        commands[player] = decide(player, colony.now());
        commands[1 - player] = trade(socket, commands[player]);
        for (const std::string& packed : commands) {
            if (const auto command = unpack(packed))
                colony.submit(command->first, command->second).value();
        }
        colony.tick();
        hash = colony.hash();
    }
    if (player == 0) std::cout << colony.totals().jobs_done << " jobs done, ";
    return hashes;
}

}  // namespace

int main() {
    sockaddr_in loopback{};
    loopback.sin_family = AF_INET;
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* address = reinterpret_cast<sockaddr*>(&loopback);
    socklen_t size = sizeof loopback;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    require(listener >= 0 && bind(listener, address, size) == 0 && listen(listener, 1) == 0 &&
                getsockname(listener, address, &size) == 0,
            "listen");

    const pid_t guest = fork();
    require(guest >= 0, "fork");
    if (guest == 0) {
        const int wire = socket(AF_INET, SOCK_STREAM, 0);
        require(wire >= 0 && connect(wire, address, size) == 0, "connect");
        const History hashes = play(1, 3, wire);
        send_all(wire, hashes.data(), sizeof hashes);  // After the game, only to prove the point.
        return 0;
    }
    const int wire = accept(listener, nullptr, nullptr);
    require(wire >= 0, "accept");
    const History ours = play(0, 1, wire);
    History theirs{};
    receive_all(wire, theirs.data(), sizeof theirs);
    waitpid(guest, nullptr, 0);
    std::cout << (ours == theirs ? "and the same hash at every tick\n" : "but out of step\n");
    return ours == theirs ? 0 : 1;
}
