views-title = 本次运行的视图
view-graph = 血缘图
