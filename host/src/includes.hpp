#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

#ifdef _WIN32
#pragma push_macro("NOMINMAX")
#pragma push_macro("WIN32_LEAN_AND_MEAN")
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#pragma pop_macro("WIN32_LEAN_AND_MEAN")
#pragma pop_macro("NOMINMAX")
#ifdef _MSC_VER
#pragma comment(lib, "user32")
#endif
#else
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#ifdef __APPLE__
#include <crt_externs.h>
#elif !defined(__GLIBC__)
extern "C" char** environ;
#endif
#endif
