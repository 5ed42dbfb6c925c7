//! What becomes of each of Spark's settings. `docs/settings.md` says the same to users.

use crate::api::Names;

/// The name of each of Spark's settings, which `tests/real-spark/settings` writes. It goes on with
/// `=core` or `=static` if a running session cannot change it, and with a type such as `:int`.
pub const ALL: &str = include_str!("spark_settings.txt");

/// These are read once, when a SparkContext is made.
pub const OF_THE_CONTEXT: Names = Names {
    honoured: "spark.master spark.default.parallelism spark.task.maxFailures spark.speculation
        spark.locality.wait spark.shuffle.service.enabled spark.checkpoint.dir
        spark.shuffle.sort.bypassMergeThreshold spark.shuffle.spill.numElementsForceSpillThreshold
        spark.shuffle.spill.maxSizeInBytesForSpillThreshold spark.shuffle.spill.initialMemoryThreshold
        spark.testing.memory spark.testing.reservedMemory",
    ..Names::NONE
};

/// The serializer and the sizes of memory are read once too. Programs name them out of habit, so it
/// earns no hint if they come late.
pub const OTHERS: Names = Names {
    honoured: "spark.app.name spark.sql.shuffle.partitions spark.sql.autoBroadcastJoinThreshold
        spark.sql.files.maxPartitionBytes spark.sql.files.openCostInBytes spark.network.timeout
        spark.serializer spark.executor.memory spark.memory.fraction spark.memory.storageFraction
        spark.submit.pyFiles spark.sql.analyzer.failAmbiguousSelfJoin=true
        spark.sql.session.timeZone=UTC spark.sql.mapKeyDedupPolicy=EXCEPTION
        spark.sql.decimalOperations.allowPrecisionLoss=true spark.sql.retainGroupColumns=true",
    harmless: "
        spark.driver.memory spark.driver.memoryOverhead spark.driver.maxResultSize spark.driver.cores
        spark.executor.memoryOverhead spark.executor.memoryOverheadFactor
        spark.buffer.pageSize spark.shuffle.sort.initialBufferSize
        spark.executor.pyspark.memory spark.executor.cores spark.executor.instances spark.cores.max
        spark.memory.offHeap.enabled spark.memory.offHeap.size spark.python.worker.memory
        spark.python.worker.reuse

        spark.ui.* spark.sql.ui.* spark.eventLog.* spark.history.* spark.metrics.* spark.log.*
        spark.logConf spark.app.id spark.sql.debug.maxToStringFields

        spark.driver.host spark.driver.port spark.driver.bindAddress spark.blockManager.port
        spark.port.maxRetries spark.executor.heartbeatInterval spark.rpc.*
        spark.sql.broadcastTimeout spark.shuffle.io.* spark.shuffle.service.port

        spark.home spark.local.dir spark.jars spark.jars.* spark.submit.deployMode spark.yarn.*
        spark.kubernetes.* spark.pyspark.python spark.pyspark.driver.python spark.hadoop.fs.s3a.*
        spark.driver.extraClassPath spark.driver.extraJavaOptions spark.executor.extraClassPath
        spark.executor.extraJavaOptions spark.sql.catalogImplementation
        spark.sql.catalog.tidb_catalog spark.sql.catalog.tidb_catalog.*

        spark.kryo.registrator spark.kryo.classesToRegister spark.kryoserializer.*
        spark.io.compression.* spark.rdd.compress spark.broadcast.compress spark.broadcast.blockSize
        spark.shuffle.compress spark.shuffle.spill.compress spark.shuffle.file.buffer
        spark.reducer.maxSizeInFlight spark.sql.inMemoryColumnarStorage.* spark.sql.codegen.*
        spark.sql.execution.arrow.pyspark.* spark.sql.execution.arrow.enabled

        spark.scheduler.mode spark.sql.orc.* spark.sql.streaming.*
        spark.streaming.stopGracefullyOnShutdown spark.streaming.receiver.writeAheadLog.enable
        spark.streaming.kafka.*",
    fixed: "
        spark.task.cpus=1 spark.dynamicAllocation.enabled=false spark.stage.maxConsecutiveAttempts=4
        spark.speculation.quantile=0.9 spark.speculation.multiplier=3|3.0
        spark.kryo.registrationRequired=false spark.executorEnv.PYTHONHASHSEED=0
        spark.sql.ansi.enabled=true spark.sql.caseSensitive=false
        spark.sql.crossJoin.enabled=true spark.sql.join.preferSortMergeJoin=true
        spark.sql.legacy.timeParserPolicy=CORRECTED|LEGACY spark.sql.repl.eagerEval.enabled=false
        spark.sql.extensions=|org.apache.spark.sql.TiExtensions
        spark.streaming.concurrentJobs=1 spark.streaming.backpressure.enabled=false
        spark.streaming.blockInterval=200ms",
    refused: "spark.hadoop.* spark.executorEnv.* spark.sql.catalog.*",
};

/// `libraries/sql/settings.rs` has the defaults of those that are honoured.
pub const ADAPTIVE: Names = Names {
    honoured: "
        spark.sql.adaptive.enabled spark.sql.adaptive.advisoryPartitionSizeInBytes
        spark.sql.adaptive.autoBroadcastJoinThreshold spark.sql.adaptive.coalescePartitions.enabled
        spark.sql.adaptive.coalescePartitions.initialPartitionNum
        spark.sql.adaptive.coalescePartitions.minPartitionNum
        spark.sql.adaptive.coalescePartitions.minPartitionSize
        spark.sql.adaptive.coalescePartitions.parallelismFirst
        spark.sql.adaptive.localShuffleReader.enabled
        spark.sql.adaptive.nonEmptyPartitionRatioForBroadcastJoin
        spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled
        spark.sql.adaptive.rebalancePartitionsSmallPartitionFactor spark.sql.adaptive.skewJoin.enabled
        spark.sql.adaptive.skewJoin.skewedPartitionFactor
        spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes
        spark.sql.optimizer.canChangeCachedPlanOutputPartitioning",
    harmless: "spark.sql.adaptive.logLevel=DEBUG spark.sql.adaptive.fetchShuffleBlocksInBatch=true",
    fixed: "
        spark.sql.adaptive.forceApply=false spark.sql.adaptive.forceOptimizeSkewedJoin=false
        spark.sql.adaptive.applyFinalStageShuffleOptimizations=true
        spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold=0b|0",
    refused: "",
};

/// Of files and tables. Those of Parquet are checked when a program uses it: see `files/options.rs`.
pub const FILES: Names = Names {
    honoured: "
        spark.sql.sources.default=parquet spark.sql.sources.partitionOverwriteMode=STATIC
        spark.sql.sources.partitionColumnTypeInference.enabled=true spark.sql.files.maxRecordsPerFile
        spark.sql.warehouse.dir spark.sql.jsonGenerator.ignoreNullFields=true
        spark.sql.parquet.mergeSchema=false spark.sql.parquet.compression.codec=snappy
        spark.sql.parquet.outputTimestampType=INT96 spark.sql.parquet.*",
    fixed: "
        spark.sql.sources.bucketing.enabled=true spark.sql.files.ignoreCorruptFiles=false
        spark.sql.files.ignoreMissingFiles=false",
    ..Names::NONE
};

pub const THE_REST: Names = Names { refused: ALL, ..Names::NONE };
