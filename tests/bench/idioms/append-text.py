# Building a string piece by piece, and asking for its length.
n = 20000
text, total = "", 0
for _ in range(n):
    text += "aé"
    total += len(text)
print(total)
