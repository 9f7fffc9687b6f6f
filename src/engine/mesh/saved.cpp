#include <algorithm>
#include <cmath>
#include <utility>

#include "cairnway/core/bytes.hpp"
#include "engine/mesh/map_state.hpp"

namespace cairnway {
namespace {

void write_polygons(const MeshDraft& draft, ByteWriter& writer) {
  std::vector<Point> points;
  std::vector<std::uint32_t> twins;
  for (const MeshDraft::Side& side : draft.sides) {
    points.push_back(side.from);
    twins.push_back(side.twin);
  }
  writer.write_records<double>(points);
  writer.write_array(twins);
  writer.write_records<std::uint32_t>(draft.faces);
}

void read_polygons(ByteReader& reader, MeshDraft& draft) {
  std::vector<Point> points;
  std::vector<std::uint32_t> twins;
  reader.read_records<double>(points);
  reader.read_array(twins);
  reader.read_records<std::uint32_t>(draft.faces);
  if (reader.require(points.size() == twins.size(), "sides of the mesh")) {
    draft.sides.resize(points.size());
    for (std::size_t side = 0; side < points.size(); ++side) {
      draft.sides[side] = {points[side], twins[side]};
    }
  }
}

void write_frame(const MeshData& data, ByteWriter& writer) {
  writer.write_enum(data.frame.coordinates());
  writer.write_records<double>(data.frame.groups());
  for (const double value :
       {data.agent.height, data.agent.radius, data.agent.step, data.agent.voxel_size}) {
    writer.write(value);
  }
}

void read_frame(ByteReader& reader, MeshData& data) {
  const auto coordinates = reader.read_enum<MeshCoordinates>();
  std::vector<Box> groups;
  reader.read_records<double>(groups);
  const Box globe{{-360, -90}, {360, 90}};
  const auto is_on_globe = [&](const Box& box) {
    return check_point(box.low) && check_point(box.high) && globe.contains(box.low) &&
           globe.contains(box.high) && box.size().x >= 0 && box.size().y >= 0;
  };
  if (reader.require(std::ranges::all_of(groups, is_on_globe), "degrees of the mesh")) {
    data.frame = MeshFrame(coordinates, groups);
  }
  for (double* value :
       {&data.agent.height, &data.agent.radius, &data.agent.step, &data.agent.voxel_size}) {
    *value = reader.read<double>();
    reader.require(*value >= 0 && *value <= max_coordinate, "agent of the mesh");
  }
}

void write_tables(const MeshData& data, ByteWriter& writer) {
  writer.write_count(data.areas.size());
  for (const Area& area : data.areas) {
    writer.write_text(area.name);
    writer.write(area.cost);
  }
  writer.write_count(data.surfaces.size());
  for (const Surface& surface : data.surfaces) {
    writer.write(surface.area);
    writer.write(surface.floor);
    writer.write_array(surface.obstacles);
  }
  writer.write_count(data.floors.size());
  for (const Floor& floor : data.floors) {
    writer.write_records<double>(floor);
  }
  writer.write_count(data.links.size());
  for (const OffMeshLink& link : data.links) {
    for (const double value : {link.from.at.x, link.from.at.y, link.from.height, link.to.at.x,
                               link.to.at.y, link.to.height, link.cost}) {
      writer.write(value);
    }
    writer.write(link.area);
    writer.write_flag(link.two_way);
  }
  writer.write_array(data.obstacles);
  writer.write(data.next_obstacle);
}

void read_tables(ByteReader& reader, MeshData& data) {
  data.areas.resize(reader.read_count(16));
  for (Area& area : data.areas) {
    area.name = reader.read_text();
    area.cost = reader.read<double>();
  }
  data.surfaces.resize(reader.read_count(16));
  for (Surface& surface : data.surfaces) {
    surface.area = reader.read<AreaId>();
    surface.floor = reader.read<std::uint32_t>();
    reader.read_array(surface.obstacles);
  }
  data.floors.resize(reader.read_count(8));
  for (Floor& floor : data.floors) {
    reader.read_records<double>(floor);
  }
  data.links.resize(reader.read_count(61));
  for (OffMeshLink& link : data.links) {
    for (double* value : {&link.from.at.x, &link.from.at.y, &link.from.height, &link.to.at.x,
                          &link.to.at.y, &link.to.height, &link.cost}) {
      *value = reader.read<double>();
    }
    link.area = reader.read<AreaId>();
    link.two_way = reader.read_flag();
  }
  reader.read_array(data.obstacles);
  data.next_obstacle = reader.read<ObstacleId>();
}

}  // namespace

void MeshMap::save(ByteWriter& writer) const {
  const MeshData data = mesh().data();
  write_frame(data, writer);
  write_polygons(data.draft, writer);
  write_tables(data, writer);
  writer.write_flag(state_->is_prepared);
  if (state_->is_prepared) {
    state_->ready_index.load()->save(writer);
  }
}

Result<MeshMap> MeshMap::load(ByteReader& reader) {
  MeshData data;
  read_frame(reader, data);
  read_polygons(reader, data.draft);
  read_tables(reader, data);
  const bool has_index = reader.read_flag();
  CAIRNWAY_TRY(reader.status());
  auto mesh = Mesh::assemble(std::move(data));
  CAIRNWAY_TRY(mesh);
  MeshMap map(*std::move(mesh));
  if (has_index) {
    map.state_->index = MeshIndex::load(reader, map.mesh());
    CAIRNWAY_TRY(*map.state_->index);
    CAIRNWAY_TRY(map.prepare());
  }
  return map;
}

}  // namespace cairnway
