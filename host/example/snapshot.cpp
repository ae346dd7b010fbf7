#include "snapshot.hpp"

#include <string_view>

namespace {

std::string bigEndian(Uint32 number) {
    const auto byte = [&](unsigned shift) { return static_cast<char>(number >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return bigEndian(static_cast<Uint32>(data.size())) + body + bigEndian(SDL_crc32(0, body.data(), body.size()));
}

/// A zlib stream that compresses nothing.
std::string stored(std::string_view bytes) {
    std::string stream = "\x78\x01";
    for (std::size_t at = 0; at < bytes.size(); at += 0xffff) {
        const std::string_view block = bytes.substr(at, 0xffff);
        const std::size_t size = block.size();
        stream += static_cast<char>(at + size == bytes.size());
        for (const std::size_t byte : {size, size >> 8U, ~size, ~size >> 8U}) stream += static_cast<char>(byte);
        stream += block;
    }
    Uint32 sum = 1;
    Uint32 sumOfSums = 0;
    for (const char byte : bytes) {
        sum = (sum + static_cast<Uint8>(byte)) % 65521;
        sumOfSums = (sumOfSums + sum) % 65521;
    }
    return stream + bigEndian(sumOfSums << 16U | sum);
}

}  // namespace

std::string saveSnapshot(SDL_Renderer* renderer, SDL_Point size) {
    // Each row opens with a zero, for "no filter".
    const int pitch = 1 + 3 * size.x;
    std::string rows(static_cast<std::size_t>(pitch) * static_cast<std::size_t>(size.y), '\0');
    if (SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, &rows[1], pitch) != 0) return "";
    const std::string eightBitRgb{8, 2, 0, 0, 0};
    const std::string header = bigEndian(size.x) + bigEndian(size.y) + eightBitRgb;
    const std::string png =
        "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunk("IDAT", stored(rows)) + chunk("IEND", "");

    char* folder = SDL_GetBasePath();
    const std::string path = std::string(folder ? folder : "") + "snapshot.png";
    SDL_free(folder);
    SDL_RWops* file = SDL_RWFromFile(path.c_str(), "wb");
    if (!file) return "";
    const bool written = SDL_RWwrite(file, png.data(), png.size(), 1) == 1;
    return SDL_RWclose(file) == 0 && written ? path : "";
}
