#include "hierarchy/corners/block_labels.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

#include "grid/cell_box.hpp"
#include "hierarchy/corners/block_merge.hpp"

namespace cairnway {
namespace {

constexpr std::uint32_t blocks_per_task = 32;
constexpr std::size_t bytes_per_chunk =
    sizeof(LabelChunk) + LabelChunk::size * sizeof(std::uint32_t);

std::uint32_t chunks_for(std::size_t entries) {
  return static_cast<std::uint32_t>((entries + LabelChunk::size - 1) / LabelChunk::size);
}

}  // namespace

/// Turns the merged entries of each block into the arrays that queries read.
class BlockPacker {
 public:
  explicit BlockPacker(BlockLabels& labels) : labels_(labels), entries_(labels.layout_.size()) {}

  /// False if the labels would need more than `most_chunks`.
  bool merge(const BlockMerger& merger, const CornerGraph& corners, std::uint64_t most_chunks,
             const Job& job) {
    std::vector<BlockMerger::Scratch> scratches(job.worker_count());
    std::vector<std::vector<BlockEntry>> merged(job.worker_count());
    std::atomic<std::uint64_t> chunks = 0;
    for_each_block("merging labels", job, [&](std::uint32_t block, unsigned worker) {
      if (chunks <= most_chunks) {
        const std::span views(corners.views.data() + corners.first_view[block],
                              corners.views.data() + corners.first_view[block + 1]);
        merged[worker].clear();
        merger.merge(views, scratches[worker], merged[worker]);
        entries_[block] = merged[worker];
        chunks += chunks_for(entries_[block].size());
      }
    });
    return chunks <= most_chunks;
  }

  void number_hubs_by_reach(std::size_t hub_count) {
    std::vector<CellBox> bounds(hub_count);
    for (std::uint32_t block = 0; block < entries_.size(); ++block) {
      const Cell origin = labels_.layout_.cell_at(block, 0);
      for (const BlockEntry& entry : entries_[block]) {
        bounds[entry.hub].include({origin.x / BlockLayout::side, origin.y / BlockLayout::side});
      }
    }
    std::vector<std::uint32_t>& reach = labels_.reach_;
    reach.assign(labels_.layout_.longest_side(), 0);
    for (const CellBox& around_hub : bounds) {
      ++reach[around_hub.longer_side()];
    }
    std::partial_sum(reach.rbegin(), reach.rend(), reach.rbegin());
    std::vector<std::uint32_t> ends = reach;
    numbers_.resize(hub_count);
    for (std::size_t hub = hub_count; hub-- > 0;) {
      numbers_[hub] = --ends[bounds[hub].longer_side()];
    }
  }

  void keep_paths(const CornerPlane& plane, const std::vector<HubStep>& steps) {
    first_turns_.assign(steps.size(), TurnTrees::unused);
    for (const std::vector<BlockEntry>& entries : entries_) {
      for (const BlockEntry& entry : entries) {
        first_turns_[entry.first_step] = 0;
      }
    }
    labels_.paths_ = TurnTrees(plane, steps, first_turns_);
  }

  void pack(const Job& job) {
    labels_.first_chunk_.assign(entries_.size() + 1, 0);
    for (std::size_t block = 0; block < entries_.size(); ++block) {
      labels_.first_chunk_[block + 1] =
          labels_.first_chunk_[block] + chunks_for(entries_[block].size());
    }
    labels_.chunks_.resize(labels_.first_chunk_.back());
    labels_.first_turn_.resize(labels_.chunks_.size() * LabelChunk::size);
    std::vector<std::vector<std::uint64_t>> orders(job.worker_count());
    for_each_block("packing labels", job, [&](std::uint32_t block, unsigned worker) {
      pack_block(block, orders[worker]);
    });
  }

 private:
  void for_each_block(std::string_view stage, const Job& job,
                      FunctionRef<void(std::uint32_t block, unsigned worker)> visit) const {
    const auto count = static_cast<std::uint32_t>(entries_.size());
    const std::size_t tasks = (count + blocks_per_task - 1) / blocks_per_task;
    job.for_each(stage, tasks, [&](std::size_t task, unsigned worker) {
      const auto begin = static_cast<std::uint32_t>(task) * blocks_per_task;
      for (std::uint32_t block = begin; block < std::min(begin + blocks_per_task, count); ++block) {
        visit(block, worker);
      }
    });
  }

