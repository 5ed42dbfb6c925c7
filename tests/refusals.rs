//! What real Spark has and we lack is refused by name. What it lacks too gets its own error.

use std::fs;
use std::process::Command;

const REFUSAL: &str = "not supported by rddscope";

enum Ends {
    Well,
    /// With this construct named, and this advice.
    Refused(&'static str, &'static str),
    /// With this error of the language's own.
    Wrong(&'static str),
}
use Ends::*;

/// Every program prints `before` first, and must print nothing else.
#[track_caller]
fn check(extension: &str, cases: &[(&str, Ends)]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("p.{extension}"));
    let mut faults = Vec::new();
    for (source, ends) in cases {
        fs::write(&path, format!("print(\"before\")\n{source}")).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_rddscope")).arg("run").arg(&path).output();
        let output = output.unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let last_line = format!("p.{extension}:{}:", source.lines().count() + 1);
        let is_right = match ends {
            Well => output.status.success(),
            Refused(construct, advice) => {
                [&format!("{construct} is {REFUSAL}"), *advice, &last_line]
                    .iter()
                    .all(|it| said.contains(it))
            }
            Wrong(error) => said.contains(error) && !said.contains(REFUSAL),
        };
        if !is_right || output.stdout.trim_ascii() != b"before" {
            faults.push(format!("{source}\n{said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn scala_members() {
    let cases = [
        ("sc.parallelize(1 to 3).countAsync()", Refused("RDD.countAsync", "Use `count`")),
        (
            "try { sc.resources } catch { case _: Throwable => }",
            Refused("SparkContext.resources", ""),
        ),
        ("spark.range(1).queryExecution.toRdd", Refused("QueryExecution.toRdd", "")),
        (
            "new org.apache.spark.rdd.RDD[Int](sc, Nil) { def getPartitions = { log.info(\"a\"); Array() }; def compute(p: org.apache.spark.Partition, c: org.apache.spark.TaskContext) = Iterator(1) }.count()",
            Refused("log", "println"),
        ),
        (
            "sc.stop(); new org.apache.spark.SparkContext(new org.apache.spark.SparkConf().set(\"spark.driver.maxResultSize\", \"1k\"))",
            Refused("below 256m", ""),
        ),
        ("scala.io.StdIn.readLine(); System.in.read()", Well),
        ("scala.io.StdIn.readLine().trim", Refused("Reading standard input", "")),
        ("while (System.in.read() != -1) {}", Refused("Reading standard input", "")),
        ("List(1).stepper", Refused("List.stepper", "")),
        ("\"a\".translateEscapes()", Refused("String.translateEscapes", "")),
        ("Integer.getInteger(\"a\")", Refused("Integer.getInteger", "")),
        ("scala.math.IEEEremainder(1, 2)", Refused("scala.math.IEEEremainder", "")),
        ("sc.parallelize(1 to 3).reduceByKey(_ + _)", Wrong("value reduceByKey is not a member")),
        ("List(1).lenght", Wrong("Did you mean `length`?")),
        ("List(1).frobnicate", Wrong("value frobnicate is not a member of List[Int]")),
    ];
    check("scala", &cases);
}

#[test]
fn scala_imports() {
    let unused = "import org.apache.spark.ml.feature.{HashingTF, IDF}\nimport akka.actor._\n\
        import org.apache.spark.SparkFiles\nimport java.util.concurrent.TimeUnit";
    let hidden =
        "import scala.collection.mutable._\nimport scala.collection.parallel.Stack\nStack(1)";
    let cases = [
        (unused, Well),
        ("import org.apache.spark.ml.feature.IDF\nnew IDF()", Refused("ml.feature.IDF", "MLlib")),
        (
            "import org.apache.spark.mllib.linalg._\nVectors.dense(1)",
            Refused("linalg.Vectors", "MLlib"),
        ),
        (
            "import org.apache.spark.graphx._\ndef f(g: Graph[Int, Int]) = 1",
            Refused("Graph", "GraphX"),
        ),
        ("import breeze.linalg.{DenseVector => V}\nV(1)", Refused("breeze.linalg.DenseVector", "")),
        ("import akka.pattern._\n5.fortnights", Refused("akka.pattern.fortnights", "")),
        ("import java.util._\nnew Scanner(\"a\")", Refused("java.util.Scanner", "")),
        ("new ThreadGroup(\"a\")", Refused("java.lang.ThreadGroup", "")),
        ("breeze.stats.mean(List(1.0))", Refused("breeze", "")),
        (hidden, Refused("parallel.Stack", "")),
        ("import org.apache.spark.SparkKonf", Wrong("Did you mean `SparkConf`?")),
        ("import org.apache.spark.nothing._", Wrong("nothing is not a member of package")),
        (
            "import org.apache.spark.HashPartitioner\nHashPartitioner(2)",
            Wrong("not found: value HashPartitioner"),
        ),
        ("import session.implicits._", Wrong("not found: value session")),
    ];
    check("scala", &cases);
}

#[test]
fn python_attributes() {
    let caught = "def safely(f):\n    try: f()\n    except BaseException: pass\n\
        safely(lambda: spark.range(1).pandas_api())";
    let cases = [
        ("import random\nrandom.betavariate(1, 2)", Refused("random.betavariate", "")),
        ("import os\ngetattr(os, 'system', None)", Refused("os.system", "")),
        ("(lambda: 0).__defaults__", Refused("function.__defaults__", "")),
        ("(1.5).hex()", Refused("float.hex", "")),
        (caught, Refused("DataFrame.pandas_api", "pandas and Arrow")),
        ("spark.readStream", Refused("SparkSession.readStream", "Structured Streaming")),
        ("sc._jvm.java.io.File", Refused("_jvm.java", "no JVM")),
        (
            "from pyspark.sql.functions import *\nudf(abs)(x=struct(lit(1).alias('count')).count)",
            Refused("A keyword argument in a call of a user function", ""),
        ),
        ("spark.range(1).id.outer()", Refused("Column.outer", "")),
        ("sc.parallelize([1]).map(lambda n: memoryview(n)).count()", Refused("memoryview", "")),
        ("import math\nmath.sqr(2)", Wrong("module 'math' has no attribute 'sqr'")),
        ("sc.parallelize([1]).toList()", Wrong("'RDD' object has no attribute 'toList'")),
        ("class RDD: pass\nassert not hasattr(RDD(), 'map')", Well),
    ];
    check("py", &cases);
}

#[test]
fn python_imports() {
    let unused = "import numpy as np, socket\nfrom pyspark.ml.feature import IDF\n\
        from pyspark.sql.functions import *\nimport pyspark.pandas\ndef f(x: np.ndarray): pass";
    let shadowed = "from math import sqrt\nfrom numpy import sqrt, sum\nsum([1])";
    let cases = [
        (unused, Well),
        ("import numpy as np\nnp.zeros(1)", Refused("numpy", "Use lists")),
        ("def call(f): f()\n@call\ndef f(): import pandas as pd; pd", Refused("pandas", "")),
        ("from pyspark.ml.feature import IDF\nIDF()", Refused("pyspark.ml.feature.IDF", "MLlib")),
        ("from pyspark.mllib.linalg import *\nVectors", Refused("linalg.Vectors", "MLlib")),
        ("import pyspark.ml\npyspark.ml.Pipeline", Refused("pyspark.ml", "MLlib")),
        ("from pyspark.sql.functions import *\nxpath", Refused("pyspark.sql.functions.xpath", "")),
        (shadowed, Refused("numpy.sum", "")),
        (
            "try: import cPickle\nexcept ImportError as e: assert str(e) == \"No module named 'cPickle'\"",
            Well,
        ),
        ("import pyspark.nothing", Wrong("No module named 'pyspark.nothing'")),
        ("from math import sqr", Wrong("cannot import name 'sqr' from 'math'")),
    ];
    check("py", &cases);
}

#[test]
fn java_source() {
    let source =
        "import java.util.List;\npublic class Count { public static void main(String[] a) {} }";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Count.java");
    fs::write(&path, source).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_rddscope")).arg("run").arg(&path).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        said.contains("Count.java:2: error: Java source is not supported by rddscope"),
        "{said}"
    );
}
