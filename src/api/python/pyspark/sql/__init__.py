"""DataFrames and SQL."""

from pyspark.sql.session import SparkSession as SparkSession
