// A game that does what a test tells it. Each line in is a JSON array: a method of cutscene::Player, or one of the
// chores below, and its arguments. Out come a line for each callback that ran, and then one with the result.

// First, as in a game that has a window: the system's macros (Bool, None, Status, min) must not upset the header.
#ifdef _WIN32
#include "puppet_windows.hpp"
#else
#include "puppet_x11.hpp"
#endif

#include <clocale>
#include <cstdio>
#include <iostream>
#include <map>
#include <optional>

#include "cutscene.hpp"

using cutscene::Value;

namespace {

using Arguments = std::vector<Value>;

std::string text(const Arguments& arguments, std::size_t index) { return arguments.at(index).asString(); }
int whole(const Arguments& arguments, std::size_t index) { return static_cast<int>(arguments.at(index).asNumber()); }

void tell(const std::string& what) { std::cout << R"({"callback":)" << Value(what).toJson() << "}\n"; }

/// Its size, and its first and last pixels.
Value describe(const cutscene::Frame& frame) {
    if (!frame) return {};
    const auto pixel = [&](std::ptrdiff_t index) {
        std::string channels;
        for (int i = 0; i < 4; ++i) channels += ' ' + std::to_string(frame.pixels[index * 4 + i]);
        return channels;
    };
    return std::to_string(frame.width) + 'x' + std::to_string(frame.height) + pixel(0) + " .." +
           pixel(frame.width * frame.height - 1);
}

class Puppet {
public:
    void obey(const Arguments& line) {
        const Value result = actions_.at(text(line, 0))(Arguments(line.begin() + 1, line.end()));
        std::cout << R"({"result":)" << result.toJson() << '}' << std::endl;
    }

private:
    Value create(const Arguments& arguments) {
        cutscene::Options options;
        options.executable = text(arguments, 0);
        for (const Value& argument : arguments.at(1).items()) options.arguments.push_back(argument.asString());
        options.timeoutMs = whole(arguments, 2);
        player_.emplace(options);
        player_->setOnEvent([](const Value& event) { std::cout << event.toJson() << '\n'; });
        player_->setOnCutsceneStarted([] { tell("started"); });
        player_->setOnCutsceneLineStarted([](const std::string& function) { tell("line " + function); });
        player_->setOnCutsceneFadeInComplete([](const std::string& function) { tell("opened " + function); });
        player_->setOnCutsceneFinished([](const std::string& id) { tell("finished " + id); });
        return player_->isAlive();
    }

    Value createIn(const std::string& executable, const std::string& folder) {
        cutscene::Options options;
        options.executable = executable;
        options.arguments = {"--offscreen", "--mute"};
        options.timeoutMs = 100000;
        options.workingDirectory = folder;
        options.onLog = [](const std::string& line) { tell("log " + line); };
        return player_.emplace(options).isAlive();
    }

    Value thumbnail(const Arguments& arguments) {
        const double ms = arguments.at(1).asNumber();
        return describe(player_->thumbnail(text(arguments, 0), ms, whole(arguments, 2), whole(arguments, 3)));
    }

    Value load(const std::string& path) {
        std::vector<std::string> ids{"stale"};
        if (!player_->loadDatabase(path, &ids)) return false;
        std::string joined;
        for (const std::string& id : ids) joined += (joined.empty() ? "" : " ") + id;
        return joined;
    }

    /// From now on the end of a cutscene starts `next`; with `once`, the callback first removes itself.
    Value chain(const std::string& next, bool once) {
        player_->setOnCutsceneFinished([this, next, once](const std::string& id) {
            if (once) player_->setOnCutsceneFinished(nullptr);
            tell("finished " + id + (player_->isPlaying() ? ", playing" : ", idle"));
            player_->startCutscene(next);
        });
        return true;
    }

    /// Reads nested fields the way a game would, rather than through toJson().
    Value readFields() {
        player_->setOnEvent([](const Value& event) {
            for (const Value& option : event["options"].items()) tell("option " + option.asString());
            if (event["params"]["rare"].asBool()) tell("rare " + event["params"]["tags"].items().at(1).asString());
            for (const std::string& name : event["variables"].keys()) {
                tell(name + " is " + std::to_string(static_cast<int>(event["variables"][name].asNumber())));
            }
        });
        return true;
    }

