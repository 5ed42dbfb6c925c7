# compare: output
from collections import namedtuple

Visit = namedtuple("Visit", "page seconds")
seen = []
factor = 2


class Scale:
    offset = 100

    def __init__(self, by):
        self.by = by

    def __call__(self, n):
        return n * self.by + Scale.offset

    def __eq__(self, other):
        return self.by == other.by

    def __hash__(self):
        return self.by


def note(n):
    seen.append(n)
    return len(seen) * factor


numbers = sc.parallelize([1, 2, 3, 4], 2)
noted = numbers.map(note)
factor = 3
print(noted.collect(), seen)
factor = 5
print(noted.collect(), noted.map(lambda n: n).collect(), noted.count())
print(numbers.map(Scale(3)).collect())
scales = numbers.map(lambda n: (Scale(n % 2), n)).reduceByKey(lambda a, b: a + b).collect()
print([(type(key) is Scale, key.by, total) for key, total in scales])
visits = numbers.map(lambda n: Visit("home", n)).sortBy(lambda visit: -visit.seconds).collect()
print(visits, isinstance(visits[0], Visit), numbers.map(lambda n: {n, "a", (n, 1.5)}).first())
for attempt in (lambda n: numbers.count(), lambda n: sc.version, lambda n: 1 // (n - 2), lambda n: {}[n]):
    try:
        numbers.map(attempt).collect()
    except Exception as error:
        words = ["SPARK-5063", "ZeroDivisionError", "KeyError"]
        print(type(error).__name__, [word for word in words if word in str(error)])
try:
    numbers.reduceByKey(max).collect()
except Exception as error:
    print("cannot unpack non-iterable int object" in str(error))
