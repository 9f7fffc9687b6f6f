# The engine is compiled for size, apart from the files of hot_sources.txt, which are inlined
# for speed. They are linked first, so that their copies of shared templates are the ones that are kept.
set(list_file ${CMAKE_CURRENT_LIST_DIR}/hot_sources.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
file(STRINGS ${list_file} hot_sources)

foreach(source IN LISTS hot_sources)
  string(REGEX MATCH "^[a-z]+" layer ${source})
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/${source}
    TARGET_DIRECTORY cairnway_${layer} PROPERTIES HEADER_FILE_ONLY ON)
endforeach()

list(TRANSFORM hot_sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(cairnway_hot OBJECT ${hot_sources})
cairnway_set_options(cairnway_hot)
cairnway_merge_by_folder(cairnway_hot ${hot_sources})
target_include_directories(cairnway_hot PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(cairnway_hot PRIVATE -Os -fno-exceptions -Wno-bitwise-instead-of-logical)
target_link_libraries(cairnway_hot PRIVATE hwy::hwy)

# What every program for WebAssembly links before the layers.
add_library(cairnway_wasm INTERFACE)
target_link_libraries(cairnway_wasm INTERFACE $<FILTER:$<TARGET_OBJECTS:cairnway_hot>,EXCLUDE,pch$>)
add_dependencies(cairnway_wasm cairnway_hot)
# The hot files have had their inlining. More of it at the link would only add bytes.
target_link_options(cairnway_wasm INTERFACE
  -Wl,-mllvm=-inline-threshold=0,-mllvm=-disable-lsr,-mllvm=-vectorize-slp=false)

add_library(cairnway_real_chars STATIC native/real_chars.cpp)
cairnway_set_options(cairnway_real_chars)

# Parsing the standard headers would take as long as the rest. Targets share them if their flags agree.
function(cairnway_share_headers first)
  target_precompile_headers(${first} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/native/standard_headers.hpp)
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
  # A module is never relocated.
  set_target_properties(${first} ${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()

set(engine cairnway_core cairnway_graph cairnway_grid cairnway_mesh cairnway_hierarchy cairnway_motion
           cairnway_engine cairnway_capi cairnway_bake)
cairnway_share_headers(cairnway_hot)
cairnway_share_headers(${engine})
cairnway_share_headers(cairnway_io)
cairnway_share_headers(cairnway_protocol cairnway_capi_files)
set_target_properties(cairnway_real_chars from_source_hwy PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# The engine is optimised as a whole when it is linked, which makes it much smaller.
foreach(target IN LISTS engine ITEMS cairnway_hot)
  target_compile_options(${target} PRIVATE -flto -fno-c++-static-destructors)
endforeach()
target_compile_options(cairnway_protocol PRIVATE -frtti)
target_compile_options(cairnway_capi_files PRIVATE -frtti)
