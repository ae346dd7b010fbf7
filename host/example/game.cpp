#include "game.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "paint.hpp"
#include "save_slot.hpp"
#include "snapshot.hpp"

namespace {

/// Where the scene lies in a window of this size.
SDL_Rect placeOfScene(SDL_Point size) {
    const int width = std::min(size.x, size.y * World::width / World::height);
    const int height = width * World::height / World::width;
    return {(size.x - width) / 2, (size.y - height) / 2, width, height};
}

}  // namespace

Game::Game(SDL_Renderer* renderer, const cutscene::Options& options, Arguments arguments)
    : renderer_(renderer),
      scene_(
          SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, World::width, World::height)),
      overlay_(renderer),
      arguments_(std::move(arguments)),
      player_(options) {
    player_.setOnCutsceneStarted([this] { world_.hudShown = false; });
    player_.setOnCutsceneFinished([this](const std::string&) { world_.hudShown = true; });
    player_.setOnCutsceneLineStarted([this](const std::string& function) {
        if (function != "light_the_lamp" || isRemembering_) return;
        world_.lampLit = true;
        showWorldToChild();
    });
    player_.setOnEvent([](const cutscene::Value& event) { std::cout << event.toJson() << std::endl; });
    player_.setSetting("skipPrompt", "Hold to skip");
}

std::string Game::run() {
    if (!loadContent()) return player_.lastError();
    for (Uint32 before = SDL_GetTicks(); handleEvents();) {
        const Uint32 now = SDL_GetTicks();
        update(std::min<Uint32>(now - std::exchange(before, now), 100));
        draw();
        if (const Uint32 spent = SDL_GetTicks() - now; spent < 16) SDL_Delay(16 - spent);
    }
    return "";
}

bool Game::loadContent() {
    for (const std::string& file : arguments_.files) {
        std::vector<std::string> ids;
        if (!player_.loadDatabase(file, &ids)) return false;
        if (arguments_.id.empty() && !ids.empty()) arguments_.id = ids.front();
    }
    return player_.preloadAsync(arguments_.id);
}

/// Returns false when the window is closed.
bool Game::handleEvents() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && useKey(event.key.keysym.scancode)) continue;
        // A child window gets its own input.
        if (player_.isPlaying() && !arguments_.child) passOn(event);
    }
    return true;
}

/// Returns whether the key was the game's own.
bool Game::useKey(SDL_Scancode key) {
    if (key == SDL_SCANCODE_O || (options_ && key == SDL_SCANCODE_ESCAPE)) {
        toggleOptions();
    } else if (options_) {
        options_->press(key);
    } else if (key == SDL_SCANCODE_G || (gallery_ && key == SDL_SCANCODE_ESCAPE)) {
        toggleGallery();
    } else if (gallery_) {
        const std::string id = gallery_->press(key);
        if (id.empty()) return true;
        toggleGallery();
        showWorldToChild();
        isRemembering_ = player_.startWith(id, {0, true});
    } else if (key == SDL_SCANCODE_F5) {
        save();
    } else if (key == SDL_SCANCODE_F9) {
        load();
    } else {
        return false;
    }
    return true;
}

void Game::passOn(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        player_.setPointer(event.motion.x, event.motion.y, (event.motion.state & SDL_BUTTON_LMASK) != 0);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        const SDL_MouseButtonEvent& click = event.button;
        if (click.button == SDL_BUTTON_LEFT) player_.setPointer(click.x, click.y, click.state == SDL_PRESSED);
    } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
        passOn(event.key.keysym.scancode, event.key.state == SDL_PRESSED);
    }
}

void Game::passOn(SDL_Scancode key, bool down) {
    if (key == SDL_SCANCODE_UP) player_.setKey(cutscene::Key::Up, down);
    if (key == SDL_SCANCODE_DOWN) player_.setKey(cutscene::Key::Down, down);
    if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_SPACE) player_.setKey(cutscene::Key::Enter, down);
    if (key == SDL_SCANCODE_ESCAPE) player_.setKey(cutscene::Key::Escape, down);
    if (key == SDL_SCANCODE_TAB) player_.setKey(cutscene::Key::Backlog, down);
    if (down && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) player_.choose(key - SDL_SCANCODE_1);
}

