#include "paint.hpp"

#include <array>
#include <cmath>
#include <initializer_list>
#include <string_view>

namespace {

using Rgb = Uint32;

constexpr Rgb night = 0x1a1440;
constexpr Rgb cream = 0xfff0d0;
constexpr Rgb gold = 0xffc46b;
constexpr Rgb red = 0xd23c55;
constexpr Rgb pine = 0x172447;
constexpr int horizon = 96;
constexpr int shore = 122;

/// The same scatter on every frame.
int scatter(int index, int range) {
    Uint32 bits = static_cast<Uint32>(index + 1) * 2654435761U;
    bits = (bits ^ bits >> 15U) * 2246822519U;
    return static_cast<int>((bits >> 9U) % static_cast<Uint32>(range));
}

int whole(double value) { return static_cast<int>(std::lround(value)); }

Rgb mix(Rgb from, Rgb to, double part) {
    Rgb mixed = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel = (from >> shift & 255U) * (1 - part) + (to >> shift & 255U) * part;
        mixed |= static_cast<Rgb>(channel) << shift;
    }
    return mixed;
}

class Brush {
public:
    explicit Brush(SDL_Renderer* renderer) : renderer_(renderer) {
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    }

    void box(int x, int y, int width, int height, Rgb colour, int alpha = 255) const {
        const auto byte = [](auto value) { return static_cast<Uint8>(value); };
        SDL_SetRenderDrawColor(renderer_, byte(colour >> 16U), byte(colour >> 8U), byte(colour), byte(alpha));
        const SDL_Rect rect{x, y, width, height};
        if (width > 0 && height > 0) SDL_RenderFillRect(renderer_, &rect);
    }

    void gradient(int top, int bottom, Rgb from, Rgb to) const {
        for (int y = top; y < bottom; y += 2)
            box(0, y, World::width, 2, mix(from, to, 1.0 * (y - top) / (bottom - top)));
    }

    void oval(int x, int y, int radiusX, int radiusY, Rgb colour, int alpha = 255) const {
        for (int row = -radiusY; row < radiusY; ++row) {
            const int half = whole(radiusX * std::sqrt(1 - std::pow((row + 0.5) / radiusY, 2)));
            box(x - half, y + row, 2 * half, 1, colour, alpha);
        }
    }

    void peak(int x, int top, int height, double slope, Rgb left, Rgb right) const {
        for (int row = 0; row < height; ++row) {
            const int half = 1 + whole(row * slope);
            box(x - half, top + row, half, 1, left);
            box(x, top + row, half, 1, right);
        }
    }

    /// Each row is a line of text, in which a dot is clear and a digit picks from the palette.
    void sprite(int x, int y, std::initializer_list<std::string_view> rows, std::initializer_list<Rgb> palette,
                bool mirrored = false) const {
        for (const std::string_view row : rows) {
            int column = mirrored ? static_cast<int>(row.size()) - 1 : 0;
            for (const char cell : row) {
                if (cell != '.') box(x + column, y, 1, 1, palette.begin()[cell - '0']);
                column += mirrored ? -1 : 1;
            }
            ++y;
        }
    }

