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

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

namespace cutscene {

namespace detail {
class Connection;
class Frames;
class JsonReader;
}  // namespace detail

struct Options {
    /// The player. A bare name is looked for on PATH. On Windows ".exe" may be left out.
    std::string executable = "cutscene";
    /// What follows `serve` on its command line, one argument an element, with no quoting.
    std::vector<std::string> arguments;
    /// How long the player may take to start or to answer, before it is ended and counts as dead.
    int timeoutMs = 10000;
    /// Where the player's relative paths start. `executable` is still found from your own working directory.
    std::string workingDirectory{};
    /// Receives each line of the player's stderr, without its line break: warnings, and Lua's `print`. It runs inside
    /// whichever call hears the line, the constructor too, and must not call the Player.
    std::function<void(const std::string& line)> onLog{};
};

/// A JSON value: an event, one of its fields, or a variable. Reading never fails: what is absent is null, and what is
/// of another type reads as false, 0 or "". So `event["variables"]["gold"].asNumber()` is safe on any event.
class Value {
public:
    enum class Type : std::uint8_t { Null, Boolean, Number, String, Array, Object };

    Value() = default;
    Value(std::string text) : type_(Type::String), text_(std::move(text)) {}
    Value(const char* text) : Value(text != nullptr ? Value(std::string(text)) : Value()) {}
    /// From a bool or any number.
    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    Value(T number)
        : type_(std::is_same_v<T, bool> ? Type::Boolean : Type::Number), number_(static_cast<double>(number)) {}

    Type type() const { return type_; }
    bool isNull() const { return type_ == Type::Null; }
    bool asBool() const { return type_ == Type::Boolean && number_ != 0; }
    double asNumber() const { return type_ == Type::Number ? number_ : 0; }
    const std::string& asString() const { return text_; }

    /// An object's field.
    const Value& operator[](std::string_view key) const;
    /// An array's elements, or an object's values in the order of keys().
    const std::vector<Value>& items() const { return items_; }
    const std::vector<std::string>& keys() const { return keys_; }

    std::string toJson() const;
    /// Null if the text is not JSON.
    static Value fromJson(std::string_view json);

private:
    friend class detail::JsonReader;

    Type type_ = Type::Null;
    double number_ = 0;
    std::string text_;
    std::vector<std::string> keys_;
    std::vector<Value> items_;
};

/// width x height x 4 bytes of premultiplied RGBA, top row first, with no padding. They stay valid until the next
/// call of the method that gave them, or the Player's destruction.
struct Frame {
    const std::uint8_t* pixels = nullptr;
    int width = 0;
    int height = 0;
    /// False if they are those that the method gave last time, so that your texture needs no update.
    bool changed = false;

    explicit operator bool() const { return pixels != nullptr; }
};

struct StartOptions {
    /// Begins at this time. What comes before it is played unreported.
    double atMs = 0;
    /// Whether a key or the pointer may skip, in place of what the content says.
    std::optional<bool> skippable{};
};

/// What a key or a gamepad's button can stand for.
enum class Key {
    Up,       ///< moves through a menu or the backlog
    Down,     ///< likewise
    Enter,    ///< goes on from a line, takes the option in focus, or closes the backlog
    Escape,   ///< skips, once it has been held for a second, or at once with the setting "skip" at "press"
    Backlog,  ///< opens the past lines, or goes one further back
};

class Player {
public:
    using TextCallback = std::function<void(const std::string&)>;

    /// Starts the player and waits until it is ready. isAlive() says whether that worked.
    explicit Player(const Options& options = {});
    /// Ends the player. No callback runs.
    ~Player();
    Player(const Player&) = delete;
    Player(Player&&) = delete;
    Player& operator=(const Player&) = delete;
    Player& operator=(Player&&) = delete;

    bool isAlive() const;
    /// Why the latest failed call failed, or why the player died. A success does not clear it.
    const std::string& lastError() const;
    /// The player's release, like CUTSCENE_VERSION.
    const std::string& version() const;

    // Content

    /// Adds a file of any format, a folder or a pack, or replaces it if it was loaded before. `ids` receives what can
    /// be started from it.
    bool loadDatabase(const std::string& path, std::vector<std::string>* ids = nullptr);
    bool loadCutsceneDatabase(const std::string& path) { return loadDatabase(path); }
    /// An array of what the latest successful load found wrong, each with `file`, `line` and `message`.
    const Value& loadWarnings() const { return loadWarnings_; }
    /// Takes away what was loaded from a path. What is playing plays on.
    bool unload(const std::string& path);
    /// An array of all that can be started, each with `id`, `kind` and `lengthMs`, which is null where input decides.
    Value list();
    /// Gets the first pictures ready, so that a later start shows them at once.
    bool preload(const std::string& id);
    /// The same, without waiting. A `preloaded` event follows, with the `id`, and with `error` if it failed.
    bool preloadAsync(const std::string& id);
    /// Gives back the memory of the pictures and sounds that are not in use, those that are preloaded among them.
    bool trim();

    // Playing

    /// Starts a cutscene, a dialogue or anything else that is loaded. What was playing ends first, as by stop().
    bool start(const std::string& id);
    bool startWith(const std::string& id, const StartOptions& options);
    bool startCutscene(const std::string& id) { return start(id); }
    bool startDialogue(const std::string& id) { return start(id); }
    /// True from a successful start until update() delivers the end of the outermost run.
    bool isPlaying() const;
    /// Offscreen, moves the clock on by `ms`; with a window `ms` is ignored. Then runs the callbacks that are due.
    void update(double ms);
    /// Skips the innermost run, up to its next choice. The callbacks on the way and the closing fades still happen.
    bool skipCutscene();
    /// Finishes everything at once, with no fades and none of the remaining callbacks.
    bool stop();
    bool pause();
    bool resume();
    /// Goes to a time since the outermost run started.
    bool seek(double ms);
    /// What is on screen: `playing`, `paused`, `id`, `t`, `skippable`, `hold`, `waiting`, `line`, `options`, `focus`.
    Value status();

    // Saves

    /// The present moment, with or without something playing, as a text of up to 1 MB with no space or line break in
    /// it. Empty if it fails.
    std::string saveState();
    /// Stops what plays, and goes back to a saved moment. Load the content first. What is stopped is reported as
    /// finished and skipped, and the open runs as started.
    bool restoreState(const std::string& state);

    // Input

    /// Moves on from a line that waits.
    bool confirm();
    /// Picks from the menu that is showing, counting from 0.
    bool choose(int index);
    /// Offscreen, or with --leave-input: the mouse or a finger, in the frame's pixels. A click confirms or chooses, and
    /// a long press skips.
    bool setPointer(double x, double y, bool down);
    /// Call it as a key goes down and comes up, or once a frame. Only a change counts.
    bool setKey(Key key, bool down);

    // Variables, which outlive a run. A character's is named like "alice.trust".

    /// Null if there is no such variable.
    Value getVariable(const std::string& name);
    /// A null value removes it.
    bool setVariable(const std::string& name, const Value& value);
    /// An object of them all.
    Value variables();

    // Picture and sound

