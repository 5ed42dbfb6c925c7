# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Vector:
    """A point."""

    made = 0

    def __init__(self, x, y=0):
        self.x, self.y, self.__secret = x, y, 1
        Vector.made += 1

    @property
    def size(self):
        return abs(self.x) + abs(self.y)

    @classmethod
    def unit(cls):
        return cls(1, 1)

    @staticmethod
    def kind():
        return "vector"

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y) if isinstance(other, Vector) else NotImplemented

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __rmul__(self, k):
        return Vector(k * self.x, k * self.y)

    def __neg__(self):
        return -1 * self

    def __eq__(self, other):
        return isinstance(other, Vector) and (self.x, self.y) == (other.x, other.y)

    def __lt__(self, other):
        return self.size < other.size

    def __hash__(self):
        return hash((self.x, self.y))

    def __iter__(self):
        yield from (self.x, self.y)

    def __repr__(self):
        return f"{self.__class__.__name__}({self.x}, {self.y})"


v = Vector(3, -4)
print(v, v.size, -v, sum([v, Vector.unit()]), sorted([v, Vector(1)]), max(v, Vector(9)), tuple(v), 3 in v)
print({v: 1}[Vector(3, -4)], v != Vector(3, -4), Vector.kind(), Vector.made, vars(v), Vector.__doc__, Vector, type(v))
show(lambda: v + 1, lambda: v <= v, lambda: v.z, lambda: v(), lambda: v[0], lambda: len(v), lambda: Vector())
show(lambda: setattr(v, "size", 1), lambda: Vector.z, lambda: v.kind(1), lambda: v.__secret, lambda: f"{v:>9}")


class Base:
    def __init_subclass__(cls):
        cls.label = cls.__name__.lower()

    def who(self):
        return ["base"]


class Left(Base):
    def who(self):
        return ["left"] + super().who()


class Right(Base):
    def who(self):
        return ["right"] + super(Right, self).who()


class Both(Left, Right):
    pass


class Tally(dict):
    def __missing__(self, key):
        return 0


class Stack(list):
    def top(self):
        return self[-1]


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n

    def __getattr__(self, name):
        return name.upper()

    def __call__(self, k):
        return self.n * k

    def __bool__(self):
        return self.n > 0

    def __str__(self):
        return "countdown"


print(Both().who(), [c.__name__ for c in Both.__mro__], Both.label, issubclass(Both, (int, Right)))
tally, stack, down = Tally(a=1), Stack("ab"), Countdown(3)
tally["b"] += 2
print(tally, stack, stack.top(), stack + [1], isinstance(stack, list), down(2), down.abc, list(down), bool(down), f"{down}")
show(lambda: Base(1), lambda: Base() < Base(), lambda: hasattr(Base(), "__len__"))
show(lambda: type(3).__name__, lambda: isinstance(True, int), lambda: type(None), lambda: isinstance(1, 2), lambda: callable(Base))


class RecordError(ValueError):
    def __init__(self, line, reason="bad"):
        super().__init__(f"line {line}: {reason}")
        self.line = line


def attempt(text):
    try:
        number = int(text)
    except (TypeError, ValueError) as error:
        raise RecordError(7) from error
    else:
        return number
    finally:
        print("tried", text)


def overridden():
    for n in range(3):
        try:
            if n == 0:
                continue
            return n
        finally:
            print("leaving", n)


class Guard:
    def __init__(self, name, swallows):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error)
        return self.swallows


try:
    print(attempt("1"), overridden(), attempt("x"))
except RecordError as error:
    print(error, error.line, error.args, repr(error), repr(error.__cause__))
with Guard("a", True) as outer, Guard("b", False) as inner:
    print(outer, inner, 1 / 0)
try:
    try:
        {}["k"]
    except LookupError:
        assert 1 > 2, "while handling"
except AssertionError as error:
    print(repr(error), repr(error.__context__), error.__cause__)
show(lambda: error, lambda: str(KeyError("a")), lambda: Exception(1, 2), lambda: str(Exception()), lambda: ValueError("x").args)
show(lambda: None + 1, lambda: "a" + 1, lambda: 1 + "a", lambda: [1] + (2,), lambda: "a" * 1.5, lambda: "a" < 1, lambda: -"a")
show(lambda: [][0], lambda: (1,)["a"], lambda: "a"[3], lambda: None[0], lambda: None.x, lambda: {[]: 1}, lambda: list(5))
show(lambda: int("1.5"), lambda: float(""), lambda: int(None), lambda: 1 % 0, lambda: 1.0 // 0, lambda: sum(["a"]), lambda: max([]))
show(lambda: range(1.5), lambda: ",".join([1]), lambda: sorted([1, None]), lambda: open("absent.txt"))
show(lambda: round("1"), lambda: abs(None), lambda: divmod(1, 0))
