#include "paint.hpp"

#include <array>
#include <cmath>

#include "brush.hpp"

namespace {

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
    brush.box(4, 4, 87, 22, dusk, 190);
    for (int heart = 0; heart < 3; ++heart) {
        brush.sprite(8 + heart * 9, 8, {".00.00.", "0100000", "0000000", ".00000.", "..000..", "...0..."},
                     {red, cream});
    }
    brush.text(8, 17, world.lampLit ? "THE LAMP IS LIT" : "VISIT THE LIGHTHOUSE", world.lampLit ? gold : cream);
    brush.box(237, 4, 79, 23, dusk, 190);
    brush.text(239, 6, "ARROWS OR WASD", lilac);
    brush.text(239, 13, "F5 SAVE   F9 LOAD", lilac);
    brush.text(239, 20, "O OPTIONS G GALLERY", lilac);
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
