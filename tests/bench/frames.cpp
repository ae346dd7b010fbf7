// A game of sixty frames a second, which times how long the player holds its thread.
// Arguments: the player, a file, an id, and "frame" or "latestFrame". It prints a JSON object.

#include <iostream>
#include <thread>

#include "cutscene.hpp"

namespace {

using Clock = std::chrono::steady_clock;

constexpr int frameCount = 240;
constexpr std::chrono::duration<double, std::milli> frameTime(1000.0 / 60);

double msSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double percentile(std::vector<double> samples, std::size_t percent) {
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() * percent / 100];
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 4) return 2;

    cutscene::Options options;
    options.executable = words[0];
    options.arguments = {"--offscreen", "--mute", "--size", "1920x1080"};
    cutscene::Player player(options);
    if (!player.loadDatabase(words[1]) || !player.preload(words[2]) || !player.start(words[2])) {
        std::cerr << player.lastError() << '\n';
        return 1;
    }

    std::vector<double> calls;
    std::vector<double> callsWithUpdate;
    int newPictures = 0;
    const Clock::time_point began = Clock::now();
    for (int index = 0; index < frameCount; ++index) {
        const Clock::time_point beforeUpdate = Clock::now();
        player.update(frameTime.count());
        const Clock::time_point beforeCall = Clock::now();
        const cutscene::Frame frame = words[3] == "frame" ? player.frame() : player.latestFrame();

        calls.push_back(msSince(beforeCall));
        callsWithUpdate.push_back(msSince(beforeUpdate));
        newPictures += frame.changed ? 1 : 0;
        std::this_thread::sleep_until(beforeUpdate + frameTime);
    }

    std::cout << R"({"median":)" << percentile(calls, 50) << R"(,"p99":)" << percentile(calls, 99)
              << R"(,"medianWithUpdate":)" << percentile(callsWithUpdate, 50) << R"(,"p99WithUpdate":)"
              << percentile(callsWithUpdate, 99) << R"(,"picturesASecond":)" << newPictures * 1000 / msSince(began)
              << "}\n";
}
