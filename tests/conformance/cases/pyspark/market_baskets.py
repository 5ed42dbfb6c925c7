# chaos: skip
# A learner's market-basket analysis, with an accumulator inside a transformation.
import re, itertools
from collections import Counter, namedtuple
Basket = namedtuple("Basket", "id items")
raw = ["1: milk, bread", "2: bread, jam, milk", "3: jam", "oops", "4: Milk, Jam, bread, tea", "5: tea,bread"]
bad = sc.accumulator(0)
def parse(line):
    m = re.match(r"(?P<id>\d+):\s*(.*)", line)
    if not m:
        bad.add(1)
        return []
    return [Basket(int(m["id"]), frozenset(s.strip().lower() for s in m.group(2).split(",")))]
baskets = sc.parallelize(raw, 3).flatMap(parse).cache()
n = baskets.count()
single = sc.broadcast(baskets.flatMap(lambda b: b.items).countByValue())
pairs = baskets.flatMap(lambda b: ((p, 1) for p in itertools.combinations(sorted(b.items), 2))).foldByKey(0, int.__add__, 2)
lift = pairs.map(lambda kv: (kv[0], kv[1] * n / (single.value[kv[0][0]] * single.value[kv[0][1]])))
for (a, b), l in lift.takeOrdered(4, key=lambda x: (-x[1], x[0])):
    print(f"{a:>6} + {b:<6} {l:5.2f}")
print(bad.value, baskets.map(lambda b: Counter(b.items)).treeReduce(lambda x, y: x + y).most_common(1))
print(baskets.map(lambda b: len(b.items)).stats())
