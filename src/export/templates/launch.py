"""Runs a script as the pyspark shell would, with `spark` and `sc` already there.

Arguments: the script, then the files whose definitions it takes for granted.
The shell's answers go to standard error, so that standard output is the program's own.
"""

import ast
import importlib
import sys
from pathlib import Path

from pyspark.sql import SparkSession


def answer(value: object) -> None:
    if value is not None:
        print(repr(value)[:800], file=sys.stderr)


program, *helpers = sys.argv[1:]
sys.argv = [program]
given: dict[str, object] = {"__name__": "__main__", "__file__": program, "__answer__": answer}
for helper in helpers:
    module = importlib.import_module(Path(helper).stem)
    given |= {name: value for name, value in vars(module).items() if isinstance(value, type)}

source = Path(program).read_text(encoding="utf-8-sig")
script = ast.parse(source, program)
for statement in script.body:
    if isinstance(statement, ast.Expr) and not isinstance(statement.value, ast.Constant):
        statement.value = ast.Call(ast.Name("__answer__", ast.Load()), [statement.value], [])

# A process can have only one context, so a script that makes its own is given none.
if "SparkContext(" not in source:
    spark = SparkSession.builder.getOrCreate()
    given |= {"spark": spark, "sc": spark.sparkContext}
exec(compile(ast.fix_missing_locations(script), program, "exec"), given)  # noqa: S102
