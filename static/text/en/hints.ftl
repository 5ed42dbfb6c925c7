# Advice, under the name of its variant in src/trace/hint.rs. The command line prints these too.

hint-SkippedWithoutCache = A stage is skipped without any cache: shuffle output outlives the job that wrote it.
hint-CsvHasOneColumn = This file was read as one column. If its fields are separated by another character, name that, as in option("sep", ";").
hint-CartesianIsNarrow = cartesian is narrow, though each parent partition feeds several children: the class of a dependency decides, not its number of edges.
hint-TaskChangesCopy = This function assigns to a variable of the driver. Each task changes its own copy, and the driver sees none of it. Use an accumulator, or reduce.
hint-TaskPrints = This printed on the executors, so it is in their logs and not here. To print on the driver, use collect() or take(n) first.
hint-AccumulatorInTransformation = An accumulator in a transformation counts again whenever a partition is computed again. Only updates inside an action count exactly once.
hint-TransformationRunsJob = This transformation runs a job at once: a sort must sample its keys, and zipWithIndex must count the records before each partition.
hint-MapDropsPartitioner = The map before this keeps the keys, but Spark cannot see that, so it drops the partitioner and this shuffles again. mapValues saves the shuffle.
hint-CoalesceShrinksStage = coalesce adds no stage, so the steps before it also run in fewer tasks. repartition keeps them parallel, at the price of a shuffle.
hint-CheckpointWithoutCache = A checkpoint is written by a second job, which computes the RDD again. Call cache() first to compute it once.
hint-CheckpointTooLate = A job has already run on this RDD, so it will not be checkpointed. Call checkpoint() before the first action.
hint-ZeroIsNotNeutral = The zero value is used once for each partition and once more on the driver, so the result depends on the number of partitions unless it is neutral.
hint-VariableChanged = A variable that this function reads has changed since. The function is serialized anew for each job, so it sees the new value. Copy the variable to a val to fix it.
hint-RepartitionAfterShuffle = repartition deals records out in order of arrival, which after a shuffle is not fixed on a real cluster. If its output is lost, Spark must redo the whole stage.
hint-CsvHasTitle = The first line of this file looks like a title, and it was taken for the header. Spark cannot skip a line: delete it from the file, or start it with # and add option("comment", "#").
hint-CsvNamesItsSeparator = This file starts with a sep= line, which only Excel understands. Spark reads it as the first row. Delete the line, and name the separator as in option("sep", ";").
hint-CsvHasSpaces = This file has a space after each separator, and Spark keeps those spaces in names and values. To drop them, add option("ignoreLeadingWhiteSpace", true).
hint-CsvHasDecimalCommas = This file has numbers such as 1,5, which Spark reads as text or as null. Give the column a DECIMAL type in a schema and add option("locale", "de-DE"), or replace the comma before a cast.
hint-NoMetastore = There is no Hive metastore here. The table's files stay, but its name is forgotten when the run ends.
hint-OutputWithoutAction = This foreachRDD calls no action, so nothing is computed and its input is thrown away. Transformations are as lazy here as anywhere. Add foreach, collect or count.
hint-StreamNeverStarted = An output operation only declares what to do with each batch. No batch runs until the StreamingContext's start() is called.
hint-NothingWaitsForStream = start() returns at once, and the program ended before the first batch. Call awaitTermination() or awaitTerminationOrTimeout after it.
hint-FileStreamSkipsOldFiles = A file stream reads only the files that appear after start(). Those that are in the directory now will never be read.
hint-ReceiverTakesTheOnlyCore = In Spark a receiver keeps one core to itself, so with a single core no batch would ever be processed. Use local[2] or more.
hint-Ignored = Spark ignores `{ $name }` here.
hint-IgnoredNearMiss = Spark ignores `{ $name }` here. Did you mean `{ $near }`?
hint-PlansAreNotAdaptive = This program turns on adaptive execution, which rddscope does not model. The rows are the same, but Spark would run a job for each shuffle, and might merge small partitions or choose another join.
hint-SettingTooLate = `{ $name }` is read when the SparkContext is made, so it has no effect here. Put it in the SparkConf or the builder of a new one.
hint-PathStandsFor = `{ $path }` stands for `{ $own }` among the files of this run.
hint-NoEventLog = No event log is written by this setting here. `rddscope run --event-log FILE` writes one.
hint-GoneInSpark4 = `{ $old }` runs here as it did in older versions of Spark. Spark 4 rejects it: write `{ $new }`.
hint-PipPassedOver = This line was passed over: rddscope has Spark built in, and installs no packages.
hint-NothingToRun = Nothing ran: this file only defines classes and objects. Run the file that has a `main` method in an `object`, or add one.
hint-MasterIgnored = As in spark-shell, getOrCreate returns the running context, and the master given here has no effect.

