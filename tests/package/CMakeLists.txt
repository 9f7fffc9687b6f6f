# The ways in which another project takes Cairnway.
set(ways add_subdirectory FetchContent)
if(CAIRNWAY_INSTALL)
  list(APPEND ways find_package components)
endif()
foreach(way IN LISTS ways)
  add_test(NAME package_${way}
    COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
            -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${way} -DCOMPILER=${CMAKE_CXX_COMPILER}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/build_game.cmake)
endforeach()
