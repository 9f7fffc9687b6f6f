#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/obstacles.hpp"

namespace cairnway {

/// Finds out whether a start and its targets are cut off from each other by something that the
/// connected parts do not know of. It floods from both ends in turn, so it takes the time of the
/// smaller side.
class SealProbe {
 public:
  enum class Verdict : std::uint8_t { unknown, connected, sealed };

  /// Takes time in proportion to what the last probe saw.
  void forget();
  void begin(const Lattice& lattice, Site start);
  /// Sets the targets. After `sealed` it may be called again, and keeps what it has learnt.
  void aim_at(std::span<const Site> targets);
  /// Expands at most `sites` sites from each end, unless there is a verdict.
  void advance(const GridView& forwards, const GridView& backwards, std::uint64_t sites);

  std::size_t bytes() const { return from_start_.bytes() + from_targets_.bytes(); }
  Verdict verdict() const { return verdict_; }
  /// After `sealed`: all that the start can reach, if that was the smaller side, and else nothing.
  std::span<const Site> enclosure_of_start() const {
    return from_start_.has_ended() ? from_start_.sites : std::span<const Site>();
  }
  /// After `sealed`: whether the site is known to be out of the start's reach.
  bool is_sealed_off(Site site) const {
    return !from_targets_.sites.empty() && from_targets_.seen.test(site);
  }

 private:
  struct Flood {
    BitPlane seen;
    std::vector<Site> sites;
    std::size_t expanded = 0;

    std::size_t bytes() const { return seen.bytes() + bytes_held(sites); }
    bool has_ended() const { return expanded == sites.size(); }
  };

  void add(Site site, Flood& flood, const Flood& other);
  void expand_one(const GridView& view, Flood& flood, const Flood& other);

  Flood from_start_;
  Flood from_targets_;
  Verdict verdict_ = Verdict::unknown;
};

}  // namespace cairnway
