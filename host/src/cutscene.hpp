// cutscene.hpp: cutscenes and dialogues in a C++17 game, on POSIX and Windows. MIT licence.
//
// Copy this file into your sources and ship the `cutscene` executable with your game. There is nothing to link. A
// Player runs `cutscene serve` as a child process, and your game keeps its own loop. This file is generated from the
// parts in the project's host/src.
//
// EXAMPLE
//
//     #include "cutscene.hpp"
//     #include <cstdio>
//
//     int main() {
//         cutscene::Options options;
//         options.executable = "bin/cutscene";
//         options.arguments = {"--offscreen", "--size", "1280x720"};
//         cutscene::Player player(options);
//
//         player.setOnCutsceneStarted([] { std::puts("hide the HUD"); });
//         player.setOnCutsceneLineStarted([](const std::string& fn) { std::printf("call %s\n", fn.c_str()); });
//         player.setOnCutsceneFinished([](const std::string& id) { std::printf("%s is over\n", id.c_str()); });
//
//         if (!player.loadCutsceneDatabase("cutscenes.json") || !player.startCutscene("intro")) {
//             std::fprintf(stderr, "%s\n", player.lastError().c_str());
//             return 1;
//         }
//         while (player.isPlaying()) {
//             player.update(16);  // the callbacks run in here
//             if (const cutscene::Frame frame = player.latestFrame()) {
//                 // Upload frame.pixels, and draw them over your game with the blend ONE, ONE_MINUS_SRC_ALPHA.
//             }
//         }
//     }
//
// THREE WAYS TO SHOW IT, chosen by Options::arguments
//
//     {"--offscreen"}     You draw latestFrame() as a texture, so fades and dialogues show over the live game. Time
//                         moves only in update(ms). Pass input on with setPointer() and setKey().
//     {"--parent", "ID"}  A child of your window (an X11 Window or an HWND, in decimal or 0x hex). It follows your
//                         window's size, keeps its own time and takes the mouse and keys. With "--leave-input" too,
//                         they stay with your window, and you pass them on as you would offscreen.
//     {}                  A window of its own, likewise. Both kinds of window show only while something plays.
//
// `cutscene serve --help` lists the other arguments.
//
// CALLBACKS
//
// Call update() once a frame. Callbacks run only there, on your thread, in the order of their events. A callback may
// call any method, so it can start the next cutscene, but it must not destroy the Player.
//
// ERRORS
//
// Nothing here throws. A call that fails returns false, a null Value or an empty Frame, and lastError() says why.
// Calls wait for the player's answer, except latestFrame(), preloadAsync() and, with a window, update(). If the player
// is missing, dies or leaves you waiting for Options::timeoutMs, isAlive() turns false, every later call fails at
// once, and the next update() finishes whatever was playing, so that your HUD comes back. Make a new Player to try
// again. The player's own messages go to Options::onLog, or else to your stderr.
//
// YOUR PROCESS
//
// Strings and paths are UTF-8. Relative paths start from Options::workingDirectory, or else from your working directory
// at the time the Player was made. Use a Player from one thread at a time; separate Players share nothing. No shell,
// thread, signal handler or locale is involved, and the player inherits only its pipes and your stderr. It ends with
// its Player, or with your process.
//
// On Windows the implementation includes <windows.h> with NOMINMAX and WIN32_LEAN_AND_MEAN; include that first to have
// it whole. To keep it out of your sources, as raylib needs, define CUTSCENE_SEPARATE for your whole build, and add one
// source file of these two lines:
//
//     #define CUTSCENE_IMPLEMENTATION
//     #include "cutscene.hpp"
//
// The reference is the declarations below. Whatever is in cutscene::detail, or private, may change.

#ifndef CUTSCENE_HPP
#define CUTSCENE_HPP

/// The release that this file is of. The player tells its own in Player::version().
#define CUTSCENE_VERSION "0.2.0"

#include "api.hpp"

#if !defined(CUTSCENE_SEPARATE) || defined(CUTSCENE_IMPLEMENTATION)

// =====================================================================================================================
// The implementation: JSON, then the operating systems, then the protocol.
// =====================================================================================================================

#ifdef CUTSCENE_SEPARATE
#define CUTSCENE_INLINE
#else
#define CUTSCENE_INLINE inline
#endif

#include "includes.hpp"

namespace cutscene::detail {

#include "json.hpp"

#include "system.hpp"

#ifdef _WIN32

#include "windows.hpp"

#else

#include "posix.hpp"

#endif

#include "event_queue.hpp"

#include "connection.hpp"

#include "frames.hpp"

}  // namespace cutscene::detail

#include "player.hpp"

#undef CUTSCENE_INLINE

#endif  // the implementation

#endif  // CUTSCENE_HPP
