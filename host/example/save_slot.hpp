// The game's own save: its world, and the player's state beside it.
#pragma once

#include <optional>
#include <string>

#include "world.hpp"

struct SavedGame {
    World world;
    /// What Player::saveState() gave.
    std::string story;
};

bool writeSlot(const std::string& path, const SavedGame& game);
std::optional<SavedGame> readSlot(const std::string& path);
