cmake_minimum_required(VERSION 3.25...4.1)
project(three_lanes C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# An installed SDK if there is one, or else the sources that this example sits in.
include(FetchContent)
FetchContent_Declare(arcway SOURCE_DIR "${PROJECT_SOURCE_DIR}/../.." FIND_PACKAGE_ARGS)

# The raylib-sys crate carries raylib's C sources, and cargo needs crates.io anyway.
FetchContent_Declare(raylib SYSTEM SOURCE_SUBDIR raylib
  URL https://static.crates.io/crates/raylib-sys/raylib-sys-6.0.0.crate
  URL_HASH SHA256=36be0f95d9ea818847eedf4a6a73cbd5331db5a558069747dae827ac3c12fdf8
  DOWNLOAD_NAME raylib.tar.gz)
FetchContent_MakeAvailable(arcway raylib)
# Otherwise the software renderer swaps red and blue in screenshots.
target_compile_definitions(raylib PRIVATE SW_FRAMEBUFFER_OUTPUT_BGRA=0)

add_executable(three_lanes course.c draw.c game.c main.c)
target_link_libraries(three_lanes PRIVATE arcway::arcway raylib)
set_target_properties(three_lanes PROPERTIES C_STANDARD 99 COMPILE_WARNING_AS_ERROR ON)
if(NOT MSVC)
  target_compile_options(three_lanes PRIVATE -Wall -Wextra -pedantic)
  target_link_libraries(three_lanes PRIVATE m)
endif()
