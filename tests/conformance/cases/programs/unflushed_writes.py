# compare: output
# What is written and not flushed is not in the file yet. A file that nothing holds any more is flushed.
import os
import tempfile

folder = tempfile.mkdtemp()
a, b, c, d = (os.path.join(folder, name) for name in "abcd")
with open(a, "w") as log:
    log.write("one\n")
    print(sc.textFile(a).collect(), os.path.getsize(a))
    print("two", file=log, flush=True)
    print(sc.textFile(a).collect())
    log.write("three\n")
print(open(a).read().split())

held = open(b, "wb")
held.write(b"four\n")
print(spark.read.text(b).count())
held = None
print(spark.read.text(b).count())

open(c, "w").write("five\n")
print(sc.textFile(c).collect())
by_line = open(c, "a", buffering=1)
by_line.write("six\n")
by_line.write("seven")
print(open(c).read().split())
os.rename(c, d)
by_line.close()
print(open(d).read().split())
