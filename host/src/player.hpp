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