    /// Offscreen: the picture at the present time, transparent wherever the game should show through.
    Frame frame();
    /// Offscreen, without waiting: the newest picture that is finished, while the player draws the next. Call it once a
    /// frame, after update(). It is empty until the first picture of a start is there; but a run that follows another
    /// at once keeps that one's last picture until then, so that the game does not flash through.
    Frame latestFrame();
    /// The picture that a start at `ms` would show, at a size of its own. It changes nothing, and reports nothing.
    Frame thumbnail(const std::string& id, double ms, int width, int height);
    bool resize(int width, int height);
    /// From 0, silent, to 1, as authored.
    bool setVolume(double level);
    /// A picture file to show in place of the game under the opening and closing fades.
    bool setWorld(const std::string& path);

    /// Changes a setting at once, and for all later runs. "language" is a name such as "en", or "" for the script's.
    /// "hide" is an array, or a text like "text,menus".
    bool setSetting(const std::string& name, const Value& value);
    /// An object of every setting, or null if the player does not answer.
    Value settings();

    /// Ends the player now. The next update() finishes whatever was playing.
    bool quit();

    // Callbacks. The first four are for layered cutscenes, including those that a dialogue or a story starts.

    void setOnCutsceneStarted(std::function<void()> callback) { onStarted_ = std::move(callback); }
    /// Receives the cutscene's id.
    void setOnCutsceneFinished(TextCallback callback) { onFinished_ = std::move(callback); }
    /// Receives the `luaCallback` of a line, or of one of the cutscene's `events`. Not called for a line without one.
    void setOnCutsceneLineStarted(TextCallback callback) { onLine_ = std::move(callback); }
    /// Receives the cutscene's `onFadeInCallback`. Not called for a cutscene without one.
    void setOnCutsceneFadeInComplete(TextCallback callback) { onFadeIn_ = std::move(callback); }
    /// Receives every event of every kind of run, just before the callback above that it causes. `event["event"]` is
    /// its name and `event["t"]` its time. A `finished` that stands in for a dead player's also has `error`.
    void setOnEvent(std::function<void(const Value& event)> callback) { onEvent_ = std::move(callback); }

private:
    bool began(bool succeeded);
    void deliver(const Value& event, bool ofCutscene);

    std::unique_ptr<detail::Connection> connection_;
    std::unique_ptr<detail::Frames> frames_;
    bool offscreen_;
    /// Whether something was playing when update() last returned.
    bool wasPlaying_ = false;
    std::array<bool, 5> keysDown_{};
    Value loadWarnings_;
    std::function<void()> onStarted_;
    TextCallback onFinished_;
    TextCallback onLine_;
    TextCallback onFadeIn_;
    std::function<void(const Value&)> onEvent_;
};

}  // namespace cutscene

#if !defined(CUTSCENE_SEPARATE) || defined(CUTSCENE_IMPLEMENTATION)

// =====================================================================================================================
// The implementation: JSON, then the operating systems, then the protocol.
// =====================================================================================================================

#ifdef CUTSCENE_SEPARATE
#define CUTSCENE_INLINE
#else
#define CUTSCENE_INLINE inline
#endif

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

#ifdef _WIN32
#pragma push_macro("NOMINMAX")
#pragma push_macro("WIN32_LEAN_AND_MEAN")
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#pragma pop_macro("WIN32_LEAN_AND_MEAN")
#pragma pop_macro("NOMINMAX")
#ifdef _MSC_VER
#pragma comment(lib, "user32")
#endif
#else
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#ifdef __APPLE__
#include <crt_externs.h>
#elif !defined(__GLIBC__)
extern "C" char** environ;
#endif
#endif

namespace cutscene::detail {

// printf and strtod follow the game's locale, which may write a decimal comma; these do not.
#ifdef __cpp_lib_to_chars
inline std::string writeFraction(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

inline bool readNumber(std::string_view text, double& number) {
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size();
}
#else
inline std::string writeFraction(double number) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(17);
    text << number;
    return text.str();
}

inline bool readNumber(std::string_view text, double& number) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return stream >> number && stream.eof();
}
#endif

inline std::string writeNumber(double number) {
    if (!std::isfinite(number)) return "null";
    // The shortest form of 100000 is 1e+05, which a reader of integers refuses.
    const bool whole = std::fabs(number) < 9e15 && std::floor(number) == number;
    return whole ? std::to_string(static_cast<long long>(number)) : writeFraction(number);
}

inline std::string writeString(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20) {
            json += {'\\', 'u', '0', '0', hex[byte / 16U], hex[byte % 16U]};
        } else if (c == '"' || c == '\\') {
            json += {'\\', c};
        } else {
            json += c;
        }
    }
    return json + '"';
}

inline void appendUtf8(std::string& text, unsigned code) {
    constexpr std::array<unsigned, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[rest] | code >> (6 * rest));
    while (rest-- > 0) text += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
}

class JsonReader {
public:
    /// Null if it is not JSON.
    static Value read(std::string_view text) {
        JsonReader reader(text);
        Value value;
        return reader.value(value, 0) ? value : Value();
    }

private:
    static constexpr int maxDepth = 256;

    explicit JsonReader(std::string_view text) : rest_(text) {}

