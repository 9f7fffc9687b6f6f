cairnway_find_package(draw fmt REQUIRED)
cairnway_find_package(draw PNG REQUIRED)
cairnway_find_library(draw agg agg_basics.h libagg_pic.a agg_pic agg)
cairnway_find_library(draw stb stb_truetype.h)
cairnway_find_library(draw yaml-cpp yaml-cpp/yaml.h yaml-cpp)
find_file(CAIRNWAY_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
  NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font for text in pictures")
if(NOT TARGET cairnway_external::agg OR NOT TARGET cairnway_external::stb OR NOT CAIRNWAY_FONT)
  message(FATAL_ERROR "Pictures need Anti-Grain Geometry, stb and DejaVu Sans (libagg-dev, "
    "libstb-dev, fonts-dejavu-core). -DCAIRNWAY_TOOLS=OFF builds the engine alone.")
endif()

cairnway_add_layer(draw EXCEPTIONS PLUMBING LAYERS ${CAIRNWAY_ENGINE_LAYERS}
                   LIBRARIES fmt::fmt PNG::PNG cairnway_external::agg cairnway_external::stb
                             cairnway_external::yaml-cpp)

cairnway_find_library(draw cgif cgif.h cgif)
cairnway_add_feature(draw GIF PROVIDES "GIF animations" NEEDS libcgif-dev
  LIBRARIES cairnway_external::cgif)

# The font is embedded, so that the program draws the same wherever it is copied.
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/font_bytes.cpp)
add_custom_command(OUTPUT ${font_source}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${CAIRNWAY_FONT} -DOUTPUT=${font_source} -DFUNCTION=font_bytes
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${CAIRNWAY_FONT} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
target_sources(cairnway_draw PRIVATE ${font_source})
