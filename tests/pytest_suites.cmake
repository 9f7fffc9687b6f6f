# These drive the program from Python, whose clients share no code with it.
set(modules "pytest, jsonschema, websocket, prometheus_client")
set(pytest_suites conversations)
# The sanitizers need more address space than that suite's cap allows.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  list(APPEND pytest_suites limits)
endif()
if(TARGET cairnway_server)
  list(APPEND pytest_suites server)
endif()

foreach(candidate /usr/bin/python3 python3 python)
  execute_process(COMMAND ${candidate} -c "import ${modules}" RESULT_VARIABLE failure ERROR_QUIET)
  if(failure EQUAL 0)
    foreach(suite IN LISTS pytest_suites)
      add_test(NAME ${suite} COMMAND ${candidate} -B -m pytest -q -p no:cacheprovider tests/${suite}
               WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${suite} PROPERTIES ENVIRONMENT CAIRNWAY=$<TARGET_FILE:cairnway_program>)
    endforeach()
    return()
  endif()
endforeach()
message(NOTICE "The suites ${pytest_suites} are left out: no Python has ${modules}")
