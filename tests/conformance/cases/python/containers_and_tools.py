# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import bisect
import copy
import functools
import heapq
import itertools as it
import operator
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Iterable, Mapping

letters = Counter("mississippi")
print(letters, letters.most_common(2), letters["z"], letters + Counter(s=1), letters - Counter("ssssi"), letters & Counter("sip"), letters.total(), Counter())
letters.update(["m", "m"])
letters += Counter(x=1)
groups = defaultdict(list)
groups["a"].append(1)
print(letters, sorted(letters.elements())[:3], groups, dict(groups), "b" in groups, groups == {"a": [1]}, Counter(a=1) == Counter(a=1, b=0))
ordered = OrderedDict(a=1, b=2, c=3)
ordered.move_to_end("a")
print(ordered, ordered.popitem(last=False), ordered == OrderedDict(a=1, c=3), ChainMap({"a": 1}, {"a": 2, "b": 3})["b"], isinstance(ordered, Mapping))
window = deque([1, 2, 3], maxlen=3)
window.append(4), window.rotate(1), window.appendleft(0)
print(window, window[0], window.count(4), list(reversed(window)), window.popleft(), len(window), isinstance("a", Iterable), isinstance(1, Iterable))
Point = namedtuple("Point", "x y z", defaults=[0])
p = Point(1, y=2)
print(p, p.x, p[1], p._asdict(), p._replace(z=5), Point._fields, Point._make("abc"), p == (1, 2, 0), hash(p) == hash((1, 2, 0)), "%s %s %s" % p, Point)
show(lambda: Point(1), lambda: Point(1, 2, 3, 4), lambda: setattr(p, "x", 1), lambda: p.w, lambda: namedtuple("P", "a class"), lambda: deque().pop())

print(list(it.chain("ab", [1])), list(it.chain.from_iterable([[1], [2]])), list(it.islice(it.count(5, 2), 1, 6, 2)), list(it.islice(it.cycle("ab"), 3)))
print([(k, list(g)) for k, g in it.groupby("aabccc")], [k for k, _ in it.groupby([1, 3, 2, 5], lambda n: n % 2)], list(it.accumulate([1, 2, 3], operator.mul)))
print(list(it.product("ab", repeat=2)), list(it.permutations([1, 2, 3], 2)), list(it.combinations("abcd", 3)), list(it.combinations_with_replacement("ab", 2)))
print(list(it.zip_longest("ab", [1], fillvalue=0)), list(it.takewhile(bool, [1, 0, 1])), list(it.dropwhile(bool, [1, 0, 1])), list(it.pairwise("abc")))
print([list(copy) for copy in it.tee(iter("ab"))], list(it.starmap(pow, [(2, 3)])), list(it.compress("abc", [1, 0, 1])), list(it.repeat(1, 2)))
print(operator.add(1, 2), operator.itemgetter(1, 0)("ab"), operator.attrgetter("real")(3), operator.methodcaller("split", ",")("a,b"), operator.add)


def traced(function):
    @functools.wraps(function)
    def wrapper(*args):
        wrapper.calls += 1
        return function(*args)

    wrapper.calls = 0
    return wrapper


@functools.lru_cache(maxsize=None)
@traced
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@functools.total_ordering
class Version:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __gt__(self, other):
        return self.n > other.n


print(fibonacci(90), fibonacci.__name__, fibonacci.cache_info(), functools.reduce(operator.sub, [9, 1, 2]), functools.partial(int, base=2)("101"))
print(Version(1) < Version(2), Version(2) <= Version(2), Version(1) >= Version(2), sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
heap = [9, 4, 7, 1, 8, 2, 2, 6]
heapq.heapify(heap)
heapq.heappush(heap, 3)
print(heapq.heappop(heap), heapq.heappushpop(heap, 5), heap, heapq.nlargest(2, heap), heapq.nsmallest(2, ["bb", "c", "a", "ddd", "e"], key=len), list(heapq.merge([1, 4], [2, 3])))
marks = [1, 2, 2, 5]
bisect.insort(marks, 3)
nested = {"a": [marks, marks], "v": Version([1])}
shallow, deep = copy.copy(nested), copy.deepcopy(nested)
marks.pop(), nested["v"].n.clear()
print(bisect.bisect_left(marks, 2), bisect.bisect(marks, 2), shallow["a"], deep["a"], deep["a"][0] is deep["a"][1], deep["v"].n)
show(lambda: functools.reduce(max, []), lambda: heapq.heappop([]))
