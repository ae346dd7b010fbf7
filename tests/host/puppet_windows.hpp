// The puppet's window, on Windows.
#pragma once

#include <windows.h>

#include <cstdint>
#include <future>
#include <iostream>
#include <string>

inline HWND ownWindow = nullptr;
inline int keyCount = 0;

inline LRESULT CALLBACK handleMessage(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_KEYDOWN) ++keyCount;
    return DefWindowProcW(window, message, first, second);
}

/// A blue window at the screen's top left.
inline std::uintptr_t openWindow(int width, int height) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = handleMessage;
    kind.hbrBackground = CreateSolidBrush(RGB(0, 0, 255));
    kind.lpszClassName = L"puppet";
    RegisterClassW(&kind);

    const DWORD style = WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN;
    ownWindow = CreateWindowW(L"puppet", L"puppet", style, 0, 0, width, height, nullptr, nullptr, nullptr, nullptr);
    SetForegroundWindow(ownWindow);
    return reinterpret_cast<std::uintptr_t>(ownWindow);
}

/// How many keys that window has had.
inline int keysPressed() { return keyCount; }

inline bool isInFront() { return GetForegroundWindow() == ownWindow; }

/// Like "320x180", or "" while the window has no child that shows.
inline std::string childSize() {
    HWND child = GetWindow(ownWindow, GW_CHILD);
    RECT area{};
    if (IsWindowVisible(child) == FALSE || GetClientRect(child, &area) == FALSE) return "";
    return std::to_string(area.right) + 'x' + std::to_string(area.bottom);
}

inline HWND playersWindow() { return FindWindowW(nullptr, L"cutscene"); }

/// As Alt+Space does.
inline bool openPlayersMenu() { return PostMessageW(playersWindow(), WM_SYSCOMMAND, SC_KEYMENU, ' ') != FALSE; }

inline bool isPlayersMenuOpen() {
    GUITHREADINFO thread{};
    thread.cbSize = sizeof thread;
    GetGUIThreadInfo(GetWindowThreadProcessId(playersWindow(), nullptr), &thread);
    return (thread.flags & GUI_INMENUMODE) != 0;
}

/// Meanwhile the window's messages are answered, as in any game's loop.
inline bool readLine(std::string& line) {
    auto read = std::async(std::launch::async, [&] { return static_cast<bool>(std::getline(std::cin, line)); });
    do {
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE;) DispatchMessageW(&message);
    } while (read.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready);
    return read.get();
}
