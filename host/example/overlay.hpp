// Draws the player's frames over the game.
#pragma once

#include <SDL.h>

#include <vector>

#include "cutscene.hpp"

class Overlay {
public:
    /// The renderer owns the texture, and frees it.
    explicit Overlay(SDL_Renderer* renderer) : renderer_(renderer) {}

    void draw(const cutscene::Frame& frame);

private:
    void fit(const cutscene::Frame& frame);
    const Uint8* straighten(const cutscene::Frame& frame);

    SDL_Renderer* renderer_;
    SDL_Texture* texture_ = nullptr;
    SDL_Point size_{};
    bool blendsPremultiplied_ = false;
    std::vector<Uint8> straight_;
};
