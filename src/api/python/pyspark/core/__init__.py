"""RDDs and the SparkContext."""
