// Graphs, against ngraph.path.
import { graphTrips, roads } from './inputs.js';
import { createNgraph, ngraphPath } from './peers/index.js';
import { over, race, requireSameSum, Table, wants } from './support.js';

export async function timeGraphs() {
  if (!wants('graphs/')) {
    return;
  }
  const { name, graph } = await roads();
  const theirGraph = createNgraph({ multigraph: true });
  for (const [from, to, weight] of graph.edges()) {
    theirGraph.addLink(from, to, weight);
  }
  const finder = ngraphPath.nba(theirGraph, {
    oriented: graph.directed,
    distance: (from, to, link) => link.data,
  });
  const trips = graphTrips(graph, 6);
  const [ours, theirs] = race(
    over(trips, ({ start, goal }) => graph.findPath(start, goal).nodes.at(-1)),
    over(trips, ({ start, goal }) => finder.find(start, goal)[0].id),
  );
  requireSameSum('ngraph.path', theirs.sum, ours.sum);
  const table = new Table('Graphs with no index, microseconds a query', [
    'graph',
    'Cairnway',
    'ngraph.path',
    'ratio',
  ]);
  table.add(name, [ours.us, theirs.us, theirs.us / ours.us]);
}
