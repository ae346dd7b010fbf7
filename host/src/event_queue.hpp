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
