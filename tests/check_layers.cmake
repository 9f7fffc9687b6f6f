# Fails if a file of LAYER includes a project header from a layer that is not in ALLOWED.
file(GLOB_RECURSE files ${ROOT}/src/${LAYER}/*.?pp ${ROOT}/include/cairnway/${LAYER}/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  foreach(line IN LISTS includes)
    if(NOT line MATCHES "\"(cairnway/)?(${LAYER}|${ALLOWED})/" AND
       NOT (LAYER MATCHES "^capi" AND line MATCHES "cairnway/cairnway.h"))
      message(SEND_ERROR "${file} reaches outside the layers below ${LAYER}: ${line}")
    endif()
  endforeach()
endforeach()
