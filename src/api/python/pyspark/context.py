"""Where programs for Spark 3 find the SparkContext."""

from pyspark.core.context import SparkContext as SparkContext
