# Turning rows into columns.
n = 10000
numbers, squares = zip(*[(i, i * i) for i in range(n)])
print(sum(squares) // len(numbers))
