# compare: output
# An executor's Python is a process of its own, so `sys.argv` there is not the script's.
import sys

print(sc.parallelize([1], 1).map(lambda _: sys.argv[1:]).first())
