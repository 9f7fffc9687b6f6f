# Compiles and runs the examples of README.md and docs/*.md; docs/development.md gives the rules.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
list(TRANSFORM CAIRNWAY_TOOL_LAYERS PREPEND cairnway:: OUTPUT_VARIABLE libraries)

add_executable(docs_examples main.cpp)
cairnway_set_options(docs_examples)
target_include_directories(docs_examples PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(docs_examples PRIVATE ${libraries})
target_compile_options(docs_examples PRIVATE
  $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0 -UNDEBUG -Wno-shadow -Wno-unused>)
# Other builds compile each page alone, which shows that it includes what it uses.
if(CAIRNWAY_UNITY AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(docs_examples PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  string(MAKE_C_IDENTIFIER ${name} name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DNAME=${name} -DOUTPUT=${source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_cpp.cmake
    DEPENDS ${page} extract_cpp.cmake VERBATIM)
  target_sources(docs_examples PRIVATE ${source})
  add_test(NAME docs_${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh ${page} $<TARGET_FILE:cairnway_program>
            $<TARGET_FILE:docs_examples> ${name})
endforeach()

add_dependencies(docs_examples cairnway_c cairnway_c_files)
add_test(NAME docs_in_c WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND bash tests/docs/run_c_examples.sh $<TARGET_FILE_DIR:cairnway_c> ${CMAKE_C_COMPILER})
