# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


def f(a, b=2, *rest, c, d=4, **others):
    """Says what it got."""
    return a, b, rest, c, d, others


def only(a, /, b):
    return a + b


print(f(1, c=3), f(1, 2, 3, 4, c=5, z=6), f(*[1, 2], **{"c": 0}), f.__name__, f.__doc__)
show(lambda: f(), lambda: f(1), lambda: f(1, a=2, c=1), lambda: only(1, 2, 3), lambda: only(1, x=2))
show(lambda: (lambda x, y: 0)((1, 2)))


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


def remember(item, seen=[]):
    seen.append(item)
    return seen


step = counter()
print(step(), step(5), counter()(), remember(1), remember(2))
print([g() for g in [lambda: i for i in range(3)]], [g() for g in [lambda i=i: i for i in range(3)]])
total = 0


def bump():
    global total
    total += 1


def shadow():
    total += 1


def endless(n):
    return endless(n + 1)


bump()
show(lambda: total, shadow, lambda: undefined_name, lambda: endless(0))

first, *middle, last = range(5)
(a, (b, c)), [d, *_] = (1, (2, 3)), "xyz"
a, b = b, a
x = y = [0]
x += [1]
print(first, middle, last, a, b, c, d, y, [*"ab", *(1, 2)], {**{"a": 1}, "b": 2}, (*y,))
print([(i, j) for i in range(3) for j in range(i) if i + j != 2], {k: len(k) for k in ["a", "bb"]})
print([[row[i] for row in [[1, 2], [3, 4]]] for i in range(2)], [z for n in range(5) if (z := n * n) > 3], z)
print(1 < 2 < 3 > 0, 1 if [] else 2, 0 or "x", 1 and None, not "", None is None, "a" not in "bc")
for n in range(2, 6):
    for k in range(2, n):
        if n % k == 0:
            break
    else:
        print(n, end=" ")
while n > 3:
    n -= 1
else:
    print("done", n, sep="-")


def pair(value):
    left, right = value
    return left, right


show(lambda: pair([1]), lambda: pair("abc"), lambda: pair(3), lambda: pair({1: 2, 3: 4}))


def averager():
    total = count = 0
    try:
        while True:
            total += yield total / count if count else None
            count += 1
    except ValueError:
        return count
    finally:
        print("closed")


def delegating():
    count = yield from averager()
    yield f"{count} values"


def flatten(items):
    for item in items:
        if isinstance(item, list):
            yield from flatten(item)
        else:
            yield item


def leaky():
    yield next(iter([]))


g = averager()
print(next(g), g.send(4), g.send(8))
g.close()
g = delegating()
print(next(g), g.send(1), g.send(2), g.throw(ValueError()), next(g, "end"))
squares = (n * n for n in range(4))
print(list(flatten([1, [2, [3, []]], 4])), next(squares), sum(squares), list(squares))
it = iter([1, 2, 3, 4])
print(list(zip(it, it)), list(enumerate("ab", 1)), list(map(pow, [2, 3], [2, 2])), list(filter(None, [0, 1])))
print(list(reversed(range(3))), any(n > 1 for n in [1, 2]), all([]), list(iter([1, 2, 0].pop, 1)))
show(lambda: next(iter(())), lambda: next([1]), lambda: len(map(str, [])), lambda: zip([])[0], lambda: list(leaky()))
show(lambda: type(n for n in []))


def describe(value):
    match value:
        case None | True:
            return "constant"
        case int(n) if n < 0:
            return f"negative {n}"
        case 0 | 1 as bit:
            return f"bit {bit}"
        case [x, (y, _)]:
            return f"nested {x} {y}"
        case [head, *tail]:
            return f"{head} then {tail}"
        case {"kind": kind, **rest}:
            return f"{kind} with {rest}"
        case range(start=start) | slice(start=start):
            return f"from {start}"
        case str():
            return "text"
    return "other"


print([describe(it) for it in [None, -2, 1, (1, [2, 3]), [1, 2, 3], {"kind": "k", "n": 1}, slice(4, 5), "ab", []]])
