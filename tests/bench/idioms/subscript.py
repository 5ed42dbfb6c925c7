# Walking over text that is not ASCII, by position.
n = 10000
text = "aé数" * n
print(sum(text[i] == "é" and text.find("数", i) > i for i in range(len(text))))
