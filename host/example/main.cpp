// A small game with a door. Everything that concerns cutscenes is in this file and overlay.cpp.

#include <SDL.h>
#include <SDL_syswm.h>

#include <algorithm>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "cutscene.hpp"
#include "overlay.hpp"
#include "paint.hpp"
#include "snapshot.hpp"
#include "world.hpp"

namespace {

constexpr const char* usage = R"(usage: door [--player PATH] [--child] [--file FILE]... [--id ID]

  --player PATH  the cutscene executable (default: cutscene, on PATH)
  --child        play in a child window rather than as a texture
  --file FILE    content to load in place of the example's own; repeatable
  --id ID        what the door starts (default: the first thing in the first file)

Arrows or WASD walk. A click, Enter or Space confirms; the arrows or 1-9 choose; Tab shows past lines.
Holding the button or Escape skips.
)";

struct Settings {
    std::string player = "cutscene";
    bool child = false;
    std::vector<std::string> files;
    std::string id;
};

std::optional<Settings> parse(const std::vector<std::string>& words) {
    Settings settings;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool hasValue = i + 1 < words.size();
        if (words[i] == "--child") {
            settings.child = true;
        } else if (words[i] == "--player" && hasValue) {
            settings.player = words[++i];
        } else if (words[i] == "--file" && hasValue) {
            settings.files.push_back(words[++i]);
        } else if (words[i] == "--id" && hasValue) {
            settings.id = words[++i];
        } else {
            return std::nullopt;
        }
    }
    if (settings.files.empty()) settings.files = {DOOR_FOLDER "/door.json", DOOR_FOLDER "/lamp.json"};
    return settings;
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

class Game {
public:
    Game(SDL_Renderer* renderer, const cutscene::Options& options, Settings settings)
        : renderer_(renderer),
          scene_(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, World::width,
                                   World::height)),
          overlay_(renderer),
          settings_(std::move(settings)),
          player_(options) {
        player_.setOnCutsceneStarted([this] { world_.hudShown = false; });
        player_.setOnCutsceneFinished([this](const std::string&) { world_.hudShown = true; });
        player_.setOnCutsceneLineStarted([this](const std::string& function) {
            if (function != "light_the_lamp") return;
            world_.lampLit = true;
            showWorldToChild();
        });
        player_.setOnEvent([](const cutscene::Value& event) { std::cout << event.toJson() << std::endl; });
    }

    int run() {
        if (!load()) return fail(player_.lastError());
        for (Uint32 before = SDL_GetTicks(); handleEvents();) {
            const Uint32 now = SDL_GetTicks();
            update(std::min<Uint32>(now - std::exchange(before, now), 100));
            draw();
            if (const Uint32 spent = SDL_GetTicks() - now; spent < 16) SDL_Delay(16 - spent);
        }
        return 0;
    }

private:
    bool load() {
        for (const std::string& file : settings_.files) {
            std::vector<std::string> ids;
            if (!player_.loadDatabase(file, &ids)) return false;
            if (settings_.id.empty() && !ids.empty()) settings_.id = ids.front();
        }
        return player_.preload(settings_.id);
    }

    /// Returns false when the window is closed.
    bool handleEvents() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return false;
            // A child window gets its own input.
            if (player_.isPlaying() && !settings_.child) passOn(event);
        }
        return true;
    }

    void passOn(const SDL_Event& event) {
        if (event.type == SDL_MOUSEMOTION) {
            player_.setPointer(event.motion.x, event.motion.y, (event.motion.state & SDL_BUTTON_LMASK) != 0);
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            const SDL_MouseButtonEvent& click = event.button;
            if (click.button == SDL_BUTTON_LEFT) player_.setPointer(click.x, click.y, click.state == SDL_PRESSED);
        } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
            passOn(event.key.keysym.scancode, event.key.state == SDL_PRESSED);
        }
    }

    void passOn(SDL_Scancode key, bool down) {
        if (key == SDL_SCANCODE_UP) player_.setKey(cutscene::Key::Up, down);
        if (key == SDL_SCANCODE_DOWN) player_.setKey(cutscene::Key::Down, down);
        if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_SPACE) player_.setKey(cutscene::Key::Enter, down);
        if (key == SDL_SCANCODE_ESCAPE) player_.setKey(cutscene::Key::Escape, down);
        if (key == SDL_SCANCODE_TAB) player_.setKey(cutscene::Key::Backlog, down);
        if (down && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) player_.choose(key - SDL_SCANCODE_1);
    }

    void update(Uint32 ms) {
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        const auto held = [&](SDL_Scancode arrow, SDL_Scancode letter) {
            return !player_.isPlaying() && (keys[arrow] != 0 || keys[letter] != 0) ? 1 : 0;
        };
        const int dx = held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
        const int dy = held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W);
        if (world_.advance(ms / 1000.0, dx, dy)) {
            showWorldToChild();
            if (!player_.start(settings_.id)) fail(player_.lastError());
        }
        player_.update(ms);
    }

    /// A child window is opaque, so it gets a still of the game to talk and fade over.
    void showWorldToChild() {
        if (!settings_.child) return;
        World bare = world_;
        bare.hudShown = false;
        const std::string path = saveSnapshot(renderer_, drawWorld(bare));
        if (!path.empty()) player_.setWorld(path);
    }

    /// Returns the window's size.
    SDL_Point drawWorld(const World& world) {
        SDL_SetRenderTarget(renderer_, scene_);
        paint(renderer_, world);
        SDL_SetRenderTarget(renderer_, nullptr);

        SDL_Point size{};
        SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
        const int width = std::min(size.x, size.y * World::width / World::height);
        const int height = width * World::height / World::width;
        const SDL_Rect place{(size.x - width) / 2, (size.y - height) / 2, width, height};
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        SDL_RenderCopy(renderer_, scene_, nullptr, &place);
        return size;
    }

    void draw() {
        const SDL_Point size = drawWorld(world_);
        if (player_.isPlaying() && !settings_.child) {
            if ((size.x != frameSize_.x || size.y != frameSize_.y) && player_.resize(size.x, size.y)) frameSize_ = size;
            overlay_.draw(player_.frame());
        }
        SDL_RenderPresent(renderer_);
    }

    SDL_Renderer* renderer_;
    SDL_Texture* scene_;
    Overlay overlay_;
    SDL_Point frameSize_{};
    Settings settings_;
    World world_;
    cutscene::Player player_;
};

int play(const Settings& settings) {
#ifdef SDL_VIDEO_DRIVER_X11
    // Wayland has no child windows across programs; its X server does.
    if (settings.child) SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    SDL_Window* window =
        SDL_CreateWindow("Door", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540, SDL_WINDOW_RESIZABLE);
    SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_TARGETTEXTURE) : nullptr;
    if (!renderer) return fail(SDL_GetError());

    cutscene::Options options;
    options.executable = settings.player;
    options.timeoutMs = 30000;  // On a busy machine with a software GPU, the first preload can outlast the default.
    options.arguments = {"--offscreen"};
    if (settings.child) {
        // Only now: making the renderer may have replaced the native window.
        const std::string parent = nativeId(window);
        if (parent.empty()) return fail("--child needs X11 or Windows");
        options.arguments = {"--parent", parent};
    }
    return Game(renderer, options, settings).run();
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::optional<Settings> settings = parse(words);
    if (!settings) {
        const bool asked = words.front() == "--help";
        (asked ? std::cout : std::cerr) << usage;
        return asked ? 0 : 2;
    }
    const int code = play(*settings);
    SDL_Quit();
    return code;
}
