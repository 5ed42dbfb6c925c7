# 建议，按 src/trace/hint.rs 中的名字排列。

hint-SkippedWithoutCache = 没有任何缓存，阶段也被跳过了：shuffle 输出比写出它的作业活得久。
hint-CartesianIsNarrow = cartesian 是窄依赖，尽管每个父分区供给多个子分区：起决定作用的是依赖的类，而不是连线的数量。
hint-TaskChangesCopy = 这个函数给驱动器的变量赋值。每个任务改的都是自己的副本，驱动器看不到。请用累加器或 reduce。
hint-TaskPrints = 这些内容打印在执行器上，所以在它们的日志里，不在这里。要在驱动器上打印，先 collect() 或 take(n)。
hint-AccumulatorInTransformation = 转换操作里的累加器，在分区每次重算时都会再加一遍。只有行动操作内部的更新才恰好计数一次。
hint-TransformationRunsJob = 这个转换操作会立刻运行作业：排序必须对键采样，zipWithIndex 必须统计每个分区之前有多少条记录。
hint-MapDropsPartitioner = 前面的 map 没有改变键，但 Spark 看不出来，所以丢掉了分区器，这里只好再 shuffle 一次。用 mapValues 可以省掉它。
hint-CoalesceShrinksStage = coalesce 不增加阶段，所以它前面的步骤也只由更少的任务执行。repartition 能保持并行，代价是一次 shuffle。
hint-CheckpointWithoutCache = 检查点由第二个作业写出，它会把 RDD 再算一遍。先调用 cache() 就只需算一次。
hint-CheckpointTooLate = 已经有作业在这个 RDD 上运行过，所以不会再为它做检查点。请在第一个行动操作之前调用 checkpoint()。
hint-ZeroIsNotNeutral = 零值在每个分区用一次，在驱动器上还要再用一次。除非它是单位元，否则结果取决于分区数。
hint-VariableChanged = 这个函数读取的变量后来变了。函数会为每个作业重新序列化，所以它看到的是新值。把变量复制到 val 里即可固定。
hint-RepartitionAfterShuffle = repartition 按到达顺序分发记录，而在真实集群上，shuffle 之后的顺序并不固定。它的输出一旦丢失，Spark 必须重做整个阶段。
hint-CsvHasTitle = 这个文件的第一行看起来是标题，却被当成了表头。Spark 不能跳过行：请把它从文件中删掉，或者在行首加上 # 并添加 option("comment", "#")。
hint-CsvNamesItsSeparator = 这个文件以 sep= 行开头，只有 Excel 认识它，Spark 会把它当作第一行数据。请删掉这一行，并指明分隔符，例如 option("sep", ";")。
hint-CsvHasSpaces = 这个文件的每个分隔符后面都有空格，Spark 会把它们保留在列名和值里。要去掉它们，请添加 option("ignoreLeadingWhiteSpace", true)。
hint-CsvHasDecimalCommas = 这个文件里有 1,5 这样的数字，Spark 会把它们读成文本或 null。请在 schema 中把该列设为 DECIMAL 并添加 option("locale", "de-DE")，或者先替换逗号再转换类型。
hint-NoMetastore = 这里没有 Hive metastore。表的文件会保留，但运行结束后表名就不存在了。
hint-OutputWithoutAction = 这个 foreachRDD 没有调用任何行动操作，所以什么也没有计算，输入被直接丢弃。转换操作在这里同样是惰性的。请加上 foreach、collect 或 count。
hint-StreamNeverStarted = 输出操作只是声明每个批次要做什么。调用 StreamingContext 的 start() 之前，任何批次都不会运行。
hint-NothingWaitsForStream = start() 会立刻返回，程序在第一个批次之前就结束了。请在它之后调用 awaitTermination() 或 awaitTerminationOrTimeout。
hint-FileStreamSkipsOldFiles = 文件流只读取 start() 之后出现的文件。目录里现有的文件永远不会被读取。
hint-ReceiverTakesTheOnlyCore = 在 Spark 中，接收器会独占一个核，所以只有一个核时任何批次都不会被处理。请用 local[2] 或更多。
hint-Ignored = Spark 在这里会忽略 `{ $name }`。
hint-IgnoredNearMiss = Spark 在这里会忽略 `{ $name }`。你是想写 `{ $near }` 吗？
hint-PlansAreNotAdaptive = 这个程序开启了自适应执行，而 rddscope 没有模拟它。得到的行是相同的，但 Spark 会为每次 shuffle 运行一个作业，还可能合并小分区或改用别的连接方式。
hint-SettingTooLate = `{ $name }` 是在创建 SparkContext 时读取的，所以在这里不起作用。请把它写进新上下文的 SparkConf 或 builder。
hint-PathStandsFor = `{ $path }` 对应本次运行的文件中的 `{ $own }`。
hint-NoEventLog = 这项设置在这里不会写出事件日志。`rddscope run --event-log FILE` 可以写出一份。
hint-GoneInSpark4 = `{ $old }` 在这里按旧版 Spark 的方式运行。Spark 4 不接受这种写法，请改写为 `{ $new }`。
hint-PipPassedOver = 已跳过这一行：rddscope 内置了 Spark，不会安装任何包。
hint-NothingToRun = 什么也没有运行：这个文件只定义了类和对象。请运行在 `object` 中带有 `main` 方法的文件，或者添加一个。
hint-MasterIgnored = 和 spark-shell 一样，getOrCreate 返回正在运行的上下文，这里给出的 master 不起作用。
hint-CsvHasOneColumn = 这个文件被读成了一列。如果字段是用别的字符分隔的，请指明它，例如 option("sep", ";")。

