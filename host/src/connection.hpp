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
