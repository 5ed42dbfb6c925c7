"""Where programs for Spark 3 find the RDD class."""

from pyspark.core.partitioner import Partitioner as Partitioner
from pyspark.core.partitioner import portable_hash as portable_hash
from pyspark.core.rdd import RDD as RDD
from pyspark.core.rdd import PipelinedRDD as PipelinedRDD
