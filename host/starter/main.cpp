// A game that is all story. The player has the window, and story/menu has the menus, so this only keeps the files.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <thread>

#include "cutscene.hpp"

namespace {

constexpr const char* saveFile = "game.sav";
constexpr const char* optionsFile = "options.json";

/// Empty if there is no such file.
std::string readFile(const std::string& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

void writeFile(const std::string& path, const std::string& text) {
    // Under another name at first, so that a failure leaves the earlier file whole.
    const std::string draft = path + ".new";
    std::ofstream file(draft);
    file << text;
    file.close();

    std::error_code error;
    if (file) std::filesystem::rename(draft, path, error);
    if (!file || error) std::cerr << "game: cannot write " << path << '\n';
}

void report(const cutscene::Player& player) { std::cerr << "game: " << player.lastError() << '\n'; }

bool loadPacks(cutscene::Player& player) {
    return player.loadDatabase("story.pak") && (!std::ifstream("patch.pak") || player.loadDatabase("patch.pak"));
}

void applyOptions(cutscene::Player& player) {
    const cutscene::Value options = cutscene::Value::fromJson(readFile(optionsFile));
    for (const std::string& name : options.keys()) {
        if (!player.setSetting(name, options[name])) report(player);
    }
}

/// Takes `textScale=1.4` or `language=en`.
void changeOption(cutscene::Player& player, const std::string& assignment) {
    const std::size_t sign = assignment.find('=');
    const std::string text = assignment.substr(sign + 1);
    const cutscene::Value value = cutscene::Value::fromJson(text);
    if (!player.setSetting(assignment.substr(0, sign), value.isNull() ? text : value)) return report(player);
    writeFile(optionsFile, player.settings().toJson());
}

void save(cutscene::Player& player) {
    // A line is heard of a moment late. By then a skip may have reached the menu, or the window may have closed.
    const cutscene::Value status = player.status();
    const auto isEpisode = [](const cutscene::Value& id) { return id.asString() == "episode"; };
    if (std::none_of(status["ids"].items().begin(), status["ids"].items().end(), isEpisode)) return;

    const std::string state = player.saveState();
    if (state.empty()) return report(player);
    writeFile(saveFile, state);
}

void obey(cutscene::Player& player, const cutscene::Value& event) {
    const std::string& signal = event["name"].asString();
    const std::string& value = event["params"]["value"].asString();
    if (signal == "SETTING") changeOption(player, value);
    if (signal == "SAVE" && value == "restore" && !player.restoreState(readFile(saveFile))) report(player);
    if (signal == "SAVE" && value == "clear") writeFile(saveFile, "");
}

/// Returns false if it could not start, or the player died.
bool play(cutscene::Player& player) {
    if (!loadPacks(player)) return false;
    applyOptions(player);
    if (!player.setVariable("has_save", !readFile(saveFile).empty()) || !player.start("menu")) return false;

    while (player.isPlaying()) {
        player.update(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    return player.isAlive();
}

}  // namespace

int main() {
    cutscene::Options options;
    options.executable = "./cutscene";
    options.timeoutMs = 60000;  // On a busy machine with a software GPU, a first picture can outlast the default.
    options.onLog = [](const std::string& line) { std::cerr << "player: " << line << '\n'; };
    cutscene::Player player(options);

    player.setOnEvent([&](const cutscene::Value& event) {
        if (event["event"].asString() == "signal") obey(player, event);
        if (event["event"].asString() == "line") save(player);
        std::cout << event.toJson() << std::endl;
    });

    if (play(player)) return 0;
    report(player);
    return 1;
}
