// Painting with rectangles, so that the example needs no picture loader and no font.
#pragma once

#include <SDL.h>

#include <initializer_list>
#include <string_view>

using Rgb = Uint32;

constexpr Rgb night = 0x1a1440;
constexpr Rgb dusk = 0x0c0920;
constexpr Rgb cream = 0xfff0d0;
constexpr Rgb gold = 0xffc46b;
constexpr Rgb lilac = 0xb9b0e0;

int whole(double value);
Rgb mix(Rgb from, Rgb to, double part);

class Brush {
public:
    static constexpr int letterWidth = 4;

    explicit Brush(SDL_Renderer* renderer);

    void box(int x, int y, int width, int height, Rgb colour, int alpha = 255) const;
    void gradient(int top, int bottom, Rgb from, Rgb to) const;
    void oval(int x, int y, int radiusX, int radiusY, Rgb colour, int alpha = 255) const;
    void peak(int x, int top, int height, double slope, Rgb left, Rgb right) const;
    /// Each row is a line of text, in which a dot is clear and a digit picks from the palette.
    void sprite(int x, int y, std::initializer_list<std::string_view> rows, std::initializer_list<Rgb> palette,
                bool mirrored = false) const;
    /// Latin letters, as capitals, and digits. Anything else is a space.
    void text(int x, int y, std::string_view words, Rgb colour) const;
    /// The same, with its middle at `x`.
    void centeredText(int x, int y, std::string_view words, Rgb colour) const;
    /// Covers the game for a screen with this title, and with these keys named at its foot.
    void screen(std::string_view title, std::string_view keys) const;

private:
    SDL_Renderer* renderer_;
};
