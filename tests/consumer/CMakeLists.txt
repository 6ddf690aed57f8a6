# A user's project, which scripts/check-packages.sh builds outside the checkout in each of three ways.
cmake_minimum_required(VERSION 3.21...4.1)
project(consumer C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(arcway GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(arcway)
elseif(SOURCES)
  add_subdirectory("${SOURCES}" arcway)
else()
  find_package(arcway ${WANTED_VERSION} REQUIRED)
endif()

add_executable(follow follow.c)
target_link_libraries(follow PRIVATE arcway::arcway)
