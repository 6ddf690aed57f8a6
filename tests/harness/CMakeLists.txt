# Builds each program of tests/c and tests/cpp against an installed SDK, for ctest to run.
cmake_minimum_required(VERSION 3.21...4.1)
project(arcway_harness C)
enable_testing()

find_package(arcway REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
if(NOT MSVC)
  # The golden hashes need inputs with the same bits everywhere.
  add_compile_options(-Wall -Wextra -pedantic -ffp-contract=off)
  link_libraries(m)
endif()

set(linkages static)
if(TARGET arcway::shared)
  list(APPEND linkages shared)
endif()

file(GLOB sources ../c/*.c)
if(NOT CMAKE_CROSSCOMPILING)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  list(APPEND sources ../cpp/wrapper.cpp)
endif()

foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  foreach(linkage IN LISTS linkages)
    add_executable(${name}-${linkage} "${source}")
    target_link_libraries(${name}-${linkage} PRIVATE arcway::${linkage})
    add_test(NAME ${name}-${linkage} COMMAND ${name}-${linkage})
    if(WIN32 AND linkage STREQUAL "shared")
      add_custom_command(TARGET ${name}-shared POST_BUILD COMMAND "${CMAKE_COMMAND}" -E
        copy_if_different $<TARGET_FILE:arcway::shared> $<TARGET_FILE_DIR:${name}-shared> VERBATIM)
    endif()
  endforeach()
endforeach()

# What a game saves has one layout everywhere, 32-bit targets included. An array of negative size
# fails the build and names the field.
file(STRINGS ../layout.txt saved_types REGEX "^(Follower|Tracker|Runner|Body|LaneSwitch|Contact)")
set(checks "#include <arcway.h>\n#include <stddef.h>\n")
foreach(line IN LISTS saved_types)
  string(REPLACE " " ";" fields "${line}")
  list(POP_FRONT fields type size)
  string(APPEND checks "typedef char size_of_${type}[sizeof(Arcway${type}) == ${size} ? 1 : -1];\n")
  foreach(field IN LISTS fields)
    string(REGEX REPLACE "(.+)=(.+)"
      "typedef char ${type}_\\1[offsetof(Arcway${type}, \\1) == \\2 ? 1 : -1]" check "${field}")
    string(APPEND checks "${check};\n")
  endforeach()
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/saved_layouts.c" "${checks}")
add_library(saved_layouts OBJECT "${PROJECT_BINARY_DIR}/saved_layouts.c")
target_link_libraries(saved_layouts PRIVATE arcway::static)
