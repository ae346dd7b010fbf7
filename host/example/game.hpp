// The game's loop, and all that it asks of the player.
#pragma once

#include <SDL.h>

#include <optional>
#include <string>
#include <vector>

#include "cutscene.hpp"
#include "gallery.hpp"
#include "options_screen.hpp"
#include "overlay.hpp"
#include "world.hpp"

/// What the command line says.
struct Arguments {
    std::string player;
    bool child = false;
    bool watch = false;
    std::vector<std::string> files;
    std::string id;
    std::string slot;
};

class Game {
public:
    Game(SDL_Renderer* renderer, const cutscene::Options& options, Arguments arguments);

    /// Returns what went wrong, or "" once the window is closed.
    std::string run();

private:
    bool loadContent();
    bool handleEvents();
    bool useKey(SDL_Scancode key);
    void passOn(const SDL_Event& event);
    void passOn(SDL_Scancode key, bool down);
    void toggleOptions();
    void toggleGallery();
    void save();
    void load();
    void start(const std::string& id);
    void notify(const std::string& words);
    void update(Uint32 ms);
    void showWorldToChild();
    SDL_Point drawWorld(const World& world);
    void drawScreens(SDL_Point size);
    void draw();

    SDL_Renderer* renderer_;
    SDL_Texture* scene_;
    Overlay overlay_;
    SDL_Point frameSize_{};
    Arguments arguments_;
    World world_;
    cutscene::Player player_;
    std::optional<OptionsScreen> options_;
    std::optional<Gallery> gallery_;
    /// Whether what plays is a memory from the gallery, which changes nothing in the world.
    bool isRemembering_ = false;
    std::string notice_;
    Uint32 noticeEnds_ = 0;
};
