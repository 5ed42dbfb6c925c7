# Taking words from the end of a text.
n = 20000
text = "é a" * n
end, words = len(text), 0
while end > 0:
    end, words = text.rfind(" ", 0, end), words + 1
print(words)
