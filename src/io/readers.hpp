#pragma once

#include "io/formats.hpp"

/// `reader`, or null if the build lacks the feature and has left the reader out.
#define CAIRNWAY_IF_BUILT(feature, reader) CAIRNWAY_IF_PRESENT(CAIRNWAY_HAS_##feature, reader)
#define CAIRNWAY_IF_PRESENT(flag, reader) CAIRNWAY_PASTE_PRESENT(flag, reader)
#define CAIRNWAY_PASTE_PRESENT(flag, reader) CAIRNWAY_PRESENT_##flag(reader)
#define CAIRNWAY_PRESENT_1(reader) reader
#define CAIRNWAY_PRESENT_0(reader) nullptr

namespace cairnway::io {

/// Tiled's maps, in XML or JSON.
Result<MapFile> read_tiled(const Source& source);
/// An LDtk project, or one of its separate levels.
Result<MapFile> read_ldtk(const Source& source);
/// Many text grids in one file, each after a line that begins with a semicolon.
Result<MapFile> read_text_levels(const Source& source);
bool begins_as_text_levels(std::string_view bytes);
/// A PNG or Netpbm picture with a cell for each pixel.
Result<MapFile> read_picture(const Source& source);
/// The YAML that describes an occupancy map for ROS.
Result<MapFile> read_ros_map(const Source& source);
Result<MapFile> read_esri_ascii(const Source& source);
Result<MapFile> read_geotiff(const Source& source);
/// A NumPy array of costs.
Result<MapFile> read_npy(const Source& source);

/// The formats of level editors, pictures, robots and rasters, for the table of formats.
std::vector<Format> editor_and_raster_formats();
/// The formats of graphs.
std::vector<Format> graph_formats();

}  // namespace cairnway::io
