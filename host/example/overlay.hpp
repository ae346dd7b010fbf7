// Draws the player's frames over the game.
#pragma once

#include <SDL.h>

#include <memory>
#include <vector>

#include "cutscene.hpp"

class Overlay {
public:
    explicit Overlay(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Takes the frame to draw from now on. An empty one draws nothing.
    void show(const cutscene::Frame& frame);
    /// With no place, it fills the window.
    void draw(const SDL_Rect* place) const;

private:
    void fit(const cutscene::Frame& frame);
    const Uint8* straighten(const cutscene::Frame& frame);

    SDL_Renderer* renderer_;
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
    SDL_Point size_{};
    bool isShown_ = false;
    bool blendsPremultiplied_ = false;
    std::vector<Uint8> straight_;
};