    bool take(std::string_view word) {
        const bool found = rest_.substr(0, word.size()) == word;
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    std::string_view takeUpTo(std::size_t end) {
        const std::string_view taken = rest_.substr(0, end);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool token(std::string_view word) {
        takeUpTo(rest_.find_first_not_of(" \t\r\n"));
        return take(word);
    }

    bool value(Value& out, int depth) {
        if (token("null")) return true;
        if (token("[")) return members(out, Value::Type::Array, depth);
        if (token("{")) return members(out, Value::Type::Object, depth);
        if (token("\"")) {
            out.type_ = Value::Type::String;
            return string(out.text_);
        }
        if (const bool truth = token("true"); truth || token("false")) {
            out = truth;
            return true;
        }
        out.type_ = Value::Type::Number;
        return readNumber(takeUpTo(rest_.find_first_not_of("+-.0123456789Ee")), out.number_);
    }

    bool members(Value& out, Value::Type type, int depth) {
        const bool keyed = type == Value::Type::Object;
        const std::string_view close = keyed ? "}" : "]";
        out.type_ = type;
        if (token(close)) return true;
        do {
            if (keyed && !(token("\"") && string(out.keys_.emplace_back()) && token(":"))) return false;
            if (depth == maxDepth || !value(out.items_.emplace_back(), depth + 1)) return false;
        } while (token(","));
        return token(close);
    }

    bool string(std::string& out) {
        do {
            out += takeUpTo(rest_.find_first_of("\"\\"));
            if (take("\"")) return true;
        } while (take("\\") && escape(out));
        return false;
    }

    bool escape(std::string& out) {
        if (take("u")) return codePoint(out);
        constexpr std::string_view names = "\"\\/bfnrt";
        constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
        const std::size_t which = names.find_first_of(takeUpTo(1));
        if (which != std::string_view::npos) out += meanings[which];
        return which != std::string_view::npos;
    }

    bool codePoint(std::string& out) {
        unsigned code = 0;
        if (!codeUnit(code)) return false;
        if (code >= 0xD800 && code < 0xDC00) {
            unsigned low = 0;
            if (!take("\\u") || !codeUnit(low) || low < 0xDC00 || low > 0xDFFF) return false;
            code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
        }
        appendUtf8(out, code);
        return true;
    }

    bool codeUnit(unsigned& unit) {
        const std::string_view digits = takeUpTo(4);
        return std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() == 4;
    }

    std::string_view rest_;
};

/// For what owns a resource, or is pointed at by the system.
struct Pinned {
    Pinned() = default;
    ~Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned(Pinned&&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    Pinned& operator=(Pinned&&) = delete;
};

/// Measures a wait. A long gap between two looks counts as a short one, because it means that the game was itself
/// stopped (a debugger, Ctrl+Z, a closed lid), and probably the player with it.
class Patience {
public:
    explicit Patience(int ms) : limit_(std::chrono::milliseconds(ms)) {}

    bool isSpent() {
        const Clock::time_point now = Clock::now();
        spent_ += (std::min)(now - std::exchange(looked_, now), limit_ / 2);
        return spent_ >= limit_;
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::duration limit_;
    Clock::duration spent_{};
    Clock::time_point looked_ = Clock::now();
};

inline std::string describeExit(unsigned long code) {
    const char* meaning = code == 2 ? " (bad arguments)" : code == 3 ? " (no display or no GPU adapter)" : "";
    return "exited with code " + std::to_string(code) + meaning;
}

inline std::string noSuchFolder(const std::string& path) { return "its working directory `" + path + "` is not there"; }

constexpr std::size_t chunkSize = 65536;

// Each system has the same two classes.
//
// Process
//     launch(options)            starts the player; returns why not, or ""
//     exchange(out, in, waitMs)  sends from `out` and appends to `in` what it can; false once the player has hung up
//     readLog(log)               appends some of its stderr, if that is not the game's; returns whether there was any
//     allowFocus()               lets its window come to the front, where that takes leave
//     end(graceMs)               hangs up, lets it exit, else kills it; returns how it ended
// FrameFile
//     create(named)              a new empty file; unless `named`, one that cannot outlive the game
//     path(), map(bytes), unmap(), close()

#ifdef _WIN32

inline std::wstring widen(const std::string& text) {
    const int size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

inline std::string narrow(std::wstring_view wide) {
    const int size = static_cast<int>(wide.size());
    std::string text(wide.size() * 3, '\0');
    const int length = WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), size * 3, nullptr, nullptr);
    text.resize(static_cast<std::size_t>(length));
    return text;
}

inline std::string systemError() {
    const DWORD code = GetLastError();
    std::array<wchar_t, 512> text{};
    const DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    FormatMessageW(flags, nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
    return narrow(text.data()) + "(error " + std::to_string(code) + ")";
}

/// Backslashes are literal unless a quote follows them, and that includes the closing one.
inline std::string quoteArgument(const std::string& argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : argument) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

inline std::wstring commandLine(const Options& options) {
    std::wstring program = widen(options.executable);
    std::replace(program.begin(), program.end(), L'/', L'\\');
    // Also keeps out batch files, which Windows would hand to a shell.
    if (program.size() < 4 || lstrcmpiW(&program[program.size() - 4], L".exe") != 0) program += L".exe";
    std::wstring line = L'"' + program + L"\" serve";
    for (const std::string& argument : options.arguments) line += L' ' + widen(quoteArgument(argument));
    return line;
}

/// No other living object in any process has this name.
inline std::wstring uniqueName(const void* owner) {
    return widen("cutscene-" + std::to_string(GetCurrentProcessId()) + '-' +
                 std::to_string(reinterpret_cast<std::uintptr_t>(owner)) + '-' +
                 std::to_string(std::chrono::steady_clock::now().time_since_epoch().count()));
}

class Handle : Pinned {
public:
    ~Handle() { reset(); }
    HANDLE get() const { return handle_; }
    explicit operator bool() const { return handle_ != nullptr; }

    bool reset(HANDLE handle = nullptr) {
        if (handle_ != nullptr) CloseHandle(handle_);
        handle_ = handle == INVALID_HANDLE_VALUE ? nullptr : handle;
        return handle_ != nullptr;
    }

private:
    HANDLE handle_ = nullptr;
};

inline HANDLE openInheritable(const wchar_t* name, DWORD access) {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    return CreateFileW(name, access, 0, &inherited, OPEN_EXISTING, 0, nullptr);
}

/// Waits while answering messages sent to this thread's windows: a child window cannot be made, shown or destroyed
/// until its parent has answered. Posted messages, such as input, stay queued for the game.
inline void waitForAny(const HANDLE* handles, DWORD count, int ms) {
    const DWORD woken = MsgWaitForMultipleObjects(count, handles, FALSE, static_cast<DWORD>(ms), QS_SENDMESSAGE);
    MSG message;
    if (woken == WAIT_OBJECT_0 + count) PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
}

/// One direction, with at most one transfer under way. It has a name because anonymous pipes cannot time out.
class Pipe : Pinned {
public:
    ~Pipe() { close(); }
    bool isBusy() const { return busy_; }
    HANDLE event() const { return event_.get(); }

    bool open(bool outbound, Handle& theirs) {
        const std::wstring name = L"\\\\.\\pipe\\" + uniqueName(this);
        const DWORD direction = outbound ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
        const DWORD mode = direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        const DWORD access = outbound ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
        return event_.reset(CreateEventW(nullptr, TRUE, FALSE, nullptr)) &&
               pipe_.reset(CreateNamedPipeW(name.c_str(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1, chunkSize, chunkSize, 0,
                                            nullptr)) &&
               theirs.reset(openInheritable(name.c_str(), access));
    }

    void send(std::string& out) {
        DWORD sent = 0;
        if (busy_ && !collect(sent)) return;
        out.erase(0, sent);
        if (out.empty()) return;
        buffer_.assign(out, 0, chunkSize);
        begun(WriteFile(pipe_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()), nullptr, transfer()));
    }

    bool receive(std::string& in) {
        if (!busy_) {
            buffer_.resize(chunkSize);
            begun(ReadFile(pipe_.get(), buffer_.data(), chunkSize, nullptr, transfer()));
        }
        DWORD received = 0;
        if (busy_ && collect(received)) in.append(buffer_, 0, received);
        return !broken_;
    }

    void close() {
        if (std::exchange(busy_, false)) {
            DWORD ignored = 0;
            CancelIoEx(pipe_.get(), &transfer_);
            GetOverlappedResult(pipe_.get(), &transfer_, &ignored, TRUE);
        }
        pipe_.reset();
    }

private:
    OVERLAPPED* transfer() {
        transfer_ = {};
        transfer_.hEvent = event_.get();
        return &transfer_;
    }

    void begun(BOOL done) {
        busy_ = done != FALSE || GetLastError() == ERROR_IO_PENDING;
        broken_ = !busy_;
    }

    bool collect(DWORD& bytes) {
        const bool done = GetOverlappedResult(pipe_.get(), &transfer_, &bytes, FALSE) != FALSE;
        busy_ = !done && GetLastError() == ERROR_IO_INCOMPLETE;
        broken_ = !done && !busy_;
        return done;
    }

    Handle pipe_;
    Handle event_;
    OVERLAPPED transfer_{};
    std::string buffer_;
    bool busy_ = false;
    bool broken_ = false;
};

class Process {
public:
    std::string launch(const Options& options) {
        Handle input;
        Handle output;
        Handle errors;
        if (!commands_.open(true, input) || !answers_.open(false, output)) return systemError();
        hasLog_ = options.onLog != nullptr;
        if (hasLog_ ? !log_.open(false, errors) : !shareStderr(errors)) return systemError();

        const std::wstring folder = widen(options.workingDirectory);
        if (!folder.empty() && GetFileAttributesW(folder.c_str()) == INVALID_FILE_ATTRIBUTES) {
            return noSuchFolder(options.workingDirectory);
        }
        return spawn(commandLine(options), folder, {input.get(), output.get(), errors.get()});
    }

    bool exchange(std::string& out, std::string& in, int waitMs) {
        const std::size_t before = in.size();
        commands_.send(out);
        if (!answers_.receive(in)) return false;
        if (in.size() == before && waitMs > 0) {
            std::vector<HANDLE> events{answers_.event()};
            if (commands_.isBusy()) events.push_back(commands_.event());
            if (log_.isBusy()) events.push_back(log_.event());
            waitForAny(events.data(), static_cast<DWORD>(events.size()), waitMs);
        }
        return true;
    }

    bool readLog(std::string& log) {
        const std::size_t before = log.size();
        hasLog_ = hasLog_ && log_.receive(log);
        return log.size() > before;
    }

    void allowFocus() const {
        if (process_) AllowSetForegroundWindow(GetProcessId(process_.get()));
    }

    std::string end(int graceMs) {
        commands_.close();
        answers_.close();
        if (!process_) return {};
        HANDLE process = process_.get();
        const auto isRunning = [&] { return WaitForSingleObject(process, 0) == WAIT_TIMEOUT; };
        for (Patience grace(graceMs); isRunning() && !grace.isSpent();) waitForAny(&process, 1, 10);
        DWORD code = 0;
        const bool exited = !isRunning() && GetExitCodeProcess(process, &code) != FALSE;
        if (!exited) TerminateProcess(process, 1);
        process_.reset();
        return exited ? describeExit(code) : "hung up";
    }

private:
    /// A game without a console has no stderr to share.
    static bool shareStderr(Handle& shared) {
        HANDLE self = GetCurrentProcess();
        HANDLE own = GetStdHandle(STD_ERROR_HANDLE);
        HANDLE copy = nullptr;
        if (own != INVALID_HANDLE_VALUE) DuplicateHandle(self, own, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
        return shared.reset(copy) || shared.reset(openInheritable(L"NUL", GENERIC_WRITE));
    }

    std::string spawn(std::wstring line, const std::wstring& folder, std::array<HANDLE, 3> standard) {
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        std::vector<char> attributes(size);
        STARTUPINFOEXW startup{};
        startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
        if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == FALSE) return systemError();
        startup.StartupInfo.cb = sizeof startup;
        startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
        startup.StartupInfo.hStdInput = standard[0];
        startup.StartupInfo.hStdOutput = standard[1];
        startup.StartupInfo.hStdError = standard[2];
        DWORD flags = EXTENDED_STARTUPINFO_PRESENT;
        if (GetConsoleWindow() == nullptr) flags |= CREATE_NO_WINDOW;
        PROCESS_INFORMATION child{};
        const bool started =
            UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, standard.data(),
                                      sizeof standard, nullptr, nullptr) != FALSE &&
            CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                           folder.empty() ? nullptr : folder.c_str(), &startup.StartupInfo, &child) != FALSE;
        std::string error = started ? "" : systemError();
        DeleteProcThreadAttributeList(startup.lpAttributeList);
        if (started) CloseHandle(child.hThread);
        process_.reset(child.hProcess);
        return error;
    }

    Pipe commands_;
    Pipe answers_;
    Pipe log_;
    bool hasLog_ = false;
    Handle process_;
};

class FrameFile : Pinned {
public:
    ~FrameFile() { close(); }
    const std::string& path() const { return path_; }

    /// Windows deletes it with its last handle, however the game ends, so it can always have a name.
    bool create(bool /*named*/) {
        close();
        std::array<wchar_t, MAX_PATH + 1> folder{};
        if (GetTempPathW(static_cast<DWORD>(folder.size()), folder.data()) == 0) return false;
        const std::wstring name = folder.data() + uniqueName(this);
        const DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
        const DWORD flags = FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE;
        if (!file_.reset(CreateFileW(name.c_str(), GENERIC_READ, share, nullptr, CREATE_NEW, flags, nullptr))) {
            return false;
        }
        path_ = narrow(name);
        return true;
    }

    const std::uint8_t* map(std::size_t bytes) {
        if (bytes != mapped_) {
            unmap();
            Handle mapping;
            if (!mapping.reset(CreateFileMappingW(file_.get(), nullptr, PAGE_READONLY, 0, 0, nullptr))) return nullptr;
            view_ = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, bytes);
            mapped_ = view_ != nullptr ? bytes : 0;
        }
        return static_cast<const std::uint8_t*>(view_);
    }

    void unmap() {
        if (view_ != nullptr) UnmapViewOfFile(std::exchange(view_, nullptr));
        mapped_ = 0;
    }

    void close() {
        unmap();
        file_.reset();
        path_.clear();
    }

private:
    Handle file_;
    std::string path_;
    void* view_ = nullptr;
    std::size_t mapped_ = 0;
};

#else

inline std::string systemError(int code = errno) { return std::generic_category().message(code); }

class Descriptor : Pinned {
public:
    ~Descriptor() { close(); }
    int get() const { return fd_; }

