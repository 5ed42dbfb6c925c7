# compare: output
# Records that are no plain pairs in a sort, and generators that one call uses up.
rows = sc.parallelize([(3, "c"), (1, "a"), (2, "b"), (1, "z")], 1)
print(rows.sortByKey(False).collect(), rows.sortByKey(keyfunc=lambda k: k % 2).collect())
print(sc.parallelize([("b", 1), ["a", 2], ("c", 3)], 1).sortByKey().collect())
print(rows.join(rows).count(), rows.zipWithIndex().collect()[-1], sorted(rows.countByValue().items())[0])

def countdown(n):
    try:
        while n:
            got = yield str(n)
            assert got is None
            n -= 1
        yield from "go"
    finally:
        print("closed")

started = countdown(4)
print(next(started), "-".join(started), list(started))

def failing():
    yield "a"
    raise ValueError("half-way")

try:
    "".join(failing())
except ValueError as error:
    print(error)
words = sc.parallelize(["seven b", "eight by", "nine byte", "é" * 4], 2)
print(words.map(lambda w: "".join(c for c in w) + "").map(lambda w: (w, 1)).union(words.map(lambda w: (w, 1))).reduceByKey(lambda a, b: a + b).values().collect())
kept = [1, 2]
print(sc.parallelize([0, 0], 1).flatMap(lambda _: kept).collect())
