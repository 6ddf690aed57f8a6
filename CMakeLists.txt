# Builds Arcway with cargo and offers it as arcway::arcway. See docs/c-and-cpp.md.
cmake_minimum_required(VERSION 3.21...4.1)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
project(arcway VERSION ${version} LANGUAGES C
  DESCRIPTION "Moves things along curves at true constant speed, for game engines")

find_program(ARCWAY_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
  NO_CMAKE_FIND_ROOT_PATH DOC "cargo, or a stand-in such as cargo-zigbuild")
if(NOT ARCWAY_CARGO)
  message(FATAL_ERROR "cargo is missing: install Rust from https://rustup.rs, or use a prebuilt SDK")
endif()

set(ARCWAY_RUST_TARGET "" CACHE STRING "The Rust target, if not the one that suits the C compiler")
set(ARCWAY_CARGO_FLAGS "" CACHE STRING "A list of further arguments for cargo")
set(ARCWAY_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo keeps its work")
if(PROJECT_IS_TOP_LEVEL AND NOT IOS AND NOT EMSCRIPTEN)
  set(shared_by_default ON)
else()
  set(shared_by_default OFF)
endif()
option(ARCWAY_BUILD_SHARED "Build arcway::shared even without BUILD_SHARED_LIBS" ${shared_by_default})
option(ARCWAY_INSTALL "Install the headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})

include(cmake/platform.cmake)
include(cmake/cargo.cmake)

include(cmake/arcway-targets.cmake)
_arcway_add_targets(SCOPE GLOBAL PREFER_SHARED "${BUILD_SHARED_LIBS}"
  INCLUDE "${PROJECT_SOURCE_DIR}/include" LIB "${built}" BIN "${built}"
  STATIC "${static_file}" SHARED "${shared_file}" IMPORT "${import_file}"
  SYSTEM_LIBRARIES ${system_libraries})
add_dependencies(arcway::static arcway_cargo)
if(shared_file)
  add_dependencies(arcway::shared arcway_cargo)
endif()

if(ARCWAY_INSTALL)
  include(cmake/install.cmake)
endif()
