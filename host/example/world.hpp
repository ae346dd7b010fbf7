// The game's rules. They know nothing of cutscenes.
#pragma once

struct World {
    // In the scene's own pixels.
    static constexpr int width = 320;
    static constexpr int height = 180;
    static constexpr int doorX = 228;
    static constexpr int doorY = 132;

    double seconds = 0;
    /// Where her feet are.
    double x = 110;
    double y = 150;
    /// How far she has walked since she last stood still.
    double stride = 0;
    bool facesLeft = false;
    bool lampLit = false;
    bool hudShown = true;

    /// `dx` and `dy` are -1, 0 or 1. Returns whether she walked into the door.
    bool advance(double elapsed, int dx, int dy);
};
