# Builds the README's example in LANGUAGE, from an installed Cairnway or from the one at REPOSITORY.
cmake_minimum_required(VERSION 3.22)
project(readme LANGUAGES ${LANGUAGE})

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(cairnway GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(cairnway)
else()
  find_package(cairnway REQUIRED)
endif()

foreach(library IN LISTS LIBRARIES)
  add_executable(with_${library} ${SOURCE})
  target_link_libraries(with_${library} PRIVATE cairnway::${library})
endforeach()
