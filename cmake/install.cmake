# Installs an SDK that still works after it is moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/arcway")
list(JOIN system_libraries " " system_line)
set(always_linked "")
if(NOT shared_file)
  set(always_linked "${system_line}")
endif()
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

configure_file(cmake/arcway.pc.in arcway.pc @ONLY)
configure_package_config_file(cmake/arcway-config.cmake.in arcway-config.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# The C compiler here need not be the target's, so its pointer size says nothing.
write_basic_package_version_file(arcway-config-version.cmake
  COMPATIBILITY ${compatibility} ARCH_INDEPENDENT)

install(FILES include/arcway.h include/arcway.hpp TYPE INCLUDE)
install(DIRECTORY shaders DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/arcway")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/arcway")
install(FILES "${PROJECT_BINARY_DIR}/arcway.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/arcway-targets.cmake "${PROJECT_BINARY_DIR}/arcway-config.cmake"
  "${PROJECT_BINARY_DIR}/arcway-config-version.cmake" DESTINATION "${package_folder}")

install(FILES "${built}/${static_file}" TYPE LIB)
if(shared_file AND import_file)
  install(PROGRAMS "${built}/${shared_file}" TYPE BIN)
  install(FILES "${built}/${import_file}" TYPE LIB)
elseif(shared_file)
  install(PROGRAMS "${built}/${shared_file}" "${built}/${linked_file}" TYPE LIB)
endif()
