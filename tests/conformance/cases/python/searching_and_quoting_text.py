# Positions found from either end, and the characters that repr escapes.
# compare: output
text = "é a 数据 b 😀 c"
print([text.rfind(" ", 0, end) for end in range(len(text) + 2)])
print([text.find(" ", start) for start in range(-3, len(text) + 2)])
print(text.rfind(""), text.find("c"), text.rfind("é"), text.rfind("", 3, 7), text.find("", 99))
print(["\uffff", "\u0378", "\ue000", "\U000e0001", "\u200d", "\xa0", "\xad", "\x7f", "\u3000"])
print(["e\u0301", "\u0301", "❤\ufe0f", "数据", "😀", "'\""], "\ue000".isprintable(), "é ".isprintable())
