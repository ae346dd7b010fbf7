// A small game with a door: its command line and its window. What it asks of the player is in game.cpp.

#include <SDL.h>
#include <SDL_syswm.h>

#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "cutscene.hpp"
#include "game.hpp"

namespace {

constexpr const char* usage =
    R"(usage: door [--player PATH] [--child] [--watch] [--file FILE]... [--id ID] [--slot FILE]

  --player PATH  the cutscene executable (default: the one that the game was built with)
  --child        play in a child window rather than as a texture
  --watch        reload the content as it is saved
  --file FILE    a file, a folder or a pack to load in place of door.pak; repeatable
  --id ID        what the door starts (default: the first thing in the first file)
  --slot FILE    where to save (default: door.save, beside the game)

Arrows or WASD walk. A click, Enter or Space confirms; the arrows or 1-9 choose; Tab shows past lines.
Holding the button or Escape skips. F5 saves and F9 loads, at any moment. O opens the options, and G the gallery.
)";

std::string besideTheGame(const std::string& name) {
    char* folder = SDL_GetBasePath();
    std::string path = (folder != nullptr ? folder : "") + name;
    SDL_free(folder);
    return path;
}

std::optional<Arguments> parse(const std::vector<std::string>& words) {
    Arguments arguments;
    arguments.player = DOOR_PLAYER;
    arguments.slot = besideTheGame("door.save");
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool hasValue = i + 1 < words.size();
        if (words[i] == "--child") {
            arguments.child = true;
        } else if (words[i] == "--watch") {
            arguments.watch = true;
        } else if (words[i] == "--player" && hasValue) {
            arguments.player = words[++i];
        } else if (words[i] == "--file" && hasValue) {
            arguments.files.push_back(words[++i]);
        } else if (words[i] == "--id" && hasValue) {
            arguments.id = words[++i];
        } else if (words[i] == "--slot" && hasValue) {
            arguments.slot = words[++i];
        } else {
            return std::nullopt;
        }
    }
    if (arguments.files.empty()) arguments.files = {besideTheGame("door.pak")};
    return arguments;
}

/// The window as the system knows it, or "" where it cannot have another program's child.
std::string nativeId(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE) return "";
#if defined(SDL_VIDEO_DRIVER_WINDOWS)
    return std::to_string(reinterpret_cast<std::uintptr_t>(info.info.win.window));
#elif defined(SDL_VIDEO_DRIVER_X11)
    return info.subsystem == SDL_SYSWM_X11 ? std::to_string(info.info.x11.window) : "";
#else
    return "";
#endif
}

int fail(const std::string& why) {
    std::cerr << "door: " << why << '\n';
    return 1;
}

int play(const Arguments& arguments) {
#ifdef SDL_VIDEO_DRIVER_X11
    // Wayland has no child windows across programs; its X server does.
    if (arguments.child) SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    SDL_Window* window =
        SDL_CreateWindow("Door", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540, SDL_WINDOW_RESIZABLE);
    SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_TARGETTEXTURE) : nullptr;
    if (!renderer) return fail(SDL_GetError());

    cutscene::Options options;
    options.executable = arguments.player;
    options.timeoutMs = 30000;  // On a busy machine with a software GPU, a first picture can outlast the default.
    options.onLog = [](const std::string& line) { std::cerr << "player: " << line << '\n'; };
    options.arguments = {"--offscreen"};
    if (arguments.child) {
        // Only now: making the renderer may have replaced the native window.
        const std::string parent = nativeId(window);
        if (parent.empty()) return fail("--child needs X11 or Windows");
        options.arguments = {"--parent", parent};
    }
    if (arguments.watch) options.arguments.emplace_back("--watch");

    const std::string error = Game(renderer, options, arguments).run();
    return error.empty() ? 0 : fail(error);
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::optional<Arguments> arguments = parse(words);
    if (!arguments) {
        const bool asked = words.front() == "--help";
        (asked ? std::cout : std::cerr) << usage;
        return asked ? 0 : 2;
    }
    const int code = play(*arguments);
    SDL_Quit();
    return code;
}
