#include "gallery.hpp"

namespace {

constexpr std::size_t mostExhibits = 6;
constexpr int columns = 3;

}  // namespace

Gallery::Gallery(SDL_Renderer* renderer, cutscene::Player& player) {
    const cutscene::Value entries = player.list();
    const cutscene::Value hidden = player.settings()["hide"];
    player.setSetting("hide", "text");

    for (const cutscene::Value& entry : entries.items()) {
        if (entry["kind"].asString() != "cutscene" || exhibits_.size() == mostExhibits) continue;
        const std::string& id = entry["id"].asString();
        const double lengthMs = entry["lengthMs"].asNumber();
        exhibits_.push_back({id, whole(lengthMs / 1000), Overlay(renderer)});
        exhibits_.back().thumbnail.show(player.thumbnail(id, 0.6 * lengthMs, 384, 216));
    }
    player.setSetting("hide", hidden);
}

std::string Gallery::press(SDL_Scancode key) {
    if (exhibits_.empty()) return "";
    if (key == SDL_SCANCODE_LEFT) chosen_ = (chosen_ + exhibits_.size() - 1) % exhibits_.size();
    if (key == SDL_SCANCODE_RIGHT) chosen_ = (chosen_ + 1) % exhibits_.size();
    return key == SDL_SCANCODE_RETURN ? exhibits_[chosen_].id : "";
}

void Gallery::paint(const Brush& brush) const {
    brush.screen("GALLERY", "ARROWS CHOOSE   ENTER PLAYS   G CLOSES");
    const int top = exhibits_.size() > columns ? 34 : 62;
    for (std::size_t index = 0; index < exhibits_.size(); ++index) {
        const Exhibit& exhibit = exhibits_[index];
        const int position = static_cast<int>(index);
        const SDL_Rect place{24 + position % columns * 96, top + position / columns * 62, 80, 45};
        const Rgb colour = index == chosen_ ? gold : lilac;

        brush.box(place.x - 1, place.y - 1, place.w + 2, place.h + 2, colour, index == chosen_ ? 255 : 70);
        exhibit.thumbnail.draw(&place);
        const std::string caption = exhibit.id + "  " + std::to_string(exhibit.seconds) + " S";
        brush.centeredText(place.x + place.w / 2, place.y + place.h + 4, caption, colour);
    }
}