    /// Keeps it from other children, and clear of the standard three, which a game may have closed.
    bool adopt(int fd) {
        close();
        if (fd < 0) return false;
        fd_ = fcntl(fd, F_DUPFD_CLOEXEC, 3);
        ::close(fd);
        return fd_ >= 0;
    }

    void close() {
        if (fd_ >= 0) ::close(std::exchange(fd_, -1));
    }

private:
    int fd_ = -1;
};

/// Sockets, because writing to a dead player through a real pipe would raise SIGPIPE.
inline bool openPipe(Descriptor& ours, Descriptor& theirs) {
    std::array<int, 2> ends{};
#ifdef SOCK_CLOEXEC
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
#else
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return false;
#endif
#ifdef SO_NOSIGPIPE
    const int on = 1;
    setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    const bool adopted = ours.adopt(ends[0]);
    return theirs.adopt(ends[1]) && adopted && fcntl(ours.get(), F_SETFL, O_NONBLOCK) == 0;
}

/// What the player starts with: two pipes, stderr, and none of the game's other files or signal settings.
class Inheritance : Pinned {
public:
    /// With `errors` at -1, stderr is the game's.
    Inheritance(int input, int output, int errors) {
        posix_spawn_file_actions_init(&files_);
        posix_spawn_file_actions_adddup2(&files_, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&files_, output, STDOUT_FILENO);
        if (errors >= 0) posix_spawn_file_actions_adddup2(&files_, errors, STDERR_FILENO);
        const int flags = closeTheRest() | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
        posix_spawnattr_init(&attributes_);
        posix_spawnattr_setflags(&attributes_, static_cast<short>(flags));
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
    }

    ~Inheritance() {
        posix_spawnattr_destroy(&attributes_);
        posix_spawn_file_actions_destroy(&files_);
    }

    /// Returns the error, or 0.
    int changeFolder([[maybe_unused]] const std::string& folder) {
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ < 229 || defined(__OpenBSD__) || defined(__NetBSD__)
        return ENOSYS;
#else
        return posix_spawn_file_actions_addchdir_np(&files_, folder.c_str());
#endif
    }