void Game::toggleOptions() {
    if (options_) {
        options_.reset();
        player_.resume();
    } else {
        player_.pause();
        options_.emplace(player_);
    }
}

void Game::toggleGallery() {
    if (gallery_) {
        gallery_.reset();
        player_.trim();
    } else if (!player_.isPlaying()) {
        gallery_.emplace(renderer_, player_);
    }
}

void Game::save() {
    if (isRemembering_ && player_.isPlaying()) return notify("A MEMORY IS NOT SAVED");
    const std::string story = player_.saveState();
    notify(!story.empty() && writeSlot(arguments_.slot, {world_, story}) ? "SAVED" : "CANNOT SAVE");
}

/// The HUD needs no saving: a cutscene that is restored is reported as started.
void Game::load() {
    const std::optional<SavedGame> saved = readSlot(arguments_.slot);
    if (!saved) return notify("THERE IS NO SAVE");
    if (!player_.restoreState(saved->story)) {
        std::cerr << "door: " << player_.lastError() << '\n';
        return notify("CANNOT LOAD");
    }

    world_ = saved->world;
    isRemembering_ = false;
    showWorldToChild();
    notify("LOADED");
}

void Game::start(const std::string& id) {
    isRemembering_ = false;
    showWorldToChild();
    if (!player_.start(id)) std::cerr << "door: " << player_.lastError() << '\n';
}

void Game::notify(const std::string& words) {
    notice_ = words;
    noticeEnds_ = SDL_GetTicks() + 1500;
}

void Game::update(Uint32 ms) {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const bool canWalk = !player_.isPlaying() && !options_ && !gallery_;
    const auto held = [&](SDL_Scancode arrow, SDL_Scancode letter) {
        return canWalk && (keys[arrow] != 0 || keys[letter] != 0) ? 1 : 0;
    };
    const int dx = held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    const int dy = held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W);
    if (world_.advance(ms / 1000.0, dx, dy)) start(arguments_.id);
    player_.update(ms);
}

/// A child window is opaque, so it gets a still of the game to talk and fade over.
void Game::showWorldToChild() {
    if (!arguments_.child) return;
    World bare = world_;
    bare.hudShown = false;
    const std::string path = saveSnapshot(renderer_, drawWorld(bare));
    if (!path.empty()) player_.setWorld(path);
}

/// Returns the window's size.
SDL_Point Game::drawWorld(const World& world) {
    SDL_SetRenderTarget(renderer_, scene_);
    paint(renderer_, world);
    SDL_SetRenderTarget(renderer_, nullptr);

    SDL_Point size{};
    SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
    const SDL_Rect place = placeOfScene(size);
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    SDL_RenderCopy(renderer_, scene_, nullptr, &place);
    return size;
}

/// They lie over the cutscene, in the scene's own pixels.
void Game::drawScreens(SDL_Point size) {
    const SDL_Rect place = placeOfScene(size);
    const float scale = static_cast<float>(place.w) / World::width;
    SDL_RenderSetViewport(renderer_, &place);
    SDL_RenderSetScale(renderer_, scale, scale);

    const Brush brush(renderer_);
    if (gallery_) gallery_->paint(brush);
    if (options_) options_->paint(brush);
    if (SDL_GetTicks() < noticeEnds_) {
        brush.box(114, 4, 92, 9, dusk, 220);
        brush.centeredText(160, 6, notice_, gold);
    }

    SDL_RenderSetScale(renderer_, 1, 1);
    SDL_RenderSetViewport(renderer_, nullptr);
}

void Game::draw() {
    const SDL_Point size = drawWorld(world_);
    if (!arguments_.child) {
        if ((size.x != frameSize_.x || size.y != frameSize_.y) && player_.resize(size.x, size.y)) frameSize_ = size;
        overlay_.show(player_.isPlaying() ? player_.latestFrame() : cutscene::Frame());
        overlay_.draw(nullptr);
    }
    drawScreens(size);
    SDL_RenderPresent(renderer_);
}
