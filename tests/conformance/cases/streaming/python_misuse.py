# compare: output
# What PySpark says to a stream that is set up wrongly.
from pyspark.streaming import StreamingContext


def attempt(use, *expected):
    ssc = StreamingContext(sc, 1)
    try:
        use(ssc, ssc.queueStream([[(1, 1)]]))
        print("fine")
    except Exception as error:
        print(str(error) if isinstance(error, ValueError) else [text in str(error) for text in expected])
    finally:
        ssc.stop(False)


def run(ssc, stream):
    stream.foreachRDD(lambda rdd: None)
    ssc.start()


attempt(lambda ssc, s: ssc.start(), "No output operations registered")
attempt(lambda ssc, s: run(ssc, s.updateStateByKey(lambda new, old: old)), "checkpoint directory has not been set")
attempt(lambda ssc, s: s.window(2.5))
attempt(lambda ssc, s: s.window(2, 1.5))
attempt(lambda ssc, s: s.union(s.window(2, 2)))
attempt(lambda ssc, s: (run(ssc, s), s.map(str)))
attempt(lambda ssc, s: (run(ssc, s), s.map(str).pprint()), "after starting a context is not supported")
attempt(lambda ssc, s: (s.foreachRDD(lambda rdd: 1 / 0), ssc.start(), ssc.awaitTermination()), "division by zero")
