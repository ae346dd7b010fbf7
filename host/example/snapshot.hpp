// A screenshot that the player can read. SDL itself writes only BMP.
#pragma once

#include <SDL.h>

#include <string>

/// Saves what has been drawn so far as a PNG beside the executable. Returns its path, or "" on failure.
std::string saveSnapshot(SDL_Renderer* renderer, SDL_Point size);
