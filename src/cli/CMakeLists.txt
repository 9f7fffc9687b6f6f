find_package(CLI11 CONFIG REQUIRED)
find_package(fmt REQUIRED)

# Everything but main is a library, so that tests can run commands without starting a process.
cairnway_add_layer(cli EXCEPTIONS PLUMBING INTERNAL
                   LAYERS ${CAIRNWAY_ENGINE_LAYERS} ${CAIRNWAY_TOOL_LAYERS}
                   LIBRARIES CLI11::CLI11 fmt::fmt EXCLUDE main.cpp)
cairnway_add_feature(cli SERVER PROVIDES "the server" NEEDS "libboost-dev and libsqlite3-dev"
                     LIBRARIES cairnway_server SOURCES serve.cpp)
set_property(GLOBAL APPEND PROPERTY CAIRNWAY_LAYERS_OF_cli server)
# CLI11 runs once and takes several times as long to compile with optimisation.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS CAIRNWAY_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_executable(cairnway_program main.cpp)
cairnway_set_options(cairnway_program)
target_link_libraries(cairnway_program PRIVATE cairnway_cli)
set_target_properties(cairnway_program PROPERTIES
  OUTPUT_NAME cairnway RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
