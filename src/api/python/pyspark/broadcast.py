"""Where programs for Spark 3 find the Broadcast class."""

from pyspark.core.broadcast import Broadcast as Broadcast