hint-ConnectionShipped = 连接属于打开它的进程，而 foreachRDD 的函数体在驱动器上运行。请在 foreachPartition 里打开连接，或在那里从连接池借用。
hint-ArrayKeys = 先把数组转成 List 或 String；它们内容相同时才算相等。
hint-FunctionNotSerializable = 函数持有一个无法发给执行器的对象。把需要的字段复制到局部 val，让类实现 Serializable，或者在 mapPartitions 里创建对象。
hint-ResultNotSerializable = 记录要在机器之间传输。把它们的类写成 case class，或者实现 Serializable。
hint-RddInsideTask = 不能在运行于执行器的函数里使用 RDD。请用 join，或者把小的一边收集回来再广播。
hint-ContextInsideTask = 传给 RDD 的函数在执行器上运行，那里没有 SparkContext。
hint-OnlyLocalFiles = 这里的程序无法访问网络。请先下载文件，再给出它的路径。
hint-LocalCheckpointLost = 本地检查点随执行器一起消失，而血统已经没有了。checkpoint() 则会写入可靠的存储。
hint-KeepParentPartition = 父 RDD 只能读取它自己的分区。请在驱动器上的 getPartitions 里从 `parent.partitions` 取出它们，存进你自己的分区。
hint-LineageTooLong = 在很长的循环里，请不时调用 checkpoint()。
hint-TooLargeToSpill = 一条记录（例如一个键的整个分组）必须完整地放进内存，无法分块溢写。请改用 reduceByKey 或 aggregateByKey，或者把这个键拆开。
hint-TextIsNoNumber = 如果文本来自文件，请检查是否有表头行、空行或别的分隔符。
hint-CollectionTooLarge = RDD 可以更大，因为它是一条记录一条记录地计算的。
hint-DatabaseOutlivesDriver = 数据库还在。可以在控制台里查看它，或者把工作放进 SparkSubmit.run，以便在崩溃之后继续。
hint-OverwriteFailed = Spark 会在这次写入之前删掉 { $directory } 里的文件，而写入随后失败了。程序看到的是它们已经没了，但 rddscope 保留了这些文件。
hint-DeletedFilesKept = 程序删除了 { $directory } 中的文件，在它看来文件已不存在，但 rddscope 保留了它们。只有运行成功，或在那里重新保存成功，之前的输出才会真正删除。
hint-InputOverwritten = 覆盖写入会先删除目录，而这里还需要目录里原来的文件。请写到别的路径，或者在写入之后重新读取该目录。
hint-FileOfThatName = 这里有同名的 `{ $path }`。请改用这个路径，或者移动文件。
hint-NoFilesHere = 这里没有文件。
hint-FilesHere = 这里的文件有 { $paths }{ $more ->
        [true] ……
       *[false] {""}
    }。

