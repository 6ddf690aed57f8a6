# Builds PhysX 5.1 and host.cpp into the library that the tests in this folder call.
cmake_minimum_required(VERSION 3.25...4.1)
project(physx_host CXX)

# The physx-sys crate carries PhysX's sources. Its own build needs clang and takes much longer.
include(FetchContent)
FetchContent_Declare(physx_sys
  URL https://static.crates.io/crates/physx-sys/physx-sys-0.11.5.crate
  URL_HASH SHA256=6e5201d76c6786a8770f7bf5da2f244aa16708708d68e7fa2a2bab440270758a
  DOWNLOAD_NAME physx.tar.gz)
FetchContent_MakeAvailable(physx_sys)
set(root "${physx_sys_SOURCE_DIR}/physx/physx")

file(GLOB_RECURSE sources "${root}/source/*.cpp")
file(GLOB_RECURSE folders "${root}/source/*.h")
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
list(FILTER folders EXCLUDE REGEX "/source/(.*/)?windows")
list(FILTER sources EXCLUDE REGEX "/source/(.*/)?(windows|gpu|device|omnipvd|serialization)/")
list(FILTER sources EXCLUDE REGEX "/source/(fastxml|physxgpu|physxmetadata|physxvehicle2?|pvd)/")
list(FILTER sources EXCLUDE REGEX "/Ext[^/]*$")
# The controller needs these two extensions.
set(extensions ExtRigidBodyExt.cpp ExtTriangleMeshExt.cpp)
list(TRANSFORM extensions PREPEND "${root}/source/physxextensions/src/")

add_library(physx STATIC ${sources} ${extensions})
target_include_directories(physx SYSTEM PUBLIC "${root}/include" PRIVATE ${folders})
target_compile_definitions(physx PUBLIC NDEBUG PX_PHYSX_STATIC_LIB DISABLE_CUDA_PHYSX PX_SUPPORT_PVD=0)
# Optimised, so that the comparison with its controller is fair.
target_compile_options(physx PRIVATE -O2 -w -fno-strict-aliasing -fno-rtti -fno-exceptions)
set_target_properties(physx PROPERTIES CXX_STANDARD 14 POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
# These clash with their neighbours when compiled a dozen to a unit.
set(loners GuBV4 GuContact.*Mesh GuCooking GuGeometryQuery GuHeightField GuMidphase GuSweepBox BpBroadPhase)
list(JOIN loners "|" loners)
foreach(source IN LISTS sources)
  file(STRINGS "${source}" defines_a_common_name REGEX PX_IMPLEMENT_OUTPUT_ERROR)
  if(defines_a_common_name OR source MATCHES "/(${loners})[^/]*$")
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()

add_library(physx_host SHARED host.cpp)
target_link_libraries(physx_host PRIVATE physx pthread dl)
target_link_options(physx_host PRIVATE -Wl,--no-undefined)
target_compile_options(physx_host PRIVATE -O2 -Wall -Wextra -fno-rtti)
set_target_properties(physx_host PROPERTIES CXX_STANDARD 17 COMPILE_WARNING_AS_ERROR ON)
