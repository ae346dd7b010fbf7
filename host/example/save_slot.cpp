#include "save_slot.hpp"

#include <filesystem>
#include <fstream>

bool writeSlot(const std::string& path, const SavedGame& game) {
    // Under another name at first, so that a failure leaves the earlier save whole.
    const std::filesystem::path draft = std::filesystem::u8path(path + ".new");
    std::ofstream file(draft);
    file << game.world.x << ' ' << game.world.y << ' ' << game.world.lampLit << ' ' << game.story << '\n';
    file.close();

    std::error_code error;
    if (file) std::filesystem::rename(draft, std::filesystem::u8path(path), error);
    return file && !error;
}

std::optional<SavedGame> readSlot(const std::string& path) {
    SavedGame game;
    std::ifstream file(std::filesystem::u8path(path));
    if (file >> game.world.x >> game.world.y >> game.world.lampLit >> game.story) return game;
    return std::nullopt;
}
