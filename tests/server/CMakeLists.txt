# These drive the program from Python, whose HTTP and WebSocket clients share no code with it.
set(modules "pytest, jsonschema, websocket, prometheus_client")
foreach(candidate /usr/bin/python3 python3 python)
  execute_process(COMMAND ${candidate} -c "import ${modules}" RESULT_VARIABLE failure ERROR_QUIET)
  if(failure EQUAL 0)
    add_test(NAME server COMMAND ${candidate} -B -m pytest -q -p no:cacheprovider tests/server
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(server PROPERTIES ENVIRONMENT CAIRNWAY=$<TARGET_FILE:cairnway_program>)
    return()
  endif()
endforeach()
message(NOTICE "The server is not tested: no Python has ${modules}")
