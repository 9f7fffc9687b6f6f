# The suites of the C interface. tests/CMakeLists.txt includes this.
cairnway_add_suite(capi/memory cairnway::capi)
cairnway_add_suite(capi cairnway::capi_files cairnway_recorded_stages hwy::hwy)
target_compile_definitions(capi_tests PRIVATE
  CAIRNWAY_HAS_RECAST=$<TARGET_EXISTS:cairnway_external::recast>)

# Lists made from the header, so that a new function or constant is tested without being named here.
set(header ${PROJECT_SOURCE_DIR}/include/cairnway/cairnway.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "CAIRNWAY_API cairnway_status cairnway_[a-z_]+" calls "${declarations}")
list(TRANSFORM calls REPLACE ".* (.*)" "note(\"\\1\", call_with_zeros(\\1, map))")
string(REGEX MATCHALL "enum {[^}]*}" enumerations "${declarations}")
string(REGEX MATCHALL "CAIRNWAY_[A-Z0-9_]+" constants "${enumerations}")
list(TRANSFORM constants REPLACE "(.+)" "constants[\"\\1\"] = \\1")
# The semicolons between the items of a list end the statements.
file(CONFIGURE OUTPUT capi/every_call.inc CONTENT "@calls@;\n" @ONLY)
file(CONFIGURE OUTPUT capi/every_constant.inc CONTENT "@constants@;\n" @ONLY)
target_include_directories(capi_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/capi)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_dependencies(capi_tests cairnway_c cairnway_c_files)
  add_test(NAME capi_exports COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/check_exports.sh ${header}
           $<TARGET_FILE:cairnway_c> $<TARGET_FILE:cairnway_c_files>)
endif()
