// The puppet's window, on X11.
#pragma once

#include <X11/Xlib.h>

#include <iostream>
#include <string>

inline Display* display = nullptr;

/// A blue window at the screen's top left.
inline Window openWindow(int width, int height) {
    display = XOpenDisplay(nullptr);
    const Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, width, height, 0, 0, 0x0000ff);
    XSelectInput(display, window, KeyPressMask | StructureNotifyMask);
    XMapWindow(display, window);
    for (XEvent event{}; event.type != MapNotify;) XNextEvent(display, &event);
    XSetInputFocus(display, window, RevertToParent, CurrentTime);
    XSync(display, False);
    return window;
}

/// How many keys that window has had.
inline int keysPressed() {
    static int count = 0;
    XSync(display, False);
    for (XEvent event; XCheckTypedEvent(display, KeyPress, &event) != False;) ++count;
    return count;
}

inline bool readLine(std::string& line) { return static_cast<bool>(std::getline(std::cin, line)); }
