cmake_minimum_required(VERSION 3.19)
project(game CXX)

set(ARCHIVE "${CMAKE_CURRENT_SOURCE_DIR}/cutscene" CACHE PATH "The archive for the system that the game is for")
find_package(cutscene REQUIRED PATHS "${ARCHIVE}" NO_DEFAULT_PATH)

# All that is shipped, and nothing else. The empty expression keeps Visual Studio from adding a subfolder.
set(ship "${CMAKE_CURRENT_BINARY_DIR}/ship")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${ship}$<0:>")

add_executable(game main.cpp)
target_link_libraries(game PRIVATE cutscene::cutscene)
if(MINGW)
    # Windows has none of this compiler's DLLs.
    target_link_options(game PRIVATE -static)
endif()

cutscene_copy_player(game)
cutscene_add_pack(game story story.pak)
configure_file("${ARCHIVE}/LICENSES.txt" "${ship}/LICENSES.txt" COPYONLY)