hint-MachineLearningLeftOut = 这里没有机器学习库，也没有 MLlib。用 RDD 写的算法可以运行，参见逻辑回归一课。
hint-GraphsLeftOut = 这里没有 GraphX 和 GraphFrames。用 RDD 的 join 写的算法可以运行，参见 PageRank 一课。
hint-StructuredStreamingLeftOut = 这里没有 Structured Streaming。这里的流是由 StreamingContext 创建的 DStream。
hint-JavaLeftOut = 这里没有 JVM，所以不能运行 Java 程序，也没有 Spark 的 Java API。请改用 Scala 或 Python API。
hint-DeclareParents = 任务只能得到依赖里声明的分区。请重写 getDependencies，让 getParents 恰好列出 compute 要读的分区。
hint-HadoopLeftOut = 这里没有 Hadoop。请用 textFile 读取，用 saveAsTextFile 写出。
hint-NumpyLeftOut = 这里没有 numpy 和 scipy。请用列表，以及 math、random 和 statistics 模块。
hint-PandasLeftOut = 这里没有 pandas 和 Arrow。请用列表创建 DataFrame，再用 show() 或 collect() 查看。
hint-ChartsLeftOut = 程序在这里不能画图。请改为打印数字。
hint-UnknownModule = 如果它是你自己的文件，请把它放在程序旁边，或把它所在的文件夹加入 `sys.path`。如果它是你安装的包：rddscope 不支持导入它们。
hint-ModuleNotShipped = driver 上有这个模块，但 executor 看不到 driver 的 `sys.path`。请用 `sc.addPyFile` 或 `--py-files` 把它发过去。
hint-RunHasNoArguments = 这个程序要读取参数，但这次运行没有参数。请在“参数”栏中填写，或在命令行的 `--` 之后给出。
hint-AddTheFile = executor 上没有 driver 的文件。请用 `sc.addFile(path)` 发送这个文件，再打开 `SparkFiles.get(name)`。
hint-FileIsSpared = rddscope 从不毁掉你的文件。请自己删除或移走它，再重新运行程序。
hint-SqlContextIsOld = `SQLContext` 在 Spark 4 中仍然可用，但已弃用。它的方法都在 SparkSession 上：`SparkSession.builder.getOrCreate()`。
hint-ThreadsRunInTurn = 线程在这里轮流运行，一个线程在它的整个作业期间都不会让出。在 Spark 上，多个线程的作业可以同时运行。
hint-UseInstead = 请改用 `{ $name }`。

hint-DidYouMean = 你是想写 `{ $name }` 吗？
hint-AddImport = 请加上 `import { $path }`。
hint-GiveArguments = 请给出参数，或者写 `{ $method } _` 得到一个函数。
hint-DefineWithVar = 要修改 `{ $name }`，请用 `var` 定义它。
hint-TakeTupleApart = 要拆开元组，请写 `{"{"} case (a, b) => ... {"}"}`。
hint-NotebookCommand = 这一行是 notebook 的命令，不是 Python。请删掉它。
hint-CurlyQuotes = 请把弯引号换成直引号。
hint-Python2Lambda = 这是 Python 2 的写法。在 Python 3 中，lambda 不能拆开它的参数。请写 `{ $code }`。
hint-Python2Print = 这是 Python 2 的写法。在 Python 3 中，print 是函数。请写 `{ $code }`。
hint-Python2Raise = 这是 Python 2 的写法。在 Python 3 中，请写 `{ $code }`。
hint-Python2Parameter = 这是 Python 2 的写法。在 Python 3 中，函数不能拆开参数。请接收 `pair`，再写 `k, v = pair`。
hint-Python2Reduce = 这是 Python 2 的写法。在 Python 3 中，请先写 `from functools import reduce`。
hint-Python2Spelling = 这是 Python 2 的写法。在 Python 3 中，请把 `{ $old }` 写成 `{ $new }`。

hint-Verbatim = { $text }
