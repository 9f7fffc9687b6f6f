find_package(Boost 1.74 CONFIG QUIET)
find_package(SQLite3 QUIET)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
if(NOT Boost_FOUND OR NOT SQLite3_FOUND)
  return()
endif()

cairnway_add_layer(server EXCEPTIONS PLUMBING INTERNAL LAYERS ${CAIRNWAY_ENGINE_LAYERS} io protocol
                   LIBRARIES Boost::headers SQLite::SQLite3 fmt::fmt cairnway_external::xxhash
                             Threads::Threads $<$<PLATFORM_ID:Windows>:ws2_32 mswsock>)
# Asio's coroutines and concepts are not used, and are slow to compile.
target_compile_definitions(cairnway_server PRIVATE CAIRNWAY_VERSION="${PROJECT_VERSION}"
                           BOOST_ASIO_DISABLE_CO_AWAIT BOOST_ASIO_DISABLE_CONCEPTS BOOST_ASIO_NO_DEPRECATED)

# The files are a source of their own, so editing a page compiles nothing else.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/playground/*)
list(FILTER pages INCLUDE REGEX "\\.(html|css|m?js|svg|png|ico|json|webmanifest|woff2)$")
list(FILTER pages EXCLUDE REGEX "/(tests/|node_modules/|package[^/]*\\.json$|[^/]*config[^/]*$)")
set(embedded ${pages} src/server/openapi.json)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_sources)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}"
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp -P ${script}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${embedded_sources} ${script} VERBATIM)
target_sources(cairnway_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
