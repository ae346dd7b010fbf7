// An options screen. It keeps no values of its own: it shows the player's settings, and changes them.
#pragma once

#include <SDL.h>

#include "brush.hpp"
#include "cutscene.hpp"

class OptionsScreen {
public:
    explicit OptionsScreen(cutscene::Player& player) : player_(player), settings_(player.settings()) {}

    void press(SDL_Scancode key);
    void paint(const Brush& brush) const;

private:
    void step(std::size_t by);

    cutscene::Player& player_;
    cutscene::Value settings_;
    std::size_t row_ = 0;
};
