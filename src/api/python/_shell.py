"""What the `pyspark` shell has defined before the first line."""

from pyspark.core.context import SparkContext

sc = SparkContext.getOrCreate()