hint-ConnectionShipped = A connection belongs to the process that opened it, and the body of foreachRDD runs on the driver. Open it inside foreachPartition, or borrow it from a pool there.
hint-ArrayKeys = Turn the array into a List or a String first; those are equal when their contents are.
hint-FunctionNotSerializable = The function holds an object that cannot be sent to an executor. Copy the fields that it needs to local vals, make the class Serializable, or create the object inside mapPartitions.
hint-ResultNotSerializable = Records travel between machines. Make their class a case class, or Serializable.
hint-RddInsideTask = An RDD cannot be used inside a function that runs on executors. Use a join, or collect the small side and broadcast it.
hint-ContextInsideTask = Functions passed to an RDD run on executors, which have no SparkContext.
hint-OnlyLocalFiles = A program here cannot reach the network. Download the file, and give its path.
hint-LocalCheckpointLost = A local checkpoint dies with its executor, and the lineage is gone. checkpoint() writes to reliable storage instead.
hint-KeepParentPartition = A parent reads only partitions of its own. Take them from `parent.partitions` in getPartitions, on the driver, and keep them in yours.
hint-LineageTooLong = Call checkpoint() now and then in a long loop.
hint-TooLargeToSpill = One record, such as the group of one key, must fit in memory whole: it cannot be spilled in parts. Use reduceByKey or aggregateByKey, or split the key.
hint-TextIsNoNumber = If the text comes from a file, look for a header line, an empty line or another separator.
hint-CollectionTooLarge = An RDD can be larger, because it is computed a record at a time.
hint-DatabaseOutlivesDriver = The database is still there. Look at it from the console, or put the work inside SparkSubmit.run to go on after a crash.
hint-OverwriteFailed = Spark would have deleted the files in { $directory } before this write, which then failed. The program finds them gone, but rddscope has kept them.
hint-DeletedFilesKept = The program deleted files in { $directory } and finds them gone, but rddscope has kept them. Earlier output is deleted only when the run, or a new save there, succeeds.
hint-InputOverwritten = An overwrite deletes its directory first, and this still needs the files that were there. Write to another path, or read the directory again after the write.
hint-FileOfThatName = That name is here as `{ $path }`. Give that path, or move the file.
hint-NoFilesHere = There are no files here.
hint-FilesHere = The files here are { $paths }{ $more ->
        [true] , …
       *[false] {""}
    }.

hint-MachineLearningLeftOut = Machine learning libraries, MLlib among them, are left out. An algorithm written with RDDs runs, as in the lesson on logistic regression.
hint-GraphsLeftOut = GraphX and GraphFrames are left out. An algorithm written with joins of RDDs runs, as in the lesson on PageRank.
hint-StructuredStreamingLeftOut = Structured Streaming is left out. Streams here are DStreams, made by a StreamingContext.
hint-JavaLeftOut = There is no JVM here, so Java programs and Spark's Java API are left out. Write it with the Scala or the Python API.
hint-DeclareParents = A task is given only what the dependencies name. Override getDependencies, with a getParents that lists exactly the partitions that compute reads.
hint-HadoopLeftOut = There is no Hadoop here. Read with textFile, and write with saveAsTextFile.
hint-NumpyLeftOut = numpy and scipy are left out. Use lists, with the modules math, random and statistics.
hint-PandasLeftOut = pandas and Arrow are left out. Make a DataFrame from a list, and look at it with show() or collect().
hint-ChartsLeftOut = A program cannot draw charts here. Print the numbers instead.
hint-UnknownModule = If it is a file of yours, put it beside the program, or add its folder to `sys.path`. If it is a package that you have installed: importing those is not supported by rddscope.
hint-ModuleNotShipped = The driver has this module, but executors do not see its `sys.path`. Send it to them with `sc.addPyFile` or `--py-files`.
hint-RunHasNoArguments = This program reads its arguments, and the run has none. Give them in the Arguments field, or after `--` on the command line.
hint-AddTheFile = Executors do not have the driver's files. Send this one with `sc.addFile(path)`, and open `SparkFiles.get(name)`.
hint-FileIsSpared = rddscope never destroys a file of yours. Delete or move it yourself, and run the program again.
hint-SqlContextIsOld = `SQLContext` still works in Spark 4, but is deprecated. Its methods are on the SparkSession: `SparkSession.builder.getOrCreate()`.
hint-ThreadsRunInTurn = Threads take turns here, and each keeps its turn for the whole of a job. On Spark, the jobs of several threads can run at the same time.
hint-UseInstead = Use `{ $name }` instead.

hint-DidYouMean = Did you mean `{ $name }`?
hint-AddImport = Add `import { $path }`.
hint-GiveArguments = Give the arguments, or write `{ $method } _` for a function.
hint-DefineWithVar = Define `{ $name }` with `var` to change it.
hint-TakeTupleApart = To take a tuple apart, write `{"{"} case (a, b) => ... {"}"}`.
hint-NotebookCommand = This line is a command for a notebook, not Python. Remove it.
hint-CurlyQuotes = Replace the curly quotes by straight ones.
hint-Python2Lambda = This is Python 2. In Python 3, a lambda cannot unpack its argument. Write `{ $code }`.
hint-Python2Print = This is Python 2. In Python 3, print is a function. Write `{ $code }`.
hint-Python2Raise = This is Python 2. In Python 3, write `{ $code }`.
hint-Python2Parameter = This is Python 2. In Python 3, a function cannot unpack a parameter. Take `pair`, then write `k, v = pair`.
hint-Python2Reduce = This is Python 2. In Python 3, write `from functools import reduce` first.
hint-Python2Spelling = This is Python 2. In Python 3, write `{ $new }` for `{ $old }`.

hint-Verbatim = { $text }