    int spawn(pid_t& pid, char* const* argv) const {
#ifdef __APPLE__
        return posix_spawnp(&pid, argv[0], &files_, &attributes_, argv, *_NSGetEnviron());
#else
        return posix_spawnp(&pid, argv[0], &files_, &attributes_, argv, environ);
#endif
    }

private:
    /// Returns the spawn flags that this needs.
    int closeTheRest() {
#if defined(__APPLE__)
        posix_spawn_file_actions_addinherit_np(&files_, STDERR_FILENO);
        return POSIX_SPAWN_CLOEXEC_DEFAULT;
#elif defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
        posix_spawn_file_actions_addclosefrom_np(&files_, 3);
        return 0;
#else
        if (DIR* listing = opendir("/dev/fd")) {
            while (const dirent* entry = readdir(listing)) {
                const int fd = std::atoi(entry->d_name);
                if (fd > STDERR_FILENO && fd != dirfd(listing)) posix_spawn_file_actions_addclose(&files_, fd);
            }
            closedir(listing);
        }
        return 0;
#endif
    }

    posix_spawn_file_actions_t files_{};
    posix_spawnattr_t attributes_{};
};

class Process {
public:
    std::string launch(const Options& options) {
        Descriptor input;
        Descriptor output;
        Descriptor errors;
        if (!openPipe(commands_, input) || !openPipe(answers_, output)) return systemError();
        if (options.onLog && !openPipe(log_, errors)) return systemError();

        Inheritance inheritance(input.get(), output.get(), errors.get());
        std::vector<std::string> words{options.executable, "serve"};
        if (const std::string& folder = options.workingDirectory; !folder.empty()) {
            if (access(folder.c_str(), X_OK) != 0) return noSuchFolder(folder);
            if (const int error = inheritance.changeFolder(folder)) return systemError(error);
            words[0] = fromAnyFolder(options.executable);
        }

        words.insert(words.end(), options.arguments.begin(), options.arguments.end());
        std::vector<char*> argv(words.size() + 1);
        std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });
        pid_t pid = 0;
        if (const int error = inheritance.spawn(pid, argv.data())) return systemError(error);
        pid_ = pid;
        return {};
    }

    bool exchange(std::string& out, std::string& in, int waitMs) {
        const int commands = out.empty() ? -1 : commands_.get();
        std::array<pollfd, 3> ends{{{answers_.get(), POLLIN, 0}, {commands, POLLOUT, 0}, {log_.get(), POLLIN, 0}}};
        if (poll(ends.data(), 3, waitMs) <= 0) return true;
        if (ends[1].revents != 0) {
            const ssize_t sent = send(commands_.get(), out.data(), out.size(), noSignal);
            // After a failure, reading on still gets the player's last words, and then the news of its end.
            out.erase(0, sent >= 0 ? static_cast<std::size_t>(sent) : isTransient() ? 0 : out.size());
        }
        if (ends[0].revents == 0) return true;
        const ssize_t received = recv(answers_.get(), buffer_.data(), buffer_.size(), 0);
        if (received > 0) in.append(buffer_.data(), static_cast<std::size_t>(received));
        return received > 0 || (received < 0 && isTransient());
    }

    bool readLog(std::string& log) {
        if (log_.get() < 0) return false;
        const ssize_t received = recv(log_.get(), buffer_.data(), buffer_.size(), 0);
        if (received > 0) log.append(buffer_.data(), static_cast<std::size_t>(received));
        if (received == 0 || (received < 0 && !isTransient())) log_.close();
        return received > 0;
    }

    void allowFocus() const {}

    std::string end(int graceMs) {
        // Closing alone would go unnoticed while a fork of the game has a copy.
        if (commands_.get() >= 0) shutdown(commands_.get(), SHUT_WR);
        commands_.close();
        answers_.close();
        return pid_ != 0 ? reap(std::exchange(pid_, 0), graceMs) : "";
    }

private:
#ifdef MSG_NOSIGNAL
    static constexpr int noSignal = MSG_NOSIGNAL;
#else
    static constexpr int noSignal = 0;
#endif

    static bool isTransient() { return errno == EAGAIN || errno == EINTR; }

    /// A bare name stays, since it is looked for on PATH.
    static std::string fromAnyFolder(const std::string& executable) {
        const std::size_t slash = executable.find('/');
        std::vector<char> here(chunkSize);
        if (slash == 0 || slash == std::string::npos || getcwd(here.data(), here.size()) == nullptr) return executable;
        return here.data() + ('/' + executable);
    }

    static std::string reap(pid_t pid, int graceMs) {
        int status = 0;
        pid_t reaped = 0;
        for (Patience grace(graceMs); (reaped = waitpid(pid, &status, WNOHANG)) == 0 && !grace.isSpent();) {
            poll(nullptr, 0, 1);
        }
        if (reaped < 0) return "ended";  // The game ignores SIGCHLD, or reaps its children itself.
        if (reaped > 0) {
            if (WIFSIGNALED(status)) return "was killed by signal " + std::to_string(WTERMSIG(status));
            return describeExit(static_cast<unsigned long>(WEXITSTATUS(status)));
        }
        kill(pid, SIGKILL);
        // Bounded too: not even SIGKILL ends a process that is stuck inside a driver.
        for (Patience dying(5000); waitpid(pid, nullptr, WNOHANG) == 0 && !dying.isSpent();) poll(nullptr, 0, 1);
        return "hung up";
    }

    Descriptor commands_;
    Descriptor answers_;
    Descriptor log_;
    std::vector<char> buffer_ = std::vector<char>(chunkSize);
    pid_t pid_ = 0;
};

class FrameFile : Pinned {
public:
    ~FrameFile() { close(); }
    const std::string& path() const { return path_; }

    /// Without a name the player reaches it through /proc, and the system frees it however the game ends.
    bool create(bool named) {
        close();
        std::string name = folder() + "/cutscene-XXXXXX";
        if (!file_.adopt(mkstemp(name.data()))) return false;
        const std::string link = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file_.get());
        named_ = named || access(link.c_str(), W_OK) != 0;
        if (!named_) unlink(name.c_str());
        path_ = named_ ? name : link;
        return true;
    }

    const std::uint8_t* map(std::size_t bytes) {
        if (bytes != mapped_) {
            unmap();
            // Reading past the file's end would raise SIGBUS.
            struct stat file {};
            errno = EIO;
            if (fstat(file_.get(), &file) != 0 || static_cast<std::size_t>(file.st_size) < bytes) return nullptr;
            void* view = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file_.get(), 0);
            if (view == MAP_FAILED) return nullptr;
            view_ = view;
            mapped_ = bytes;
        }
        return static_cast<const std::uint8_t*>(view_);
    }

    void unmap() {
        if (view_ != nullptr) munmap(std::exchange(view_, nullptr), mapped_);
        mapped_ = 0;
    }

    void close() {
        unmap();
        file_.close();
        if (std::exchange(named_, false)) unlink(path_.c_str());
        path_.clear();
    }

