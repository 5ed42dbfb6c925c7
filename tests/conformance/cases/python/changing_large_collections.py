# Seeded changes at both ends of collections, and positions in a long text that is not ASCII.
import random
import re
from collections import OrderedDict, deque

random.seed(1)
recent, line = OrderedDict(), deque(maxlen=90)
for i in range(2000):
    key, choice = random.randrange(200), random.randrange(8)
    recent[key] = i
    recent.move_to_end(key, last=choice < 4)
    if len(recent) > 80:
        recent.popitem(last=choice % 2 == 0)
    if choice < 3:
        line.appendleft(i)
    elif choice < 5:
        line.append(i)
    elif line and choice == 5:
        line.popleft()
    elif line and choice == 6:
        line[len(line) // 2] = line[-1] + line[0]
        line.rotate(key - 100)
print(list(recent)[::7], list(line)[::7])

numbers = set(range(0, 3000, 7))
popped = [numbers.pop() for _ in range(400)]
numbers.add(1)
print(popped[::40], numbers.pop(), numbers)

text, earlier = "", []
for i in range(300):
    text += "aé数😀"[i % 4] + str(i)
    earlier.append(text)
branch = earlier[200] + "!"
print(len(text), text[777], text[-9:], text[900:800:-25], branch[-6:], earlier[201][-6:])
print(text.find("数", 600), text.count("é", 100, 900), re.compile("😀").search(text, 700).span())
