// A gallery of the cutscenes that are loaded, each with a thumbnail.
#pragma once

#include <SDL.h>

#include <string>
#include <vector>

#include "brush.hpp"
#include "cutscene.hpp"
#include "overlay.hpp"

class Gallery {
public:
    Gallery(SDL_Renderer* renderer, cutscene::Player& player);

    /// Returns the id of the cutscene to play, or "".
    std::string press(SDL_Scancode key);
    void paint(const Brush& brush) const;

private:
    struct Exhibit {
        std::string id;
        int seconds;
        Overlay thumbnail;
    };

    std::vector<Exhibit> exhibits_;
    std::size_t chosen_ = 0;
};