private:
    static std::string folder() {
        if (access("/dev/shm", W_OK) == 0) return "/dev/shm";
        const char* temporary = std::getenv("TMPDIR");
        return temporary != nullptr && *temporary == '/' ? temporary : "/tmp";
    }

    Descriptor file_;
    std::string path_;
    bool named_ = false;
    void* view_ = nullptr;
    std::size_t mapped_ = 0;
};

#endif

/// Events that have arrived and wait for update(), and the runs that they leave open.
class EventQueue {
public:
    struct Entry {
        Value event;
        /// Whether the innermost run was a layered cutscene.
        bool ofCutscene = false;
        bool endsOutermost = false;
    };

    std::size_t size() const { return entries_.size(); }
    /// As far as the player has told.
    bool isRunning() const { return !runs_.empty(); }
    /// As far as the game has been told.
    bool isPlaying() const { return isRunning() || endsQueued_ > 0; }

    void push(Value event) {
        const std::string& name = event["event"].asString();
        if (name == "started") runs_.push_back({event["id"].asString(), event["kind"].asString() == "cutscene"});
        const bool ofCutscene = isRunning() && runs_.back().isCutscene;
        const bool ends = name == "finished" && isRunning();
        if (ends) runs_.pop_back();
        const bool endsOutermost = ends && !isRunning();
        if (endsOutermost) ++endsQueued_;
        time_ = event["t"].asNumber();
        entries_.push_back({std::move(event), ofCutscene, endsOutermost});
    }

    Entry pop() {
        Entry entry = std::move(entries_.front());
        entries_.pop_front();
        if (entry.endsOutermost) --endsQueued_;
        return entry;
    }

    /// Says what a dead player no longer can.
    void finishRuns(const std::string& error) {
        while (isRunning()) {
            push(JsonReader::read(R"({"event":"finished","t":)" + writeNumber(time_) + R"(,"id":)" +
                                  writeString(runs_.back().id) + R"(,"skipped":true,"error":)" + writeString(error) +
                                  "}"));
        }
    }

private:
    struct Run {
        std::string id;
        bool isCutscene = false;
    };

    std::deque<Entry> entries_;
    std::vector<Run> runs_;
    std::size_t endsQueued_ = 0;
    double time_ = 0;
};

/// The protocol: one reply for each command, in order, with events in between.
class Connection : Pinned {
public:
    using Fields = std::initializer_list<std::pair<const char*, Value>>;

    explicit Connection(const Options& options) : timeoutMs_((std::max)(options.timeoutMs, 1)), onLog_(options.onLog) {
        const std::string failure = process_.launch(options);
        if (!failure.empty()) {
            bury("cannot start the cutscene player `" + options.executable + "`: " + failure);
        } else if (awaitReplies() && reply_["protocol"].asNumber() != 1) {
            bury("the cutscene player speaks protocol " + reply_["protocol"].toJson() + ", and cutscene.hpp speaks 1");
        }
        version_ = reply_["version"].asString();
    }

    ~Connection() { process_.end(graceMs()); }

    bool isAlive() const { return epitaph_.empty(); }
    const std::string& lastError() const { return error_; }
    const std::string& version() const { return version_; }
    EventQueue& events() { return events_; }
    /// To the latest successful ask().
    const Value& reply() const { return reply_; }

    bool ask(const char* command, Fields fields = {}) {
        if (isAlive()) post(command, fields);
        if (!awaitReplies()) return fail(epitaph_);
        return reply_["ok"].asBool() || fail(reply_["error"].asString());
    }

    /// For a command that may show the window.
    bool askToShow(const char* command, Fields fields) {
        process_.allowFocus();
        return ask(command, fields);
    }

    /// One field of the reply, or null if the command fails.
    Value askFor(const char* field, const char* command, Fields fields = {}) {
        return ask(command, fields) ? reply_[field] : Value();
    }

    /// Sends a command, and does not wait for its reply.
    bool tell(const char* command, Fields fields) {
        if (!isAlive()) return fail(epitaph_);
        if (unanswered_ == 0) pulse_ = Patience(timeoutMs_);
        post(command, fields);
        exchange(0);
        return isAlive();
    }

    /// Has a frame drawn in the background. takeDrawn() tells how that went.
    bool draw(const std::string& path, bool ifChanged, bool keepOpen) {
        drawRequest_ = static_cast<double>(requests_ + 1);
        return tell("draw", {{"path", path}, {"ifChanged", ifChanged}, {"keepOpen", keepOpen}});
    }

    /// The `drawn` event or the refusal, once either has come, and null until then.
    Value takeDrawn() { return std::exchange(drawn_, Value()); }

    bool fail(const std::string& error) {
        error_ = error;
        return false;
    }

    /// Takes in what has arrived, without waiting.
    void listen() {
        // The bound keeps a flood of events from holding up the game's frame.
        for (int chunks = 0; chunks < 16 && isAlive() && exchange(0);) ++chunks;
    }

    /// A frozen window sends nothing, like a line that waits for a click, so now and then it is asked a question.
    void checkPulse() {
        if (!isAlive() || !pulse_.isSpent()) return;
        if (unanswered_ > 0) {
            giveUp();
        } else if (events_.isRunning()) {
            tell("get", {{"name", "pulse"}});
        }
    }

    bool quit() {
        if (!ask("quit")) return false;
        process_.end(graceMs());
        passOnLog(true);
        epitaph_ = "the cutscene player was told to quit";
        events_.finishRuns(epitaph_);
        return true;
    }

private:
    static constexpr std::size_t longestLine = std::size_t{256} << 20U;
    static constexpr std::size_t longestLogLine = std::size_t{4} << 20U;

    int graceMs() const { return (std::min)(timeoutMs_, 2000); }

    void bury(const std::string& why) {
        process_.end(0);
        passOnLog(true);
        error_ = epitaph_ = why;
        events_.finishRuns(why);
    }

    void giveUp() { bury("the cutscene player did not answer within " + std::to_string(timeoutMs_) + " ms"); }

    void post(const char* command, Fields fields) {
        out_ += '{';
        for (const auto& [name, value] : fields) out_ += writeString(name) + ':' + value.toJson() + ',';
        // Last, so that they win over a setting of the same name.
        out_ += R"("request":)" + std::to_string(++requests_) + R"(,"command":)" + writeString(command) + "}\n";
        ++unanswered_;
    }

    bool awaitReplies() {
        for (Patience patience(timeoutMs_); isAlive() && unanswered_ > 0;) {
            exchange(10);
            if (isAlive() && unanswered_ > 0 && patience.isSpent()) giveUp();
        }
        return isAlive();
    }

    /// Returns whether anything arrived.
    bool exchange(int waitMs) {
        const std::size_t searched = in_.size();
        const bool open = process_.exchange(out_, in_, waitMs);
        const bool arrived = in_.size() > searched;
        passOnLog(false);
        std::size_t start = 0;
        for (std::size_t end = in_.find('\n', searched); end != std::string::npos; end = in_.find('\n', start)) {
            receive(JsonReader::read(std::string_view(in_).substr(start, end - start)));
            start = end + 1;
        }
        in_.erase(0, start);
        if (!open) {
            bury("the cutscene player " + process_.end(graceMs()));
        } else if (in_.size() > longestLine) {
            bury("the cutscene player sent a line that does not end");
        }
        return arrived;
    }

