#include "overlay.hpp"

#include <algorithm>

void Overlay::show(const cutscene::Frame& frame) {
    isShown_ = static_cast<bool>(frame);
    if (!frame.changed) return;
    if (frame.width != size_.x || frame.height != size_.y) fit(frame);
    SDL_UpdateTexture(texture_.get(), nullptr, blendsPremultiplied_ ? frame.pixels : straighten(frame),
                      frame.width * 4);
}

void Overlay::draw(const SDL_Rect* place) const {
    if (isShown_) SDL_RenderCopy(renderer_, texture_.get(), nullptr, place);
}

void Overlay::fit(const cutscene::Frame& frame) {
    size_ = {frame.width, frame.height};
    texture_.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, size_.x, size_.y));
    const SDL_BlendMode premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    blendsPremultiplied_ = SDL_SetTextureBlendMode(texture_.get(), premultiplied) == 0;
    if (!blendsPremultiplied_) SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
}

/// SDL's software renderer has no custom blend modes. Its ordinary one multiplies by alpha, so divide by it first.
const Uint8* Overlay::straighten(const cutscene::Frame& frame) {
    straight_.assign(frame.pixels, frame.pixels + std::ptrdiff_t{4} * frame.width * frame.height);
    Uint8* const end = straight_.data() + straight_.size();
    for (Uint8* pixel = straight_.data(); pixel != end; pixel += 4) {
        const int alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int i = 0; i < 3; ++i) pixel[i] = static_cast<Uint8>(std::min(255, (pixel[i] * 255 + alpha / 2) / alpha));
    }
    return straight_.data();
}
