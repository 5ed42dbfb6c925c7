# Combining over more keys than the engine adds one by one keeps the order of keys, values and errors.
from operator import add

numbers = sc.parallelize(range(30000), 1)
pairs = numbers.map(lambda n: (n * 7 % 10007, str(n % 10)))
for merge in [add, lambda a, b: b + a]:
    joined = pairs.reduceByKey(merge).collect()
    print(len(joined), joined[:2], joined[9000], joined[-1])
print([(key, list(values)) for key, values in pairs.groupByKey().collect()[-2:]])

# A key of another kind comes late, between two that are equal to it.
mixed = numbers.map(lambda n: (True if n == 20001 else 1 if n > 19990 and n < 20010 else n, n % 3))
print(mixed.reduceByKey(lambda a, b: a * 2 + b).lookup(1))

# The merge function changes what the map reads.
seen = [0]


def counting(a, b):
    seen[0] += 1
    return a + b


print(numbers.map(lambda n: (n % 10007, seen[0])).reduceByKey(counting).values().sum())

# The earlier of two errors is the one reported.
broken = numbers.map(lambda n: (n % 10007, "text" if n == 20000 else 1 // (20001 - n)))
try:
    broken.reduceByKey(add).count()
except Exception as error:
    print("TypeError" in str(error), "ZeroDivisionError" in str(error))