  void pack_block(std::uint32_t block, std::vector<std::uint64_t>& order) {
    const std::vector<BlockEntry> entries = std::move(entries_[block]);
    order.clear();
    for (std::size_t index = 0; index < entries.size(); ++index) {
      order.push_back(std::uint64_t{numbers_[entries[index].hub]} << 32 | index);
    }
    std::sort(order.begin(), order.end());
    const std::size_t first = labels_.first_chunk_[block] * LabelChunk::size;
    for (std::size_t index = 0; index < chunks_for(order.size()) * LabelChunk::size; ++index) {
      const bool spare = index >= order.size();
      const BlockEntry& entry =
          entries[static_cast<std::uint32_t>(spare ? order.back() : order[index])];
      const std::uint64_t cells = spare ? 0 : entry.cells;
      LabelChunk& chunk = labels_.chunks_[(first + index) / LabelChunk::size];
      const std::size_t lane = index % LabelChunk::size;
      chunk.hubs[lane] = numbers_[entry.hub];
      chunk.distances[lane] = entry.distance;
      chunk.corners[lane] = entry.corner;
      chunk.cells[0][lane] = static_cast<std::uint32_t>(cells);
      chunk.cells[1][lane] = static_cast<std::uint32_t>(cells >> 32);
      labels_.first_turn_[first + index] = first_turns_[entry.first_step];
    }
  }

  BlockLabels& labels_;
  std::vector<std::vector<BlockEntry>> entries_;
  /// The new number of each hub.
  std::vector<std::uint32_t> numbers_;
  /// For each of the corners' steps, its place among the turns.
  std::vector<std::uint32_t> first_turns_;
};

Result<BlockLabels> BlockLabels::build(const CornerPlane& plane, StepLengths lengths,
                                       const CornerGraph& corners,
                                       const HubLabels<std::uint32_t>& labels,
                                       std::uint64_t most_bytes, const Job& job) {
  BlockLabels result(plane.layout(), lengths);
  const std::uint64_t most_chunks = std::min<std::uint64_t>(
      most_bytes / bytes_per_chunk, std::numeric_limits<std::uint32_t>::max() / LabelChunk::size);
  const Error too_large = {"the blocks' labels need more than their budget", Status::out_of_budget};
  BlockPacker packer(result);
  if (!packer.merge({plane, lengths, labels}, corners, most_chunks, job)) {
    return too_large;
  }
  packer.number_hubs_by_reach(labels.vertex_of_hub.size());
  packer.keep_paths(plane, labels.steps);
  packer.pack(job);
  if (job.cancelled()) {
    return Error{"merging labels was cancelled", Status::cancelled};
  }
  if (result.bytes() > most_bytes) {
    return too_large;
  }
  result.find_widest_label();
  return result;
}

void BlockLabels::find_widest_label() {
  for (std::size_t block = 0; block < layout_.size(); ++block) {
    const std::size_t chunks = first_chunk_[block + 1] - first_chunk_[block];
    widest_label_ = std::max(widest_label_, chunks * LabelChunk::size);
  }
}

void BlockLabels::save(ByteWriter& writer) const {
  writer.write_array(reach_);
  writer.write_array(first_chunk_);
  writer.write_records<std::uint32_t>(chunks_);
  writer.write_array(first_turn_);
  paths_.save(writer);
}

Result<BlockLabels> BlockLabels::load(ByteReader& reader, const Lattice& lattice,
                                      StepLengths lengths) {
  BlockLabels labels(BlockLayout(lattice), lengths);
  reader.read_array(labels.reach_);
  reader.read_array(labels.first_chunk_);
  reader.read_records<std::uint32_t>(labels.chunks_);
  reader.read_array(labels.first_turn_);
  labels.paths_.load(reader, lattice);
  reader.require(labels.reach_.size() == labels.layout_.longest_side() &&
                     labels.reach_.front() <= labels.paths_.size(),
                 "reach of hubs");
  CAIRNWAY_TRY(reader.status());
  std::uint32_t last_hub = 0;
  for (const LabelChunk& chunk : labels.chunks_) {
    for (const std::uint32_t hub : chunk.hubs) {
      last_hub = std::max(last_hub, hub);
    }
  }
  reader.require(are_offsets(labels.first_chunk_, labels.layout_.size(), labels.chunks_.size()) &&
                     (labels.chunks_.empty() || last_hub < labels.reach_.front()),
                 "labels of blocks");
  reader.require(labels.first_turn_.size() == labels.chunks_.size() * LabelChunk::size &&
                     all_below(labels.first_turn_, labels.paths_.size()),
                 "first turns");
  CAIRNWAY_TRY(reader.status());
  labels.find_widest_label();
  return labels;
}

}  // namespace cairnway
