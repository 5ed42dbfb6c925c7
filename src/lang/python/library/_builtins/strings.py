"""`str`."""

from typing import Any, Iterable, Optional

from _builtins.octets import _encode
from _builtins.sequences import _Sequence
from _runtime import native

_Bound = Optional[int]


@native
def _str(kind: type, value: Any) -> Any: ...
@native
def _quote(text: str) -> str: ...
@native
def ord_(character: str, /) -> int: ...
@native
def chr_(code: int, /) -> str: ...


class str_(_Sequence):
    def __new__(
        cls, object: Any = "", encoding: Optional[str] = None, errors: str = "strict"
    ) -> Any:
        return _str(cls, object if encoding is None else object.decode(encoding, errors))

    @native
    def lower(self) -> str: ...
    @native
    def upper(self) -> str: ...
    @native
    def strip(self, chars: Optional[str] = None, /) -> str: ...
    @native
    def lstrip(self, chars: Optional[str] = None, /) -> str: ...
    @native
    def rstrip(self, chars: Optional[str] = None, /) -> str: ...
    @native
    def split(self, sep: Optional[str] = None, maxsplit: int = -1) -> list[str]: ...
    @native
    def join(self, parts: Iterable[str], /) -> str: ...
    @native
    def replace(self, old: str, new: str, count: int = -1, /) -> str: ...
    @native
    def find(self, part: str, start: _Bound = None, end: _Bound = None, /) -> int: ...
    @native
    def rfind(self, part: str, start: _Bound = None, end: _Bound = None, /) -> int: ...
    @native
    def count(self, part: str, start: _Bound = None, end: _Bound = None, /) -> int: ...
    @native
    def startswith(self, prefix: Any, start: _Bound = None, end: _Bound = None, /) -> bool: ...
    @native
    def endswith(self, suffix: Any, start: _Bound = None, end: _Bound = None, /) -> bool: ...
    @native
    def format(self, /, *args: Any, **kwargs: Any) -> str: ...
    @native
    def format_map(self, mapping: Any, /) -> str: ...
    @native
    def isalpha(self) -> bool: ...
    @native
    def isalnum(self) -> bool: ...
    @native
    def isnumeric(self) -> bool: ...
    @native
    def isdigit(self) -> bool: ...
    @native
    def isdecimal(self) -> bool: ...
    @native
    def isspace(self) -> bool: ...

    def islower(self: Any) -> Any:
        return self == self.lower() != self.upper()

    def isupper(self: Any) -> Any:
        return self == self.upper() != self.lower()

    def istitle(self: Any) -> Any:
        return self == self.title() != self.lower()

    def isascii(self) -> bool:
        return all(character < "\x80" for character in self)

    def isprintable(self) -> bool:
        return all(it == "\\" or len(_quote(it)) == 3 for it in self)

    def isidentifier(self) -> bool:
        return self.replace("_", "a").isalnum() and not self[0].isnumeric()

    def index(self, part: str, start: _Bound = None, end: _Bound = None, /) -> int:
        return _found(self.find(part, start, end))

    def rindex(self, part: str, start: _Bound = None, end: _Bound = None, /) -> int:
        return _found(self.rfind(part, start, end))

    def rsplit(self, sep: Optional[str] = None, maxsplit: int = -1) -> list[str]:
        parts = self[::-1].split(sep and sep[::-1], maxsplit)
        return [part[::-1] for part in parts[::-1]]

    def splitlines(self, keepends: bool = False) -> list[str]:
        lines, start = [], 0
        for at, character in enumerate(self):
            if character in "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029" and at >= start:
                end = at + (2 if self.startswith("\r\n", at) else 1)
                lines.append(self[start : end if keepends else at])
                start = end
        return lines + [self[start:]] if start < len(self) else lines

    def partition(self: Any, sep: str, /) -> tuple[str, str, str]:
        parts = self.split(sep, 1)
        return (parts[0], sep, parts[1]) if len(parts) == 2 else (self, "", "")

    def rpartition(self: Any, sep: str, /) -> tuple[str, str, str]:
        parts = self.rsplit(sep, 1)
        return (parts[0], sep, parts[1]) if len(parts) == 2 else ("", "", self)

    def removeprefix(self, prefix: str, /) -> Any:
        return self[len(prefix) :] if self.startswith(prefix) else self

    def removesuffix(self, suffix: str, /) -> Any:
        return self[: len(self) - len(suffix)] if self.endswith(suffix) else self

    def capitalize(self) -> Any:
        return self[:1].upper() + self[1:].lower()

    def casefold(self) -> str:
        return self.upper().lower()

    def swapcase(self) -> str:
        return "".join([it.lower() if it.isupper() else it.upper() for it in self])

    def title(self: Any) -> str:
        pairs = zip(" " + self, self)
        return "".join([b.upper() if a.lower() == a.upper() else b.lower() for a, b in pairs])

    def ljust(self: Any, width: int, fillchar: str = " ", /) -> Any:
        return self + fillchar * (width - len(self))

    def rjust(self: Any, width: int, fillchar: str = " ", /) -> Any:
        return fillchar * (width - len(self)) + self

    def center(self: Any, width: int, fillchar: str = " ", /) -> Any:
        room = width - len(self)
        return (fillchar * (room // 2 + (room & width & 1)) + self).ljust(width, fillchar)

    def zfill(self, width: int, /) -> Any:
        signs = 1 if self.startswith(("+", "-")) else 0
        return self[:signs] + self[signs:].rjust(width - signs, "0")

    def expandtabs(self, tabsize: int = 8) -> str:
        text, *cells = self.split("\t")
        for cell in cells:
            column = len(text) - text.rfind("\n") - 1
            text += " " * (tabsize and tabsize - column % tabsize) + cell
        return text

    @staticmethod
    def maketrans(old: Any, new: Optional[str] = None, unwanted: str = "", /) -> dict[int, Any]:
        if new is None:
            return {ord(key) if isinstance(key, str) else key: old[key] for key in old}
        if len(old) != len(new):
            raise ValueError("the first two maketrans arguments must have equal length")
        return {ord(a): ord(b) for a, b in zip(old, new)} | dict.fromkeys(map(ord, unwanted))

    def translate(self, table: dict[int, Any], /) -> str:
        replacements = [table.get(ord(it), it) for it in self]
        return "".join([chr(it) if isinstance(it, int) else it or "" for it in replacements])

    def encode(self: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
        return _encode(self, encoding, errors)


def _found(position: int) -> int:
    if position < 0:
        raise ValueError("substring not found")
    return position


def ascii_(value: Any, /) -> str:
    def escaped(code: int) -> str:
        return (
            f"\\x{code:02x}"
            if code < 0x100
            else f"\\u{code:04x}"
            if code < 0x10000
            else f"\\U{code:08x}"
        )

    return "".join([it if it < "\x80" else escaped(ord(it)) for it in repr(value)])
