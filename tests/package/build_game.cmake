# Builds game/ in WORK against the sources in SOURCE or an installed copy of BUILD, as WAY says.
set(options -DWAY=${WAY} -DCAIRNWAY_SOURCE=${SOURCE} -DCMAKE_CXX_COMPILER=${COMPILER}
    -DCMAKE_BUILD_TYPE= --no-warn-unused-cli)
file(REMOVE_RECURSE ${WORK})

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(program game)
if(WAY STREQUAL "components")
  set(program tool)
else()
  # The engine must need none of these.
  foreach(package fmt simdjson ZLIB PNG CLI11)
    list(APPEND options -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
  endforeach()
endif()

set(target ${program})
if(WAY MATCHES "find_package|components")
  # Installing in one place and using it from another shows that the package can be moved.
  run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/first)
  file(RENAME ${WORK}/first ${WORK}/installed)
  list(APPEND options -DCMAKE_PREFIX_PATH=${WORK}/installed)
elseif(NOT DEFINED ENV{CAIRNWAY_SLOW_TESTS})
  # Linking would compile the whole engine again.
  set(target game_code)
endif()

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/game -B ${WORK}/game -G Ninja ${options})
run(${CMAKE_COMMAND} --build ${WORK}/game --target ${target})
if(target STREQUAL program)
  run(${WORK}/game/${program})
endif()
file(REMOVE_RECURSE ${WORK})
