# The libraries of the file readers, built from source with only what reading needs.
enable_language(C)
set(configured ${CMAKE_CURRENT_BINARY_DIR}/configured)

cairnway_build_package(fmt fmt::fmt FOLDER fmtlib INCLUDES include SOURCES src/format.cc
  DEFINITIONS FMT_STATIC_THOUSANDS_SEPARATOR=0 FMT_EXCEPTIONS=0)
cairnway_build_package(xxhash cairnway_external::xxhash FOLDER xxhash INCLUDES . SOURCES xxhash.c)
cairnway_build_package(simdjson simdjson::simdjson FOLDER simdjson INCLUDES include src
  SOURCES src/simdjson.cpp DEFINITIONS SIMDJSON_NO_PORTABILITY_WARNING)
cairnway_build_package(pugixml pugixml::pugixml FOLDER pugixml INCLUDES src SOURCES src/pugixml.cpp
  DEFINITIONS PUGIXML_NO_XPATH PUGIXML_NO_EXCEPTIONS)
cairnway_build_package(ZLIB ZLIB::ZLIB FOLDER zlib INCLUDES .
  SOURCES adler32.c crc32.c deflate.c gz*.c inf*.c trees.c uncompr.c zutil.c
  DEFINITIONS HAVE_UNISTD_H NO_GZCOMPRESS)
cairnway_build_package(zstd cairnway_external::zstd FOLDER libzstd INCLUDES lib
  SOURCES lib/common/entropy_common.c lib/common/error_private.c lib/common/fse_decompress.c
          lib/common/xxhash.c lib/common/zstd_common.c lib/decompress/*.c)

# The project includes Recast's headers from the folder that Debian installs them in.
cairnway_build_package(recast cairnway_external::recast FOLDER recastnavigation
  INCLUDES Recast/Include SOURCES Recast/Source/*.cpp)
file(COPY ${CAIRNWAY_SOURCES}/recastnavigation/Recast/Include/ DESTINATION ${configured}/recastnavigation)

# libpng and yaml-cpp report a bad file by a jump or an exception, which need WebAssembly's own.
cairnway_build_package(PNG PNG::PNG FOLDER libpng1.6 INCLUDES . LIBRARIES ZLIB::ZLIB
  SOURCES png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c)
configure_file(${CAIRNWAY_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${configured}/pnglibconf.h COPYONLY)
target_compile_options(from_source_PNG PUBLIC -sSUPPORT_LONGJMP=wasm)

cairnway_build_package(yaml-cpp cairnway_external::yaml-cpp FOLDER yaml-cpp INCLUDES include
  SOURCES src/*.cpp)
target_compile_options(from_source_yaml-cpp PRIVATE -fwasm-exceptions)
set_target_properties(from_source_yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# libtiff's own configuration takes longer than compiling it, and has one outcome here.
function(cairnway_configure_tiff)
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  foreach(present HAVE_ASSERT_H HAVE_FCNTL_H HAVE_FSEEKO HAVE_IEEEFP HAVE_STRINGS_H HAVE_SYS_TYPES_H
          HAVE_UNISTD_H LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT)
    set(${present} 1)
  endforeach()
  set(TIFF_SSIZE_T int32_t)
  set(SIZEOF_SIZE_T 4)
  set(HOST_FILLORDER FILLORDER_LSB2MSB)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  foreach(header tif_config.h tiffconf.h)
    configure_file(${CAIRNWAY_SOURCES}/tiff/libtiff/${header}.cmake.in ${configured}/${header})
  endforeach()
endfunction()
cairnway_configure_tiff()
set(tiff_parts aux close codec compress dir dirinfo dirread dirwrite dumpmode error extension flush
  hash_set lzw open packbits predict read strip swab tile unix warning write zip)
list(TRANSFORM tiff_parts REPLACE ".+" "libtiff/tif_\\0.c")
cairnway_build_package(TIFF TIFF::TIFF FOLDER tiff INCLUDES libtiff LIBRARIES ZLIB::ZLIB
  SOURCES ${tiff_parts})

foreach(package recast PNG TIFF)
  target_include_directories(from_source_${package} SYSTEM PUBLIC ${configured})
endforeach()
