"""Where a printed RDD says that it was made. The JVM sees no line of the script unless PySpark tells it one."""

from _runtime import frames
from pyspark import _engine

_THROUGH_PY4J = "NativeMethodAccessorImpl.java:0"
_BY_OPERATION = {
    "parallelize": "readRDDFromFile at PythonRDD.scala:326",
    "partitionBy": "mapPartitions at PythonRDD.scala:197",
    "repartition": f"coalesce at {_THROUGH_PY4J}",
    "__add__": f"union at {_THROUGH_PY4J}",
    "rdd": f"javaToPython at {_THROUGH_PY4J}",
    "toJSON": f"toJavaRDD at {_THROUGH_PY4J}",
}


def site_in_jvm(rdd: str, operation: str) -> str:
    if rdd.rpartition("[")[0].endswith("PythonRDD"):
        return "RDD at PythonRDD.scala:59"
    return _BY_OPERATION.get(operation, f"{operation} at {_THROUGH_PY4J}")


def site_in_script() -> str:
    return "".join(f"{_engine.call_site()[0]} at {file}:{line}" for file, line, _ in frames()[-1:])
