cairnway_find_package(io ZLIB REQUIRED)
cairnway_find_package(io fmt REQUIRED)
cairnway_find_package(io simdjson REQUIRED)
cairnway_find_library(io xxhash xxhash.h xxhash)
cairnway_find_library(io yaml-cpp yaml-cpp/yaml.h yaml-cpp)
if(NOT TARGET cairnway_external::xxhash OR NOT TARGET cairnway_external::yaml-cpp)
  message(FATAL_ERROR "Reading files needs xxHash and yaml-cpp (libxxhash-dev, libyaml-cpp-dev). "
    "-DCAIRNWAY_TOOLS=OFF builds the engine alone.")
endif()
cairnway_add_layer(io EXCEPTIONS PLUMBING LAYERS ${CAIRNWAY_ENGINE_LAYERS} bake
                   LIBRARIES ZLIB::ZLIB fmt::fmt simdjson::simdjson cairnway_external::xxhash
                             cairnway_external::yaml-cpp)

cairnway_find_package(io pugixml QUIET)
cairnway_find_package(io PNG QUIET)
cairnway_find_package(io TIFF QUIET)
cairnway_find_library(io zstd zstd.h zstd)
cairnway_add_feature(io XML PROVIDES "GraphML and GML" NEEDS libpugixml-dev
  LIBRARIES pugixml::pugixml SOURCES text/xml.cpp network/graphml.cpp network/gml.cpp)
cairnway_add_feature(io TILED PROVIDES "Tiled maps" NEEDS "libpugixml-dev and libzstd-dev"
  LIBRARIES pugixml::pugixml cairnway_external::zstd
  SOURCES level/tiled.cpp level/tiled_node.cpp level/tiled_objects.cpp level/tilesets.cpp
          level/tile_base64.cpp)
cairnway_add_feature(io PNG_MAPS PROVIDES "PNG maps" NEEDS libpng-dev
  LIBRARIES PNG::PNG SOURCES picture/png.cpp)
cairnway_add_feature(io TIFF PROVIDES "GeoTIFF" NEEDS libtiff-dev
  LIBRARIES TIFF::TIFF SOURCES raster/geotiff.cpp raster/tiff_file.cpp)
