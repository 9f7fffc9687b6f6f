// The part of cairnway.h that Cairnway.cs uses. Every struct is blittable, so nothing is converted
// on the way: size_t is UIntPtr, a pointer is IntPtr and a flag is an int.
using System;
using System.Runtime.InteropServices;

namespace Cairnway
{
    public enum Status
    {
        Ok, Partial, Unreachable, StartBlocked, GoalBlocked, OutOfBounds, InvalidNode, OutOfBudget,
        Cancelled, NegativeCycle, Overflow, Error, BufferTooSmall, OutOfMemory
    }

    public enum Diagonal { Never, NoCornerCutting, OneSideOpen, Always }

    public enum Metric { Octile, TenFourteen, Uniform }

    public enum AgentState { Idle, Planning, Moving, Arrived, Unreachable, Obstacle }

    /// <summary>A grid cell: column, then row, from the top left.</summary>
    public struct Cell
    {
        public int X, Y;
        public Cell(int x, int y) { X = x; Y = y; }
    }

    public struct Point
    {
        public double X, Y;
        public Point(double x, double y) { X = x; Y = y; }
    }

    public struct Position
    {
        public double X, Y, Z;
        public Position(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    public struct Cost { public double Value; public long Whole; public int IsWhole; }

    /// <summary>What a search says of a path.</summary>
    public struct PathInfo
    {
        public Cost Cost;
        public ulong Expanded;
        public uint NodeCount, PointCount;
        public Status Status;
        public int Method, Optimal;
    }

    public struct Movement
    {
        public double Radius;
        public IntPtr Terrain;
        public UIntPtr TerrainCount;
        public Diagonal Diagonal;
        public Metric Metric;
        public int Size;
    }

    /// <summary>Start from <see cref="Default"/>, which the engine fills in.</summary>
    public struct GridOptions
    {
        public Movement Movement;
        public ulong Budget;
        public double MaxCost;
        public IntPtr Blocked;
        public UIntPtr BlockedCount;
        public IntPtr Search, Trace;
        public int Method, Smooth, Closest, TurnsOnly;

        public static GridOptions Default => Native.cairnway_default_grid_options();
    }

    public struct Agent
    {
        public Position Position;
        public Point Velocity;
        public double Radius;
        public uint Id;
        public AgentState State;
    }

    struct TileEdit { public double Cost; public Cell Cell; public IntPtr Name; }

    /// <summary>Any of the header's buffers, which differ only in the type of their items.</summary>
    struct ItemBuffer { public IntPtr Items; public UIntPtr Capacity, Count; public int Grows; }

    /// <summary>A handle that is freed by Dispose, or else by the garbage collector.</summary>
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    sealed class MapHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.cairnway_map_free(handle); return true; }
    }

    sealed class CrowdHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.cairnway_crowd_free(handle); return true; }
    }

    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "cairnway";
#endif
        public const int Square = 0;
        public const int Float = 7;

        // A string as the return type would make the runtime free the library's own text.
        [DllImport(Library)] public static extern IntPtr cairnway_last_error();
        [DllImport(Library)] public static extern void cairnway_map_free(IntPtr map);
        [DllImport(Library)] public static extern void cairnway_crowd_free(IntPtr crowd);
        [DllImport(Library)] public static extern GridOptions cairnway_default_grid_options();

        [DllImport(Library)]
        public static extern Status cairnway_map_prepare(MapHandle map, IntPtr job, IntPtr index);

        [DllImport(Library)]
        public static extern Status cairnway_grid_from_costs(
            int width, int height, int topology, float[] values, int type, out MapHandle map);

        [DllImport(Library)]
        public static extern Status cairnway_grid_edit(
            MapHandle map, ref TileEdit edits, UIntPtr count);

        [DllImport(Library)]
        public static extern Status cairnway_grid_find_path(
            MapHandle map, Cell start, Cell goal, ref GridOptions options, out PathInfo path,
            ref ItemBuffer cells, IntPtr points);

        [DllImport(Library)]
        public static extern Status cairnway_mesh_from_polygons(
            Point[] points, UIntPtr pointCount, uint[] corners, IntPtr wallFollows,
            uint[] polygonSizes, UIntPtr polygonCount, out MapHandle map);

        [DllImport(Library)]
        public static extern Status cairnway_mesh_find_path(
            MapHandle map, Position start, Position goal, IntPtr options, out PathInfo path,
            ref ItemBuffer points, IntPtr links);

        [DllImport(Library)]
        public static extern Status cairnway_crowd_create(
            MapHandle map, IntPtr options, out CrowdHandle crowd);

        [DllImport(Library)]
        public static extern Status cairnway_crowd_add(
            CrowdHandle crowd, Position start, ref Position goal, IntPtr options, out uint id);

        [DllImport(Library)]
        public static extern Status cairnway_crowd_step(CrowdHandle crowd, double dt, IntPtr job);

        [DllImport(Library)]
        public static extern Status cairnway_crowd_agents(CrowdHandle crowd, ref ItemBuffer agents);
    }
}