    /// At the end, a last line without a line break counts too.
    void passOnLog(bool isEnd) {
        // The bound keeps a script that prints without end from holding up the game's frame.
        for (int chunks = 0; chunks < 16 && process_.readLog(log_);) ++chunks;
        if ((isEnd && !log_.empty() && log_.back() != '\n') || log_.size() > longestLogLine) log_ += '\n';

        std::size_t start = 0;
        for (std::size_t end = log_.find('\n'); end != std::string::npos; end = log_.find('\n', start)) {
            const bool hasReturn = end > start && log_[end - 1] == '\r';
            onLog_(log_.substr(start, end - start - (hasReturn ? 1 : 0)));
            start = end + 1;
        }
        log_.erase(0, start);
    }

    /// Replies are counted rather than matched, because the one to a line that is not UTF-8 has no number. A line that
    /// is neither reply nor event, such as a driver's chatter, is passed over.
    void receive(Value message) {
        const std::string& event = message["event"].asString();
        if (event == "ready" || !message["ok"].isNull()) {
            unanswered_ = (std::max)(unanswered_ - 1, 0);
            if (!message["ok"].asBool() && message["reply"].asNumber() == drawRequest_) drawn_ = message;
            reply_ = std::move(message);
            pulse_ = Patience(unanswered_ > 0 ? timeoutMs_ : timeoutMs_ / 10);
        } else if (event == "drawn") {
            drawn_ = std::move(message);
        } else if (!event.empty()) {
            events_.push(std::move(message));
        }
    }

    int timeoutMs_;
    std::function<void(const std::string&)> onLog_;
    Process process_;
    std::string version_;
    std::string log_;
    double drawRequest_ = -1;
    Value drawn_;
    std::string out_;
    std::string in_;
    std::uint64_t requests_ = 0;
    /// `ready` counts as the reply to being started.
    int unanswered_ = 1;
    Value reply_;
    /// Until the next question, or until giving up on its answer.
    Patience pulse_{0};
    EventQueue events_;
    std::string error_;
    /// Why the player is dead.
    std::string epitaph_;
};

/// A file that the player writes frames to, and the game reads them from.
class FrameSlot {
public:
    const std::string& path() const { return file_.path(); }
    /// Until then its path may come to mean another file.
    bool hasWorked() const { return hasWorked_; }
    /// The next frame may be smaller than the last.
    void noteResize() { resized_ = true; }

    /// Call this before the player is asked to write. The pixels that were here may be gone after it.
    bool prepare(Connection& connection) {
        // Windows cannot shorten a file that is mapped.
        if (std::exchange(resized_, false)) file_.unmap();
        if (!path().empty() || file_.create(named_)) return true;
        return connection.fail("cannot create a file for frames: " + systemError());
    }

    /// Call this when the player could not write. Returns whether another try may go better: a sandbox may keep the
    /// player out of the game's /proc folder, and then the file needs a name.
    bool noteFailure() {
        if (hasWorked_) return false;
        file_.close();
        named_ = !named_;
        return named_;
    }

    /// `written` is the reply or the event that tells of the frame.
    Frame read(const Value& written, Connection& connection) {
        hasWorked_ = true;
        const auto side = [&](const char* name) { return std::clamp(written[name].asNumber(), 0.0, 32767.0); };
        const bool changed = written["changed"].isNull() || written["changed"].asBool();
        const std::uint8_t* pixels = file_.map(static_cast<std::size_t>(side("width") * side("height") * 4));
        if (pixels != nullptr)
            return {pixels, static_cast<int>(side("width")), static_cast<int>(side("height")), changed};
        connection.fail("cannot map the frame: " + systemError());
        return {};
    }

private:
    FrameFile file_;
    bool named_ = false;
    bool hasWorked_ = false;
    bool resized_ = false;
};

/// The three ways to get pixels. Each has files of its own, so none spoils what another has given.
class Frames {
public:
    explicit Frames(Connection& connection) : connection_(connection) {}

    Frame now() {
        return waitFor(now_, [&] {
            return connection_.ask("frame",
                                   {{"path", now_.path()}, {"ifChanged", true}, {"keepOpen", now_.hasWorked()}});
        });
    }

    Frame thumbnail(const std::string& id, double ms, int width, int height) {
        thumbnail_.noteResize();
        return waitFor(thumbnail_, [&] {
            const std::string& path = thumbnail_.path();
            return connection_.ask("thumbnail",
                                   {{"id", id}, {"ms", ms}, {"width", width}, {"height", height}, {"path", path}});
        });
    }

    Frame latest() {
        latest_.changed = false;
        connection_.listen();
        if (const Value drawn = connection_.takeDrawn(); !drawn.isNull()) take(drawn);
        if (!isDrawing_ && back().prepare(connection_)) {
            isDrawing_ = connection_.draw(back().path(), static_cast<bool>(latest_), back().hasWorked());
        }
        return connection_.isAlive() ? latest_ : Frame();
    }

    /// Neither the latest frame nor the one that is being drawn is to be shown.
    void forgetLatest() {
        latest_ = {};
        isStale_ = isDrawing_;
    }

    void noteResize() {
        now_.noteResize();
        for (FrameSlot& slot : slots_) slot.noteResize();
    }

private:
    /// The slot that the player draws in, while the game reads the other.
    FrameSlot& back() { return slots_[backIndex_]; }

    template <class Ask>
    Frame waitFor(FrameSlot& slot, const Ask& ask) {
        do {
            if (!slot.prepare(connection_)) return {};
            if (ask()) return slot.read(connection_.reply(), connection_);
        } while (slot.noteFailure());
        return {};
    }

    void take(const Value& drawn) {
        isDrawing_ = false;
        const bool isStale = std::exchange(isStale_, false);
        if (!drawn["error"].isNull()) {
            connection_.fail(drawn["error"].asString());
            back().noteFailure();
            back().noteResize();
        } else if (drawn["changed"].asBool() && !isStale) {
            latest_ = back().read(drawn, connection_);
            backIndex_ = 1 - backIndex_;
        }
    }

    Connection& connection_;
    FrameSlot now_;
    FrameSlot thumbnail_;
    std::array<FrameSlot, 2> slots_;
    std::size_t backIndex_ = 0;
    Frame latest_;
    bool isDrawing_ = false;
    bool isStale_ = false;
};

}  // namespace cutscene::detail

namespace cutscene {

CUTSCENE_INLINE const Value& Value::operator[](std::string_view key) const {
    static const Value absent;
    const auto found = std::find(keys_.begin(), keys_.end(), key);
    return found == keys_.end() ? absent : items_[static_cast<std::size_t>(found - keys_.begin())];
}

CUTSCENE_INLINE std::string Value::toJson() const {
    if (type_ == Type::Null) return "null";
    if (type_ == Type::Boolean) return asBool() ? "true" : "false";
    if (type_ == Type::Number) return detail::writeNumber(number_);
    if (type_ == Type::String) return detail::writeString(text_);
    std::string members;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (i > 0) members += ',';
        if (type_ == Type::Object) members += detail::writeString(keys_[i]) + ':';
        members += items_[i].toJson();
    }
    return type_ == Type::Object ? '{' + members + '}' : '[' + members + ']';
}

CUTSCENE_INLINE Value Value::fromJson(std::string_view json) { return detail::JsonReader::read(json); }

