// Stands in for bcryptprimitives.dll, which Rust's standard library needs and Wine 8 lacks.

extern "C" unsigned char SystemFunction036(void* bytes, unsigned long count);

extern "C" int ProcessPrng(void* bytes, unsigned long long count) {
    return SystemFunction036(bytes, static_cast<unsigned long>(count));
}
