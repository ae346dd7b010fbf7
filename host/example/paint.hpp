// The game's look: a shore at dusk.
#pragma once

#include <SDL.h>

#include "world.hpp"

/// Paints World::width x World::height pixels on the renderer's present target.
void paint(SDL_Renderer* renderer, const World& world);
