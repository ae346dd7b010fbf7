# The cutscene player for a project on CMake 3.19 or later:
#
#   find_package(cutscene REQUIRED PATHS path/to/this/archive)
#   target_link_libraries(game PRIVATE cutscene::cutscene)   # the header
#   cutscene_copy_player(game)                               # the executable, beside the game's
#   cutscene_add_pack(game story story.pak)                  # a folder as a pack, beside it too
#
# CUTSCENE_PLAYER is the executable. Set it to use another than the archive's.
# CUTSCENE_PACKER makes the packs in its place, where a game is built for another system than this one.

get_filename_component(cutscene_ROOT_FOLDER "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
# Out of a zip on Linux it may lack the right to run, and the search would then take another system's player.
if(EXISTS "${cutscene_ROOT_FOLDER}/cutscene.exe")
    set(CUTSCENE_PLAYER "${cutscene_ROOT_FOLDER}/cutscene.exe" CACHE FILEPATH "The cutscene executable")
endif()
find_program(CUTSCENE_PLAYER NAMES cutscene cutscene.exe NAMES_PER_DIR HINTS "${cutscene_ROOT_FOLDER}"
    DOC "The cutscene executable")
set(CUTSCENE_PACKER "" CACHE FILEPATH "A cutscene executable that runs here, if CUTSCENE_PLAYER does not")
if(NOT CUTSCENE_PLAYER)
    set(cutscene_FOUND FALSE)
    set(cutscene_NOT_FOUND_MESSAGE "There is no cutscene executable; name it with -DCUTSCENE_PLAYER=PATH")
    return()
endif()

if(NOT TARGET cutscene::cutscene)
    add_library(cutscene::cutscene INTERFACE IMPORTED)
    target_include_directories(cutscene::cutscene INTERFACE "${cutscene_ROOT_FOLDER}")
    target_compile_features(cutscene::cutscene INTERFACE cxx_std_17)
endif()

# A step may name its target's folder without depending on the target.
cmake_policy(VERSION 3.19)

# Runs a command at every build, before the target.
function(cutscene_run_before target step)
    add_custom_target(${target}_${step}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "$<TARGET_FILE_DIR:${target}>"
        COMMAND ${ARGN}
        VERBATIM)
    add_dependencies(${target} ${target}_${step})
endfunction()

function(cutscene_copy_player target)
    cutscene_run_before(${target} player
        "${CMAKE_COMMAND}" -E copy_if_different "${CUTSCENE_PLAYER}" "$<TARGET_FILE_DIR:${target}>")
endfunction()

# Content that has errors fails the build. Further arguments, such as --patch, go to `cutscene pack`.
function(cutscene_add_pack target folder name)
    get_filename_component(folder "${folder}" ABSOLUTE)
    string(MAKE_C_IDENTIFIER "${name}" step)
    set(packer "${CUTSCENE_PLAYER}")
    if(CUTSCENE_PACKER)
        set(packer "${CUTSCENE_PACKER}")
    endif()
    cutscene_run_before(${target} ${step}
        "${packer}" pack "${folder}" -o "$<TARGET_FILE_DIR:${target}>/${name}" ${ARGN})
endfunction()
