# A cache that forgets what it has not used for longest.
from collections import OrderedDict

n = 5000
cache = OrderedDict()
for i in range(4 * n):
    cache[i * i % (2 * n)] = i
    cache.move_to_end(i * i % (2 * n), last=i % 5 > 0)
    cache[-i] = i
    while len(cache) > n:
        cache.popitem(last=i % 3 == 0)
print(len(cache))
