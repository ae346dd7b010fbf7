// The build defines CUTSCENE_SEPARATE, so this is the one file that has the implementation and the system's headers.
#define CUTSCENE_IMPLEMENTATION
#include "cutscene.hpp"
