# Taking work from a deque and from a set.
from collections import deque

n = 20000
queue, pending, total = deque(), set(range(n)), 0
for i in range(n):
    queue.appendleft(i)
while queue:
    total += queue.popleft() * pending.pop()
print(total)
