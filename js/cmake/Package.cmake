# Puts what the npm package needs beside its JavaScript in build/js/package.
set(package ${PROJECT_BINARY_DIR}/package)

file(READ ${CMAKE_CURRENT_SOURCE_DIR}/package.json manifest)
string(JSON manifest SET "${manifest}" version "\"${PROJECT_VERSION}\"")
file(CONFIGURE OUTPUT ${package}/package.json CONTENT "${manifest}\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)
configure_file(README.md ${package}/README.md COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${package}/LICENSE COPYONLY)

# The licence of every library that the modules contain.
get_property(folders GLOBAL PROPERTY CAIRNWAY_SOURCE_FOLDERS)
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
foreach(folder IN LISTS folders ITEMS ${EMSCRIPTEN_ROOT_PATH} ${system}/libc/musl ${system}/libcxx
        ${system}/libcxxabi ${system}/libunwind ${system}/compiler-rt)
  get_filename_component(library ${folder} NAME)
  file(GLOB licences LIST_DIRECTORIES OFF ${folder}/LICENSE* ${folder}/License* ${folder}/COPYRIGHT)
  if(NOT licences)
    message(FATAL_ERROR "${folder} has no licence to put in the package")
  endif()
  file(COPY ${licences} DESTINATION ${package}/licences/${library})
endforeach()
