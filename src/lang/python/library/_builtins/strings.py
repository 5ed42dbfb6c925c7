"""`str`, and as much of `bytes` as encoding and decoding need."""

from typing import Any, Iterable, Iterator, Optional

from _builtins.objects import _plain
from _builtins.sequences import _Sequence
from _runtime import native, unsupported

_Bound = Optional[int]


@native
def _str(kind: type, value: Any) -> Any: ...
@native
def _quote(text: str) -> str: ...
@native
def _to_utf8(text: str) -> str: ...
@native
def _from_utf8(octets: str) -> str: ...
@native
def ord_(character: str, /) -> int: ...
@native
def chr_(code: int, /) -> str: ...


class str_(_Sequence):
    def __new__(
        cls, value: Any = "", encoding: Optional[str] = None, errors: str = "strict"
    ) -> Any:
        return _str(cls, value if encoding is None else value.decode(encoding, errors))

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
        highest = _highest_character(encoding)
        if highest is None:
            return _bytes_literal(_to_utf8(self))
        if errors == "strict" and any(it > highest for it in self):
            at = [it > highest for it in self].index(True)
            place = f"character {ascii(self[at])} in position {at}"
            reason = f"ordinal not in range({ord(highest) + 1})"
            raise _failure(UnicodeEncodeError, f"'{encoding}' codec can't encode {place}: {reason}")
        stand_in = "?" if errors == "replace" else ""
        return _bytes_literal("".join([it if it <= highest else stand_in for it in self]))


def _failure(kind: type[UnicodeError], message: str) -> UnicodeError:
    return kind(message)


def _found(position: int) -> int:
    if position < 0:
        raise ValueError("substring not found")
    return position


def _highest_character(encoding: str) -> Optional[str]:
    """None for UTF-8."""
    name = encoding.lower().replace("-", "").replace("_", "")
    limits = {"utf8": None, "ascii": "\x7f", "latin1": "\xff", "iso88591": "\xff"}
    if name not in limits:
        unsupported(f"The encoding {encoding}")
    return limits[name]


def _bytes_literal(octets: str) -> Any:
    value = object.__new__(bytes_)
    value._octets = _plain(octets)
    return value


class bytes_:
    """It holds a string with one character for each byte."""

    _octets: str

    def __new__(cls, source: Any = (), encoding: str = "utf-8") -> Any:
        if isinstance(source, str):
            return source.encode(encoding)
        return _bytes_literal(
            "\0" * source if isinstance(source, int) else "".join(map(chr, source))
        )

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        highest = _highest_character(encoding)
        if highest is None:
            text = _from_utf8(self._octets)
            is_whole = _to_utf8(text) == self._octets
        else:
            text = "".join([it if it <= highest else "\ufffd" for it in self._octets])
            is_whole = text == self._octets
        if errors == "strict" and not is_whole:
            at = len(_to_utf8(text.partition("\ufffd")[0]))
            reason = (
                "invalid continuation byte" if 0xC2 <= self[at] <= 0xF4 else "invalid start byte"
            )
            fault = f"byte {self[at]:#x} in position {at}: {'ordinal not in range(128)' if highest else reason}"
            raise _failure(UnicodeDecodeError, f"'{encoding}' codec can't decode {fault}")
        return text.replace("\ufffd", "") if errors == "ignore" else text

    def hex(self) -> str:
        return "".join([f"{octet:02x}" for octet in self])

    def join(self, parts: Iterable["bytes_"], /) -> Any:
        return _bytes_literal(self._octets.join([part._octets for part in parts]))

    def __getattr__(self, name: str) -> Any:
        """The other methods are those of the string."""
        if name.startswith("_") or name in ("encode", "format") or not hasattr("", name):
            raise AttributeError(f"'bytes' object has no attribute '{name}'")

        def method(*arguments: Any) -> Any:
            if any(isinstance(it, str) for it in arguments):
                raise TypeError("a bytes-like object is required, not 'str'")
            plain = [it._octets if isinstance(it, bytes_) else it for it in arguments]
            result = getattr(self._octets, name)(*plain)
            if isinstance(result, (list, tuple)):
                return type(result)(map(_bytes_literal, result))
            return _bytes_literal(result) if isinstance(result, str) else result

        return method

    def __mul__(self, times: int) -> Any:
        return _bytes_literal(self._octets * times)

    def __len__(self) -> int:
        return len(self._octets)

    def __iter__(self) -> Iterator[int]:
        return map(ord, self._octets)

    def __getitem__(self, key: Any) -> Any:
        picked = self._octets[key]
        return _bytes_literal(picked) if isinstance(key, slice) else ord(picked)

    def __contains__(self, part: Any) -> bool:
        return (chr(part) if isinstance(part, int) else part._octets) in self._octets

    def __add__(self, other: object) -> Any:
        if not isinstance(other, bytes_):
            raise TypeError(f"can't concat {type(other).__name__} to bytes")
        return _bytes_literal(self._octets + other._octets)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, bytes_) and self._octets == other._octets

    def __lt__(self, other: "bytes_") -> bool:
        return self._octets < other._octets

    def __hash__(self) -> int:
        return hash(self._octets)

    def __repr__(self) -> str:
        return "b" + ascii(self._octets)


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
