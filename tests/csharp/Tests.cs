// Checks examples/csharp against the shared library. The last members of each struct are read or
// set, so a layout that differs from the header's gives a wrong answer here.
using System;
using Cairnway;

static class Tests
{
    static readonly float[] Yard = { 1, -1, 1, 1, -1, 1, 1, 3, 1 };

    static void Expect<T>(T got, T wanted, string what)
    {
        if (!got.Equals(wanted)) throw new Exception($"{what} is {got}, not {wanted}");
    }

    static void PathsOnGrids()
    {
        using (var grid = new Grid(3, 3, Yard))
        {
            var cells = new Cell[1];
            var path = grid.FindPath(new Cell(0, 0), new Cell(2, 0), ref cells);
            Expect(path.Cost.Value, 8.0, "the cost");
            Expect(path.Optimal, 1, "optimal");
            Expect(cells[path.NodeCount - 1], new Cell(2, 0), "the last cell");

            var options = GridOptions.Default;
            options.Movement.Diagonal = Diagonal.Always;
            options.Movement.Metric = Metric.TenFourteen;
            path = grid.FindPath(new Cell(0, 0), new Cell(2, 0), ref cells, options);
            Expect(path.Cost.Value, 74.0, "the cost past corners");

            grid.Prepare();
            grid.SetCost(new Cell(1, 2), double.PositiveInfinity);
            path = grid.FindPath(new Cell(0, 0), new Cell(2, 0), ref cells);
            Expect(path.Status, Status.Unreachable, "the status after an edit");
            options = GridOptions.Default;
            options.Closest = 1;
            options.TurnsOnly = 1;
            path = grid.FindPath(new Cell(0, 0), new Cell(2, 2), ref cells, options);
            Expect(path.Status, Status.Partial, "the status with Closest");
            Expect(path.NodeCount, 2u, "the number of turning points");
        }
    }

    static void ErrorsNameTheirCause()
    {
        var message = "";
        try
        {
            new Grid(3, 3, Yard).SetCost(new Cell(7, 0), 1);
        }
        catch (CairnwayException error) when (error.Status == Status.OutOfBounds)
        {
            message = error.Message;
        }
        Expect(message.Contains("7,0"), true, $"whether '{message}' names the cell");
    }

    static void ACrowdOutlivesItsMesh()
    {
        var square = new[] { new Point(0, 0), new Point(8, 0), new Point(8, 8), new Point(0, 8) };
        var mesh = new NavigationMesh(square, new[] { 0, 1, 2, 0, 2, 3 });
        var points = new Position[0];
        var path = mesh.FindPath(new Position(4, 1), new Position(1, 5), ref points);
        Expect(path.Cost.Value, 5.0, "the length");
        Expect(points[path.PointCount - 1], new Position(1, 5), "the last point");
        using (var crowd = new Crowd(mesh))
        {
            mesh.Dispose();
            crowd.Add(new Position(1, 4), new Position(7, 4));
            Expect(crowd.Add(new Position(7, 4), new Position(1, 4)), 1u, "the second id");
            GC.Collect();
            GC.WaitForPendingFinalizers();
            for (var step = 0; step < 100; ++step) crowd.Step(0.1);
            var agents = new Agent[1];
            Expect(crowd.GetAgents(ref agents), 2, "the number of agents");
            Expect(agents[1].State, AgentState.Arrived, "the state");
            Expect(Math.Round(agents[1].Position.X), 1.0, "the position");
        }
    }

    static void Main()
    {
        PathsOnGrids();
        ErrorsNameTheirCause();
        ACrowdOutlivesItsMesh();
        Console.WriteLine("The C# tests passed.");
    }
}
