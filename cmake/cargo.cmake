# The target that runs cargo and puts the libraries in ${built}. Cargo knows what is out of date,
# so it runs on every build. It always optimises, since vector code is too slow otherwise.

# cargo-zigbuild takes a glibc version after the target, which is not in the folder's name.
string(REGEX REPLACE "\\.[0-9.]+$" "" target_folder "${rust_target}")
set(from_cargo "${ARCWAY_CARGO_TARGET_DIR}/${target_folder}/release")
set(built "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${built}")

set(copy "${CMAKE_COMMAND}" -E copy_if_different)
set(crate_types staticlib)
set(rustc_flags "")
set(products "${built}/${static_file}")
set(steps COMMAND ${copy} "${from_cargo}/${static_file}" "${built}")

if(shared_file)
  # Naming the types leaves out the Rust library, with which cargo would ignore `lto`.
  set(crate_types staticlib,cdylib)
  list(APPEND products "${built}/${shared_file}")
  list(APPEND steps COMMAND ${copy} "${from_cargo}/${linked_file}" "${built}/${shared_file}")
  if(import_file)
    list(APPEND products "${built}/${import_file}")
    list(APPEND steps COMMAND ${copy} "${from_cargo}/${import_file}" "${built}")
  elseif(NOT linked_file STREQUAL shared_file)
    file(CREATE_LINK "${shared_file}" "${built}/${linked_file}" SYMBOLIC)
  endif()

  if(rust_target MATCHES "msvc")
    # Or the DLL needs the Visual C++ redistributable, which developers have and players lack. The
    # static library still takes whichever runtime its program links.
    list(APPEND rustc_flags -Ctarget-feature=+crt-static)
  endif()

  if(CMAKE_CROSSCOMPILING AND NOT MSVC AND NOT APPLE)
    list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
      list(APPEND link_arguments "--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
      list(APPEND link_arguments "--sysroot=${CMAKE_SYSROOT}")
    endif()
  endif()
  list(TRANSFORM link_arguments PREPEND -Clink-arg=)
  list(APPEND rustc_flags ${link_arguments})
endif()

# Make's job server is not passed to this command, and cargo warns when it is only named.
set(environment --unset=MAKEFLAGS)
if(XCODE)
  # Xcode names the target's SDK, and puts first on PATH a cc that finds no other. Build scripts are
  # linked for the Mac itself, so they need the cc that looks for its SDK.
  list(APPEND environment --unset=SDKROOT --unset=LIBRARY_PATH
    CARGO_TARGET_AARCH64_APPLE_DARWIN_LINKER=/usr/bin/cc CARGO_TARGET_X86_64_APPLE_DARWIN_LINKER=/usr/bin/cc)
endif()

add_custom_target(arcway_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env ${environment}
    "${ARCWAY_CARGO}" rustc --lib --release --locked --crate-type ${crate_types}
    --target ${rust_target} --target-dir "${ARCWAY_CARGO_TARGET_DIR}" ${ARCWAY_CARGO_FLAGS}
    -- ${rustc_flags}
  ${steps}
  BYPRODUCTS ${products}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building Arcway for ${rust_target}"
  USES_TERMINAL VERBATIM)
