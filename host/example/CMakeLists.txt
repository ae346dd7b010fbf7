cmake_minimum_required(VERSION 3.19)
project(door CXX)

find_package(SDL2 REQUIRED)

# The example lies in an archive, or in the sources, where it uses their build.
set(top "${CMAKE_CURRENT_SOURCE_DIR}/../..")
find_program(CUTSCENE_PLAYER cutscene HINTS "${top}" "${top}/target/release" "${top}/target/debug")
find_package(cutscene REQUIRED PATHS "${top}" "${top}/host" NO_DEFAULT_PATH)

add_executable(door
    brush.cpp cutscene.cpp gallery.cpp game.cpp main.cpp options_screen.cpp overlay.cpp paint.cpp save_slot.cpp
    snapshot.cpp world.cpp)
target_link_libraries(door PRIVATE cutscene::cutscene $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
target_compile_definitions(door PRIVATE CUTSCENE_SEPARATE DOOR_PLAYER="${CUTSCENE_PLAYER}")
if(NOT MSVC)
    target_compile_options(door PRIVATE -Wall -Wextra -fno-exceptions)
endif()

# The story borrows its art from the samples, so the folder to pack is put together here.
set(story "${CMAKE_CURRENT_BINARY_DIR}/story")
foreach(file door.json lamp.json memories.json lang/ru.po)
    configure_file(story/${file} "${story}/${file}" COPYONLY)
endforeach()
foreach(file bg_lamp_room.webp bg_platform.webp bg_shore.webp lake.opus lamp_room_dark.webp lamp_room_pair.webp theme.ogg)
    configure_file("${top}/assets/samples/art/${file}" "${story}/art/${file}" COPYONLY)
endforeach()
configure_file("${top}/assets/demo/bell.ogg" "${story}/art/bell.ogg" COPYONLY)
cutscene_add_pack(door "${story}" door.pak)
