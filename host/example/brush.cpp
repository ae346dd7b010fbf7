#include "brush.hpp"

#include <array>
#include <cmath>

#include "world.hpp"

namespace {

/// A sign is five octal digits: its rows of three pixels, from the top.
unsigned pixelsOf(char sign) {
    constexpr std::array<unsigned, 26> letters{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                               011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                               034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    constexpr std::array<unsigned, 10> digits{075557, 026227, 061247, 061216, 055711,
                                              074616, 034757, 071222, 075757, 075716};
    if (sign >= 'A' && sign <= 'Z') return letters[static_cast<std::size_t>(sign - 'A')];
    if (sign >= 'a' && sign <= 'z') return letters[static_cast<std::size_t>(sign - 'a')];
    if (sign >= '0' && sign <= '9') return digits[static_cast<std::size_t>(sign - '0')];
    return 0;
}

}  // namespace

int whole(double value) { return static_cast<int>(std::lround(value)); }

Rgb mix(Rgb from, Rgb to, double part) {
    Rgb mixed = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel = (from >> shift & 255U) * (1 - part) + (to >> shift & 255U) * part;
        mixed |= static_cast<Rgb>(channel) << shift;
    }
    return mixed;
}

Brush::Brush(SDL_Renderer* renderer) : renderer_(renderer) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

void Brush::box(int x, int y, int width, int height, Rgb colour, int alpha) const {
    const auto byte = [](auto value) { return static_cast<Uint8>(value); };
    SDL_SetRenderDrawColor(renderer_, byte(colour >> 16U), byte(colour >> 8U), byte(colour), byte(alpha));
    const SDL_Rect rect{x, y, width, height};
    if (width > 0 && height > 0) SDL_RenderFillRect(renderer_, &rect);
}

void Brush::gradient(int top, int bottom, Rgb from, Rgb to) const {
    for (int y = top; y < bottom; y += 2) box(0, y, World::width, 2, mix(from, to, 1.0 * (y - top) / (bottom - top)));
}

void Brush::oval(int x, int y, int radiusX, int radiusY, Rgb colour, int alpha) const {
    for (int row = -radiusY; row < radiusY; ++row) {
        const int half = whole(radiusX * std::sqrt(1 - std::pow((row + 0.5) / radiusY, 2)));
        box(x - half, y + row, 2 * half, 1, colour, alpha);
    }
}

void Brush::peak(int x, int top, int height, double slope, Rgb left, Rgb right) const {
    for (int row = 0; row < height; ++row) {
        const int half = 1 + whole(row * slope);
        box(x - half, top + row, half, 1, left);
        box(x, top + row, half, 1, right);
    }
}

void Brush::sprite(int x, int y, std::initializer_list<std::string_view> rows, std::initializer_list<Rgb> palette,
                   bool mirrored) const {
    for (const std::string_view row : rows) {
        int column = mirrored ? static_cast<int>(row.size()) - 1 : 0;
        for (const char cell : row) {
            if (cell != '.') box(x + column, y, 1, 1, palette.begin()[cell - '0']);
            column += mirrored ? -1 : 1;
        }
        ++y;
    }
}

void Brush::text(int x, int y, std::string_view words, Rgb colour) const {
    for (const char sign : words) {
        const unsigned bits = pixelsOf(sign);
        for (int cell = 0; cell < 15; ++cell) {
            if (bits >> (14 - cell) & 1U) box(x + cell % 3, y + cell / 3, 1, 1, colour);
        }
        x += letterWidth;
    }
}

void Brush::centeredText(int x, int y, std::string_view words, Rgb colour) const {
    text(x - static_cast<int>(words.size()) * letterWidth / 2, y, words, colour);
}

void Brush::screen(std::string_view title, std::string_view keys) const {
    box(0, 0, World::width, World::height, dusk, 235);
    centeredText(World::width / 2, 24, title, gold);
    centeredText(World::width / 2, World::height - 20, keys, lilac);
}
