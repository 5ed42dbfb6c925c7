views-title = Views of the run
view-graph = Graph