    std::optional<cutscene::Player> player_;
    using A = const Arguments&;
    const std::map<std::string, std::function<Value(A)>> actions_{
        {"create", [this](A a) { return create(a); }},
        {"createIn", [this](A a) { return createIn(text(a, 0), text(a, 1)); }},
        {"versions", [this](A) { return CUTSCENE_VERSION " " + player_->version(); }},
        {"hasLatestFrameChanged", [this](A) { return player_->latestFrame().changed; }},
        {"destroy", [this](A) { return player_.reset(), true; }},
        {"chain", [this](A a) { return chain(text(a, 0), a.at(1).asBool()); }},
        {"readFields", [this](A) { return readFields(); }},
        {"openWindow", [](A a) { return openWindow(whole(a, 0), whole(a, 1)); }},
        {"openFile", [](A a) { return std::fopen(text(a, 0).c_str(), "rb") != nullptr; }},
        {"keysPressed", [](A) { return keysPressed(); }},
#ifdef _WIN32
        {"isInFront", [](A) { return isInFront(); }},
        {"childSize", [](A) { return childSize(); }},
        {"openPlayersMenu", [](A) { return openPlayersMenu(); }},
        {"isPlayersMenuOpen", [](A) { return isPlayersMenuOpen(); }},
#else
        {"ignoreChildren", [](A) { return std::signal(SIGCHLD, SIG_IGN) != SIG_ERR; }},
#endif
        {"useLocale", [](A a) { return std::setlocale(LC_NUMERIC, text(a, 0).c_str()), std::to_string(0.5); }},

        {"isAlive", [this](A) { return player_->isAlive(); }},
        {"isPlaying", [this](A) { return player_->isPlaying(); }},
        {"lastError", [this](A) { return player_->lastError(); }},
        {"loadDatabase", [this](A a) { return load(text(a, 0)); }},
        {"loadCutsceneDatabase", [this](A a) { return player_->loadCutsceneDatabase(text(a, 0)); }},
        {"preload", [this](A a) { return player_->preload(text(a, 0)); }},
        {"preloadAsync", [this](A a) { return player_->preloadAsync(text(a, 0)); }},
        {"loadWarnings", [this](A) { return player_->loadWarnings(); }},
        {"unload", [this](A a) { return player_->unload(text(a, 0)); }},
        {"list", [this](A) { return player_->list(); }},
        {"trim", [this](A) { return player_->trim(); }},
        {"status", [this](A) { return player_->status(); }},
        {"saveState", [this](A) { return player_->saveState(); }},
        {"restoreState", [this](A a) { return player_->restoreState(text(a, 0)); }},
        {"variables", [this](A) { return player_->variables(); }},
        {"latestFrame", [this](A) { return describe(player_->latestFrame()); }},
        {"thumbnail", [this](A a) { return thumbnail(a); }},
        {"startWith",
         [this](A a) {
             return player_->startWith(text(a, 0), {a.at(1).asNumber(), a.at(2).asBool()});
         }},
        {"startCutscene", [this](A a) { return player_->startCutscene(text(a, 0)); }},
        {"startDialogue", [this](A a) { return player_->startDialogue(text(a, 0)); }},
        {"update", [this](A a) { return player_->update(a.at(0).asNumber()), player_->isPlaying(); }},
        {"skipCutscene", [this](A) { return player_->skipCutscene(); }},
        {"stop", [this](A) { return player_->stop(); }},
        {"pause", [this](A) { return player_->pause(); }},
        {"resume", [this](A) { return player_->resume(); }},
        {"seek", [this](A a) { return player_->seek(a.at(0).asNumber()); }},
        {"confirm", [this](A) { return player_->confirm(); }},
        {"choose", [this](A a) { return player_->choose(whole(a, 0)); }},
        {"setPointer", [this](A a) { return player_->setPointer(whole(a, 0), whole(a, 1), a.at(2).asBool()); }},
        {"setKey", [this](A a) { return player_->setKey(static_cast<cutscene::Key>(whole(a, 0)), a.at(1).asBool()); }},
        {"getVariable", [this](A a) { return player_->getVariable(text(a, 0)); }},
        {"setVariable", [this](A a) { return player_->setVariable(text(a, 0), a.at(1)); }},
        {"setBytes", [this](A a) { return player_->setVariable(text(a, 0), "\xff\xfe"); }},
        {"frame", [this](A) { return describe(player_->frame()); }},
        {"resize", [this](A a) { return player_->resize(whole(a, 0), whole(a, 1)); }},
        {"setVolume", [this](A a) { return player_->setVolume(a.at(0).asNumber()); }},
        {"setWorld", [this](A a) { return player_->setWorld(text(a, 0)); }},
        {"setSetting", [this](A a) { return player_->setSetting(text(a, 0), a.at(1)); }},
        {"settings", [this](A) { return player_->settings(); }},
        {"quit", [this](A) { return player_->quit(); }},
    };
};

}  // namespace

int main() {
#ifndef _WIN32
    // Whatever the test runner does with it, here SIGPIPE is fatal.
    if (std::signal(SIGPIPE, SIG_DFL) == SIG_ERR) return 1;
#endif
    Puppet puppet;
    for (std::string line; readLine(line);) puppet.obey(Value::fromJson(line).items());
}
