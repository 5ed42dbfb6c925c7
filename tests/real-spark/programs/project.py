"""A program of several files."""

from port.rules import is_heavy
from pyspark import SparkContext

print(SparkContext.getOrCreate().parallelize([1, 5, 9], 2).filter(is_heavy).collect())
