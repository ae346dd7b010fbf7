#include "world.hpp"

#include <algorithm>
#include <cmath>

bool World::advance(double elapsed, int dx, int dy) {
    seconds += elapsed;
    if (dx == 0 && dy == 0) {
        stride = 0;
        return false;
    }
    const double step = 60 * elapsed / std::hypot(dx, dy);
    stride += step;
    if (dx != 0) facesLeft = dx < 0;
    x = std::clamp(x + dx * step, 8.0, width - 8.0);
    y = std::clamp(y + dy * step, doorY + 2.0, height - 6.0);

    const bool enters = dy < 0 && std::abs(x - doorX) < 9 && y < doorY + 4;
    if (enters) y = doorY + 10;  // Back on the doorstep for when she comes out.
    return enters;
}
