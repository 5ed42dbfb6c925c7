# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


print(7 // -2, -7 % 3, 7.5 // 2, -7.5 % 2, 2**-1, 2**100, -(2**63) - 1, 10**20 // 3, 10**20 / 3, divmod(-7, 2), True + True)
print(1 << 70 >> 68, ~5, 6 & -3, 6 ^ 3, (2**64).bit_length(), pow(3, 200, 7), pow(3, -1, 7), 1 == 1.0, 2**53 + 1 == 2.0**53)
print(0.1 + 0.2, 1e16, 1e15, 1e-5, 0.0001, -0.0, 1 / 3, 2.5e300 * 1e10, float("nan"), 5e-324, 1e22, 123456789.123456789)
print(round(2.5), round(3.5), round(2.675, 2), round(-0.4), round(1234.5, -2), round(1250, -2), round(0.5, 0), round(1e20))
print(int(-2.9), int(" 42 "), int("ff", 16), int("1_000"), float("1e3"), float(" -inf "), bin(-5), hex(255), oct(8), int(1e20))
print(hash(-1), hash(2**61), hash(1.5), hash("spark"), hash((1, "a")), hash(True), hash(frozenset([1, 2])), (0.75).as_integer_ratio())
print(sum([0.1] * 10), min(3, 1.0, 1), max("ab", "b", key=len), sum([[1], [2]], []), (5).__add__(1), int.__mul__(2, 3), 2 ** 0.5)
print((258).to_bytes(2, "big"), int.from_bytes(b"\x01\x02", "little"), (1.5).is_integer(), (3).real, 10 ** -2, 1.1 ** 10)

name, x, n = "Ann", 1234.5678, 42
print(f"{name!r:>8}|{name:*^9}|{x:.2f}|{x:12,.1f}|{x:e}|{x:.3g}|{0.256:.1%}|{n:05d}|{n:+}|{n:#x}|{n:b}|{n=}|{x:{n // 4}.{2}f}|{{}}")
print(f"{10**7:,}|{-n:=8}|{x:<10.1f}|{1e-7:g}|{100.0:.3}|{True}|{True:d}|{None}|{name:.2}|{n:c}|{x:010,.0f}|{'é'!a}|{1e16:,}|{3.0:#g}")
print("{} {} {k}".format(1, [2], k=3), "{1}{0}{1}".format("a", "b"), "{0[1]} {p[k]} {0[0]:>4}".format((5, 6), p={"k": 1}))
print("%s %r %5d|%-5d|%05.1f %x %e %% %c %3s|%+d %g" % ("a", "a", 1, 2, 2.55, 255, 1234.5, 65, "b", 3, 1e-5), "%(a)s" % {"a": (1,)}, "%s" % [1])
show(lambda: "%d" % "a", lambda: "%s %s" % (1,), lambda: "%s" % (1, 2), lambda: f"{'a':d}", lambda: f"{1.5:d}", lambda: f"{None:5}")
show(lambda: "{} {}".format(1), lambda: "{k}".format(), lambda: "{".format(), lambda: f"{'a':,}", lambda: f"{'a':+}")

s = "  The quick, brown Fox's  día "
print(s.split(), s.split(","), s.split(None, 1), s.rsplit(" ", 2), s.strip().title(), s.swapcase(), s.upper(), s.strip().capitalize())
print(s.find("q"), s.rfind("o"), s.count("o"), s.index("í"), s.replace(" ", "", 3), s.partition(","), s.rpartition("z"), s[::-3], s[-4:], len(s))
print("a\nb\r\n\nc".splitlines(), "7".zfill(3), "-7".zfill(4), "a".center(4, "*"), "a".ljust(3) + "|", "a\tb".expandtabs(4), "".split(","), "".split())
print(["ab1".isalnum(), "ab".isalpha(), "12".isdigit(), "1.2".isnumeric(), " ".isspace(), "Ab".istitle(), "A1".isupper(), "".isalpha(), "٣".isdigit()])
print("abc".translate(str.maketrans("a", "x", "c")), "a.txt".endswith((".csv", ".txt")), "a.txt".removesuffix(".txt"), "Straße".casefold(), "ab" * 2)
print(["it's", 'say "x"', "both'\"", "tab\t\\", "\x00é\u200b😀"], ord("é"), chr(955), sorted(["b", "A", "a"]), list(map(str.upper, "ab")), r"\d", str(None))
data = "día,b".encode()
print(data, len(data), data.decode("utf-8"), data[0], data[:2], data.split(b","), bytes([65]) * 2, b" a ".strip().upper(), b"-".join([b"a", b"b"]), str(b"a"))
show(lambda: "é".encode("ascii"), lambda: b"\xff".decode(), lambda: "é".encode("ascii", "ignore"), lambda: "a".index("b"), lambda: b"a" + "b")

items = [5, 3, 8, 1]
items.append(9), items.extend("a"), items.insert(-1, 0), items.remove("a"), items.reverse()
print(items, items.pop(), items.pop(0), items.index(8), items[::2], items[-10:2], items[5:], items[::-1], [0] * 3, [1, 2] < [1, 3])
items[1:3] = "xyz"
del items[::2]
print(items, sorted([(1, "b"), (0, "c"), (1, "a")], key=lambda p: -p[0]), sorted("bca", reverse=True), (1,), (), (1, 2).count(1), (1, 2) + (3,))
d = dict(zip("abc", range(3)), z=9)
d.setdefault("n", []).append(1)
del d["a"]
d["a"] = d.pop("b") + d.get("q", 10)
print(d, d.keys(), d.values(), d.items(), d.popitem(), d | {"c": 0}, list(reversed(d)), dict.fromkeys("ab", 0), sorted(d.keys() & {"c"}), max({1: 5, 2: 3}, key={1: 5, 2: 3}.get))
words = set("the quick brown fox jumps over the lazy dog".split())
print(words, {3, 1, 2, 100, 64, 8}, {1.5, -1, (1, 2), "a"}, set(range(20, 0, -3)), {n % 7 for n in range(30)}, frozenset("ab"), set())
print(words & {"fox", "cat", "dog"}, words - {"the", "fox"}, {1, 2} | {9, 17}, {1, 2, 3} ^ {3, 4}, {1} < {1, 2}, words.pop(), set("hello").union("world"))
print(words.intersection(["dog", "over", "lazy", "x"]), {x for x in {10, 20, 30, 40, 50}}, [x for x in {"b", "a", "c"}], words.difference(["dog"]))
r = range(10, 0, -3)
print(r, list(r), r[1:], len(r), 4 in r, r.index(4), slice(1, None), list(range(3))[slice(1, None)])
loop = [1]
loop.append(loop)


def grow():
    for key in d:
        d[key + "x"] = 1


show(lambda: loop, grow, lambda: [].pop(), lambda: [1].index(2), lambda: {}.pop("k"), lambda: set().remove(1), lambda: {1}[0], lambda: d.keys()[0])
show(lambda: [1].sort(), lambda: [1][1.0], lambda: (1, [2]) in {1}, lambda: {1} | [2], lambda: d.iteritems())
