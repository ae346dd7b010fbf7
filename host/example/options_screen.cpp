#include "options_screen.hpp"

#include <algorithm>
#include <iostream>
#include <vector>

namespace {

struct Choice {
    const char* label;
    cutscene::Value value;
};

struct Row {
    const char* label;
    const char* setting;
    std::vector<Choice> choices;

    /// The first choice stands for a value that none of them has.
    std::size_t chosenIn(const cutscene::Value& settings) const {
        const auto isChosen = [&](const Choice& choice) { return choice.value.toJson() == settings[setting].toJson(); };
        return static_cast<std::size_t>(std::find_if(choices.begin(), choices.end(), isChosen) - choices.begin()) %
               choices.size();
    }
};

const std::vector<Row>& rows() {
    static const std::vector<Choice> levels{{"OFF", 0}, {"LOW", 0.25}, {"HALF", 0.5}, {"FULL", 1}};
    static const std::vector<Row> all{
        {"LANGUAGE", "language", {{"ENGLISH", ""}, {"RUSSIAN", "ru"}}},
        {"TEXT SIZE", "textScale", {{"USUAL", 1}, {"LARGE", 1.4}, {"HUGE", 2}, {"SMALL", 0.75}}},
        {"TYPING", "typeSpeed", {{"AT ONCE", {}}, {"QUICK", 60}, {"SLOW", 20}}},
        {"TEXT BOX", "boxOpacity", {{"USUAL", {}}, {"SOLID", 1}, {"CLEAR", 0}}},
        {"SUBTITLES", "subtitles", {{"ON", true}, {"OFF", false}}},
        {"FLASHES AND SHAKES", "calm", {{"ON", false}, {"OFF", true}}},
        {"ESCAPE SKIPS", "skip", {{"WHEN HELD", "hold"}, {"AT ONCE", "press"}}},
        {"MUSIC", "musicVolume", levels},
        {"AMBIENCE", "ambienceVolume", levels},
        {"SOUNDS", "soundVolume", levels},
    };
    return all;
}

}  // namespace

void OptionsScreen::press(SDL_Scancode key) {
    if (key == SDL_SCANCODE_UP) row_ = (row_ + rows().size() - 1) % rows().size();
    if (key == SDL_SCANCODE_DOWN) row_ = (row_ + 1) % rows().size();
    if (key == SDL_SCANCODE_LEFT) step(rows()[row_].choices.size() - 1);
    if (key == SDL_SCANCODE_RIGHT || key == SDL_SCANCODE_RETURN) step(1);
}

void OptionsScreen::step(std::size_t by) {
    const Row& row = rows()[row_];
    const Choice& next = row.choices[(row.chosenIn(settings_) + by) % row.choices.size()];
    if (!player_.setSetting(row.setting, next.value)) std::cerr << "door: " << player_.lastError() << '\n';
    settings_ = player_.settings();
}

void OptionsScreen::paint(const Brush& brush) const {
    // It leaves the foot of the picture clear, where a change shows on the line at once.
    brush.box(88, 8, 144, 114, dusk, 235);
    brush.centeredText(160, 14, "OPTIONS", gold);
    for (std::size_t index = 0; index < rows().size(); ++index) {
        const Row& row = rows()[index];
        const int y = 27 + 8 * static_cast<int>(index);
        if (index == row_) brush.box(92, y - 1, 136, 7, gold, 50);
        brush.text(96, y, row.label, index == row_ ? cream : lilac);
        brush.text(186, y, row.choices[row.chosenIn(settings_)].label, index == row_ ? gold : lilac);
    }
    brush.centeredText(160, 112, "ARROWS CHANGE   O CLOSES", lilac);
}
