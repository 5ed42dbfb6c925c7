# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import sys
import traceback
from abc import ABC, abstractmethod
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import Dict, Generic, List, NamedTuple, Optional, Tuple, TypeVar

T = TypeVar("T")
Pairs = List[Tuple[str, Optional[int]]]


@dataclass(order=True)
class Item:
    name: str
    price: float = 1.0
    tags: List[str] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Key:
    parts: Dict[str, int]


class Edge(NamedTuple):
    source: int
    weight: float = 0.5

    def doubled(self):
        return self._replace(weight=2 * self.weight)


class Box(Generic[T]):
    def __init__(self, content: T) -> None:
        self.content = content


class Shape(ABC):
    @abstractmethod
    def area(self): ...


class Square(Shape):
    def area(self):
        return 4


item = Item("pen", tags=["a"])
print(item, asdict(item), replace(item, price=2), item < Item("z"), item == Item("pen"), {Key(1), Key(1)}, Edge(1).doubled(), Box[int](3).content, Square().area())
show(lambda: Item(), lambda: Item("a", size=1), lambda: hash(item), lambda: setattr(Key(1), "parts", 2), Shape)
print(sc.parallelize([Item("b"), Item("a")], 2).map(lambda it: (Key(it.name), Edge(1))).groupByKey(1).mapValues(list).collect())


class Colour(Enum):
    RED = auto()
    GREEN = auto()

    def lower(self):
        return self.name.lower()


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Kind(str, Enum):
    A = "a"


print(Colour.RED, list(Colour), len(Colour), Colour(2), Colour["RED"].lower(), Colour(1) is Colour.RED, Level.HIGH + 1, Level.LOW, Kind("a") == "a", {"a": 1}[Kind.A])
show(lambda: Colour(9), lambda: Colour.RED in Colour, lambda: Colour.RED < Colour.GREEN, lambda: sorted(Level, reverse=True))
print(sc.parallelize(list(Colour), 2).map(lambda it: (it is Colour.RED, it)).collect(), sc.parallelize([1]).map(Colour).first() is Colour.RED)


@contextmanager
def section(name):
    print("begin", name)
    try:
        yield name.upper()
    except KeyError as error:
        print("caught", error)
    finally:
        print("end", name)


with section("a") as title, suppress(ZeroDivisionError):
    print(title, 1 / 0)
with section("b"):
    {}["k"]
try:
    int("x")
except ValueError:
    print(sys.exc_info()[0], traceback.format_exc().splitlines()[-1])
try:
    sys.exit(3)
except SystemExit as stop:
    print(stop.code, sys.maxsize, sys.version_info >= (3, 8), file=sys.stdout)
