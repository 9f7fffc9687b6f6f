find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(cairnway_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
cairnway_set_options(cairnway_python)
target_link_libraries(cairnway_python PRIVATE cairnway_io cairnway_draw Python::NumPy)
target_compile_definitions(cairnway_python PRIVATE CAIRNWAY_VERSION="${PROJECT_VERSION}")
# Keeps the engine's names from meeting those of another library in the same process.
target_link_options(cairnway_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Only copying.cpp has loops that gain from the optimiser.
list(FILTER sources EXCLUDE REGEX "/copying.cpp$")
cairnway_merge_by_folder(cairnway_python ${sources})
if(NOT MSVC)
  target_compile_options(cairnway_python PRIVATE $<$<CONFIG:Release>:-O1>)
  target_compile_options(nanobind-static PRIVATE $<$<CONFIG:Release>:-O2>)
  set_source_files_properties(copying.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

set(package ${PROJECT_BINARY_DIR}/python/cairnway)
set_target_properties(cairnway_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
if(SKBUILD)
  install(TARGETS cairnway_python LIBRARY DESTINATION cairnway COMPONENT python)
else()
  # With these links, the build tree's python folder can be imported as it stands.
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/cairnway
       ${PROJECT_SOURCE_DIR}/python/cairnway/*.*)
  file(MAKE_DIRECTORY ${package})
  foreach(file IN LISTS files)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/cairnway/${file} ${package}/${file}
         SYMBOLIC COPY_ON_ERROR)
  endforeach()
endif()

set_property(GLOBAL APPEND PROPERTY CAIRNWAY_LAYERS python)
set_property(GLOBAL PROPERTY CAIRNWAY_LAYERS_OF_python ${CAIRNWAY_ENGINE_LAYERS} bake io draw)
