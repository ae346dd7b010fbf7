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
