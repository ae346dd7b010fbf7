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
