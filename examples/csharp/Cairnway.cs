// Grids, meshes and crowds for a C# game. Lists go into arrays that the game keeps, so a warm call
// gives the garbage collector nothing to do.
using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Cairnway
{
    /// <summary>A request that was wrong. A path that does not exist is a status instead.</summary>
    public sealed class CairnwayException : Exception
    {
        CairnwayException(Status status, string message) : base(message) { Status = status; }

        public Status Status { get; }

        internal static void Check(Status status)
        {
            if (status >= Status.OutOfBounds && status != Status.OutOfBudget)
            {
                var message = Marshal.PtrToStringUTF8(Native.cairnway_last_error());
                throw new CairnwayException(status, message);
            }
        }
    }

    /// <summary>Lends an array to the library, which the garbage collector must not move meanwhile.</summary>
    static class Lent
    {
        public static ItemBuffer Pin(Array items, out GCHandle pin)
        {
            pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            return new ItemBuffer { Items = pin.AddrOfPinnedObject(), Capacity = (UIntPtr)items.Length };
        }

        /// <summary>Ends the loan. If the array was too short, replaces it and returns false.</summary>
        public static bool Fitted<T>(Status status, ItemBuffer buffer, GCHandle pin, ref T[] items)
        {
            pin.Free();
            if (status == Status.BufferTooSmall)
            {
                items = new T[2 * (int)buffer.Count];
                return false;
            }
            CairnwayException.Check(status);
            return true;
        }
    }

    public abstract class Map : IDisposable
    {
        internal MapHandle Handle;

        /// <summary>Builds the index, which later paths use.</summary>
        public void Prepare() =>
            CairnwayException.Check(Native.cairnway_map_prepare(Handle, IntPtr.Zero, IntPtr.Zero));

        public void Dispose() => Handle.Dispose();
    }

    public sealed class Grid : Map
    {
        /// <summary>Each cost is its cell's multiplier, row after row. A negative one is a wall.</summary>
        public Grid(int width, int height, float[] costs)
        {
            if (costs.Length != (long)width * height)
            {
                throw new ArgumentException("There must be a cost for each cell.", nameof(costs));
            }
            CairnwayException.Check(Native.cairnway_grid_from_costs(
                width, height, Native.Square, costs, Native.Float, out Handle));
        }

        /// <summary>Changes a cell's multiplier. Infinity is a wall.</summary>
        public void SetCost(Cell cell, double cost)
        {
            var edit = new TileEdit { Cell = cell, Cost = cost };
            CairnwayException.Check(Native.cairnway_grid_edit(Handle, ref edit, (UIntPtr)1));
        }

        /// <summary>The path is the first NodeCount of the cells.</summary>
        public PathInfo FindPath(Cell start, Cell goal, ref Cell[] cells, GridOptions? options = null)
        {
            var how = options ?? GridOptions.Default;
            while (true)
            {
                var buffer = Lent.Pin(cells, out var pin);
                var status = Native.cairnway_grid_find_path(
                    Handle, start, goal, ref how, out var path, ref buffer, IntPtr.Zero);
                if (Lent.Fitted(status, buffer, pin, ref cells)) return path;
            }
        }
    }

    public sealed class NavigationMesh : Map
    {
        /// <summary>From flat triangles, whose corners are positions among the points.</summary>
        public NavigationMesh(Point[] points, int[] triangles)
        {
            var corners = triangles.Select(corner => (uint)corner).ToArray();
            var sizes = Enumerable.Repeat(3u, triangles.Length / 3).ToArray();
            CairnwayException.Check(Native.cairnway_mesh_from_polygons(
                points, (UIntPtr)points.Length, corners, IntPtr.Zero, sizes, (UIntPtr)sizes.Length,
                out Handle));
        }

        /// <summary>The path is the first PointCount of the points.</summary>
        public PathInfo FindPath(Position start, Position goal, ref Position[] points)
        {
            while (true)
            {
                var buffer = Lent.Pin(points, out var pin);
                var status = Native.cairnway_mesh_find_path(
                    Handle, start, goal, IntPtr.Zero, out var path, ref buffer, IntPtr.Zero);
                if (Lent.Fitted(status, buffer, pin, ref points)) return path;
            }
        }
    }

    /// <summary>Agents that find their ways across a map, and round each other.</summary>
    public sealed class Crowd : IDisposable
    {
        readonly CrowdHandle handle;

        public Crowd(Map map)
        {
            CairnwayException.Check(Native.cairnway_crowd_create(map.Handle, IntPtr.Zero, out handle));
        }

        /// <summary>Returns the new agent's id, or null if it cannot stand at its start.</summary>
        public uint? Add(Position start, Position goal)
        {
            var status = Native.cairnway_crowd_add(handle, start, ref goal, IntPtr.Zero, out var id);
            CairnwayException.Check(status);
            return status == Status.Ok ? id : (uint?)null;
        }

        public void Step(double dt) =>
            CairnwayException.Check(Native.cairnway_crowd_step(handle, dt, IntPtr.Zero));

        /// <summary>Fills the start of the array, and returns how many agents there are.</summary>
        public int GetAgents(ref Agent[] agents)
        {
            while (true)
            {
                var buffer = Lent.Pin(agents, out var pin);
                var status = Native.cairnway_crowd_agents(handle, ref buffer);
                if (Lent.Fitted(status, buffer, pin, ref agents)) return (int)buffer.Count;
            }
        }

        public void Dispose() => handle.Dispose();
    }
}
