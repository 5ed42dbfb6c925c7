# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import math
import random
import statistics
from decimal import ROUND_HALF_UP, Decimal, getcontext
from fractions import Fraction

print(math.sqrt(2), math.floor(-2.5), math.ceil(2.1), math.trunc(1e20), math.log(10), math.log(8, 2), math.log10(1000), math.log2(10), math.log(10**400))
print(math.exp(1), math.pow(2, 10), math.sin(1), math.cos(math.pi), math.atan2(1, -1), math.hypot(3, 4, 12), math.dist((0, 0), (1, 1)), math.radians(45))
print(math.factorial(25), math.comb(10, 3), math.perm(5, 2), math.gcd(12, -18), math.lcm(4, 6), math.isqrt(10**21), math.prod([2, 3.5]), math.modf(-1.5))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.isclose(0.1 + 0.2, 0.3), math.isnan(math.nan), -math.inf, math.fabs(-2), math.frexp(8))
show(lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.sqrt("4"), lambda: math.floor(math.inf), lambda: math.sqr)

random.seed(42)
print(random.random(), random.randint(1, 100), random.randrange(0, 50, 5), random.uniform(1, 2), random.choice("abcdef"), random.getrandbits(70))
deck = list(range(10))
random.shuffle(deck)
print(deck, random.sample(deck, 3), random.sample(range(1000), 7), random.choices("abc", k=4), random.choices("abc", [5, 1, 1], k=4), random.randint(0, 2**63))
print([round(it, 12) for it in (random.gauss(0, 1), random.gauss(5, 2), random.normalvariate(0, 1), random.expovariate(2), random.triangular())])
print([random.Random(seed).random() for seed in (0, -7, 2**80, "spark", 1.5)])
own = random.Random(1)
state = own.getstate()
drawn = [own.random() for _ in range(700)][-1]
own.setstate(state)
print(drawn, own.random())
show(lambda: random.choice([]), lambda: random.sample([1], 2), lambda: random.randint(5, 1), lambda: random.sample({1, 2}, 1))

data = [2, 4, 4, 4, 5, 5, 7, 9.5]
print(statistics.mean(data), statistics.mean([1, 3]), statistics.median(data), statistics.mode(data), statistics.stdev(data), statistics.pvariance([1, 2, 4]))
print(statistics.quantiles(data), statistics.fmean([1, 2]), statistics.median_low(data), statistics.correlation([1, 2, 3], [1, 2, 4]))
price = Decimal("19.90")
print([price * 3, price + 1, 1 - price, price / 3, Decimal(10) / 4, price // 3, price % 3, -price, price**2, Decimal(0.1), Decimal("1e3"), Decimal("1e-8")])
print(Decimal("2.665").quantize(Decimal("0.01")), Decimal("2.665").quantize(Decimal("0.01"), ROUND_HALF_UP), round(price), round(price, 1), price.normalize())
print(f"{price:.1f}|{price * 100:>12,.2f}|{price:8}|{-price:08.1f}|{price:.0%}", float(price), int(price), price == Decimal("19.9"), price > 19.5, price.as_tuple())
print(sum([Decimal("0.1")] * 3), {Decimal("2.0"): 1}[2], hash(Decimal("1.5")) == hash(1.5), Decimal(2).sqrt(), "%.2f %d" % (price, price))
getcontext().prec = 5
show(lambda: Decimal(2) / 3, lambda: price + 0.1, lambda: Decimal("x"), lambda: price / 0, lambda: statistics.mean([]))
third = Fraction(1, 3)
print([third + 1, third * third, 1 / third, third - 0.25, Fraction("0.75"), Fraction(math.pi).limit_denominator(1000), round(third, 2)], third, third < 0.5)

# This function takes the generator's state along, so every task draws the same numbers.
draw = random.random
random.seed(1)
print(sc.parallelize(range(4), 2).map(lambda _: draw()).collect())