    /// Capitals only. A letter is five octal digits: its rows of three pixels, from the top.
    void text(int x, int y, std::string_view words, Rgb colour) const {
        constexpr std::array<unsigned, 26> letters{
            025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755,
            065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
        for (const char letter : words) {
            const unsigned bits = letter == ' ' ? 0 : letters[static_cast<std::size_t>(letter - 'A')];
            for (int cell = 0; cell < 15; ++cell) {
                if (bits >> (14 - cell) & 1U) box(x + cell % 3, y + cell / 3, 1, 1, colour);
            }
            x += 4;
        }
    }

private:
    SDL_Renderer* renderer_;
};

void paintSky(const Brush& brush, const World& world) {
    brush.gradient(0, 56, night, 0x5b3590);
    brush.gradient(56, horizon, 0x5b3590, 0xf79078);
    for (int star = 0; star < 60; ++star) {
        const int twinkle = 150 + whole(100 * std::sin(world.seconds * 2 + star));
        brush.box(scatter(star, World::width), scatter(star + 100, 58), 1, 1, cream, twinkle);
    }
    brush.oval(132, 32, 13, 13, cream, 20);
    brush.oval(132, 32, 8, 8, cream);
    brush.oval(129, 30, 2, 2, gold, 90);
    brush.oval(135, 35, 2, 1, gold, 90);
    for (int cloud = 0; cloud < 4; ++cloud) {
        const int x = (cloud * 103 + whole(world.seconds * 2)) % (World::width + 80) - 40;
        const int y = 44 + scatter(cloud, 20);
        brush.oval(x, y, 26, 2, 0xe585a8, 110);
        brush.oval(x - 5, y - 4, 12, 2, 0xe585a8, 110);
    }
}

void paintLake(const Brush& brush, const World& world) {
    for (int mountain = 0; mountain < 9; ++mountain) {
        const int x = mountain * 39 + scatter(mountain + 7, 16);
        const int height = 17 + scatter(mountain + 40, 20);
        brush.peak(x, horizon - height, height, 1.2, 0x5d4a9e, 0x443a86);
        brush.peak(x, horizon - height, height / 4, 1.2, 0xf6c9d8, 0xb39bdc);
    }
    brush.gradient(horizon, shore + 4, 0xb8608f, 0x32307a);
    for (int ripple = 0; ripple < 44; ++ripple) {
        const int x = scatter(ripple + 200, World::width) + whole(3 * std::sin(world.seconds + ripple));
        brush.box(x, horizon + 1 + scatter(ripple + 300, 24), 4 + scatter(ripple, 9), 1, cream, 50);
    }
    // The boat sails only once it has a light to steer by.
    const int boat = 84 + (world.lampLit ? whole(30 * std::sin(world.seconds / 5)) : 0);
    brush.sprite(
        boat, 99 + whole(0.6 * std::sin(world.seconds * 2)),
        {"....0....", "....00...", "...000...", "...0000..", "..000000.", "....1....", "111111111", ".1111111."},
        {cream, night});
}

void paintGround(const Brush& brush, const World& world) {
    for (int x = 0; x < World::width; ++x) {
        const int edge = shore + whole(1.5 * std::sin(x / 23.0) + std::sin(x / 9.0));
        brush.box(x, edge, 1, 2, 0x8f76ad);
        brush.box(x, edge + 2, 1, 6, 0x2f5470);
    }
    brush.gradient(shore + 6, World::height, 0x2f5470, 0x1c2f52);
    for (int tuft = 0; tuft < 90; ++tuft) {
        const int x = scatter(tuft + 400, World::width);
        const int y = shore + 8 + scatter(tuft + 500, 50);
        brush.sprite(x, y, {"0.0", ".0."}, {0x3f7480});
        if (tuft % 4 == 0) brush.box(x + whole(0.6 * std::sin(world.seconds + tuft)), y - 2, 2, 2, red);
    }
    for (int stone = 0; stone < 17; ++stone) brush.oval(4 + stone * 14, 150 + scatter(stone, 3), 5, 2, 0x6a6499);
    for (const int y : {138, 144}) brush.oval(World::doorX, y, 6, 2, 0x6a6499);
    for (const SDL_Point tree : {SDL_Point{12, 78}, {34, 92}, {284, 94}, {306, 80}}) {
        brush.box(tree.x - 1, 120, 3, 12, night);
        for (int top = tree.y; top < 116; top += 8) {
            brush.peak(tree.x, top, 14, 0.4 + (top - tree.y) / 70.0, 0x22375c, pine);
        }
    }
}

void paintBeam(const Brush& brush, const World& world, int y) {
    const double reach = 240 * std::cos(world.seconds * 0.8);
    for (int along = 0; along < std::abs(reach); ++along) {
        const double part = along / std::abs(reach);
        const int half = 3 + whole(part * 14);
        brush.box(World::doorX + (reach < 0 ? -along - 1 : along), y - half, 1, 2 * half, gold,
                  whole(150 * (1 - part)));
    }
    for (const int radius : {24, 17, 11}) brush.oval(World::doorX, y, radius, radius, gold, 45);
}

void paintLighthouse(const Brush& brush, const World& world) {
    constexpr int x = World::doorX;
    constexpr int top = 48;
    if (world.lampLit) paintBeam(brush, world, top - 9);
    for (int y = top; y < World::doorY; ++y) {
        const int half = 10 + (y - top) / 9;
        brush.box(x - half, y, 2 * half, 1, (y - top) / 14 % 2 == 0 ? 0xb8385a : 0xe6cfd6);
        brush.box(x + half / 2, y, half - half / 2, 1, night, 70);
    }
    brush.box(x - 7, top - 14, 14, 11, world.lampLit ? cream : 0x3c4a8c);
    for (const int bar : {-8, -3, 2, 7}) brush.box(x + bar, top - 14, 1, 11, world.lampLit ? gold : night);
    brush.peak(x, top - 23, 9, 1.1, 0xb8385a, 0x842c54);
    brush.box(x - 13, top - 3, 26, 3, night);
    for (const int y : {66, 94}) brush.box(x - 2, y, 4, 6, world.lampLit ? gold : night);

    brush.oval(x, World::doorY - 19, 8, 7, night);
    brush.box(x - 8, World::doorY - 19, 16, 19, night);
    brush.oval(x, World::doorY - 19, 6, 5, gold);
    brush.box(x - 6, World::doorY - 19, 12, 19, gold);
    brush.oval(x, World::doorY + 4, 16, 5, gold, 45 + whole(12 * std::sin(world.seconds * 3)));
}

void paintHeroine(const Brush& brush, const World& world) {
    const int x = whole(world.x);
    const int y = whole(world.y);
    const int swing = whole(2 * std::sin(world.stride / 3));
    brush.oval(x, y, 6, 2, night, 120);
    brush.box(x - 3 + swing, y - 3, 2, 3, night);
    brush.box(x + 1 - swing, y - 3, 2, 3, night);
    brush.sprite(x - 5, y - 20 - std::abs(swing) / 2,
                 {"...0000...", "..000000..", "..111111..", ".22222222.", ".22333332.", ".22323323.", ".22333333.",
                  ".2.33333..", ".2400400..", ".24004004.", ".24001004.", ".14000004.", "..3111113.", "..444444..",
                  ".44444444.", ".44444444.", ".00000000."},
                 {red, gold, 0x120e2e, 0xf7c59b, cream}, world.facesLeft);
}

void paintHud(const Brush& brush, const World& world) {
    brush.box(4, 4, 87, 22, 0x0c0920, 190);
    for (int heart = 0; heart < 3; ++heart) {
        brush.sprite(8 + heart * 9, 8, {".00.00.", "0100000", "0000000", ".00000.", "..000..", "...0..."},
                     {red, cream});
    }
    brush.text(8, 17, world.lampLit ? "THE LAMP IS LIT" : "VISIT THE LIGHTHOUSE", world.lampLit ? gold : cream);
    brush.box(257, 4, 59, 9, 0x0c0920, 190);
    brush.text(259, 6, "ARROWS OR WASD", 0xb9b0e0);
    if (!world.lampLit) {
        const int y = World::doorY - 33 + whole(1.5 * std::sin(world.seconds * 4));
        brush.sprite(World::doorX - 4, y, {"11111111", "10000001", ".100001.", "..1001..", "...11..."}, {gold, night});
    }
}

}  // namespace

void paint(SDL_Renderer* renderer, const World& world) {
    const Brush brush(renderer);
    paintSky(brush, world);
    paintLake(brush, world);
    paintGround(brush, world);
    paintLighthouse(brush, world);
    paintHeroine(brush, world);
    if (world.hudShown) paintHud(brush, world);
}
