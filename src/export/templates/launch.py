"""Runs a script as the pyspark shell would, with `spark` and `sc` already there.

Arguments: the script, then the files whose definitions it takes for granted.
"""

import importlib
import runpy
import sys
from pathlib import Path

from pyspark.sql import SparkSession

program, *helpers = sys.argv[1:]
sys.argv = [program]
given: dict[str, object] = {}
for helper in helpers:
    module = importlib.import_module(Path(helper).stem)
    given |= {name: value for name, value in vars(module).items() if isinstance(value, type)}

# A process can have only one context, so a script that makes its own is given none.
if "SparkContext(" not in Path(program).read_text(encoding="utf-8"):
    spark = SparkSession.builder.getOrCreate()
    given |= {"spark": spark, "sc": spark.sparkContext}
runpy.run_path(program, given, run_name="__main__")
