// Stands in for the Vulkan loader, and passes every call on to the real one at REAL_LOADER. If the working directory
// has a file named after one of the functions below, the next call of it deletes the file and returns the number in it.
// While there is also a file `lasting`, nothing is deleted.

#include <dlfcn.h>

#include <cstdio>
#include <fstream>
#include <string_view>

namespace {

// None of them takes more than six arguments, and each argument travels in a register of its own.
using Function = int (*)(void*, void*, void*, void*, void*, void*);
using Finder = void* (*)(void*, const char*);

Finder findInDevice = nullptr;
void* latestDevice = nullptr;

template <int Slot>
struct Failing {
    static inline Function real = nullptr;
    static inline const char* file = nullptr;

    static int call(void* a, void* b, void* c, void* d, void* e, void* f) {
        const int result = real(a, b, c, d, e, f);
        int failure = 0;
        if (!(std::ifstream(file) >> failure) || (!std::ifstream("lasting") && std::remove(file) != 0)) return result;
        // A device that is really lost does no more work, so its memory may be freed at once.
        reinterpret_cast<int (*)(void*)>(findInDevice(latestDevice, "vkDeviceWaitIdle"))(latestDevice);
        return failure;
    }

    static void* wrap(void* function, const char* name) {
        real = reinterpret_cast<Function>(function);
        file = name;
        return reinterpret_cast<void*>(call);
    }
};

void* findFailing(void* device, const char* name) {
    latestDevice = device;
    void* function = findInDevice(device, name);
    const std::string_view wanted = name;
    if (function == nullptr) return nullptr;
    if (wanted == "vkQueueSubmit") return Failing<0>::wrap(function, "vkQueueSubmit");
    if (wanted == "vkAcquireNextImageKHR") return Failing<1>::wrap(function, "vkAcquireNextImageKHR");
    if (wanted == "vkQueuePresentKHR") return Failing<2>::wrap(function, "vkQueuePresentKHR");
    if (wanted == "vkAllocateMemory") return Failing<3>::wrap(function, "vkAllocateMemory");
    if (wanted == "vkWaitSemaphores") return Failing<4>::wrap(function, "vkWaitSemaphores");
    return function;
}

}  // namespace

extern "C" void* vkGetInstanceProcAddr(void* instance, const char* name) {
    static const auto find = reinterpret_cast<Finder>(dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr"));
    void* function = find(instance, name);
    if (std::string_view(name) != "vkGetDeviceProcAddr") return function;
    findInDevice = reinterpret_cast<Finder>(function);
    return reinterpret_cast<void*>(findFailing);
}
