#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cairnway/draw/figure.hpp"
#include "cairnway/engine/crowd.hpp"

namespace cairnway {

/// Pictures of a crowd as it moves. However long it runs, the film keeps a few hundred evenly
/// spaced frames. An agent's colour says which way it travels.
class CrowdFilm {
 public:
  ///@{
  /// The map must outlive the film.
  explicit CrowdFilm(const GridMap& map) : grid_(&map) {}
  explicit CrowdFilm(const MeshMap& map) : mesh_(&map) {}
  ///@}

  /// Shows it the crowd, at even intervals. Some of them become frames.
  void offer(const Crowd& crowd, double time);
  /// Adds the last frame, which the three below need.
  void end(const Crowd& crowd, double time);

  ///@{
  /// The bytes of an animation that loops. A build without cgif refuses `gif`.
  Result<std::string> gif() const;
  Result<std::string> svg() const;
  ///@}
  /// Six of the frames, side by side.
  Figure stills() const;

 private:
  /// The map at one revision, and where its plane lies on the picture.
  struct Backdrop {
    Canvas picture;
    Point origin;
    Point scale;
    std::uint64_t revision = 0;
  };
  /// An agent, in the map's plane.
  struct Dot {
    Point centre;
    float radius = 0;
    AgentId id = 0;
    bool is_obstacle = false;
  };
  struct Frame {
    double time = 0;
    std::size_t arrived = 0;
    std::shared_ptr<const Backdrop> backdrop;
    /// In the order of their ids.
    std::vector<Dot> dots;
  };

  Backdrop paint_map() const;
  void shoot(const Crowd& crowd, double time);
  /// The agent's circle on a picture that is `zoom` times the backdrop's size.
  Canvas::Circle circle_of(const Dot& dot, const Backdrop& backdrop, double zoom = 1) const;
  /// The frame over its backdrop's pixels.
  Canvas picture_of(const Frame& frame, Image backdrop, double zoom = 1) const;
  std::string svg_track(AgentId id, std::vector<std::size_t>& cursors) const;
  /// How long each frame is shown, in seconds.
  double frame_seconds() const;

  const GridMap* grid_ = nullptr;
  const MeshMap* mesh_ = nullptr;
  std::vector<Frame> frames_;
  std::uint64_t offers_ = 0;
  std::uint64_t offers_per_frame_ = 1;
  /// By id.
  std::vector<Colour> colours_;
};

}  // namespace cairnway
