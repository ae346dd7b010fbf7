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
