# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import csv
import io
import json
import os.path
import re
import string
import textwrap
from pprint import pprint

line = '10.0.0.7 - - [01/Jul/1995:00:00:09 -0400] "GET /a.gif HTTP/1.0" 200 -'
found = re.match(r'^(?P<host>\S+) \S+ \S+ \[([\w:/]+\s[+\-]\d{4})\] "(\S+) (\S+)\s*(\S*)" (\d{3}) (\d+)?', line)
print(found.groups(), found["host"], found.group(3, 6), found.span(2), found.groupdict(), found.lastindex, found, re.match("b", "ab"), re.compile("a+", re.I))
print(re.findall(r"\w+", "día de sol"), re.findall(r"(\w)=(\d)?", "a=1 b="), re.findall(r"\bs\w*", "so is sun"), re.findall("a*", "baac"), re.findall(r"[^\W\d_]+", "a1_b"))
print(re.split(r"\W+", "a, b."), re.split(r"(,)\s*", "a, b,c", maxsplit=1), re.split(r"\s*", "a b"), re.split("[][-]", "a[b]c-d"), re.escape("a.b c_d"))
print(re.sub(r"(\w+)@(?P<at>\w+)", r"\g<at>:\1\n", "me@home"), re.sub(r"\d+", lambda m: str(int(m[0]) * 2), "a1 b22"), re.subn("x*", "-", "axb"), re.sub("[%s]" % re.escape(string.punctuation), "", "a-b!"))
print([m.span() for m in re.finditer("é", "éaé")], bool(re.fullmatch("a|ab", "ab")), re.findall("^a.$", "ab\nAc\n", re.M | re.I), re.search(r"b$", "ab\n").start(), re.findall(r"(?i)(a)\1", "aA"))
print(re.findall(r"(?<=\$)\d+(?!%)", "$5 $7%"), re.findall("a{,2}b|{x}", "aab{x}"), re.compile(r"\d+  # digits", re.X).match("a12", 1).group(), re.findall("<.+?>", "<a\n><b>", re.S))
show(lambda: re.compile("(a"), lambda: re.compile("*a"), lambda: re.compile("[a"), lambda: re.compile(r"\q"), lambda: re.match("a", None), lambda: found.group(9), lambda: re.sub("a", r"\2", "a"))

record = json.loads('{"id": 12345678901234567890, "tags": ["a\\n\\u00e9", null, true], "x": -1.5e3, "in": {}}')
print(record, json.dumps(record), json.dumps({2: (1.0, "é"), 1: []}, indent=2, sort_keys=True, ensure_ascii=False), json.dumps([{1}], default=list, separators=(",", ":")))
show(*[lambda text=text: json.loads(text) for text in ["", "{'a': 1}", '{"a" 1}', "[1,]", "[1 2]", '{"a": 1,}', '"abc', "1 2", '[\n"\\q"]', "NaN", None]])
show(lambda: json.dumps({1}), lambda: json.dumps({(1, 2): 3}), lambda: issubclass(json.decoder.JSONDecodeError, ValueError))
print(list(csv.reader(['a,"b,c","say ""x""",', "", '"two\n', 'lines",a"b\r\n'])), next(csv.reader(["1; 'a;b'"], delimiter=";", quotechar="'", skipinitialspace=True)))
rows = csv.DictReader(io.StringIO("name,age\nAnn,3\n\nBo\nCy,4,x\n"))
print(rows.fieldnames, next(rows), list(rows))
out = io.StringIO()
csv.writer(out).writerows([["a,b", 'q"', None, 1.5], [""]])
named = csv.DictWriter(out, ["a", "b"], quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
named.writeheader(), named.writerow({"a": 1})
print(repr(out.getvalue()), out.seek(0), repr(out.readline()), len(out.readlines()))

print(string.punctuation, string.capwords("a b"), string.Template("$a ${b}c $$").substitute(a=1, b=2), os.path.join("a", "b/", "c.txt"), os.path.splitext("a/b.tar.gz"))
print(textwrap.wrap("the quick brown fox jumps", 10), textwrap.shorten("the quick brown fox", 16), repr(textwrap.dedent("  a\n   b\n")))
pprint({"b": [(word, list(range(12))) for word in ("first", "second")], "a": {"z": 1, "y": (2,)}})
