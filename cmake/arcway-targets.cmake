# Defines arcway::static, arcway::shared (if SHARED names a file) and arcway::arcway, in the same
# way for a source tree and for an installed package.
function(_arcway_add_targets)
  cmake_parse_arguments(PARSE_ARGV 0 arg ""
    "SCOPE;PREFER_SHARED;INCLUDE;LIB;BIN;STATIC;SHARED;IMPORT" "SYSTEM_LIBRARIES")

  add_library(arcway::static STATIC IMPORTED ${arg_SCOPE})
  set_target_properties(arcway::static PROPERTIES
    IMPORTED_LOCATION "${arg_LIB}/${arg_STATIC}"
    INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE}"
    INTERFACE_LINK_LIBRARIES "${arg_SYSTEM_LIBRARIES}")

  if(arg_SHARED)
    add_library(arcway::shared SHARED IMPORTED ${arg_SCOPE})
    set_target_properties(arcway::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE}")
    if(arg_IMPORT)
      set_target_properties(arcway::shared PROPERTIES
        IMPORTED_LOCATION "${arg_BIN}/${arg_SHARED}" IMPORTED_IMPLIB "${arg_LIB}/${arg_IMPORT}")
    else()
      string(REGEX REPLACE "(.+\\.dylib)$" "@rpath/\\1" soname "${arg_SHARED}")
      set_target_properties(arcway::shared PROPERTIES
        IMPORTED_LOCATION "${arg_LIB}/${arg_SHARED}" IMPORTED_SONAME "${soname}")
    endif()
  endif()

  if(arg_SHARED AND arg_PREFER_SHARED)
    add_library(arcway::arcway ALIAS arcway::shared)
  else()
    add_library(arcway::arcway ALIAS arcway::static)
  endif()
endfunction()