CUTSCENE_INLINE Player::Player(const Options& options)
    : connection_(std::make_unique<detail::Connection>(options)),
      frames_(std::make_unique<detail::Frames>(*connection_)),
      offscreen_(std::count(options.arguments.begin(), options.arguments.end(), "--offscreen") > 0) {}

CUTSCENE_INLINE Player::~Player() = default;

CUTSCENE_INLINE bool Player::isAlive() const { return connection_->isAlive(); }
CUTSCENE_INLINE bool Player::isPlaying() const { return connection_->events().isPlaying(); }
CUTSCENE_INLINE const std::string& Player::lastError() const { return connection_->lastError(); }
CUTSCENE_INLINE const std::string& Player::version() const { return connection_->version(); }

CUTSCENE_INLINE bool Player::unload(const std::string& path) { return connection_->ask("unload", {{"path", path}}); }
CUTSCENE_INLINE Value Player::list() { return connection_->askFor("entries", "list"); }
CUTSCENE_INLINE bool Player::trim() { return connection_->ask("trim"); }
CUTSCENE_INLINE bool Player::preload(const std::string& id) { return connection_->ask("preload", {{"id", id}}); }
CUTSCENE_INLINE bool Player::start(const std::string& id) {
    return began(connection_->askToShow("start", {{"id", id}}));
}
CUTSCENE_INLINE bool Player::skipCutscene() { return connection_->ask("skip"); }
CUTSCENE_INLINE bool Player::stop() { return connection_->ask("stop"); }
CUTSCENE_INLINE bool Player::pause() { return connection_->ask("pause"); }
CUTSCENE_INLINE bool Player::resume() { return connection_->ask("resume"); }
CUTSCENE_INLINE bool Player::seek(double ms) { return connection_->ask("seek", {{"ms", ms}}); }
CUTSCENE_INLINE Value Player::status() { return connection_->ask("status") ? connection_->reply() : Value(); }
CUTSCENE_INLINE std::string Player::saveState() { return connection_->askFor("state", "save").asString(); }
CUTSCENE_INLINE Value Player::variables() { return connection_->askFor("variables", "variables"); }
CUTSCENE_INLINE bool Player::confirm() { return connection_->ask("confirm"); }
CUTSCENE_INLINE bool Player::choose(int index) { return connection_->ask("choose", {{"index", index}}); }
CUTSCENE_INLINE Frame Player::frame() { return frames_->now(); }
CUTSCENE_INLINE Frame Player::latestFrame() { return frames_->latest(); }
CUTSCENE_INLINE bool Player::setVolume(double level) { return connection_->ask("volume", {{"level", level}}); }
CUTSCENE_INLINE bool Player::setWorld(const std::string& path) { return connection_->ask("world", {{"path", path}}); }
CUTSCENE_INLINE bool Player::quit() { return connection_->quit(); }

CUTSCENE_INLINE bool Player::loadDatabase(const std::string& path, std::vector<std::string>* ids) {
    if (!connection_->ask("load", {{"path", path}})) return false;
    loadWarnings_ = connection_->reply()["warnings"];
    if (ids != nullptr) {
        ids->clear();
        for (const Value& id : connection_->reply()["ids"].items()) ids->push_back(id.asString());
    }
    return true;
}

CUTSCENE_INLINE bool Player::preloadAsync(const std::string& id) {
    return connection_->tell("preload", {{"id", id}, {"async", true}});
}

CUTSCENE_INLINE bool Player::startWith(const std::string& id, const StartOptions& options) {
    const Value skippable = options.skippable ? Value(*options.skippable) : Value();
    return began(connection_->askToShow("start", {{"id", id}, {"atMs", options.atMs}, {"skippable", skippable}}));
}

CUTSCENE_INLINE bool Player::restoreState(const std::string& state) {
    return began(connection_->askToShow("restore", {{"state", state}}));
}

/// A run that follows another at once takes over its last picture and its keys. For any other, both are stale.
CUTSCENE_INLINE bool Player::began(bool succeeded) {
    if (succeeded && !wasPlaying_) {
        frames_->forgetLatest();
        keysDown_ = {};
    }
    return succeeded;
}

CUTSCENE_INLINE Frame Player::thumbnail(const std::string& id, double ms, int width, int height) {
    return frames_->thumbnail(id, ms, width, height);
}

CUTSCENE_INLINE bool Player::resize(int width, int height) {
    frames_->noteResize();
    return connection_->ask("resize", {{"width", width}, {"height", height}});
}

CUTSCENE_INLINE bool Player::setPointer(double x, double y, bool down) {
    return connection_->ask("pointer", {{"x", x}, {"y", y}, {"down", down}});
}

CUTSCENE_INLINE bool Player::setKey(Key key, bool down) {
    static const std::array<const char*, 5> names = {"up", "down", "enter", "escape", "backlog"};
    const std::size_t index = static_cast<std::size_t>(key) % names.size();
    // The player forgets the keys at each start, and would take one that is still held for a new press.
    if (std::exchange(keysDown_[index], down) && down && isAlive()) return true;
    return connection_->ask("key", {{"name", names[index]}, {"down", down}});
}

CUTSCENE_INLINE bool Player::setSetting(const std::string& name, const Value& value) {
    if (!connection_->ask("settings", {{name.c_str(), value}})) return false;
    const std::vector<std::string>& known = connection_->reply()["settings"].keys();
    return std::count(known.begin(), known.end(), name) > 0 || connection_->fail("there is no setting `" + name + '`');
}

CUTSCENE_INLINE Value Player::settings() { return connection_->askFor("settings", "settings"); }

CUTSCENE_INLINE Value Player::getVariable(const std::string& name) {
    return connection_->askFor("value", "get", {{"name", name}});
}

CUTSCENE_INLINE bool Player::setVariable(const std::string& name, const Value& value) {
    return connection_->ask("set", {{"name", name}, {"value", value}});
}

CUTSCENE_INLINE void Player::update(double ms) {
    detail::EventQueue& events = connection_->events();
    if (offscreen_) {
        connection_->ask("step", {{"ms", ms}});
    } else {
        connection_->listen();
        connection_->checkPulse();
    }
    // What the callbacks cause is delivered too, so that the HUD does not flash between two cutscenes; but only for a
    // few rounds, so that an empty cutscene that restarts itself cannot hold the game.
    for (int round = 0; round < 8; ++round) {
        for (std::size_t due = events.size(); due > 0 && events.size() > 0; --due) {
            const detail::EventQueue::Entry entry = events.pop();
            deliver(entry.event, entry.ofCutscene);
        }
    }
    wasPlaying_ = isPlaying();
}

CUTSCENE_INLINE void Player::deliver(const Value& event, bool ofCutscene) {
    // By value, because a callback may replace itself.
    const auto call = [](auto callback, const auto&... arguments) {
        if (callback) callback(arguments...);
    };
    call(onEvent_, event);
    if (!ofCutscene) return;
    const std::string& name = event["event"].asString();
    const std::string& function = event["callback"].asString();
    if (name == "started") call(onStarted_);
    if (name == "finished") call(onFinished_, event["id"].asString());
    if ((name == "line" || name == "call") && !function.empty()) call(onLine_, function);
    if (name == "fade_in_complete" && !function.empty()) call(onFadeIn_, function);
}

}  // namespace cutscene

#undef CUTSCENE_INLINE

#endif  // the implementation

#endif  // CUTSCENE_HPP
