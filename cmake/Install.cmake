# Installs the headers, the libraries, the program and the package that find_package reads.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cairnway)
get_property(layers GLOBAL PROPERTY CAIRNWAY_INSTALLED_LAYERS)

# Each layer's libraries are looked for only if it, or a layer that uses it, is asked for.
set(CAIRNWAY_PACKAGE_SEARCHES "")
set(CAIRNWAY_PACKAGE_COMPONENTS ${layers})
foreach(layer IN LISTS layers)
  install(TARGETS cairnway_${layer} EXPORT cairnway)
  if(EXISTS ${PROJECT_SOURCE_DIR}/include/cairnway/${layer})
    install(DIRECTORY include/cairnway/${layer} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cairnway)
  endif()
  get_property(searches GLOBAL PROPERTY CAIRNWAY_SEARCHES_OF_${layer})
  get_property(used GLOBAL PROPERTY CAIRNWAY_LAYERS_OF_${layer})
  list(JOIN used " " used)
  string(PREPEND CAIRNWAY_PACKAGE_SEARCHES
    "if(\"${layer}\" IN_LIST cairnway_wanted)\n  list(APPEND cairnway_wanted ${used})\n${searches}endif()\n")
endforeach()
list(JOIN CAIRNWAY_ENGINE_LAYERS " " CAIRNWAY_PACKAGE_ENGINE)

get_property(c_libraries GLOBAL PROPERTY CAIRNWAY_C_LIBRARIES)
install(TARGETS cairnway_library ${c_libraries} EXPORT cairnway)
install(FILES include/cairnway/cairnway.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cairnway)
install(EXPORT cairnway NAMESPACE cairnway:: FILE cairnwayTargets.cmake DESTINATION ${package_folder})
if(TARGET cairnway_program)
  install(TARGETS cairnway_program)
endif()

configure_file(cmake/cairnwayConfig.cmake.in cairnwayConfig.cmake @ONLY)
write_basic_package_version_file(cairnwayConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cairnwayConfig.cmake
              ${PROJECT_BINARY_DIR}/cairnwayConfigVersion.cmake cmake/PlainLibrary.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
