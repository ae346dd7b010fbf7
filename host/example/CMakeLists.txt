cmake_minimum_required(VERSION 3.16)
project(door CXX)

find_package(SDL2 REQUIRED)

add_executable(door main.cpp overlay.cpp paint.cpp snapshot.cpp world.cpp)
target_compile_features(door PRIVATE cxx_std_17)
target_compile_definitions(door PRIVATE DOOR_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(door PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)

# All that the cutscene player asks of a build: the folder that holds cutscene.hpp.
target_include_directories(door PRIVATE ..)

if(NOT MSVC)
    target_compile_options(door PRIVATE -Wall -Wextra -fno-exceptions)
endif()
