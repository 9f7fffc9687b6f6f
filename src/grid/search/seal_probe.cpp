#include "grid/search/seal_probe.hpp"

namespace cairnway {

void SealProbe::forget() {
  for (Flood* flood : {&from_start_, &from_targets_}) {
    for (const Site site : flood->sites) {
      flood->seen.flip(site);
    }
    flood->sites.clear();
    flood->expanded = 0;
  }
}

void SealProbe::begin(const Lattice& lattice, Site start) {
  for (Flood* flood : {&from_start_, &from_targets_}) {
    if (static_cast<std::size_t>(flood->seen.word_count()) * 64 < lattice.size()) {
      flood->seen = BitPlane(lattice.size(), 0);
    }
  }
  add(start, from_start_, from_targets_);
}

void SealProbe::aim_at(std::span<const Site> targets) {
  verdict_ = Verdict::unknown;
  for (const Site target : targets) {
    add(target, from_targets_, from_start_);
  }
}

void SealProbe::advance(const GridView& forwards, const GridView& backwards, std::uint64_t sites) {
  for (; sites > 0 && verdict_ == Verdict::unknown; --sites) {
    if (from_start_.has_ended() || from_targets_.has_ended()) {
      verdict_ = Verdict::sealed;
    } else {
      expand_one(forwards, from_start_, from_targets_);
      expand_one(backwards, from_targets_, from_start_);
    }
  }
}

void SealProbe::add(Site site, Flood& flood, const Flood& other) {
  if (other.seen.test(site)) {
    verdict_ = Verdict::connected;
  } else if (!flood.seen.test(site)) {
    flood.seen.flip(site);
    flood.sites.push_back(site);
  }
}

void SealProbe::expand_one(const GridView& view, Flood& flood, const Flood& other) {
  const Site site = flood.sites[flood.expanded++];
  for_each_direction(view.moves(site), [&](Direction direction) {
    add(site + view.grid().offsets()[direction], flood, other);
  });
  for (const LinkArc& link : view.links().leaving(site)) {
    if (view.is_open(link.to)) {
      add(link.to, flood, other);
    }
  }
}

}  // namespace cairnway
