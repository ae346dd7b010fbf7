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
