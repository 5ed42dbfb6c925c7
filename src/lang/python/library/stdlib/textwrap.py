"""Filling and indenting text. Lines break only at spaces."""


def wrap(
    text: str, width: int = 70, *, initial_indent: str = "", subsequent_indent: str = ""
) -> list[str]:
    lines: list[str] = []
    words = text.split()[::-1]
    while words:
        line = indent = subsequent_indent if lines else initial_indent
        while words:
            gap = " " * (line != indent)
            room = width - len(line + gap)
            if len(words[-1]) > room:
                if len(indent + words[-1]) > width and (room > 0 or not gap):
                    line += gap + words[-1][: max(room, 1)]
                    words[-1] = words[-1][max(room, 1) :]
                break
            line += gap + words.pop()
        lines.append(line)
        words = [word for word in words if word]
    return lines


def fill(text: str, width: int = 70, **indents: str) -> str:
    return "\n".join(wrap(text, width, **indents))


def shorten(text: str, width: int, *, placeholder: str = " [...]") -> str:
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    return (text[: max(width - len(placeholder) + 1, 0)].rpartition(" ")[0] + placeholder).lstrip()


def indent(text: str, prefix: str) -> str:
    return "".join([prefix * bool(line.strip()) + line for line in text.splitlines(True)])


def dedent(text: str) -> str:
    lines = [line if line.strip() else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip())] for line in lines if line]
    common = min(margins, key=len, default="")
    while not all(margin.startswith(common) for margin in margins):
        common = common[:-1]
    return "\n".join([line[len(common) :] for line in lines])


__lacks__ = "TextWrapper"
