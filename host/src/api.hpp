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
