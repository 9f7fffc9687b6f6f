# Makes the imported target cairnway_external::<name> from a header and one of the library names
# that follow it, or from the header alone. Makes nothing if either is missing.
function(cairnway_import_plain_library name header)
  find_path(CAIRNWAY_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} ${name}2)
  set(library "")
  if(ARGN)
    find_library(CAIRNWAY_${name}_LIBRARY NAMES ${ARGN})
    set(library ${CAIRNWAY_${name}_LIBRARY})
  endif()
  if(TARGET cairnway_external::${name} OR NOT CAIRNWAY_${name}_INCLUDE_DIR OR (ARGN AND NOT library))
    return()
  endif()
  add_library(cairnway_external::${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(cairnway_external::${name} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CAIRNWAY_${name}_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "${library}")
endfunction()
