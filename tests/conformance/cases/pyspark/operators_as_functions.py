# A function that is one operator keeps that operator's meaning for every type.
from math import factorial
print(sc.parallelize(range(1, 31), 3).reduce(lambda a, b: a * b) == factorial(30))
scores = sc.parallelize([("a", 1), ("b", 2.5), ("a", 2**63 - 1), ("b", 1), ("c", "x"), ("c", "y")], 2)
print(sorted(scores.reduceByKey(lambda a, b: a + b).collect()))
print(sc.parallelize([-7, 2], 1).reduce(lambda a, b: a // b), sc.parallelize([7, 2], 1).reduce(lambda a, b: a / b))
print(sc.parallelize([[1], [2]], 1).fold([], lambda a, b: a + b))
